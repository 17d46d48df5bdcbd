"""Two open streams as a method is given them: their networks, their lexicon, and what is close in time."""

import logging
from functools import partial

import numpy as np
import polars as pl

from coburst.arrays import Ints, positions_in
from coburst.cypher.network import bursts_overlapping
from coburst.cypher.results import read_corrections
from coburst.cypher.stories import stories_near
from coburst.decipher.lexicon import default_lexicon
from coburst.decipher.linking.delays import Delays
from coburst.decipher.linking.nearest import Window
from coburst.decipher.pairs import Pairs
from coburst.decipher.scored import Period, burst_groups
from coburst.decipher.seeds import Seeds, prior_knowledge
from coburst.decipher.streams import Streams
from coburst.jobs.analysis import OpenStream
from coburst.jobs.lexicon import OwnLexicon
from coburst.jobs.networks import keyed_bursts
from coburst.jobs.plan import PairSpan, Plan
from coburst.loader.network import Network
from coburst.loader.terms import Terms
from coburst.progress import stage
from coburst.settings import USUAL_WINDOW
from coburst.threads import in_background, side_by_side

log = logging.getLogger("coburst")


class StreamPair:
    def __init__(self, source: OpenStream, target: OpenStream, lexicon: OwnLexicon) -> None:
        self.source, self.target = source, target
        self.corrections = read_corrections(source.graph, source.name, target.name)
        languages = source.stream.language, target.stream.language
        self._default = None if lexicon.replaces else in_background(partial(default_lexicon, *languages))
        self._own_entries = lexicon.between(source, target)

    @property
    def lexicon(self) -> pl.DataFrame:
        """The user's entries, and the languages' own."""
        return pl.concat([self._own_entries, *([self._default.result()] if self._default else [])])

    def prior_knowledge(self, streams: Streams, size: int | None = None) -> tuple[Seeds, Pairs]:
        with stage("Finding seeds"):
            return prior_knowledge(
                streams.source.terms, streams.target.terms, self.lexicon, size, self.corrections
            )

    def analyse(self, plan: Plan) -> None:
        own, other = plan.analyses
        side_by_side([partial(self.source.analyse, own), partial(self.target.analyse, other)])

    def streams(self, span: PairSpan) -> Streams:
        source, target = side_by_side(
            [partial(self.source.network, span.source.read), partial(self.target.network, span.target)]
        )
        windows = partial(self._windows, source.terms, target.terms)
        return Streams(source, target, partial(self._periods, source, target), windows)

    def warn_if_unrelated(self, delays: Delays) -> None:
        source, target, offset = self.source.name, self.target.name, delays.offset
        if offset is not None:
            log.warning(
                f"'{target}' reports the events of '{source}' {abs(offset):,} days "
                f"{'later' if offset > 0 else 'earlier'}, which is outside the window, so nothing found is "
                "likely. If the dates are shifted, correct them; "
                f"or else pass --window {abs(offset) + USUAL_WINDOW}."
            )
        elif not delays.share_events:
            log.warning(
                f"'{source}' and '{target}' seem to share no events: their stories match no better within "
                f"{delays.window} days than at any other distance, so nothing found is likely. "
                "Check their dates, or give a --lexicon by which stories can be matched."
            )

    def _windows(self, source: Terms, target: Terms, days: int) -> list[Window]:
        """For each day of the source, the target's stories that the graph has at most `days` away."""
        self.target.wait_for_stories()
        source_days, starts = np.unique(source.corpus.days, return_index=True)
        near = stories_near(self.target.graph, self.target.name, source_days, days)
        own = np.split(np.arange(len(source.corpus)), starts[1:])
        return [Window(own[day], rows) for day, rows in _places(near, target.corpus.keys) if len(rows)]

    def _periods(self, source: Network, target: Network) -> list[Period]:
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
