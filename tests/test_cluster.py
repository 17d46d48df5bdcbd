import os
import signal
from functools import partial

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
PARTITIONED = ("jobs.archive", "jobs.analysis", "stories.nearest", "decipher.candidates")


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
