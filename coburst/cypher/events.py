"""Events in the graph: reading which stories they have, and changing that."""

from dataclasses import dataclass
from functools import partial

import polars as pl

from coburst.cypher.graph import Graph, Reader, Transaction
from coburst.cypher.keys import keys
from coburst.cypher.runs import runs_by_pair
from coburst.cypher.streams import delete_in_batches, most_results

REPORTS = pl.Schema(
    {
        "id": pl.String(),
        "story": pl.Int64(),
        "stream": pl.String(),
        "day": pl.Int32(),
        "reprint": pl.Boolean(),
    }
)
#: What an event's node, entities and bursts take of a transaction, counted in stories.
_EVENT_COST = 8
#: A story's part in an event is light, so a transaction holds this many times as many as other results.
_REPORTS_PER_RESULT = 3


@dataclass(frozen=True)
class StoredEvents:
    """Those that meet some days."""

    #: In the columns of `REPORTS`.
    reports: pl.DataFrame
    #: Each `id`, and the id that it `follows`.
    events: pl.DataFrame
    #: The `id` of each former event, with each `story` that it last had.
    former: pl.DataFrame
    #: Every id that was ever given out, on any day.
    taken: pl.Series


@dataclass(frozen=True)
class EventChanges:
    #: The events to describe afresh, in order of date: `id`, `state` ("new", "revived" or "stored"), how
    #: many `stories`, `routine` (null to leave it), and whether it was `regrouped`, and so has new `bursts`.
    #: Lists of keys: the stories that have `gone` and that `come`, its `reprints`, and its `headlines`.
    events: pl.DataFrame
    #: Each `id` that is no event any more, with its `survivor` if it has one.
    retired: pl.DataFrame
    #: Each `id` that `follows` another than before, or none.
    follows: pl.DataFrame


def event_keys(ids: pl.Series) -> pl.Series:
    return keys("event", "", ids.fill_null(""))


def read_stored(graph: Reader, first: str, last: str) -> StoredEvents:
    lists = {"story": pl.Int64, "stream": pl.String, "date": pl.String, "reprint": pl.Boolean}
    columns = {"id": pl.String, "follows": pl.String} | {name: pl.List(kind) for name, kind in lists.items()}
    found = graph.frame("events_read", columns, first=first, last=last)
    reports = (
        found.explode(*lists).drop_nulls("story").with_columns(day=pl.col("date").str.to_date("%Y-%m-%d"))
    )
    former = graph.frame(
        "events_former", {"id": pl.String, "story": pl.List(pl.Int64)}, first=first, last=last
    )
    return StoredEvents(
        reports.select(REPORTS.names()).cast(REPORTS),
        found.select("id", pl.col("follows").replace("", None)),
        former.explode("story").drop_nulls(),
        graph.frame("events_taken", {"id": pl.String})["id"],
    )


def write_events(graph: Graph, changes: EventChanges, source: str, target: str) -> None:
    """In one transaction if the server has room. If not, a run of days at a time, and each event whole."""
    cost = (pl.col("stories") + _EVENT_COST).cum_sum() // (_REPORTS_PER_RESULT * most_results(graph))
    parts = changes.events.with_columns(event_keys(changes.events["id"]), part=cost).partition_by("part")
    retired, follows = _keyed(changes.retired, "survivor"), _keyed(changes.follows, "follows")

    def write(events: pl.DataFrame, is_first: bool, is_last: bool, transaction: Transaction) -> None:
        transaction.write("events_create", events.filter(state="new").select("key", "id"))
        transaction.write("events_revive", events.filter(state="revived").select("key"))
        if is_first:
            transaction.write("events_retire", retired)
        stored = events.filter(state="stored").select("key", "gone", "regrouped")
        transaction.write("events_clear", stored, streams=[source, target])
        transaction.write("events_join", events.select("key", "come", "reprints", "bursts"))
        _describe(transaction, events, target)
        if is_last:
            transaction.write("events_follow", follows)

    for place, part in enumerate(parts or [changes.events.with_columns(key=0)]):
        graph.atomically(partial(write, part, place == 0, place >= len(parts) - 1))


def involve_again(transaction: Transaction, stories: pl.Series) -> None:
    """Bring the entities of these stories' events in line with their mentions."""
    if len(stories) and transaction.rows("events_any"):
        events = transaction.frame("events_of_stories", {"key": pl.Int64}, keys=stories.unique().to_list())
        transaction.write("events_involve", events)


def with_titles(graph: Reader, table: pl.DataFrame) -> pl.DataFrame:
    """With each `event`'s `title`, `start`, `stories` and `routine`, largest first."""
    columns = {
        "event": pl.String,
        "title": pl.String,
        "start": pl.Date,
        "stories": pl.Int64,
        "routine": pl.Boolean,
    }
    found = graph.frame("events_titles", columns, keys=event_keys(table["event"]).to_list())
    return table.join(found, on="event").sort(-pl.col("stories"), "event")


def forget_dropped_events(graph: Graph) -> None:
    """Once a stream's stories and runs are gone, events keep only the streams that are still deciphered."""
    pairs, most = runs_by_pair(graph), most_results(graph)
    streams = sorted({stream for pair in pairs for stream in pair})
    delete_in_batches(graph, "events_drop", most // _EVENT_COST, streams=streams)
    delete_in_batches(graph, "events_part_stream", most, streams=streams)
    events = graph.frame("events_outdated", {"id": pl.String, "is_gone": pl.Boolean}, streams=streams)
    events = events.with_columns(event_keys(events["id"]), survivor=None, routine=None, headlines=pl.lit([]))

    def write(part: pl.DataFrame, transaction: Transaction) -> None:
        transaction.write("events_retire", part.filter("is_gone").select("key", "survivor"))
        _describe(transaction, part.filter(is_gone=False), min(target for _, target in pairs))

    for part in events.iter_slices(most // _EVENT_COST):
        graph.atomically(partial(write, part))


def _describe(transaction: Transaction, events: pl.DataFrame, target: str) -> None:
    transaction.write("events_describe", events.select("key", "headlines", "routine"), target=target)
    transaction.write("events_involve", events.select("key"))


def _keyed(table: pl.DataFrame, other: str) -> pl.DataFrame:
    return table.select(event_keys(table["id"]), event_keys(table[other]).alias(other))
