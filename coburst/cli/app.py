"""The root command, on which each module of this package registers its own."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from coburst.escaping import isolated, printable
from coburst.progress import Advance
from coburst.version import __version__
from coburst.writers.piping import standard_output

if TYPE_CHECKING:
    from rich.progress import Progress

    from coburst.api import Coburst

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


def connect() -> "Coburst":
    """Imported only now, so that --help stays quick."""
    from coburst.api import Coburst

    return Coburst()


def say(message: str) -> None:
    """Messages go to standard error, so that standard output holds data alone."""
    typer.echo(_for_reading("\n".join(map(printable, message.split("\n"))), sys.stderr), err=True)


def show(text: str) -> None:
    """Data goes to standard output: all of it, or the command fails."""
    with standard_output() as output:
        output.write(f"{_for_reading(text, sys.stdout)}\n".encode(sys.stdout.encoding, "replace"))


def _for_reading(text: str, stream: TextIO | None) -> str:
    """A file or a pipe gets the text as it is."""
    return isolated(text) if stream and stream.isatty() else text


class ProgressBars:
    """A bar for each stage that is under way, in whichever thread."""

    def __init__(self) -> None:
        self._lock = Lock()

    @cached_property
    def _progress(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
        return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)

    @contextmanager
    def __call__(self, name: str, total: int | None) -> Iterator[Advance]:
        with self._lock:
            task = self._progress.add_task(name, total=total)
            self._progress.start()
        try:
            yield lambda steps: self._progress.advance(task, steps)
        finally:
            with self._lock:
                self._progress.remove_task(task)
                if not self._progress.tasks:
                    self._progress.stop()


def _show_version(wanted: bool) -> None:
    if wanted:
        show(f"coburst {__version__}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Say how long each stage takes.")] = False,
) -> None:
    """Find the translations that no dictionary has yet, from dated news in two languages.

    Example: coburst run zh.jsonl en.jsonl
    """
    if verbose:
        logging.getLogger("coburst").setLevel(logging.DEBUG)
