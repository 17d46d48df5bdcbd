"""`coburst events` and `coburst search`."""

import shlex
import sys
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from coburst.cli.app import app, connect, say, show
from coburst.cli.options import AsJson, Output, counted_stories, print_json, print_records, print_rows
from coburst.errors import InputError

if TYPE_CHECKING:
    from coburst.api import Coburst
    from coburst.cypher.event_records import Event, EventDetail
    from coburst.cypher.search import Hits

#: The rows that a terminal gets. A pipe or a file gets all.
_SCREENFUL = 20

Stream = Annotated[str | None, typer.Option(help="Only this stream.")]
Outlet = Annotated[str | None, typer.Option(help="Only this outlet, as the stories' source names it.")]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="Only this day or later, as 2024-03-05.")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Only this day or earlier.")]
AsCypher = Annotated[bool, typer.Option("--show", help="Print the Cypher that gives the list instead.")]


@app.command()
def events(
    event: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="An event to show in full, in place of the list.")
    ] = None,
    entity: Annotated[
        str | None, typer.Option(help="Only those of this entity: a spelling or an id.")
    ] = None,
    stream: Stream = None,
    outlet: Outlet = None,
    since: Since = None,
    until: Until = None,
    routine: Annotated[bool, typer.Option("--routine", help="Also market reports and their like.")] = False,
    order: Annotated[str, typer.Option(help="size, date, or latest.")] = "size",
    limit: Annotated[int, typer.Option(help="How many to list.")] = _SCREENFUL,
    as_cypher: AsCypher = False,
    as_json: AsJson = False,
) -> None:
    """List the events that the streams reported, or show one.

    Example: coburst events --since 2024-03-01 --entity Kamorana
    """
    with connect() as coburst:
        if event is not None:
            detail = coburst.event(event)
            if as_cypher:
                show(";\n".join(detail.cypher.values()))
            elif as_json:
                print_json(asdict(detail))
            else:
                _show_event(detail)
            return
        found = coburst.events(
            since=since,
            until=until,
            stream=stream,
            outlet=outlet,
            entity=entity,
            routine=routine,
            order=order,
            limit=limit,
        )
    if as_cypher:
        show(found.cypher)
    elif as_json:
        print_json([asdict(each) for each in found.events])
    else:
        _list(found.events)
        say(f"{len(found.events):,} of {found.total:,} events." if found.total else "No events.")


def _list(listed: "list[Event]") -> None:
    rows = (
        (
            each.id,
            each.start,
            each.end,
            ", ".join(f"{by.stream} {by.stories}" for by in each.coverage),
            each.title,
        )
        for each in listed
    )
    print_rows(("event", "start", "end", "stories", "title"), rows)


def _show_event(detail: "EventDetail") -> None:
    _list([detail.event])
    show("\nFirst reports")
    print_rows(
        ("stream", "date", "time", "outlet", "stories", "outlets", "headline"),
        (
            (by.stream, by.first.date, by.first.time, by.first.outlet, by.stories, by.outlets, by.headline)
            for by in detail.event.coverage
        ),
    )
    for heading, records in (("Entities", detail.entities), ("Bursts", detail.bursts[:_SCREENFUL])):
        if records:
            show(f"\n{heading}")
            print_records([asdict(each) for each in records], as_json=False)
    show("\nStories")
    columns = ("date", "time", "stream", "outlet", "title")
    print_records([vars(each) for each in detail.stories], False, columns)
    if detail.running_total > 1:
        show(f"\nRunning story, of {detail.running_total:,} events")
        _list(detail.running_story)


@app.command()
def search(
    text: Annotated[
        str, typer.Argument(help="A word or phrase, with * for any ending; or the id of an entity.")
    ],
    entity: Annotated[
        bool,
        typer.Option("--entity", help="Find the entity that TEXT names, in every language and spelling."),
    ] = False,
    stream: Stream = None,
    outlet: Outlet = None,
    since: Since = None,
    until: Until = None,
    by: Annotated[str | None, typer.Option(help="day or outlet: give counts in place of stories.")] = None,
    limit: Annotated[
        int | None, typer.Option(help="How many stories to give.", show_default="20 on a terminal, else all")
    ] = None,
    output: Output = None,
    format: Annotated[str | None, typer.Option(help="tsv, csv, xlsx, jsonl, json or parquet.")] = None,
    as_cypher: AsCypher = False,
    as_json: AsJson = False,
) -> None:
    """Find the stories that hold a word or phrase, or that mention an entity.

    Example: coburst search 卡莫拉纳 --since 2024-03-01 --by day
    """
    if by or as_cypher:
        limit = 0
    elif limit is None and sys.stdout.isatty() and not (output or format or as_json):
        limit = _SCREENFUL
    with connect() as coburst:
        hits = coburst.search(
            text, entity=entity, stream=stream, outlet=outlet, since=since, until=until, limit=limit
        )
        if as_cypher:
            show(hits.cypher)
            return
        if output or format:
            coburst.write_hits(hits, output, by=by, format=format)
        else:
            columns, rows = hits.table(by)
            if sys.stdout.isatty() and not (by or as_json):
                columns = ["date", "stream", "outlet", "title"]
            print_records(rows, as_json, columns)
        say(_summary(hits) + ("" if hits.entity else _entity_hint(coburst, text)))


def _summary(hits: "Hits") -> str:
    about = f" about {hits.entity.name} ({hits.entity.id})" if hits.entity else ""
    if not hits.total:
        return f"No stories{about}."
    outlets = ", ".join(f"{each.outlet or each.stream} {each.stories:,}" for each in hits.by_outlet[:8])
    days = f"from {hits.by_day[0].date} to {hits.by_day[-1].date}"
    return f"{counted_stories(hits.total)}{about}, {days}: {outlets}{', ...' * (len(hits.by_outlet) > 8)}."


def _entity_hint(coburst: "Coburst", text: str) -> str:
    if sys.stderr.isatty():
        with suppress(InputError):
            entity = coburst.entity(text)
            return f"\nFor {entity.name} in every language: coburst search --entity {shlex.quote(text)}"
    return ""
