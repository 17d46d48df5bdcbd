import os
import signal

import pytest
from distributed import LocalCluster
from networks import example

from coburst import Coburst, InputError, on_cluster
from coburst.cluster import partitioned


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
        yield local


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(cluster, database, tmp_path, monkeypatch):
    def job(coburst):
        coburst.run(example("zh"), example("en"))
        found = coburst.table("translations", "zh", "en", min_score=0)
        coburst.drop("zh")
        coburst.drop("en")
        return found

    expected, marker, parent = job(Coburst(database)), tmp_path / "killed", os.getpid()

    def with_a_death(work, parts):
        def mortal(part):
            if os.getpid() != parent and not marker.exists():
                marker.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return work(part)

        return partitioned(mortal, parts)

    monkeypatch.setattr("coburst.stories.nearest.partitioned", with_a_death)
    with on_cluster(cluster.scheduler_address):
        assert job(Coburst(database)).equals(expected)
    assert marker.exists()
    assert expected.height >= 10


def test_a_wrong_address_is_one_line():
    with pytest.raises(InputError, match="Cannot use the Dask scheduler"), on_cluster("nonsense://x"):
        pass
