"""Compiling the inner loops while there is nothing else to do, as when Neo4j is fetched and starts."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from threading import Event
from typing import Any

from coburst.threads import in_background

#: Each kernel that `run` calls, with its argument types. scripts/list_kernels.py writes it.
LIST = Path(__file__).with_name("kernels.tsv")


def listed_kernels() -> Iterator[tuple[Any, tuple[Any, ...]]]:
    """In the order of their first use. One that has since been removed is None."""
    from numba.core.sigutils import normalize_signature

    for line in LIST.read_text("utf-8").splitlines():
        module, name, types = line.split("\t")
        kernel = None
        with suppress(ImportError, AttributeError):
            kernel = getattr(import_module(module), name)
        yield kernel, normalize_signature(types)[0]


def compile_listed(stop: Event | None = None) -> None:
    for kernel, types in listed_kernels():
        if stop and stop.is_set():
            return
        with suppress(Exception):  # Where the list is out of date, a kernel is compiled when it is called.
            kernel.compile(types)


@contextmanager
def compiling_meanwhile() -> Iterator[None]:
    stop = Event()
    job = in_background(lambda: compile_listed(stop))
    try:
        yield
    finally:
        stop.set()
        job.result()  # The compiler must not be at work when the process ends.
