"""Two open streams, and the spans of days in which they are compared."""

from dataclasses import dataclass
from functools import partial

from coburst.cypher.stories import story_windows
from coburst.decipher.linking.nearest import Window
from coburst.jobs.analysis import OpenStream
from coburst.loader.calendar import ALWAYS, Ranges, Span
from coburst.loader.network import Network
from coburst.loader.terms import Terms
from coburst.threads import side_by_side


@dataclass(frozen=True)
class PairSpan:
    source: Span
    #: The target's days that are read.
    target: Ranges


@dataclass(frozen=True)
class StreamPair:
    source: OpenStream
    target: OpenStream
    #: How many days apart two stories about one event may be.
    window: int

    def volumes(self) -> list[PairSpan]:
        """The source's volumes that have target stories near them, split where those are too many."""
        own, other = self.source.calendar.bound(), self.target.calendar.bound()
        spans, target_is_one_volume = [], len(other.volumes()) == 1
        for volume in own.volumes():
            days = own.within(volume.own).days
            if not other.within(other.near(days, self.window)).stories:
                continue
            if target_is_one_volume:
                spans.append(PairSpan(volume, ALWAYS))
                continue
            parts = other.within(Ranges(days[:1], days[-1:])).split()
            starts = [part.table["day"][0] for part in parts[1:]]
            for kept, read in zip(volume.own.cut_at(starts), volume.read.cut_at(starts), strict=True):
                near = other.near(own.within(read).days, self.window)
                if own.within(kept).stories and other.within(near).stories:
                    spans.append(PairSpan(Span(kept, read, volume.volume), near))
        return spans

    def recent(self) -> Span | None:
        """The days that are unsettled in either stream, unless their whole volumes had better be compared."""
        calendars = [self.source.calendar, self.target.calendar]
        spans = [calendar.recent() for calendar in calendars if calendar.unsettled.size]
        if not spans or not spans[0] or not spans[-1]:
            return None
        span = Span(spans[0].own | spans[-1].own, spans[0].read | spans[-1].read)
        fits = all(each.are_few(span.read) and each.within(span.read).stories for each in calendars)
        return span if fits else None

    def settle(self) -> None:
        side_by_side([self.source.settle, self.target.settle])

    def terms(self, span: PairSpan) -> list[Terms]:
        return side_by_side(
            [partial(self.source.terms, span.source.read), partial(self.target.terms, span.target)]
        )

    def networks(self, span: PairSpan) -> list[Network]:
        return side_by_side(
            [partial(self.source.network, span.source.read), partial(self.target.network, span.target)]
        )

    def windows(self, source: Terms, target: Terms, days: int | None = None) -> list[Window]:
        """Asks the graph which stories are close enough in time."""
        self.target.archive.wait()
        days = self.window if days is None else days
        return story_windows(self.target.graph, source.corpus, target.corpus, self.target.name, days)

    def dates(self) -> list[str]:
        """For a message: each stream's first and last day."""
        return ["{} to {}".format(*each.calendar.ends) for each in (self.source, self.target)]
