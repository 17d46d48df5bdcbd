import os
import signal
import subprocess
import sys
from functools import partial
from subprocess import PIPE

import pytest
from distributed import LocalCluster
from growth.gazette import CODES, VOLUME_STORIES, news, volumes_of, write_lexicon
from safety.graphs import Snapshot, difference

from coburst import Coburst, InputError, on_cluster
from coburst.cluster import partitioned


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
        yield local


#: Cutting, counting, linking, and proposing candidates.
PARTITIONED = ("jobs.archive", "jobs.analysis", "decipher.linking.nearest", "decipher.candidates")


@pytest.mark.slow
def test_a_cluster_gives_the_same_results_though_workers_are_killed(cluster, database, tmp_path, monkeypatch):
    lexicon, parent = write_lexicon(tmp_path), os.getpid()

    def job(coburst):
        with volumes_of(VOLUME_STORIES):
            *_, result = coburst.run(*(news(code, range(60)) for code in CODES), lexicon=lexicon)
        assert "2 volumes" in result.outcome and result.translations >= 15
        graph = Snapshot(database).content()
        database.execute_query("MATCH (node) DETACH DELETE node")
        return graph

    def watched(module, work, parts, **options):
        marker = tmp_path / module

        def mortal(part):
            if os.getpid() != parent and not marker.exists():
                marker.touch()
                if module in PARTITIONED[1:3]:
                    os.kill(os.getpid(), signal.SIGKILL)
            return work(part)

        return partitioned(mortal, parts, **options)

    expected = job(Coburst(database))
    for module in PARTITIONED:
        monkeypatch.setattr(f"coburst.{module}.partitioned", partial(watched, module))
    with on_cluster(cluster.scheduler_address):
        assert not difference(job(Coburst(database)), expected)
    assert all((tmp_path / module).exists() for module in PARTITIONED)


def test_a_wrong_address_is_one_line():
    with pytest.raises(InputError, match="Cannot use the Dask scheduler"), on_cluster("nonsense://x"):
        pass


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("sys.modules['coburst'] = None", "no coburst"),
        ("import coburst.version; coburst.version.__version__ = '0.0'", "coburst 0.0"),
    ],
)
def test_a_scheduler_without_this_coburst_is_one_line(change, complaint):
    script = f"""
import sys; {change}
from distributed import LocalCluster
with LocalCluster(n_workers=1, processes=False, host="tcp://127.0.0.1", dashboard_address=None) as local:
    print(local.scheduler_address, flush=True)
    sys.stdin.read()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=PIPE, stdout=PIPE, text=True) as other:
        address = other.stdout.readline().strip()
        with (
            pytest.raises(InputError, match=f"scheduler at {address} has {complaint}: .*"),
            on_cluster(address),
        ):
            pass
