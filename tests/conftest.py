"""Tests use a real Neo4j that they start themselves, never the one that the environment names.

COBURST_NEO4J_VERSION=5.26 runs them on the oldest server supported.
"""

import os

import pytest
from hypothesis import settings

from coburst import server as local
from coburst.cypher.connection import connect
from coburst.server import config

settings.register_profile("coburst", derandomize=True, deadline=None)
settings.load_profile("coburst")

# Test servers live too briefly for Java's optimising compiler to earn back its time.
QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=3"

for name in [name for name in os.environ if name.startswith("NEO4J_")]:
    del os.environ[name]

# Each worker has a core, so more threads would only wait for each other.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ |= dict.fromkeys(("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS"), "1")


#: With --no-loadscope-reorder these are dealt out first, so that neither worker ends long after the other.
SLOWEST = ("test_kills.py", "test_growing.py", "test_lifecycle.py", "test_entity_ids.py", "test_cluster.py")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: (*SLOWEST, item.path.name).index(item.path.name))


@pytest.fixture(scope="session", autouse=True)
def temporary_home(tmp_path_factory):
    """Keeps every test, and every command it runs, away from the user's own local server."""
    home = tmp_path_factory.mktemp("coburst home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COBURST_HOME", str(home))
        patch.setenv("COBURST_HEAP", "1g")
        patch.setenv("JAVA_TOOL_OPTIONS", QUICK_JAVA)
        # The graph is emptied and filled all the time, and each time Neo4j would plan every query again.
        patch.setitem(config.SETTINGS, "dbms.cypher.min_replan_interval", "1h")
        yield home
        local.stop()


@pytest.fixture(scope="module", autouse=True)
def default_lexicon(request):
    """Abridged, but for commands in subprocesses and for modules that set WHOLE_LEXICON."""
    from abridged import abridged_cedict

    with pytest.MonkeyPatch.context() as patch:
        if not getattr(request.module, "WHOLE_LEXICON", False):
            patch.setattr("coburst.languages.zh.cedict", abridged_cedict)
        yield


@pytest.fixture(scope="module")
def server(temporary_home):
    """The running local server, which `connect()` and commands in subprocesses reach. Modules share it."""
    return local.start()


@pytest.fixture
def database(server):
    """A driver for that server, emptied of data. Indexes and constraints stay."""
    driver, _ = connect()
    with driver:
        driver.execute_query("MATCH (node) DETACH DELETE node")
        yield driver
