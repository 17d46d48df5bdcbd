"""Doing several things at once on this machine.

A thread started here has its starter's context variables: the same progress display, cluster and locks.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from threading import Lock, Thread
from typing import Self, TypeVar

from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 8)


@contextmanager
def holding(variable: ContextVar[Item], value: Item) -> Iterator[None]:
    """Give a context variable a value for the time of a block."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def thread_pool(threads: int = THREADS) -> ThreadPoolExecutor:
    context = copy_context()
    return ThreadPoolExecutor(
        threads, initializer=lambda: [each.set(value) for each, value in context.items()]
    )


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with thread_pool() as pool:
        return list(pool.map(function, items))


def in_background(job: Callable[[], Result]) -> Future[Result]:
    """In a daemon thread, so that an interrupt ends a command at once."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future


def side_by_side(jobs: Sequence[Callable[[], Result]]) -> list[Result]:
    """Each job's result. A failure is raised once all have ended, for they may need the caller's locks."""
    futures = [in_background(job) for job in jobs]
    wait(futures)
    return [future.result() for future in futures]


def one_ahead(prepare: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[tuple[Item, Result]]:
    """Each item with what is prepared for it. The next is prepared while the caller works on this one."""
    coming = [in_background(partial(prepare, item)) for item in items[:1]]
    for item, following in zip(items, [*items[1:], None], strict=False):
        ready = [coming.pop().result()]
        if following is not None:
            coming.append(in_background(partial(prepare, following)))
        yield item, ready.pop()


class _OneBlasThread:
    """BLAS has one limit for the whole process, so it is lifted only when the last thread leaves."""

    def __init__(self) -> None:
        self._lock, self._inside = Lock(), 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._limit = threadpool_limits(1, "blas")
            self._inside += 1

    def __exit__(self, *_error: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._limit.restore_original_limits()


one_blas_thread = _OneBlasThread()


class Backlog:
    """Jobs that are done one after another. Each builds on those before it, so none follows a failure."""

    def __init__(self) -> None:
        self._jobs: list[Future[None]] = []
        self._abandoned = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        """The jobs are finished even after an error, but not after an interrupt."""
        try:
            if error is None:
                self.wait()
            elif isinstance(error, Exception):
                wait(self._jobs)
        finally:
            self._abandoned = True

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
