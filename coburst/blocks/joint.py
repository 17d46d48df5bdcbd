"""Blocks whose boundaries both sentences choose together.

Any English span that no link leaves is a candidate, paired with the Chinese span that its links reach. A
dynamic programme picks the candidates that cover most words, while respecting both languages' chunks and
risking fewest links that might cross a boundary. Gains and costs are counted in covered words.
"""

from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from coburst.arrays import Flags, Floats, Ints, kernel, offsets_of
from coburst.blocks.bitext import TaggedText
from coburst.languages.grammar.base import CONTENT

LONGEST = 12  # English tokens in a block.
MARGIN = 3  # Unlinked Chinese words that a block may take in at each end.
CAUTION = 5.0  # The cost of a block that is surely wrong. Set on the odd-numbered lines of the Tsinghua set.
MARK = 2.0  # The cost of joining across a side of a punctuation mark.
DANGLING = 2.0  # The cost of parting a grammatical word from the word that it needs.
SUREST = 0.97  # No block is certain, whatever the model thinks.
EXPLAINED = 0.9  # The chance that a content word with no well-founded link still belongs in its block.


class TokenCosts(NamedTuple):
    """One side's gains and costs by token. A seam is the gap before a token, or after the last one."""

    cut: Floats  # The cost of a block that starts or ends at the seam.
    join: Floats  # The cost of one that runs across it.
    inside: Flags  # The seam is inside a chunk.
    leads: Flags
    follows: Flags
    support: Floats
    unexplained: Flags  # A content word with no well-founded link.
    worth: Floats  # The gain of having the token in a block.
    mark: Flags
    barred: Flags  # No block may hold the token.

    def of(self, tokens: slice) -> "TokenCosts":
        """Those of one sentence, which has one more seam than tokens."""
        own: list[Any] = [each[tokens.start : tokens.stop + len(each) - len(self.mark)] for each in self]
        return TokenCosts(*own)


def token_costs(side: TaggedText, support: Floats, barred: Flags) -> TokenCosts:
    grammar, flat = side.grammar, list(chain.from_iterable(side.chunks))
    kinds = [chunk.kind for chunk in flat]
    edges = offsets_of(np.array([chunk.end - chunk.start for chunk in flat]))
    inside, join = np.ones(len(side.ids) + 1, np.bool_), np.zeros(len(side.ids) + 1)
    inside[edges] = False
    join[edges[1:-1]] = [MARK if "mark" in both else grammar.join_cost(*both) for both in pairwise(kinds)]
    is_name = np.append(side.tagged("R"), False)
    cut = grammar.cut_cost * inside * (1 + (is_name & np.roll(is_name, 1)))
    mark, unfounded = side.tagged("."), support < 0.1
    unexplained = unfounded & side.tagged(CONTENT)
    worth = np.select([mark, unfounded & side.tagged("CSW"), unexplained], [0, 0, 0.5], 1)
    leads = side.tagged(grammar.leaders) & ~np.roll(mark, -1)
    return TokenCosts(
        cut, join, inside, leads, side.tagged(grammar.followers), support, unexplained, worth, mark, barred
    )


@kernel
def _misfit(side: TokenCosts, start: int, end: int) -> float:
    """How poor a phrase the span makes."""
    cuts, joins, crosses = side.cut[start] + side.cut[end], 0.0, False
    for seam in range(start + 1, end):
        joins += side.join[seam]
        crosses |= not side.inside[seam]
    dangling = (side.follows[start] + side.leads[end - 1]) * (DANGLING if end - start > 1 else DANGLING / 4)
    # Part of a chunk may stand alone, but joined to another chunk it makes no phrase.
    return float(joins + cuts * (2.5 if crosses else 1) + dangling)


@kernel
def _holds(sums: Floats, support: float, low: int, high: int, start: int, end: int) -> float:
    """The chance that no link has just one end in the block, halved if it rests on position alone.

    `sums` are cumulative sums of -log P(no link).
    """
    within = sums[high, end] - sums[low, end] - sums[high, start] + sums[low, start]
    stray = sums[high, -1] - sums[low, -1] + sums[-1, end] - sums[-1, start] - 2 * within
    return float(np.exp(-stray) * min(0.5 + support, 1))


@kernel
def choose_blocks(
    chances: Floats, linked: Flags, source: TokenCosts, target: TokenCosts
) -> tuple[Ints, Floats]:
    """Rows of (Chinese start, end, English start, end) in English order, and each one's score."""
    n, m = linked.shape
    sums = np.zeros((n + 1, m + 1))
    links_before, column_links = np.zeros(n + 1, np.int64), np.zeros(m, np.int64)
    lowest, highest = np.full(m, n), np.zeros(m, np.int64)
    for i in range(n):
        links_before[i + 1], row = links_before[i], 0.0
        for j in range(m):
            if chances[i, j] > 1e-3:
                row -= np.log(1 - 0.9 * chances[i, j])
            sums[i + 1, j + 1] = sums[i, j + 1] + row
            if linked[i, j]:
                links_before[i + 1] += 1
                column_links[j] += 1
                lowest[j], highest[j] = min(lowest[j], i), i + 1
    spare = (links_before[1:] == links_before[:-1]) & ~source.mark & ~source.barred

    best, choice = np.zeros(m + 1), np.full((m + 1, 3), -1)
    for end in range(1, m + 1):
        best[end] = best[end - 1]
        first, last, links, words = n, 0, 0, 0.0
        for start in range(end - 1, max(end - LONGEST, 0) - 1, -1):
            if target.barred[start] or target.mark[end - 1]:
                break
            first, last = min(first, lowest[start]), max(last, highest[start])
            links, words = links + column_links[start], words + target.worth[start]
            if target.mark[start] or not links or links_before[last] - links_before[first] != links:
                continue
            if source.barred[first:last].any() or source.mark[first:last].all():
                continue
            support = target.support[start:end].max()
            gain = best[start] + words - _misfit(target, start, end)
            for low in range(first, max(first - MARGIN, 0) - 1, -1):
                if low < first and not spare[low]:
                    break
                for high in range(last, min(last + MARGIN, n) + 1):
                    if high > last and not spare[high - 1]:
                        break
                    risk = 1 - _holds(sums, support, low, high, start, end)
                    value = gain - CAUTION * risk - _misfit(source, low, high) - 0.01 * (high - low)
                    if value > best[end]:
                        best[end] = value
                        choice[end, 0], choice[end, 1], choice[end, 2] = low, high, start

    blocks, scores = np.empty((m, 4), np.int64), np.empty(m)
    taken, at, end = np.zeros(n, np.bool_), m, m
    while end > 0:
        low, high, start = choice[end]
        if start < 0:
            end -= 1
            continue
        # Two blocks may want the same unlinked word.
        while taken[low]:
            low += 1
        while taken[high - 1]:
            high -= 1
        taken[low:high] = True
        at -= 1
        blocks[at, 0], blocks[at, 1], blocks[at, 2], blocks[at, 3] = low, high, start, end
        doubts = source.unexplained[low:high].sum() + target.unexplained[start:end].sum()
        holds = _holds(sums, target.support[start:end].max(), low, high, start, end)
        scores[at] = SUREST * holds * EXPLAINED**doubts
        end = start
    return blocks[at:], scores[at:]
