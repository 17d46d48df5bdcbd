"""Loading: store new stories, then bring the stream's burst network up to date."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

import polars as pl

from coburst.cypher.graph import Graph
from coburst.cypher.streams import Stream, find_stream, list_streams
from coburst.cypher.tables import Tables
from coburst.errors import InputError
from coburst.jobs.analysis import OpenStream
from coburst.jobs.arrivals import Arrivals
from coburst.loader.census import summed
from coburst.loader.terms import Terms
from coburst.readers import Skipped, Stories
from coburst.threads import Backlog, side_by_side


@dataclass(frozen=True)
class Loaded:
    """What one load did."""

    stream: Stream
    added: int
    corrected: int
    unchanged: int
    skipped: list[Skipped]
    #: How many of those added have the id of another story.
    sharing_ids: int = 0
    #: The loads of the stories that went to streams of their own languages.
    others: list["Loaded"] = field(default_factory=list)

    @staticmethod
    def of(arrivals: Arrivals, stream: OpenStream) -> "Loaded":
        """Once the server has everything. Strangers that are still waiting count as skipped."""
        stream.wait()
        for code in list(arrivals.strangers):
            arrivals.skip_strangers(code, f"in {code}, not in {stream.stream.language}")
        counts = stream.added, stream.corrected, stream.unchanged
        return Loaded(find_stream(stream.graph, stream.name), *counts, arrivals.skipped, stream.sharing_ids)


class Loader:
    """Opens streams to load into them or to work on them, and keeps the terms last found in each."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._last_terms: defaultdict[str, dict[int, Terms]] = defaultdict(dict)

    def load(
        self, name: str | None, batches: Iterable[Stories], code: str | None, low_resource: bool
    ) -> Loaded:
        """Without a `name`, each story goes to the stream that is named after its language."""
        arrivals, others = Arrivals(name, batches, code, low_resource), []
        with self.loading(arrivals) as (stream,):
            stream.wait()
        for other in list(arrivals.strangers) if name is None else ():
            try:
                others.append(self.load(None, arrivals.strangers[other], other, low_resource=False))
                del arrivals.strangers[other]
            except InputError as error:
                arrivals.skip_strangers(other, str(error))
        return replace(Loaded.of(arrivals, stream), others=others)

    @contextmanager
    def loading(self, *arrivals: Arrivals) -> Iterator[list[OpenStream]]:
        """Load streams side by side. The block may use them while the server still writes their networks."""

        def load(stream: OpenStream, arriving: Arrivals) -> None:
            for batch in arriving.batches(stream.stream.language):
                stream.add(batch.frame, batch.trust_ids)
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
        """As it is stored, without waiting for a writer; unless there is none yet."""
        if stored := Tables("census", name).read_all(self.graph):
            return summed(stored.values())
        with self.opening(name) as (stream,):
            return stream.census

    def _open(self, stream: Stream, opened: ExitStack) -> OpenStream:
        return OpenStream(self.graph, stream, opened.enter_context(Backlog()), self._last_terms[stream.name])

    def _stream_for(self, arrivals: Arrivals) -> Stream:
        if arrivals.name not in {stream.name for stream in list_streams(self.graph)}:
            return Stream(arrivals.name, arrivals.language, arrivals.low_resource)
        stream = find_stream(self.graph, arrivals.name)
        arrivals.check_fits(stream)
        return stream
