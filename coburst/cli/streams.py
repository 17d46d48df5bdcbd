"""`coburst load`, `streams` and `drop`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coburst.cli.app import app, connect, say
from coburst.cli.options import AsJson, Encoding, LowResource, Scheduler, print_json, print_records
from coburst.readers import FORMATS, ReadOptions

if TYPE_CHECKING:
    from coburst.jobs.load import Loaded

Column = Annotated[str | None, typer.Option(metavar="NAME", help="The column, if it has an unusual name.")]
DateOrder = Annotated[
    str | None, typer.Option(help="dmy, mdy or ymd, where dates such as 05/03/2023 are ambiguous.")
]
TrustIds = Annotated[
    bool,
    typer.Option("--trust-ids", help="Take a story with a stored id for a correction, however unlike it is."),
]


@app.command()
def load(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files or folders; - for standard input.")
    ],
    stream: Annotated[
        str | None, typer.Option(help="The stream to add to; by default, the code of each story's language.")
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(help="The language of all the stories, such as zh; by default it is recognised."),
    ] = None,
    low_resource: LowResource = False,
    id_column: Column = None,
    date_column: Column = None,
    title_column: Column = None,
    text_column: Column = None,
    url_column: Column = None,
    source_column: Column = None,
    encoding: Encoding = None,
    date_order: DateOrder = None,
    format: Annotated[
        str | None, typer.Option(help=f"One of {', '.join(FORMATS)}, if it is not recognised.")
    ] = None,
    trust_ids: TrustIds = False,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Add stories to a stream, and update its burst network.

    Example: coburst load news/*.csv --stream zh
    """
    columns = (id_column, date_column, title_column, text_column, url_column, source_column)
    options = ReadOptions(*columns, encoding, date_order, format, trust_ids)
    with connect() as coburst:
        loaded = coburst.load(paths, stream, language=language, low_resource=low_resource, options=options)
    report_load(loaded)
    if as_json:
        print_json(asdict(loaded) | {"skipped": [row._asdict() for row in loaded.skipped]})


def report_load(loaded: "Loaded") -> None:
    from coburst.readers.stories import skipped_summary

    stream = loaded.stream
    say(
        f"{stream.name}: {loaded.added:,} stories added, {loaded.corrected:,} corrected, "
        f"{loaded.unchanged:,} already there. It holds {stream.stories:,} in {stream.language}, "
        f"from {stream.first} to {stream.last}, with {stream.bursts:,} bursts and {stream.edges:,} edges."
    )
    if loaded.sharing_ids:
        say(
            f"{loaded.sharing_ids:,} of the new stories have the id of another story, and are kept beside "
            "it. If the same id always means the same story, load with --trust-ids."
        )
    if loaded.skipped:
        say(skipped_summary(loaded.skipped))
    for other in loaded.others:
        report_load(other)


@app.command()
def streams(as_json: AsJson = False) -> None:
    """List the streams.

    Example: coburst streams --json
    """
    with connect() as coburst:
        found = [asdict(stream) for stream in coburst.streams()]
    if found or as_json:
        print_records(
            found, as_json, ("name", "language", "stories", "first", "last", "bursts", "edges", "state")
        )
    else:
        say("There are no streams yet. Load one: coburst load FILE --stream NAME")


@app.command()
def drop(
    stream: Annotated[str, typer.Argument(help="The stream's name.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Delete a stream, with every result and correction that involves it.

    Example: coburst drop zh --yes
    """
    with connect() as coburst:
        stories, corrections = coburst.losses(stream)
        say(f"Dropping '{stream}' deletes {stories:,} stories and {corrections:,} of your corrections.")
        if not yes:
            typer.confirm("Drop it?", abort=True, err=True)
        coburst.drop(stream)
    say(f"Dropped '{stream}'.")
