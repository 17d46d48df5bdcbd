"""A stream's stories: cut, stored and counted in its calendar, and read back as a corpus."""

from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property, partial

import polars as pl

from coburst.cluster import partitioned
from coburst.cypher import stories as stored
from coburst.cypher.graph import Graph
from coburst.cypher.keys import keys
from coburst.cypher.streams import Stream, write_stream
from coburst.jobs.placing import placed
from coburst.languages import Language, language
from coburst.loader.calendar import VOLUME_STORIES, VOLUME_TOKENS, Calendar, Ranges
from coburst.loader.corpus import Corpus, pack, unpack
from coburst.loader.cutting import CUT_VERSION, Cut, Vocabulary, cut_stories
from coburst.progress import stage
from coburst.readers.identity import MADE_ID
from coburst.threads import Backlog

_STORIES_PER_BATCH = 8000
BATCHES_AHEAD = 12


class Archive:
    """For as long as the caller holds the stream's lock. Each batch is written while the next is cut."""

    def __init__(self, graph: Graph, stream: Stream, writes: Backlog) -> None:
        self.graph, self.stream, self._writes = graph, stream, writes
        self.language = language(stream.language, stream.low_resource)
        self.added = self.corrected = self.unchanged = self.sharing_ids = 0
        #: What has been added, which the server may not have yet; and its tokens, while they are few.
        self._written = pl.DataFrame(schema=stored.KNOWN)
        self._packed = pl.DataFrame(schema=stored.PACKED)
        self._last_write: Future[None] | None = None
        calendar = stored.read_calendar(graph, stream.name)
        self.calendar = calendar or Calendar.empty()
        self._was_empty = self._surveying = False
        if calendar is None:
            self._survey()
        self._earlier_days = Ranges.of(self.calendar.days, self.calendar.days)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return stored.read_vocabulary(self.graph, self.stream.name)

    def add(self, stories: pl.DataFrame, trust_ids: bool = False) -> None:
        """Store those that are new or have changed."""
        name = self.stream.name
        content = stories.select(pl.concat_str(list(stored.PUBLISHED), separator="\x1f", ignore_nulls=True))
        stories = stories.with_columns(
            id_key=keys("story", name, stories["id"]), digest=keys("content", "", content.to_series())
        ).with_columns(key="id_key")
        known = self._known(stories["key"])
        arrived = stories.height
        stories = placed(name, stories, known, self._earlier_days, self._rivals, trust_ids).drop_nulls("key")
        moved = stories.filter(pl.col("key") != pl.col("id_key"))
        known = pl.concat([known, self._known(moved["key"])]).unique("key")
        fresh = stories.join(known, on=["key", "digest"], how="anti", maintain_order="left")
        corrected = fresh.join(known, on="key", how="semi").height
        self.unchanged += arrived - fresh.height
        self.corrected += corrected
        self.added += fresh.height - corrected
        self.sharing_ids += moved.join(known, on="key", how="anti").height
        untimed = stories.drop_nulls("time").join(known.filter(~pl.col("timed")), ["key", "digest"], "semi")
        if untimed.height:
            self._writes.add(partial(self._write_times, untimed.select("key", "time")), behind=BATCHES_AHEAD)
        self._put(fresh, known)

    def _put(self, stories: pl.DataFrame, known: pl.DataFrame) -> None:
        """Cut stories, and store them in place of any of the `known` that has the same key."""
        stories = stories.with_columns(stored=pl.col("key").is_in(known["key"].implode()))
        self._packed = self._packed.join(stories, on="key", how="anti")
        self._written = self._written.join(stories, on="key", how="anti")
        with stage(f"Cutting stories of {self.stream.name}", stories.height) as advance:
            batches = list(stories.iter_slices(_STORIES_PER_BATCH))
            texts = (batch.select("title", "text") for batch in batches)
            for batch, cut in zip(batches, partitioned(partial(_cut, self.language), texts), strict=True):
                self._store(batch, cut, known.join(batch, on="key", how="semi"))
                advance(batch.height)

    def _rivals(self, wanted: list[int], days: Ranges, ids: list[str], with_made_ids: bool) -> pl.DataFrame:
        self.wait()
        near = stored.keys_by_id(self.graph, self.stream.name, days, ids, MADE_ID if with_made_ids else None)
        rivals = stored.read_published(self.graph, list({*wanted, *near}))
        return rivals.with_columns(
            has_id=~pl.col("id").str.contains(f"^{MADE_ID}$") | pl.col("id").is_in(ids)
        )

    def _write_times(self, stories: pl.DataFrame) -> None:
        with self.graph.transaction(only=self.stream.name) as transaction:
            transaction.write("stories_time", stories)

    def wait(self) -> None:
        """Until the server has all the stories."""
        if self._last_write:
            self._last_write.result()

    def corpus(self, days: Ranges) -> Corpus:
        packed = self._packed.filter(days.hold(self._packed["date"].to_physical().to_numpy()))
        if packed.height == self.calendar.within(days).stories:
            self._packed = self._packed.clear()
        else:
            with stage(f"Reading {self.stream.name}"):
                self.wait()
                packed = stored.read_packed(self.graph, self.stream.name, days)
        return unpack(self.language, self._vocabulary.spellings, packed)

    def _known(self, wanted: pl.Series) -> pl.DataFrame:
        own = self._written.filter(pl.col("key").is_in(wanted.implode()))
        others = [] if self._was_empty else wanted.filter(~wanted.is_in(own["key"].implode())).to_list()
        return pl.concat([own, stored.read_known(self.graph, others)]) if others else own

    def _store(self, batch: pl.DataFrame, cut: Cut, replaced: pl.DataFrame) -> None:
        tokens = pack(self._vocabulary.tokens_of(cut), cut.offsets)
        batch = batch.with_columns(
            tokens,
            size=cut.offsets[1:] - cut.offsets[:-1],
            cut_version=pl.lit(CUT_VERSION, pl.Int32),
            timed=pl.col("time").is_not_null(),
        )
        # Until all are cut again, a stream that other code cut has no calendar, and is surveyed anew.
        self.calendar = calendar = self.calendar.changed(batch, replaced)
        name, new_tokens, surveying = self.stream.name, self._vocabulary.take_new(), self._surveying
        change = sum(batch["digest"]) - sum(replaced["digest"])
        revision = (self.stream.revision + change) % 2**63
        self.stream = stream = replace(self.stream, state="loading", revision=revision)

        def write() -> None:
            with self.graph.transaction(only=name) as transaction:
                write_stream(transaction, stream)
                stored.write_stories(transaction, name, batch, *new_tokens)
                if surveying:
                    stored.delete_calendar(transaction, name)
                else:
                    stored.write_calendar(transaction, name, calendar)

        self._last_write = self._writes.add(write, behind=BATCHES_AHEAD)
        self._written = pl.concat([self._written, batch.select(*stored.KNOWN)])
        self._packed = pl.concat([self._packed, batch.select(*stored.PACKED)])
        if self._packed.height > 2 * VOLUME_STORIES or self._packed.estimated_size() > 8 * VOLUME_TOKENS:
            self._packed = self._packed.clear()

    def _survey(self) -> None:
        """Make the calendar from the stories, and cut again those that other code has cut."""
        everything = stored.read_keys(self.graph, self.stream.name)
        self._was_empty, self._surveying = not everything, True
        for start in range(0, len(everything), 10 * _STORIES_PER_BATCH):
            known = stored.read_known(self.graph, everything[start : start + 10 * _STORIES_PER_BATCH])
            self.calendar = self.calendar.changed(known, known.clear())
            if stale := known.filter(pl.col("cut_version") != CUT_VERSION)["key"].to_list():
                self._put(stored.read_published(self.graph, stale), known)
        self._surveying = False


def _cut(language: Language, stories: pl.DataFrame) -> Cut:
    return cut_stories(language, stories["title"], stories["text"])
