"""Two open streams, and which of their stories and bursts are close enough in time to compare."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from coburst.arrays import Ints, positions_in
from coburst.cypher.network import bursts_overlapping
from coburst.cypher.stories import stories_near
from coburst.decipher.linking.nearest import Window
from coburst.decipher.scored import Period, burst_groups
from coburst.jobs.analysis import OpenStream
from coburst.jobs.networks import keyed_bursts
from coburst.jobs.plan import PairSpan, Plan, pair_volumes
from coburst.loader.network import Network
from coburst.loader.terms import Terms
from coburst.progress import stage
from coburst.threads import side_by_side


@dataclass(frozen=True)
class StreamPair:
    source: OpenStream
    target: OpenStream
    #: How many days apart two stories about one event may be.
    window: int

    def volumes(self) -> list[PairSpan]:
        return pair_volumes(self.source.calendar, self.target.calendar, self.window)

    def analyse(self, plan: Plan) -> None:
        own, other = plan.analyses
        side_by_side([partial(self.source.analyse, own), partial(self.target.analyse, other)])

    def terms(self, span: PairSpan) -> list[Terms]:
        return side_by_side(
            [partial(self.source.terms, span.source.read), partial(self.target.terms, span.target)]
        )

    def networks(self, span: PairSpan) -> list[Network]:
        return side_by_side(
            [partial(self.source.network, span.source.read), partial(self.target.network, span.target)]
        )

    def windows(self, source: Terms, target: Terms, days: int | None = None) -> list[Window]:
        """For each day of the source, the target's stories that the graph has at most `days` away."""
        self.target.wait_for_stories()
        source_days, starts = np.unique(source.corpus.days, return_index=True)
        near = stories_near(
            self.target.graph, self.target.name, source_days, self.window if days is None else days
        )
        own = np.split(np.arange(len(source.corpus)), starts[1:])
        return [Window(own[day], rows) for day, rows in _places(near, target.corpus.keys) if len(rows)]

    def periods(self, source: Network, target: Network) -> list[Period]:
        """Groups of source bursts of similar dates, each with the target's that overlap it in the graph."""
        groups, first, last = burst_groups(source.bursts)
        keys = keyed_bursts(self.target.name, target)["key"].to_numpy()
        with stage("Finding bursts that overlap"):
            found = bursts_overlapping(self.target.graph, self.target.name, first, last) if groups else {}
        return [Period(groups[period], rows) for period, rows in _places(found, keys)]


def _places(found: dict[int, Ints], keys: Ints) -> list[tuple[int, Ints]]:
    """Each group's nodes as places in `keys`. The graph also holds other days' nodes, and retired bursts."""
    locate = positions_in(keys)
    places = ((group, np.sort(locate(found[group]))) for group in sorted(found))
    return [(group, rows[rows >= 0]) for group, rows in places]
