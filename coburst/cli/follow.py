"""`coburst follow`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coburst.cli.app import app, say
from coburst.cli.options import print_json, print_rows

if TYPE_CHECKING:
    import polars as pl

#: The exit code of a round in which some feed, file or pair failed. 1 is any error, and 2 a usage error.
PARTLY_DONE = 3


@app.command()
def follow(
    config_file: Annotated[
        Path, typer.Argument(metavar="CONFIG", help="A TOML file of folders, feeds and pairs of streams.")
    ],
    once: Annotated[
        bool, typer.Option("--once", help=f"Do one round; exit with {PARTLY_DONE} if a part of it failed.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON per translation.")] = False,
) -> None:
    """Watch folders and feeds, load what is new, decipher, and print the new translations.

    Example: coburst follow follow.toml --once
    """
    from coburst import Coburst
    from coburst.follow.config import read_config
    from coburst.jobs.follow import follow_forever

    def show(new: "pl.DataFrame") -> None:
        if as_json:
            for row in new.to_dicts():
                print_json(row)
        else:
            print_rows(new.columns, new.rows())

    config = read_config(config_file)
    if not once:
        say(f"Looking for new stories every {config.interval:,g} s. Ctrl-C stops.")
        follow_forever(config, show)
    with Coburst() as coburst:
        if coburst.follow(config, show).problems:
            raise typer.Exit(PARTLY_DONE)
