"""Work that goes on in the background, in daemon threads, so that an interrupt ends a command at once."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from threading import Thread

from coburst.arrays import Result


def in_background(job: Callable[[], Result]) -> Future[Result]:
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def side_by_side(jobs: Sequence[Callable[[], Result]]) -> list[Result]:
    """Each job's result. A failure is raised once all have ended, for they may need the caller's locks."""
    futures = [in_background(job) for job in jobs]
    wait(futures)
    return [future.result() for future in futures]


class Backlog:
    """Jobs that are done one after another. Each builds on those before it, so none follows a failure."""

    def __init__(self) -> None:
        self._jobs: list[Future[None]] = []
        self._abandoned = False

    def add(self, job: Callable[[], None], behind: int = 0) -> Future[None]:
        """First waits until at most `behind` jobs are to do."""
        self.wait(behind)
        earlier = self._jobs[-1:]

        def run() -> None:
            while earlier:
                earlier.pop().result()
            if not self._abandoned:
                job()

        self._jobs.append(in_background(run))
        return self._jobs[-1]

    def wait(self, leave: int = 0) -> None:
        for job in self._jobs[: max(0, len(self._jobs) - leave)][-1:]:
            job.result()

    def abandon(self, at_once: bool) -> None:
        """Start no more jobs, and wait for the one under way unless `at_once`."""
        self._abandoned = True
        if not at_once:
            wait(self._jobs)
