"""Keeping a stream's terms and network in step with its stories, a span of days at a time."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

import polars as pl

from coburst.cluster import partitioned
from coburst.cypher.graph import Graph, Transaction
from coburst.cypher.keys import key
from coburst.cypher.network import lacking
from coburst.cypher.streams import Stream, write_stream
from coburst.cypher.tables import Tables
from coburst.cypher.terms import update_terms
from coburst.jobs.archive import BATCHES_AHEAD, Archive
from coburst.jobs.networks import read_network, write_network
from coburst.jobs.plan import Analysis, plan_analysis
from coburst.loader.bursts import Baseline
from coburst.loader.calendar import SEALED, Ranges, Span
from coburst.loader.census import counts_in, recent_census, summed, volume_census
from coburst.loader.cutting import CUT_VERSION
from coburst.loader.network import Network, build_network
from coburst.loader.terms import Terms, find_terms
from coburst.progress import stage
from coburst.threads import Backlog, in_background
from coburst.version import __version__


class OpenStream(Archive):
    """A stream whose lock the caller holds. What it writes goes on in the background until `wait`."""

    def __init__(self, graph: Graph, stream: Stream, writes: Backlog, last_terms: dict[int, Terms]) -> None:
        """`last_terms` keeps the latest terms for the next job, by a digest of their stories."""
        super().__init__(graph, stream, writes)
        self._last_terms, self._census_tables = last_terms, Tables("census", stream.name)

    @cached_property
    def census(self) -> pl.DataFrame:
        """Each term's `text`, `display` and `stories`, over the whole stream."""
        return summed(self._censuses.values())

    @cached_property
    def _censuses(self) -> dict[str, pl.DataFrame]:
        """One for each volume, one for the sealed days, and one for the recent days."""
        return self._census_tables.read_all(self.graph)

    def wait(self) -> None:
        self._writes.wait()

    def update(self) -> None:
        """Bring the network up to date, if stories have changed or a load was interrupted."""
        self.analyse(plan_analysis(self.state))

    def analyse(self, plan: Analysis) -> None:
        self.calendar = plan.calendar
        for span, terms in zip(plan.spans, self._terms_of([span.read for span in plan.spans]), strict=False):
            # A stream's first network has no terms to bring up to date.
            before = self.census if self.stream.version else None
            usual = self._count(span, terms)
            with stage(f"Finding bursts in {self.name}"):
                network = build_network(terms, usual)
            changed = self.census.clear() if before is None else lacking(self.census, before)
            self._store_network(network, span, changed, is_last=span is plan.spans[-1])

    def terms(self, days: Ranges) -> Terms:
        return next(self._terms_of([days]))

    def network(self, days: Ranges) -> Network:
        """The terms of some days at once, and their bursts and edges as soon as the graph has them."""
        terms = self.terms(days)

        def read() -> Network.Parts:
            self.wait()
            with stage(f"Reading the network of {self.name}"):
                return read_network(self.graph, self.name, terms, days)

        return Network(terms, in_background(read).result)

    def _terms_of(self, spans: list[Ranges]) -> Iterator[Terms]:
        kind = self.stream.language, self.stream.low_resource
        digests = [key(self.calendar.within(days).digest, *kind) for days in spans]
        if digests == list(self._last_terms):
            yield from self._last_terms.values()
            return
        counted = partitioned(find_terms, map(self.corpus, spans), at_once=1)
        for digest in digests:
            self._last_terms.clear()
            with stage(f"Finding terms in {self.name}"):
                terms = self._last_terms[digest] = next(counted)
            yield terms

    def _count(self, span: Span, terms: Terms) -> Baseline | None:
        """Enter a span in the calendar and the census. Returns the usual rates, which recent days lack."""
        before = self.calendar
        calendar = self.calendar = before.after(span)
        is_recent = span.volume is None
        kept = {*calendar.table["volume"].cast(pl.String), *[SEALED] * is_recent}
        others = {name: census for name, census in self._censuses.items() if name in kept}
        own = (
            recent_census(terms, before, summed(others.values())) if is_recent else volume_census(terms, span)
        )
        if span.seals and SEALED in others:
            own = summed([others[SEALED], own])
        self._censuses = others | {span.name: own}
        self.census = summed(self._censuses.values())
        if not is_recent:
            return None
        originals = calendar.stories * terms.originals.mean()
        return Baseline(counts_in(self.census, terms) / originals, len(calendar.days))

    def _store_network(self, network: Network, span: Span, changed: pl.DataFrame, is_last: bool) -> None:
        """`changed` holds the rows of the census that are new."""
        name, calendar, censuses = self.name, self.calendar, self._censuses
        # A burst may lie mostly in the margin, and its term with it.
        terms = pl.concat([self.census, network.terms.table.select(self.census.columns)])
        stream = self.stream = replace(
            self.stream,
            state="ready" if is_last else "loading",
            stories=calendar.stories,
            first=calendar.ends[0],
            last=calendar.ends[1],
            digest=key(calendar.digest, CUT_VERSION),
            version=__version__,
        )

        def write(transaction: Transaction) -> None:
            with stage(f"Writing the network of {name}"):
                update_terms(transaction, name, changed)
                write_stream(transaction, stream, *write_network(transaction, name, network, span, terms))
                self._census_tables.write(transaction, span.name, censuses[span.name])
                self._census_tables.keep_only(transaction, censuses)
                self._write_calendar(transaction, calendar)

        # A volume that waits to be written holds much memory.
        self._writes.add(partial(self.graph.atomically, write, name), BATCHES_AHEAD if is_last else 1)
