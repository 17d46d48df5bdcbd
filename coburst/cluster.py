"""Partitioned work: in this machine's threads, or on a Dask cluster while one is in use."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from contextvars import ContextVar
from itertools import islice
from operator import call
from pkgutil import resolve_name
from typing import Any

from coburst.errors import InputError
from coburst.threads import THREADS, Item, Result, holding, thread_pool
from coburst.version import __version__

_CONNECT_SECONDS = 10
_client: ContextVar[Any] = ContextVar("client", default=None)


@contextmanager
def on_cluster(scheduler: str | None) -> Iterator[None]:
    """Send this thread's partitioned work to the Dask scheduler at an address, if one is given."""
    if scheduler is None:
        yield
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install "coburst[cluster]"') from None
    try:
        client: Any = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot use the Dask scheduler at {scheduler}: {error}") from None
    # The arrays travel in tasks on purpose. Python cannot silence a warning for one thread or block only.
    warnings.filterwarnings("ignore", "Sending large graph")
    with closing(client), holding(_client, client):
        _check_installed(client, scheduler)
        yield


def _check_installed(client: Any, scheduler: str) -> None:
    """The scheduler unpacks tasks too, so it needs coburst as much as the workers do."""
    # A function of Python's own, because one of ours could not be unpacked there.
    question = resolve_name, "coburst.version:__version__"
    try:
        answers = {f"scheduler at {scheduler}": client.run_on_scheduler(*question)}
    except ImportError as error:
        answers = {f"scheduler at {scheduler}": error}
    for worker, answer in client.run(*question, on_error="return").items():
        answers[f"worker at {worker}"] = answer
    for who, answer in answers.items():
        # A worker may die at any time, so its silence is no reason to stop.
        if isinstance(answer, str | ImportError) and answer != __version__:
            found = f"coburst {answer}" if isinstance(answer, str) else "no coburst"
            raise InputError(
                f"The Dask {who} has {found}: install coburst {__version__} for the scheduler and every "
                "worker, and restart them"
            )


def partitioned(work: Callable[[Item], Result], parts: Iterable[Item], at_once: int = 0) -> Iterator[Result]:
    """Each part's result, in order. `work` is pure, so a dead worker's parts are simply done again.

    For large parts, `at_once` is how many a machine may have under way while a result is being used.
    """
    if client := _client.get():
        # As a task's result, `work` and its arrays go to each worker once, and can be sent again.
        shared = client.submit(call, lambda: work, pure=False)
        futures = (client.submit(call, shared, part, pure=False) for part in parts)
        yield from _results(futures, at_once * max(1, len(client.nthreads())))
        return
    pool = thread_pool(at_once or THREADS)
    try:
        yield from _results((pool.submit(work, part) for part in parts), at_once)
    finally:
        pool.shutdown(cancel_futures=True)


def _results(futures: Iterator[Future[Result]], ahead: int) -> Iterator[Result]:
    """Starts `ahead` of the futures before they are needed; 0 starts all."""
    started = deque(islice(futures, ahead or None))
    while started:
        started.extend(islice(futures, 1))
        yield started.popleft().result()
