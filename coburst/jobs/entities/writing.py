"""Bringing the graph in line with a directory, so that no query meets half of a change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import polars as pl

from coburst.cypher import entities as stored
from coburst.cypher.entities import CURRENT, HIDDEN
from coburst.cypher.entity_records import EntityCorrection, read_entity_corrections, write_entity_corrections
from coburst.cypher.graph import ALL_RESULTS, Graph, Reader, Transaction
from coburst.cypher.mentions import MENTIONS, PART_DAYS, TALLY, Mentions, Mirror, Names, tally
from coburst.cypher.results import read_corrections
from coburst.cypher.streams import list_streams, most_results
from coburst.cypher.tables import packed
from coburst.jobs.entities.directory import Directory
from coburst.jobs.kb_ids import kb_ids
from coburst.loader.calendar import Ranges


@dataclass(frozen=True)
class Sightings:
    """The mentions that a decipherment found in some days of a stream."""

    stream: str
    target: str
    days: Ranges
    #: By part of the days, as Parquet: years of them would fill the memory. Each has a `label` for an id.
    parts: Mapping[int, bytes]

    @staticmethod
    def of(stream: str, target: str, days: Ranges, rows: pl.DataFrame) -> "Sightings":
        rows = rows.filter(days.hold(rows["day"].to_numpy())).with_columns(part=pl.col("day") // PART_DAYS)
        parts = rows.partition_by("part", as_dict=True, include_key=False)
        return Sightings(stream, target, days, {part: packed(each) for (part,), each in parts.items()})

    def meet(self, mirror: Mentions) -> bool:
        first = np.array([mirror.part * PART_DAYS])
        return mirror.stream == self.stream and bool(self.days.meet(first, first + PART_DAYS - 1)[0])

    def written_into(self, rows: pl.DataFrame, part: int, ids: pl.DataFrame) -> pl.DataFrame:
        rows = rows.filter(
            (pl.col("target") != self.target) | ~pl.Series(self.days.hold(rows["day"].to_numpy()))
        )
        if part not in self.parts:
            return rows
        new = pl.read_parquet(self.parts[part]).join(ids, on="label", how="left", maintain_order="left")
        new = new.with_columns(target=pl.lit(self.target), found="id", entity="id")
        return pl.concat([rows, new.select(MENTIONS.names())])


@dataclass(frozen=True)
class Found:
    """What a decipherment adds to a change, besides its spellings."""

    sightings: Sequence[Sightings] = ()
    #: The `id` of each `label`.
    ids: pl.DataFrame = field(default_factory=pl.DataFrame)
    #: By stream.
    censuses: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    ledgers: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    #: Writes whatever else must change at the same moment.
    finish: Callable[[Transaction], None] = lambda _: None


@dataclass(frozen=True)
class _Change:
    mirror: Mirror
    rows: bytes
    #: What it takes of a transaction, counted in mentions: in all, and for the entities that queries see.
    size: int
    visible: int


def read_directory(graph: Reader) -> Directory:
    """Without what was found with a stream that is gone, or that is being dropped."""
    streams = [each.name for each in list_streams(graph) if each.state != "dropping"]
    entities = stored.read_all_ids(graph)
    # What a killed decipherment left hidden stays so.
    is_hidden = pl.col("entity").is_in(entities.filter(state=HIDDEN)["id"].implode()).fill_null(False)
    is_kept = pl.all_horizontal(pl.col("source", "target").is_in(streams)) & ~is_hidden
    stored_names = {stream: Names(stream).read(graph) for stream in streams}
    names = {stream: rows.filter(is_kept) for stream, rows in stored_names.items() if rows.height}
    pairs = {pair for rows in names.values() for pair in rows.select("source", "target").unique().rows()}
    verdicts = {pair: read_corrections(graph, *pair) for pair in sorted(pairs) if pair[1] in names}
    return Directory(entities, names, read_entity_corrections(graph), verdicts)


def refresh(graph: Graph) -> None:
    """Apply a change in the knowledge base."""
    with graph.writing(ALL_RESULTS):
        write_directory(graph, read_directory(graph))


def apply_verdicts(graph: Graph) -> None:
    """Apply a change in the corrections of pairs. Most leave every spelling with its entity."""
    with graph.writing(ALL_RESULTS):
        directory = read_directory(graph)
        if all(rows.equals(directory.names[stream]) for stream, rows in directory.spellings.items()):
            graph.atomically(partial(stored.mark_change, digest=directory.digest_with(directory.entities)))
        else:
            write_directory(graph, directory)


def forget_dropped(graph: Graph) -> None:
    """Take out what rested on a stream that is being dropped, and the ids that no other stream has known."""
    with graph.writing(ALL_RESULTS):
        directory = read_directory(graph)
        write_directory(graph, directory, everywhere=True)
        known, corrections = _remembered(graph, directory.corrections)
        entities = stored.read_all_ids(graph)
        is_kept = pl.col("id").is_in(known.implode()) | (pl.col("state") == CURRENT).fill_null(False)
        gone = entities.filter(~is_kept)["id"]
        for start in range(0, len(gone), most := most_results(graph)):
            lost = gone[start : start + most].implode()
            leads = pl.col("survivor", "found_survivor")
            entities = entities.filter(~pl.col("id").is_in(lost)).with_columns(
                pl.when(~leads.is_in(lost)).then(leads).name.keep()
            )
            with graph.transaction() as transaction:
                stored.write_entities(transaction, entities)
                write_entity_corrections(transaction, corrections)
                stored.mark_change(
                    transaction, replace(directory, corrections=corrections).digest_with(entities)
                )


def corrections_lost_with(graph: Reader, stream: str) -> int:
    corrections = read_entity_corrections(graph)
    return len(corrections) - len(_remembered(graph, corrections, stream)[1]) if corrections else 0


def _remembered(
    graph: Reader, corrections: Sequence[EntityCorrection], without: str | None = None
) -> tuple[pl.Series, list[EntityCorrection]]:
    """The ids that some stream has known or that were split from those, and their corrections."""
    streams = [each.name for each in list_streams(graph) if each.state != "dropping" and each.name != without]
    known = {id for stream in streams for id in stored.read_ledger(graph, stream)["id"]}
    kept = []
    for each in corrections:
        if each.entity in known:
            kept.append(each)
            known |= {each.value} if each.kind in ("merge", "split") else set()
    return pl.Series(list(known), dtype=pl.String), kept


def write_directory(
    graph: Graph, directory: Directory, found: Found | None = None, everywhere: bool = False
) -> None:
    """For the holder of the entities' lock. `everywhere` looks at all mentions, not only at the likely ones.

    A small change takes one transaction. In a large one, the new entities and all that leads to them go
    first, hidden. So do the other relationships, a few stories at a time, if even they are too many.
    """
    found = found or Found()
    if directory.entities.is_empty() and not found.sightings:
        return
    visible = directory.entities.filter(state=CURRENT)["id"]
    changes, tallies = _changes(graph, directory, found, visible, everywhere)
    entities = _with_kb_ids(graph, directory, directory.described(tallies))
    most = most_results(graph)
    in_steps = sum(each.size for each in changes) > most
    if in_steps:
        _create_hidden(graph, entities, found, most)
        fits = sum(each.visible for each in changes) <= most
        for change in changes:
            _write_ahead(graph, change, visible if fits else None, most)
        changes = [each for each in changes if (fits and each.visible) or not each.size]

    digest = directory.digest_with(entities)

    def write(transaction: Transaction) -> None:
        stored.write_entities(transaction, entities)
        for change in changes:
            change.mirror.write(transaction, pl.read_parquet(change.rows))
        for stream, ledger in () if in_steps else found.ledgers.items():
            stored.write_ledger(transaction, stream, ledger)
        write_entity_corrections(transaction, directory.corrections)
        found.finish(transaction)
        stored.mark_change(transaction, digest)

    graph.atomically(write)


def _changes(
    graph: Reader, directory: Directory, found: Found, visible: pl.Series, everywhere: bool
) -> tuple[list[_Change], pl.DataFrame]:
    """The mirrors that differ from the directory, and the tallies of all mentions once they do not."""
    changes, tallies, current = [], [TALLY.to_frame()], directory.current.implode()

    def compare(mirror: Mirror, old: pl.DataFrame, rows: pl.DataFrame) -> bool:
        if differs := not rows.equals(old):
            entities, cost = pl.concat(mirror.differences(old, rows))["entity"], _cost(mirror)
            seen = int(entities.is_in(visible.implode()).sum())
            changes.append(_Change(mirror, packed(rows), cost * len(entities), cost * seen))
        return differs

    for stream, spellings in directory.spellings.items():
        names = Names(stream, found.censuses.get(stream))
        compare(names, old := names.read(graph), spellings)
        both = old.join(spellings, on=["text", "source", "target", "found"])
        are_corrected = everywhere or both["entity"].ne_missing(both["entity_right"]).any()
        new = {
            Mentions(stream, part) for each in found.sightings if each.stream == stream for part in each.parts
        }
        for mirror in sorted(new.union(Mentions.stored(graph, stream)), key=lambda each: each.part):
            sightings = [each for each in found.sightings if each.meet(mirror)]
            if not sightings and not are_corrected:
                counts = mirror.read_tally(graph)
                if counts["entity"].is_in(current).all():
                    tallies.append(counts)
                    continue
            rows = old = mirror.read(graph)
            for each in sightings:
                rows = each.written_into(rows, mirror.part, found.ids)
            rows = directory.assigned(
                stream, rows.filter(pl.col("target").is_in(spellings["target"].unique().implode()))
            )
            rows = rows.with_columns(entity=pl.when(pl.col("entity").is_in(current)).then("entity"))
            if sightings:
                rows = rows.unique(maintain_order=True).sort("day", maintain_order=True)
            tallies.append(tally(rows) if compare(mirror, old, rows) else mirror.read_tally(graph))
    return changes, pl.concat(tallies)


def _cost(mirror: Mirror) -> int:
    """A name may need a term and an entity as well."""
    return 1 if isinstance(mirror, Mentions) else 2


def _with_kb_ids(graph: Reader, directory: Directory, entities: pl.DataFrame) -> pl.DataFrame:
    linked = kb_ids(graph, entities.filter(state=CURRENT), directory.all_spellings())
    # An item that the user has given to one entity is not guessed for another.
    given = entities.with_columns(kb_id=pl.lit(None, pl.String)).select(
        directory.chosen("set-kb-id", "kb_id")
    )
    linked = linked.join(given, on="kb_id", how="anti")
    entities = (
        entities.drop("kb_id")
        .join(linked, on="id", how="left", maintain_order="left")
        .select(entities.columns)
    )
    return entities.with_columns(kb_id=pl.when(state=CURRENT).then(directory.chosen("set-kb-id", "kb_id")))


def _create_hidden(graph: Graph, entities: pl.DataFrame, found: Found, most: int) -> None:
    """The ledgers go with them, so that a run after a kill gives out the same ids."""
    old = stored.read_all_ids(graph).drop_nulls("state")
    new = (
        entities.join(old, on="id", how="anti")
        .with_columns(survivor=None, found_survivor=None)
        .cast(old.schema)
    )
    is_needed = pl.col("state").is_not_null()
    for stop in range(most, new.height + most + 1, most):
        state = pl.when(is_needed, pl.int_range(pl.len()) < stop).then(pl.lit(HIDDEN))
        with graph.transaction() as transaction:
            stored.write_entities(transaction, pl.concat([old, new.with_columns(state=state)]).sort("id"))
            for stream, ledger in found.ledgers.items() if stop == most else ():
                stored.write_ledger(transaction, stream, ledger)


def _write_ahead(graph: Graph, change: _Change, visible: pl.Series | None, most: int) -> None:
    """Write the relationships of all but the `visible` entities, or else all."""
    if change.size == (0 if visible is None else change.visible):
        return
    mirror, old, rows = change.mirror, change.mirror.read(graph), pl.read_parquet(change.rows)
    if visible is not None and change.visible:
        is_seen = pl.col("entity").is_in(visible.implode())
        rows = pl.concat([old.filter(is_seen.fill_null(True)), rows.filter(~is_seen)])
    for step in _steps(mirror, old, rows, most // _cost(mirror)):
        graph.atomically(partial(mirror.write, rows=step))


def _steps(mirror: Mirror, old: pl.DataFrame, rows: pl.DataFrame, most: int) -> Iterator[pl.DataFrame]:
    """Tables that lead from one to the other by about `most` relationships each, and by whole stories."""
    starts = pl.concat(mirror.differences(old, rows))[mirror.start].sort()
    for last in starts.gather_every(most, most):
        is_done = pl.col(mirror.start) <= last
        yield pl.concat([rows.filter(is_done), old.filter(~is_done)])
    yield rows
