"""Stages of a job: timed for the debug log, and shown by whoever asks to watch them."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

Advance = Callable[[int], None]
Display = Callable[[str, int | None], AbstractContextManager[Advance]]

log = logging.getLogger("coburst.stages")
_displays: list[Display] = [lambda _name, _total: nullcontext(lambda _steps: None)]


@contextmanager
def shown_by(display: Display) -> Iterator[None]:
    _displays.append(display)
    try:
        yield
    finally:
        _displays.remove(display)


@contextmanager
def stage(name: str, total: int | None = None) -> Iterator[Advance]:
    started = time.perf_counter()
    with _displays[-1](name, total) as advance:
        yield advance
    log.debug("%s: %.2f s", name, time.perf_counter() - started)
