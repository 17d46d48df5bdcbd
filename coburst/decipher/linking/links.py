"""Story links under a translation table, and how likely each is to be right."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from coburst.arrays import Flags, Floats, Ints, Matrix, group_max, ranks, row_numbers, row_sums, scaled
from coburst.decipher.linking.matching import explained
from coburst.decipher.linking.nearest import Window, nearest_stories, unit_rows
from coburst.decipher.linking.side import Side

_FEWEST_CANDIDATES = 8
#: Added to each story's weight, so that a two-word title is not explained by two chance matches.
_UNSEEN_WEIGHT = 6
#: A link is as likely right as wrong at this similarity, or at this multiple of chance if that is more...
_LOWEST_BAR, _BAR_OVER_CHANCE = 0.21, 1.7
#: ...when this share of its titles and of its shorter story is explained.
_USUAL_FOCUS = 0.47
#: Of news written independently, about this share of stories has a clear counterpart.
_USUAL_SHARE = 0.1
#: In such news a close match is often another event of the same running story: log odds against it.
_SAME_TOPIC = 1.1
_SUREST = 0.999


@dataclass(frozen=True)
class Links:
    """Candidate links, in the order of their source stories."""

    sources: Ints
    targets: Ints
    cosine: Floats
    similarity: Floats
    odds: Floats  # the log odds that the stories are more alike than chance or a shared topic makes them

    def where(self, chosen: Flags) -> "Links":
        return Links(*(getattr(self, each.name)[chosen] for each in fields(self)))

    @cached_property
    def margins(self) -> Floats:
        """How far each link is ahead of the best other link of either of its stories."""
        return _margins(self.sources, self.targets, self.similarity)

    @cached_property
    def probabilities(self) -> Floats:
        """A link is right if its stories are alike enough, and neither has a better match.

        An equal rival counts little against it: one event often has several stories.
        """
        return np.asarray(_SUREST * expit(self.odds) * expit(30 * (self.margins + 0.045)))


def find_links(source: Side, target: Side, table: Matrix, windows: Sequence[Window], keep: int) -> Links:
    """Retrieve by the cosine of translated stories; then ask how much of each the other explains."""
    own, other = source.weighted, target.weighted
    vectors = story_vectors(source.stories, target, table)
    cosines = nearest_stories(*vectors, windows, max(keep, _FEWEST_CANDIDATES), 4)
    sources, targets = row_numbers(cosines), cosines.indices

    def coverage(left: Matrix, right: Matrix, chosen: Flags | slice) -> Floats:
        pairs = sources[chosen], targets[chosen]
        totals = np.column_stack([row_sums(left)[pairs[0]], row_sums(right)[pairs[1]]]) + _UNSEEN_WEIGHT
        return np.asarray(explained(left, right, table, *pairs) / totals)

    whole = coverage(own, other, slice(None))
    shorter = whole.max(axis=1)
    own_title, other_title = shorter.copy(), shorter.copy()
    # Titles are looked at only where they might matter.
    headed = source.headed[sources] & (shorter > _USUAL_FOCUS / 2)
    own_title[headed] = coverage(_titles(source), other, headed)[:, 0]
    headed = target.headed[targets] & (shorter > _USUAL_FOCUS / 2)
    other_title[headed] = coverage(own, _titles(target), headed)[:, 1]
    focus = (shorter + own_title + other_title) / 3
    similarity = whole.prod(axis=1) ** 0.35 * cosines.data**0.2 * focus**0.1
    similarity *= _usual_delay(sources, targets, similarity, target.days[targets] - source.days[sources])
    bar = max(_LOWEST_BAR, above_chance(sources, similarity))
    odds = 4 * np.log(similarity / bar + 1e-9) + 8 * np.log(focus / _USUAL_FOCUS + 1e-9)
    lead = _margins(sources, targets, similarity).clip(0, 0.1)
    links = Links(sources, targets, cosines.data, similarity, odds + 15 * lead)
    prior = _prior_odds(links, min(len(source.days), len(target.days)))
    return replace(links, odds=links.odds + prior * (1.25 + 10 * lead) - _SAME_TOPIC)


def story_vectors(stories: Matrix, target: Side, table: Matrix) -> tuple[Matrix, Matrix]:
    """[story, target word], of length 1: some source stories translated word by word, and the target's."""
    translated = stories @ table
    translated.data = np.minimum(translated.data, 1)  # `minimum` would first sort each row
    return unit_rows(scaled(translated, columns=target.rarity)), unit_rows(target.weighted)


def above_chance(sources: Ints, similarity: Floats) -> float:
    """A similarity well above that of a story's fourth-best candidate, which is seldom right."""
    also_rans = similarity[ranks(sources, similarity) == 3]
    return _BAR_OVER_CHANCE * float(np.median(also_rans)) if len(also_rans) else 0


def _prior_odds(links: Links, stories: int) -> float:
    """Where most stories have a counterpart, a link needs less proof, and its lead says more."""
    share = (links.probabilities * (links.margins > 0)).sum() / (stories + 10)
    return float(np.clip(logit(share) - logit(_USUAL_SHARE), 0, 5))


def _titles(side: Side) -> Matrix:
    return scaled(side.titles, columns=1.5 * side.rarity)


def _usual_delay(sources: Ints, targets: Ints, similarity: Floats, delays: Ints) -> Floats:
    """A factor per link. Clear links show how one stream lags the other; rarer delays lose a little."""
    delays = delays - delays.min(initial=0)
    counts = np.bincount(delays, _margins(sources, targets, similarity) > 0.05, minlength=1) + 2
    return np.asarray((counts / counts.max())[delays] ** 0.06)


def _margins(sources: Ints, targets: Ints, similarity: Floats) -> Floats:
    return np.asarray(
        similarity - np.maximum(_best_other(sources, similarity), _best_other(targets, similarity))
    )


def _best_other(groups: Ints, values: Floats) -> Floats:
    count = int(groups.max(initial=0)) + 1
    best = group_max(groups, values, count)[groups]
    alone_at_top = (values == best) & (np.bincount(groups, values == best)[groups] == 1)
    second = group_max(groups, np.where(alone_at_top, 0, values), count)[groups]
    return np.asarray(np.where(alone_at_top, second, best))
