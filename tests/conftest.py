"""Tests use a real Neo4j that they start themselves, never the one that the environment names.

COBURST_NEO4J_VERSION=5.26 runs them on the oldest server supported.
"""

import os

import pytest
from hypothesis import settings

from coburst import server as local
from coburst.cypher.connection import connect

settings.register_profile("coburst", derandomize=True, deadline=None)
settings.load_profile("coburst")

# Test servers live too briefly for Java's optimising compiler to earn back its time.
QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=3"

for name in [name for name in os.environ if name.startswith("NEO4J_")]:
    del os.environ[name]


@pytest.fixture(scope="session", autouse=True)
def temporary_home(tmp_path_factory):
    """Keeps every test, and every command it runs, away from the user's own local server."""
    home = tmp_path_factory.mktemp("coburst home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COBURST_HOME", str(home))
        patch.setenv("COBURST_HEAP", "1g")
        patch.setenv("JAVA_TOOL_OPTIONS", QUICK_JAVA)
        yield home
        local.stop()


@pytest.fixture(scope="session")
def server(temporary_home):
    """The running local server, which `connect()` and commands in subprocesses reach."""
    return local.start()


@pytest.fixture
def database(server):
    """A driver for that server, emptied of data. Indexes and constraints stay."""
    driver, _ = connect()
    with driver:
        driver.execute_query("MATCH (node) DETACH DELETE node")
        yield driver
