"""The root command, on which each module of this package registers its own."""

from typing import Annotated

import typer

from coburst.version import __version__

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


def say(message: str) -> None:
    """Messages go to standard error, so that standard output holds data alone."""
    typer.echo(message, err=True)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"coburst {__version__}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find the translations that no dictionary has yet, from dated news in two languages."""
