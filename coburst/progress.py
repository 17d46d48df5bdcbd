"""Stages of a job: timed for the debug log, and shown by whoever asks to watch them."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], None]
Display = Callable[[str, int | None], AbstractContextManager[Advance]]

log = logging.getLogger("coburst.stages")
display: ContextVar[Display] = ContextVar("display", default=lambda *_: nullcontext(lambda _steps: None))


@contextmanager
def stage(name: str, total: int | None = None) -> Iterator[Advance]:
    started = time.perf_counter()
    with display.get()(name, total) as advance:
        yield advance
    log.debug("%s: %.2f s", name, time.perf_counter() - started)
