"""The root command, on which each module of this package registers its own."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from coburst.progress import Advance
from coburst.version import __version__

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


def say(message: str) -> None:
    """Messages go to standard error, so that standard output holds data alone."""
    typer.echo(message, err=True)


@contextmanager
def progress_bar(name: str, total: int | None) -> Iterator[Advance]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(escape(name), total=total)
        yield lambda steps: progress.advance(task, steps)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"coburst {__version__}")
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
