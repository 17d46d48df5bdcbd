"""`coburst follow`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from coburst.cli.app import app, connect, say
from coburst.cli.options import print_json, print_rows
from coburst.errors import DatabaseError

if TYPE_CHECKING:
    import polars as pl

    from coburst.follow.config import Config
    from coburst.jobs.follow import Listener

#: The exit code of a round in which some feed, file or pair failed. 1 is any error, and 2 a usage error.
PARTLY_DONE = 3
#: After the database fails, the next round comes this soon at the latest.
RETRY_SECONDS = 60


@app.command()
def follow(
    config_file: Annotated[
        Path, typer.Argument(metavar="CONFIG", help="A TOML file of folders, feeds and pairs of streams.")
    ],
    once: Annotated[
        bool, typer.Option("--once", help=f"Do one round; exit with {PARTLY_DONE} if a part of it failed.")
    ] = False,
    events: Annotated[
        bool,
        typer.Option("--events", help="Print new events, and those that cross into another stream, instead."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON per row.")] = False,
) -> None:
    """Watch folders and feeds, load what is new, decipher, and print the new translations or events.

    Example: coburst follow follow.toml --once
    """
    from coburst.follow.config import read_config

    def show(new: "pl.DataFrame") -> None:
        if as_json:
            for row in new.to_dicts():
                print_json(row)
        else:
            print_rows(new.columns, new.rows())

    config, listeners = read_config(config_file), (None, show) if events else (show, None)
    if not once:
        say(f"Looking for new stories every {config.interval:,g} s. Ctrl-C stops.")
        _follow_forever(config, *listeners)
    with connect() as coburst:
        if coburst.follow(config, *listeners).problems:
            raise typer.Exit(PARTLY_DONE)


def _follow_forever(config: "Config", on_new: "Listener | None", on_events: "Listener | None") -> NoReturn:
    """A round at each interval. Once it has reached the database, it outlives the database's failures."""
    connect().close()
    while True:
        try:
            with connect() as coburst:
                while True:
                    due = time.monotonic() + config.interval
                    coburst.follow(config, on_new, on_events)
                    time.sleep(max(0, due - time.monotonic()))
        except DatabaseError as error:
            pause = min(config.interval, RETRY_SECONDS)
            say(f"{error}\nTrying again in {pause:g} s.")
            time.sleep(pause)
