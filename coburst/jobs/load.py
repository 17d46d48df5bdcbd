"""Loading: store new stories, then bring the stream's burst network up to date."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

import polars as pl

from coburst.cypher.graph import Graph
from coburst.cypher.streams import Stream, find_stream, list_streams
from coburst.errors import InputError
from coburst.jobs.analysis import Latest, OpenStream
from coburst.languages import language
from coburst.languages.recognise import recognise
from coburst.readers import Skipped, Stories
from coburst.readers.stories import skipped_summary
from coburst.threads import Backlog, side_by_side

LONGEST_STREAM_NAME = 100


@dataclass(frozen=True)
class Loaded:
    """What one load did."""

    stream: Stream
    added: int
    corrected: int
    unchanged: int
    skipped: list[Skipped]


class Loader:
    """Opens streams to load into them or to work on them, and keeps each one's last analysis."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._latest: defaultdict[str, Latest] = defaultdict(Latest)

    def load(
        self, name: str | None, batches: Iterable[Stories], code: str | None, low_resource: bool
    ) -> Loaded:
        arrivals = Arrivals(name, batches, code, low_resource)
        with self.loading(arrivals) as (stream,):
            return arrivals.loaded_into(stream)

    @contextmanager
    def loading(self, *arrivals: "Arrivals") -> Iterator[list[OpenStream]]:
        """Load streams side by side. The block may use them while the server still writes their networks."""

        def load(stream: OpenStream, arriving: Arrivals) -> None:
            for frame in arriving.frames:
                stream.archive.add(frame)
            stream.update()

        with self.graph.writing(*(each.name for each in arrivals)), ExitStack() as opened:
            streams = [self._open(self._stream_for(each), opened) for each in arrivals]
            side_by_side([partial(load, *each) for each in zip(streams, arrivals, strict=True)])
            yield streams

    @contextmanager
    def opening(self, *names: str) -> Iterator[list[OpenStream]]:
        """Lock stored streams, and finish any load of them that was interrupted."""
        for name in names:
            find_stream(self.graph, name)
            if names.count(name) > 1:
                raise InputError(f"The source and the target are both '{name}': name two streams")
        with self.graph.writing(*names), ExitStack() as opened:
            streams = [self._open(find_stream(self.graph, name), opened) for name in names]
            side_by_side([stream.update for stream in streams])
            yield streams

    def census(self, name: str) -> pl.DataFrame:
        with self.opening(name) as (stream,):
            return stream.census

    def _open(self, stream: Stream, opened: ExitStack) -> OpenStream:
        return OpenStream(self.graph, stream, self._latest[stream.name], opened.enter_context(Backlog()))

    def _stream_for(self, arrivals: "Arrivals") -> Stream:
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


class Arrivals:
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

    def loaded_into(self, stream: OpenStream) -> Loaded:
        stream.wait()
        archive = stream.archive
        return Loaded(stream.stream, archive.added, archive.corrected, archive.unchanged, self.skipped)

    def check_against(self, other: "Arrivals") -> None:
        if self.name == other.name or self.language == other.language:
            raise InputError(
                f"The sides are '{self.name}' in {self.language} and '{other.name}' in {other.language}, but "
                "must differ in both. If a language is wrong, use coburst load with --language"
            )

    def _usable(self, batches: Iterable[Stories]) -> Iterator[pl.DataFrame]:
        for batch in batches:
            self.skipped += batch.skipped
            if batch.frame.height:
                yield batch.frame
