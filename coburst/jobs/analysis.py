"""Keeping a stream's terms and network in step with its stories, a span of days at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import polars as pl

from coburst.cluster import partitioned
from coburst.cypher.graph import Graph
from coburst.cypher.keys import key
from coburst.cypher.network import lacking, read_network, write_network
from coburst.cypher.stories import write_calendar
from coburst.cypher.streams import Stream, write_stream
from coburst.cypher.terms import RECENT, read_censuses, update_terms, write_census
from coburst.jobs.archive import BATCHES_AHEAD, Archive
from coburst.loader.bursts import Baseline
from coburst.loader.calendar import Calendar, Ranges, Span
from coburst.loader.census import counts_in, recent_census, summed, volume_census
from coburst.loader.cutting import CUT_VERSION
from coburst.loader.network import Network, build_network
from coburst.loader.terms import Terms, find_terms
from coburst.progress import stage
from coburst.threads import Backlog
from coburst.version import __version__


@dataclass
class Latest:
    """A stream's last analysis, which is worth keeping from one job to the next."""

    digest: int | None = None
    terms: Terms | None = None
    #: Only if it is the whole of the stored network.
    network: Network | None = None


class OpenStream:
    """A stream whose lock the caller holds. What it writes goes on in the background until `wait`."""

    def __init__(self, graph: Graph, stream: Stream, latest: Latest, writes: Backlog) -> None:
        self.graph, self.name, self._latest = graph, stream.name, latest
        self._writes, self._is_analysed = writes, False
        self.archive = Archive(graph, stream, self._writes)
        if stream.version not in ("", __version__):
            self.archive.calendar = self.calendar.unsettling()

    @property
    def stream(self) -> Stream:
        """Its counts are right after `wait`."""
        return self.archive.stream

    @property
    def calendar(self) -> Calendar:
        return self.archive.calendar

    @property
    def digest(self) -> int:
        return key(self.calendar.digest, CUT_VERSION)

    @cached_property
    def census(self) -> pl.DataFrame:
        """Each term's `text`, `display` and `stories`, over the whole stream."""
        return summed(self._censuses.values())

    @cached_property
    def _censuses(self) -> dict[str, pl.DataFrame]:
        return read_censuses(self.graph, self.name)

    def wait(self) -> None:
        self._writes.wait()

    def update(self) -> None:
        """Bring the network up to date, if stories have changed or a load was interrupted."""
        if self._is_current:
            return
        if span := self.calendar.recent():
            self._analyse_recent(span)
        else:
            self.settle()

    def settle(self) -> None:
        """Analyse each volume that has unsettled days."""
        if self._is_current and not len(self.calendar.unsettled):
            return
        calendar = self.archive.calendar = self.calendar.bound()
        volumes, unsettled = calendar.volumes(), calendar.unsettled
        # Changes that undo each other leave nothing unsettled, but may have been analysed meanwhile.
        due = [span for span in volumes if span.own.hold(unsettled).any()] or volumes[-1:]
        names = {str(span.volume) for span in volumes}
        for span, terms in zip(due, self._terms_of([span.read for span in due]), strict=True):
            with stage(f"Finding bursts in {self.name}"):
                network = build_network(terms)
            self._latest.network = network if len(volumes) == 1 else None
            self.archive.calendar = self.calendar.settling(span.own)
            censuses = {name: census for name, census in self._censuses.items() if name in names}
            censuses[str(span.volume)] = volume_census(terms, span)
            self._store(network, span, censuses, summed(censuses.values()), finished=span is due[-1])

    def terms(self, days: Ranges) -> Terms:
        return next(self._terms_of([days]))

    def network(self, days: Ranges) -> Network:
        """The terms of some days, with the stored bursts and edges."""
        terms, calendar = self.terms(days), self.calendar
        is_whole = len(terms.corpus) == calendar.stories and len(calendar.volumes()) == 1
        if is_whole and not calendar.unsettled.size:
            self._latest.network = self._latest.network or build_network(terms)
            return self._latest.network
        self.wait()
        with stage(f"Reading the network of {self.name}"):
            return read_network(self.graph, self.name, terms, days)

    @property
    def _is_current(self) -> bool:
        stream, bound = self.stream, not self.calendar.table["volume"].is_null().all()
        return bound and (self._is_analysed or (stream.state == "ready" and stream.version == __version__))

    def _terms_of(self, spans: list[Ranges]) -> Iterator[Terms]:
        latest, kind = self._latest, (self.stream.language, self.stream.low_resource)
        digests = [key(self.calendar.within(days).digest, *kind) for days in spans]
        if latest.terms and digests == [latest.digest]:
            yield latest.terms
            return
        latest.terms = latest.network = None
        counted = partitioned(find_terms, map(self.archive.corpus, spans), at_once=1)
        for digest in digests:
            with stage(f"Finding terms in {self.name}"):
                terms = next(counted)
            latest.digest, latest.terms = digest, terms
            yield terms

    def _analyse_recent(self, span: Span) -> None:
        terms = self.terms(span.read)
        censuses = {name: census for name, census in self._censuses.items() if name != RECENT}
        censuses[RECENT] = recent_census(terms, self.calendar, summed(censuses.values()))
        total = summed(censuses.values())
        # A few weeks cannot tell how common a term usually is.
        originals = self.calendar.stories * terms.originals.mean()
        usual = Baseline(counts_in(total, terms) / originals, len(self.calendar.days))
        with stage(f"Finding bursts in {self.name}"):
            network = build_network(terms, usual)
        self._store(network, span, censuses, total, finished=True)

    def _store(
        self,
        network: Network,
        span: Span,
        censuses: dict[str, pl.DataFrame],
        total: pl.DataFrame,
        finished: bool,
    ) -> None:
        """`total` is the sum of the `censuses`."""
        # A stream's first network has no terms to bring up to date.
        before = self.census if self.stream.version or self._censuses else None
        self._censuses, self.census, self._is_analysed = censuses, total, finished
        changed = self.census.clear() if before is None else lacking(self.census, before)
        # A burst may lie mostly in the margin, and its term with it.
        terms = pl.concat([self.census, network.terms.table.select(self.census.columns)])
        write = partial(self._write, network, span, self.calendar, censuses, terms, changed, finished)
        # A volume that waits to be written holds much memory.
        self._writes.add(write, behind=BATCHES_AHEAD if finished else 1)

    def _write(
        self,
        network: Network,
        span: Span,
        calendar: Calendar,
        censuses: dict[str, pl.DataFrame],
        terms: pl.DataFrame,
        changed: pl.DataFrame,
        finished: bool,
    ) -> None:
        with (
            stage(f"Writing the network of {self.name}"),
            self.graph.transaction(only=self.name) as transaction,
        ):
            update_terms(transaction, self.name, changed)
            bursts, edges = write_network(transaction, self.name, network, span, terms)
            write_census(
                transaction, self.name, RECENT if span.volume is None else str(span.volume), censuses
            )
            write_calendar(transaction, self.name, calendar)
            first, last = calendar.ends
            stream = replace(
                self.stream,
                state="ready" if finished else "loading",
                stories=calendar.stories,
                bursts=self.stream.bursts + bursts,
                edges=self.stream.edges + edges,
                first=first,
                last=last,
                digest=self.digest,
                version=__version__,
            )
            write_stream(transaction, stream)
        self.archive.stream = stream
