"""The command line: options and printing only. Heavy modules are imported inside commands."""

import io
import logging
import sys
from importlib import import_module
from pkgutil import iter_modules

from coburst.cli.app import ProgressBars, app, say
from coburst.cli.process import tune_process
from coburst.errors import CoburstError
from coburst.progress import display


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def main() -> None:
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        # Python would use the locale's encoding, which on Windows has no Chinese.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    log = logging.getLogger("coburst")
    log.setLevel(logging.INFO)
    log.addHandler(_Notices())
    if sys.stderr.isatty():
        display.set(ProgressBars())
    try:
        app()
    except CoburstError as error:
        say(f"coburst: {error}")
        sys.exit(1)
