"""The entities of one pair of streams, kept in memory to find and resolve names by."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from math import ceil
from threading import Lock

import numpy as np
import polars as pl

from coburst.arrays import Ints
from coburst.cypher import entities as stored
from coburst.cypher.entities import CURRENT, StoredGazetteers
from coburst.cypher.entity_records import entity_by_id, read_entity_corrections
from coburst.cypher.graph import Reader
from coburst.cypher.lookup import Entry
from coburst.cypher.resolve import Counterpart
from coburst.cypher.results import read_corrections
from coburst.cypher.runs import not_deciphered, runs_by_pair
from coburst.cypher.streams import find_stream
from coburst.cypher.term_search import LONGEST_TERM, tidy
from coburst.entities.annotator import Annotator
from coburst.entities.gazetteer import UNDATED, Gazetteer
from coburst.errors import InputError
from coburst.findings import SIDES
from coburst.jobs.entities.directory import Directory
from coburst.jobs.entities.naming import names_of
from coburst.languages import language
from coburst.loader.corpus import Corpus
from coburst.loader.cutting import Vocabulary, cut_stories
from coburst.loader.offsets import token_offsets
from coburst.scores import LIKELY
from coburst.threads import THREADS, in_threads, one_blas_thread

ANNOTATIONS = pl.Schema(
    dict.fromkeys(("story_id", "field"), pl.String())
    | dict.fromkeys(("start", "end"), pl.Int64())
    | dict.fromkeys(("mention", "type", "entity", "name"), pl.String())
    | {"score": pl.Float64(), "kb_id": pl.String()}
)
_NOTHING = pl.lit(None, pl.String)
_FIELDS = ("title", "text")
#: Each slice of texts looks its words up anew, so they are as large as memory comfortably allows.
_BYTES_AT_ONCE = 12_000_000
#: The bytes of text from which several threads are worth starting.
_SHARED_FROM = 1_000_000


class Catalogues:
    """Keeps each pair's catalogue until the entities change."""

    def __init__(self, graph: Reader) -> None:
        self._graph, self._lock = graph, Lock()
        self._kept: dict[tuple[str, str], Catalogue] = {}
        self._as_of: int | None = None

    def find(self, source: str, target: str) -> "Catalogue | None":
        """None unless the two have been deciphered, either way round, by a coburst that gathers entities."""
        with self._lock:
            # A change that comes while one is being read sends us round again.
            while (as_of := stored.last_change(self._graph)) != self._as_of or (
                source,
                target,
            ) not in self._kept:
                if as_of != self._as_of:
                    self._kept, self._as_of = {}, as_of
                pairs = ((source, target), (target, source))
                if not (
                    pair := next((each for each in pairs if StoredGazetteers(*each).exist(self._graph)), None)
                ):
                    return None
                self._kept[source, target] = Catalogue(self._graph, pair, source)
            return self._kept[source, target]

    def get(self, source: str, target: str) -> "Catalogue":
        if catalogue := self.find(source, target):
            return catalogue
        for name in (source, target):
            find_stream(self._graph, name)
        for pair in runs_by_pair(self._graph).keys() & {(source, target), (target, source)}:
            raise InputError(
                f"The last decipherment stored no entities. Run: coburst decipher {' '.join(pair)}"
            )
        raise not_deciphered(source, target)

    def unseen(self, typed: str, stream: str | None) -> list[Entry]:
        """For lookup: the entities that a name stands for, in each stream that has no term for it."""
        phrase, entries = tidy(typed), {}
        pairs = [way for pair in sorted(runs_by_pair(self._graph)) for way in (pair, pair[::-1])]
        for own, other in pairs if 0 < len(phrase) <= LONGEST_TERM else ():
            if stream in (None, own) and own not in entries and (catalogue := self.find(own, other)):
                found = catalogue.candidates([phrase], [""]).filter(pl.col("score") >= LIKELY)
                if entities := [each for id in found["entity"] if (each := entity_by_id(self._graph, id))]:
                    entries[own] = Entry(own, found["text"][0], phrase, 0, [], [], [], [], [], entities)
        return list(entries.values())


class Catalogue:
    """Reads the stream `own`, and gives names in the other. `pair` is as they were deciphered."""

    def __init__(self, graph: Reader, pair: tuple[str, str], own: str) -> None:
        self.streams = dict(zip(SIDES, pair, strict=True))
        self.side, self.other_side = SIDES if own == pair[0] else SIDES[::-1]
        streams = {side: find_stream(graph, name) for side, name in self.streams.items()}
        self._languages = {side: language(each.language, each.low_resource) for side, each in streams.items()}
        tables = StoredGazetteers(*pair)
        self._gazetteer, self._ids = Gazetteer.of(tables.read(graph)), tables.read_ids(graph)
        verdicts = read_corrections(graph, *pair)
        self._verdicts = verdicts if own == pair[0] else read_corrections(graph, *pair[::-1])
        names = names_of(self._gazetteer, self._ids, self.streams)
        self.directory = Directory(
            stored.read_all_ids(graph), names, read_entity_corrections(graph), {pair: verdicts}
        )

    def annotate(self, batches: Iterable[pl.DataFrame], day: str = "") -> pl.DataFrame:
        """The names in frames of `id`, `date`, `title` and `text`. The ISO `day` is for the undated."""
        if day:
            batches = (each.with_columns(each["date"].fill_null(date.fromisoformat(day))) for each in batches)
        parts = [ANNOTATIONS.to_frame()]
        for batch in batches:
            if batch.estimated_size() < _SHARED_FROM:
                parts.append(self._annotate(batch))
                continue
            count = THREADS * ceil(batch.estimated_size() / _BYTES_AT_ONCE / THREADS)
            with one_blas_thread:
                parts += in_threads(self._annotate, batch.iter_slices(ceil(batch.height / count)))
        return pl.concat(parts)

    def candidates(self, phrases: Sequence[str], days: Sequence[str]) -> pl.DataFrame:
        """Each phrase's `row` with the `entity`, `name` and `score` of what it may stand for, best first.

        A day is an ISO date, or empty. `is_known` tells a spelling of the news from one that is only heard.
        """
        dates = pl.Series([date.fromisoformat(day) if day else None for day in days], dtype=pl.Date)
        found = self._annotator.candidates(self.side, phrases, _days(dates))
        found = self._described(found.with_columns(type=_NOTHING, name=_NOTHING)).drop_nulls("entity")
        return found.with_columns(is_known=_looked_up(self._texts, found["text"])["text"].is_not_null())

    def counterparts(
        self, phrases: Sequence[str], days: Sequence[str]
    ) -> list[list[tuple[Counterpart, bool]]]:
        """The named `candidates` of each phrase, each with whether it `is_known`."""
        counterparts: list[list[tuple[Counterpart, bool]]] = [[] for _ in phrases]
        found = self.candidates(phrases, days).drop_nulls("name")
        for row, name, score, is_known in found.select("row", "name", "score", "is_known").rows():
            counterparts[row].append((Counterpart(name, score, "mined"), is_known))
        return counterparts

    def usual_names(self, side: str) -> pl.DataFrame:
        """The `name` of each `entity` in one side's language, if it has one."""
        entities = self._gazetteer.entities.join(self._ids, on="label").sort(-pl.col("stories"), "label")
        stream = self.streams[side]
        spellings = self.directory.spellings[stream].with_columns(stream=pl.lit(stream))
        names = self.directory.usual_names(entities.select(found="id", name=f"{side}_name"), spellings)
        if side == "source":
            return names
        everyone = self.directory.entities.select(entity="id").join(names, on="entity", how="left")
        return everyone.with_columns(self.directory.chosen("rename", "name", "entity")).drop_nulls()

    @cached_property
    def _annotator(self) -> Annotator:
        return Annotator(self._gazetteer, *self._languages.values())

    @cached_property
    def _entities(self) -> pl.DataFrame:
        entities = self.directory.entities.filter(state=CURRENT)
        is_retyped = pl.col("type") != pl.col("found_type")
        entities = entities.select(entity="id", own_type="type", is_retyped=is_retyped, kb_id="kb_id")
        return (
            entities.join(self.usual_names(self.other_side), on="entity", how="left").sort("entity").rechunk()
        )

    @cached_property
    def _texts(self) -> pl.DataFrame:
        return self.directory.names[self.streams[self.side]].select("text").unique().sort("text")

    def _annotate(self, texts: pl.DataFrame) -> pl.DataFrame:
        if texts.is_empty():
            return ANNOTATIONS.to_frame()
        own, vocabulary, rows = self._languages[self.side], Vocabulary(), np.arange(texts.height)
        cut = cut_stories(own, texts["title"], texts["text"])
        tokens, spellings = vocabulary.tokens_of(cut), vocabulary.spellings
        corpus = Corpus(own, spellings, tokens, cut.offsets, _days(texts["date"]), rows, rows)
        found = self._annotator.mentions(self.side, corpus).sort("start")
        if found.is_empty():
            return ANNOTATIONS.to_frame()
        fields = pl.concat([texts["title"], texts["text"]]).gather(np.add.outer(rows, [0, len(rows)]).ravel())
        first, last = token_offsets(own, fields, spellings, tokens)
        starts, stops = found["start"].to_numpy(), found["stop"].to_numpy()
        field = np.searchsorted(np.flatnonzero(tokens == 0), starts)
        start, end = first[starts] + found["before"].to_numpy(), last[stops - 1] - found["after"].to_numpy()
        written = fields.to_list()
        mentions = [
            written[f][a:b] for f, a, b in zip(field.tolist(), start.tolist(), end.tolist(), strict=True)
        ]
        found = self._described(found).with_columns(
            story_id=texts["id"].gather(field // 2),
            field=pl.Series(_FIELDS).gather(field % 2),
            start=start,
            end=end,
            mention=pl.Series(mentions, dtype=pl.String),
        )
        return found.filter(end > start).select(ANNOTATIONS.names())

    def _described(self, found: pl.DataFrame) -> pl.DataFrame:
        """Rows of `text`, `type`, `label`, `name` and `score`, with the `entity` and its `kb_id`.

        The entity's name comes before the one that is given.
        """
        ids = _looked_up(self._ids, found["label"])["id"]
        found = found.with_columns(found=ids, spelled="name", target=pl.lit(self.streams["target"]))
        found = self.directory.assigned(self.streams[self.side], found)
        found = found.with_columns(_looked_up(self._entities, found["entity"]))
        is_moved = pl.col("entity").ne_missing(pl.col("found"))
        found = found.with_columns(
            pl.col("score").cast(pl.Float64).round(4),
            name=pl.coalesce("name", pl.when(~is_moved).then("spelled")),
            type=pl.coalesce(
                pl.when(pl.col("is_retyped") | is_moved).then("own_type"), pl.col("type").cast(pl.String)
            ),
        )
        return self._judged(found) if self._verdicts.height else found

    def _judged(self, found: pl.DataFrame) -> pl.DataFrame:
        """A rejected translation is not the name. An accepted one is, if no entity has it as a spelling."""
        text, name = pl.col("text"), pl.col("name")
        accepted = self._accepted
        rejected = self._verdicts.filter(~pl.col("accepted"))
        is_rejected = (text + "\x1f" + name.str.to_lowercase()).is_in(
            (rejected["source"] + "\x1f" + rejected["target_display"].str.to_lowercase()).implode()
        )
        return found.with_columns(
            name=pl.coalesce(_looked_up(accepted, found["text"])["name"], pl.when(~is_rejected).then(name)),
            score=pl.when(text.is_in(accepted["source"].implode())).then(1.0).otherwise("score"),
        )

    @cached_property
    def _accepted(self) -> pl.DataFrame:
        spellings = self.directory.names[self.streams[self.other_side]]["text"].implode()
        name = pl.coalesce("preferred", pl.when(~pl.col("target").is_in(spellings)).then("target_display"))
        accepted = self._verdicts.filter("accepted").select("source", name=name)
        return accepted.unique("source", keep="first").sort("source")


def _days(dates: pl.Series) -> Ints:
    return dates.to_physical().fill_null(UNDATED).to_numpy(writable=True)


def _looked_up(table: pl.DataFrame, wanted: pl.Series) -> pl.DataFrame:
    """The row of each value, or nulls, in a table sorted by its first column. A join would read all of it."""
    if table.is_empty():
        return table.clear(len(wanted))
    first = table.to_series()
    rows = first.search_sorted(wanted).clip(upper_bound=len(first) - 1)
    return table.select(pl.all().gather(pl.when(first.gather(rows) == wanted).then(rows)))
