"""A stream's stories: cut, stored and counted in its calendar, and read back as a corpus."""

from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property, partial

import polars as pl

from coburst.cluster import partitioned
from coburst.cypher import stories as stored
from coburst.cypher.graph import Graph, Reader, Transaction
from coburst.cypher.keys import keys
from coburst.cypher.streams import Stream, write_stream
from coburst.cypher.tables import Tables
from coburst.jobs.placing import placed
from coburst.jobs.plan import StreamState
from coburst.languages import Language, language
from coburst.loader.calendar import VOLUME_STORIES, VOLUME_TOKENS, Calendar, Ranges
from coburst.loader.corpus import Corpus, pack, unpack
from coburst.loader.cutting import CUT_VERSION, Cut, Vocabulary, cut_stories
from coburst.progress import stage
from coburst.readers.identity import MADE_ID
from coburst.threads import Backlog
from coburst.version import __version__

_STORIES_PER_BATCH = 8000
_KEYS_AT_ONCE = 80_000
BATCHES_AHEAD = 12


def read_state(graph: Reader, stream: Stream) -> StreamState:
    """A calendar is stored under the version of the cutting. Without one, it is made from the stories."""
    if (table := Tables("calendar", stream.name).read_all(graph).get(str(CUT_VERSION))) is not None:
        is_ours = stream.version in ("", __version__)
        return StreamState(stream, Calendar.of(table) if is_ours else Calendar.of(table).unsettling())
    everything, calendar, to_cut = stored.read_keys(graph, stream.name), Calendar.empty(), list[int]()
    for start in range(0, len(everything), _KEYS_AT_ONCE):
        known = stored.read_known(graph, everything[start : start + _KEYS_AT_ONCE])
        calendar = calendar.changed(known, known.clear())
        to_cut += known.filter(pl.col("cut_version") != CUT_VERSION)["key"].to_list()
    return StreamState(stream, calendar, tuple(to_cut))


class Archive:
    """For as long as the caller holds the stream's lock. Each batch is written while the next is cut."""

    def __init__(self, graph: Graph, stream: Stream, writes: Backlog) -> None:
        self.graph, self.name, self.stream, self._writes = graph, stream.name, stream, writes
        self.language = language(stream.language, stream.low_resource)
        self.added = self.corrected = self.unchanged = self.sharing_ids = 0
        #: What has been added, which the server may not have yet; and its tokens, while they are few.
        self._written = pl.DataFrame(schema=stored.KNOWN)
        self._packed = pl.DataFrame(schema=stored.PACKED)
        self._last_write: Future[None] | None = None
        state = read_state(graph, stream)
        self.calendar, self._earlier_days = (
            state.calendar,
            Ranges.of(state.calendar.days, state.calendar.days),
        )
        for start in range(0, len(state.to_cut), _KEYS_AT_ONCE):
            some = state.to_cut[start : start + _KEYS_AT_ONCE]
            # Without a calendar, the next command looks for any that an interruption has left uncut.
            self._put(stored.read_published(graph, some), stored.read_known(graph, some), with_calendar=False)

    @property
    def state(self) -> StreamState:
        """As it will be once all is written, but for the stream's counts of bursts and edges."""
        return StreamState(self.stream, self.calendar)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(stored.read_spellings(self.graph, self.name))

    def add(self, stories: pl.DataFrame, trust_ids: bool = False) -> None:
        """Store those that are new or have changed."""
        name = self.name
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

    def _put(self, stories: pl.DataFrame, known: pl.DataFrame, with_calendar: bool = True) -> None:
        """Cut stories, and store them in place of any of the `known` that has the same key."""
        stories = stories.with_columns(stored=pl.col("key").is_in(known["key"].implode()))
        self._packed = self._packed.join(stories, on="key", how="anti")
        self._written = self._written.join(stories, on="key", how="anti")
        with stage(f"Cutting stories of {self.name}", stories.height) as advance:
            batches = list(stories.iter_slices(_STORIES_PER_BATCH))
            texts = (batch.select("title", "text") for batch in batches)
            for batch, cut in zip(batches, partitioned(partial(_cut, self.language), texts), strict=True):
                self._store(batch, cut, known.join(batch, on="key", how="semi"), with_calendar)
                advance(batch.height)

    def _rivals(self, wanted: list[int], days: Ranges, ids: list[str], with_made_ids: bool) -> pl.DataFrame:
        self.wait_for_stories()
        near = stored.keys_by_id(
            self.graph, self.name, days.first, days.last, ids, MADE_ID if with_made_ids else None
        )
        rivals = stored.read_published(self.graph, list({*wanted, *near}))
        return rivals.with_columns(
            has_id=~pl.col("id").str.contains(f"^{MADE_ID}$") | pl.col("id").is_in(ids)
        )

    def _write_times(self, stories: pl.DataFrame) -> None:
        self.graph.atomically(lambda transaction: transaction.write("stories_time", stories), self.name)

    def _write_calendar(self, transaction: Reader, calendar: Calendar | None) -> None:
        if calendar:
            Tables("calendar", self.name).write(transaction, str(CUT_VERSION), calendar.table)
        else:
            Tables("calendar", self.name).keep_only(transaction, [])

    def wait_for_stories(self) -> None:
        if self._last_write:
            self._last_write.result()

    def corpus(self, days: Ranges) -> Corpus:
        packed = self._packed.filter(days.hold(self._packed["date"].to_physical().to_numpy()))
        if packed.height == self.calendar.within(days).stories:
            self._packed = self._packed.clear()
        else:
            with stage(f"Reading {self.name}"):
                self.wait_for_stories()
                packed = stored.read_packed(self.graph, self.name, days.first, days.last)
        return unpack(self.language, self._vocabulary.spellings, packed)

    def _known(self, wanted: pl.Series) -> pl.DataFrame:
        own = self._written.filter(pl.col("key").is_in(wanted.implode()))
        others = wanted.filter(~wanted.is_in(own["key"].implode())).to_list()
        could_be_stored = others and self._earlier_days.first.size
        return pl.concat([own, stored.read_known(self.graph, others)]) if could_be_stored else own

    def _store(self, batch: pl.DataFrame, cut: Cut, replaced: pl.DataFrame, with_calendar: bool) -> None:
        tokens = pack(self._vocabulary.tokens_of(cut), cut.offsets)
        batch = batch.with_columns(
            tokens,
            size=cut.offsets[1:] - cut.offsets[:-1],
            cut_version=pl.lit(CUT_VERSION, pl.Int32),
            timed=pl.col("time").is_not_null(),
        )
        self.calendar = calendar = self.calendar.changed(batch, replaced)
        name, new_tokens = self.name, self._vocabulary.take_new()
        change = sum(batch["digest"]) - sum(replaced["digest"])
        revision = (self.stream.revision + change) % 2**63
        self.stream = stream = replace(self.stream, state="loading", revision=revision)

        def write(transaction: Transaction) -> None:
            write_stream(transaction, stream)
            stored.write_stories(transaction, name, batch, *new_tokens)
            self._write_calendar(transaction, calendar if with_calendar else None)

        self._last_write = self._writes.add(partial(self.graph.atomically, write, name), BATCHES_AHEAD)
        self._written = pl.concat([self._written, batch.select(*stored.KNOWN)])
        self._packed = pl.concat([self._packed, batch.select(*stored.PACKED)])
        if self._packed.height > 2 * VOLUME_STORIES or self._packed.estimated_size() > 8 * VOLUME_TOKENS:
            self._packed = self._packed.clear()


def _cut(language: Language, stories: pl.DataFrame) -> Cut:
    return cut_stories(language, stories["title"], stories["text"])
