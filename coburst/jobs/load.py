"""Loading: store new stories, then bring the stream's burst network up to date."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from threading import Thread

import numpy as np
import polars as pl

from coburst.arrays import Result
from coburst.cluster import partitioned
from coburst.cypher.graph import Graph
from coburst.cypher.keys import key, keys
from coburst.cypher.network import write_network
from coburst.cypher.stories import (
    PACKED,
    PUBLISHED,
    read_packed,
    read_published,
    read_vocabulary,
    write_stories,
)
from coburst.cypher.streams import Stream, find_stream, list_streams, write_stream
from coburst.errors import InputError
from coburst.languages import language
from coburst.languages.recognise import recognise
from coburst.loader.corpus import CUT_VERSION, Corpus, Vocabulary, cut_stories, pack, unpack
from coburst.loader.network import Network, build_network
from coburst.loader.terms import Terms, find_terms
from coburst.progress import stage
from coburst.readers import Skipped, Stories
from coburst.readers.stories import skipped_summary
from coburst.version import __version__

LONGEST_STREAM_NAME = 100
_STORIES_PER_BATCH = 4000


@dataclass(frozen=True)
class Loaded:
    """What one load did."""

    stream: Stream
    added: int
    corrected: int
    unchanged: int
    skipped: list[Skipped]


@dataclass(frozen=True)
class Analysed:
    """A stream in memory. Its terms and network are those that are stored."""

    stream: Stream
    network: Network

    @property
    def terms(self) -> Terms:
        return self.network.terms


class Loader:
    """Loads streams, and reads them back."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._analysed: dict[str, Analysed] = {}
        self._storing: dict[str, Future[None]] = {}

    def load(
        self, name: str | None, batches: Iterable[Stories], code: str | None, low_resource: bool
    ) -> Loaded:
        arrivals = _Arrivals(name, batches, code, low_resource)
        with self.graph.writing(arrivals.name):
            return self._load(arrivals)

    @contextmanager
    def loading_both(
        self, names: Iterable[str | None], batches: Iterable[Iterable[Stories]], low_resource: bool
    ) -> Iterator[tuple[Loaded, Loaded]]:
        """Load two streams at once. The block may decipher while the server writes the source's network."""
        own, other = map(_Arrivals, names, batches, (None, None), (low_resource, False))
        if own.name == other.name or own.language == other.language:
            raise InputError(
                f"The sides are '{own.name}' in {own.language} and '{other.name}' in {other.language}, but "
                "must differ in both. If a language is wrong, use coburst load with --language"
            )
        with self.graph.writing(own.name, other.name):
            second = _in_background(lambda: self._load(other))
            try:
                yield self._load(own, behind=True), second.result()
            except Exception:
                # They need the locks, and the driver.
                wait([second])
                wait(self._storing.values())
                self._storing.clear()
                raise
            self.finish_storing()

    def finish_storing(self) -> None:
        while self._storing:
            self._storing.popitem()[1].result()

    def _load(self, arrivals: "_Arrivals", behind: bool = False) -> Loaded:
        stream = self._stream_for(arrivals)
        with _StoryWriter(self.graph, stream) as writer:
            for frame in arrivals.frames:
                writer.add(frame)
            if writer.added or writer.corrected or not _is_current(stream):
                analysed = self._analyse(writer)
                writer.wait()
                stream = analysed.stream
                self._analysed[stream.name] = analysed
                if behind:
                    self._storing[stream.name] = _in_background(lambda: self._store(analysed))
                else:
                    self._store(analysed)
        return Loaded(stream, writer.added, writer.corrected, writer.unchanged, arrivals.skipped)

    def analysed(self, name: str) -> Analysed:
        """The stream in memory. Finishes a load that was interrupted, so the caller holds its lock."""
        if name in self._storing:
            return self._analysed[name]
        stream = find_stream(self.graph, name)
        if name not in self._analysed or self._analysed[name].stream != stream:
            with _StoryWriter(self.graph, stream) as writer:
                analysed = self._analyse(writer)
            if analysed.stream != stream:
                self._store(analysed)
            self._analysed[name] = analysed
        return self._analysed[name]

    def _stream_for(self, arrivals: "_Arrivals") -> Stream:
        name, low_resource = arrivals.name, arrivals.low_resource
        if name not in {stream.name for stream in list_streams(self.graph)}:
            return Stream(name, arrivals.language, low_resource)
        stream = find_stream(self.graph, name)
        # A few stories are too few to overrule the stream.
        if (arrivals.code or len(arrivals.sample) >= 20) and arrivals.language != stream.language:
            hint = "" if arrivals.code else f", or pass --language {stream.language} if they belong there"
            raise InputError(
                f"'{name}' is in {stream.language} and these stories in {arrivals.language}: "
                f"use another --stream{hint}"
            )
        if low_resource and not stream.low_resource:
            raise InputError(f"'{name}' was first loaded without --low-resource: use another --stream")
        return stream

    def _analyse(self, writer: "_StoryWriter") -> Analysed:
        name = writer.stream.name
        self._analysed.pop(name, None)
        corpus, digest = writer.corpus()
        with stage(f"Finding terms in {name}"):
            terms = find_terms(corpus)
        with stage(f"Finding bursts in {name}"):
            network = build_network(terms)
        first, last = corpus.days[[0, -1]].astype("datetime64[D]").tolist()
        stream = replace(
            writer.stream,
            state="ready",
            stories=len(corpus),
            bursts=len(network.bursts),
            edges=len(network.co_occurs.first),
            first=first,
            last=last,
            digest=digest,
            version=__version__,
        )
        return Analysed(stream, network)

    def _store(self, analysed: Analysed) -> None:
        stream = analysed.stream
        with (
            stage(f"Writing the network of {stream.name}"),
            self.graph.transaction(piecewise=True) as transaction,
        ):
            write_stream(transaction, replace(stream, state="loading"))
            write_network(transaction, stream.name, analysed.network)
            write_stream(transaction, stream)


def _is_current(stream: Stream) -> bool:
    return stream.state == "ready" and stream.version == __version__


def _in_background(job: Callable[[], Result]) -> Future[Result]:
    """In a daemon thread, so that an interrupt ends the command at once."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


class _Arrivals:
    """Stories on their way into a stream. Only the first batch is read at once, to tell their language."""

    def __init__(
        self, name: str | None, batches: Iterable[Stories], code: str | None, low_resource: bool
    ) -> None:
        self.code, self.low_resource = code, low_resource
        self.skipped: list[Skipped] = []
        frames = self._usable(batches)
        first = next(frames, None)
        if first is None:
            raise InputError(f"There are no usable stories. {skipped_summary(self.skipped)}".strip())
        self.frames = chain([first], frames)
        self.sample = first["title"] + " " + first["text"].str.slice(0, 300)
        self.name = self.language + "-low-resource" * low_resource if name is None else name
        if not self.name.strip() or len(self.name) > LONGEST_STREAM_NAME or not self.name.isprintable():
            raise InputError(f"A stream's name has 1 to {LONGEST_STREAM_NAME} printable characters")

    @cached_property
    def language(self) -> str:
        return language(self.code or recognise(self.sample)).code

    def _usable(self, batches: Iterable[Stories]) -> Iterator[pl.DataFrame]:
        for batch in batches:
            self.skipped += batch.skipped
            if batch.frame.height:
                yield batch.frame


class _StoryWriter:
    """A stream's cut stories. Each new batch is written while the next is being cut."""

    def __init__(self, graph: Graph, stream: Stream) -> None:
        self.graph, self.stream = graph, stream
        self.added = self.corrected = self.unchanged = 0
        self._language = language(stream.language, stream.low_resource)
        with stage(f"Reading {stream.name}"):
            self._vocabulary: Vocabulary = read_vocabulary(graph, stream.name)
            self._packed = read_packed(graph, stream.name)
        self._pool = ThreadPoolExecutor(1)
        self._writes: list[Future[None]] = []

    def __enter__(self) -> "_StoryWriter":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._pool.shutdown(cancel_futures=failure is not None)
        if failure is None:
            self.wait()

    def wait(self, leave: int = 0) -> None:
        while len(self._writes) > leave:
            self._writes.pop(0).result()

    def add(self, stories: pl.DataFrame) -> None:
        content = stories.select(
            pl.concat_str(list(PUBLISHED), separator="\x1f", ignore_nulls=True)
        ).to_series()
        stories = stories.with_columns(
            key=pl.Series(keys("story", self.stream.name, stories["id"]), dtype=pl.Int64),
            digest=pl.Series(keys("content", "", content), dtype=pl.Int64),
        )
        current = self._packed.filter(pl.col("cut_version") == CUT_VERSION)
        fresh = stories.join(current, on=["key", "digest"], how="anti", maintain_order="left")
        fresh = fresh.with_columns(stored=pl.col("key").is_in(self._packed["key"].implode()))
        corrected = int(fresh["stored"].sum())
        self.unchanged += stories.height - fresh.height
        self.corrected += corrected
        self.added += fresh.height - corrected
        parts = [self._packed.join(fresh, on="key", how="anti")]
        with stage(f"Cutting stories of {self.stream.name}", fresh.height) as advance:
            batches, own = list(fresh.iter_slices(_STORIES_PER_BATCH)), self._language
            cuts = partitioned(lambda batch: cut_stories(own, batch["title"], batch["text"]), batches)
            for batch, cut in zip(batches, cuts, strict=True):
                tokens = pack(self._vocabulary.tokens_of(cut), cut.offsets)
                batch = batch.with_columns(tokens, cut_version=pl.lit(CUT_VERSION, pl.Int32))
                self.wait(leave=24)
                earlier = self._writes[-1:]
                self._writes.append(
                    self._pool.submit(self._write, earlier, batch, *self._vocabulary.take_new())
                )
                parts.append(batch.select(*PACKED))
                advance(batch.height)
        self._packed = pl.concat(parts)

    def _write(
        self, earlier: list[Future[None]], batch: pl.DataFrame, first: int, spellings: list[str]
    ) -> None:
        # A batch may use tokens of the one before, so it must fail if that one did.
        while earlier:
            earlier.pop().result()
        with self.graph.transaction() as transaction:
            write_stream(transaction, replace(self.stream, state="loading"))
            write_stories(transaction, self.stream.name, batch, first, spellings)

    def corpus(self) -> tuple[Corpus, int]:
        """All the stream's stories, and a digest of them. Those cut by other code are cut again first."""
        stale = self._packed.filter(pl.col("cut_version") != CUT_VERSION)
        for batch in stale.iter_slices(10 * _STORIES_PER_BATCH):
            self.add(read_published(self.graph, batch["key"].to_list()))
        digest = key(np.bitwise_xor.reduce(self._packed["digest"].to_numpy()), CUT_VERSION)
        packed, self._packed = self._packed, self._packed.clear()
        return unpack(self._language, self._vocabulary.spellings, packed), digest
