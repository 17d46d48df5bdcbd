"""Nothing that a job sets is global to the process, so one `Coburst` serves several threads."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from threading import Barrier

from safety.graphs import example
from threadpoolctl import threadpool_info, threadpool_limits

from coburst import Coburst
from coburst.cluster import partitioned
from coburst.cypher.streams import Stream, write_stream
from coburst.progress import display, stage
from coburst.threads import holding, in_background, in_threads, one_blas_thread


def test_a_callers_display_reaches_its_own_workers_and_no_others():
    both_watching = Barrier(2, timeout=30)

    def work(name):
        with stage(name):
            pass

    def watch(name):
        seen = []
        with holding(display, lambda shown, _total: nullcontext(seen.append(shown))):
            both_watching.wait()
            in_threads(work, [name])
            list(partitioned(work, [name]))
            in_background(lambda: work(name)).result()
            both_watching.wait()
        work(name)
        return seen

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(watch, "ab")) == [["a"] * 3, ["b"] * 3]


def test_blas_keeps_one_thread_until_the_last_decipherment_ends():
    def limits():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        before = limits()
        with one_blas_thread:
            with one_blas_thread:
                pass
            assert limits() == {1}
        assert limits() == before


def test_a_writer_does_not_depend_on_another_threads_lock(database):
    coburst, step = Coburst(database), Barrier(2, timeout=30)

    def lock_briefly():
        with coburst.graph.writing("zh"):
            step.wait()
            step.wait()

    with ThreadPoolExecutor() as pool, coburst.graph.writing("en"):
        other = pool.submit(lock_briefly)
        step.wait()
        with coburst.graph.transaction() as transaction:
            write_stream(transaction, Stream("en", "en"))
            step.wait()
            other.result()
    assert [stream.name for stream in coburst.streams()] == ["en"]


def test_streams_are_written_side_by_side_only_until_results_join_them(database):
    coburst = Coburst(database)

    def overlap():
        def write(stream):
            with coburst.graph.transaction(only=stream):
                pass

        with coburst.graph.writing("zh", "en"):
            with coburst.graph.transaction(only="zh"):
                other = in_background(lambda: write("en"))
                at_once = not wait([other], 2).not_done
            other.result()
        return at_once

    assert overlap()
    coburst.run(example("zh"), example("en"))
    assert not overlap()


def test_two_writers_and_a_reader_share_one_object(database):
    coburst = Coburst(database)

    def write(prefix):
        streams = f"{prefix}zh", f"{prefix}en"
        coburst.run(example("zh"), example("en"), streams=streams)
        return coburst.table("translations", *streams)

    alone, reads = write(""), 0
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(write, prefix) for prefix in ("a-", "b-")]
        while wait(writers, 0.3).not_done:
            assert coburst.table("translations", "zh", "en").equals(alone)
            assert coburst.resolve("卡莫拉纳", "zh", "en")[0].name == "Kamorana"
            reads += 1
    assert reads and all(writer.result().equals(alone) for writer in writers)
