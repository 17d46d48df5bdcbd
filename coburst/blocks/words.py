"""Word links: an HMM each way, trained together by EM from the dictionary's evidence."""

from functools import partial
from typing import NamedTuple

import numpy as np

from coburst.arrays import Floats, Ints, kernel, slices
from coburst.blocks.affinity import class_table
from coburst.blocks.bitext import Bitext, TaggedText
from coburst.blocks.hmm import LANES, REACH, Moves, link_posteriors, moves_from
from coburst.languages.grammar import ENGLISH
from coburst.languages.grammar.base import CONTENT
from coburst.threads import in_threads

ROUNDS = 3
# The affinity of having no counterpart. Set on the odd-numbered lines of the Tsinghua set.
CONTENT_UNLINKED, GRAMMAR_UNLINKED = 0.0002, 0.05
USUAL_JUMPS = 20  # How many observations the built-in word order is worth.

# Word order depends on what went before: "of" and 的 turn it round, and a comma restarts it. Each context
# is a pattern of the tags before a word; the last that matches counts.
_CONTEXTS = (r"[NRJQUD](?=[NRJQU])", r"[FZ]D?", r"[PT]D?", r"(?:^|\.)D?", r"(?=[PFTZL])", r"(?=\.)")


class Tokens(NamedTuple):
    """What the kernels need of one side."""

    starts: Ints
    tags: Ints
    unlinked: Floats
    context: Ints


def _tokens(side: TaggedText) -> Tokens:
    context = np.zeros(len(side.ids), np.int64)
    for number, pattern in enumerate(_CONTEXTS, 1):
        context[side.after(pattern)] = number
    unlinked = np.where(side.tagged(CONTENT), CONTENT_UNLINKED, GRAMMAR_UNLINKED).astype(np.float32)
    return Tokens(side.starts, side.tag_ids, unlinked, context)


def link_words(bitext: Bitext, prior: Floats) -> tuple[Floats, Floats]:
    """Each cell's probability of being a link, and its affinity once the corpus has been learned from."""
    source, target, classes = _tokens(bitext.source), _tokens(bitext.target), class_table()
    _, stem_of_word = np.unique(list(map(ENGLISH.stem, bitext.target.vocabulary)), return_inverse=True)
    stems = stem_of_word[bitext.target.ids]
    usual = 1 / (1 + abs(np.arange(-REACH, REACH + 1) - 1)) ** 1.5
    usual_counts = np.tile(USUAL_JUMPS * usual / usual.sum(), (2, len(_CONTEXTS) + 1, 1)).astype(np.float32)
    jumps, affinity, links = usual_counts, prior.copy(), np.empty_like(prior)
    longest = max(int(np.diff(side.starts).max()) for side in (source, target))
    batches = [np.arange(part.start, part.stop) for part in slices(len(bitext), 256)]
    for done in range(ROUNDS):
        if done:
            _learn(bitext.rows, stems, prior, links, affinity)
        moves = (moves_from(jumps[0], longest), moves_from(jumps[1], longest))
        expect = partial(
            _expect, bitext.cell_starts, source, target, classes, affinity, moves, done > 0, links
        )
        jumps = usual_counts + sum(in_threads(expect, batches))
    return links, affinity


@kernel
def _expect(
    cell_starts: Ints,
    source: Tokens,
    target: Tokens,
    classes: Floats,
    affinity: Floats,
    moves: tuple[Moves, Moves],
    agree: bool,
    links: Floats,
    pairs: Ints,
) -> Floats:
    """Write the link probabilities of some pairs, and return their expected jumps in each direction."""
    jumps = np.zeros((2, len(moves[0].weights), 2 * REACH + 1), np.float32)
    for pair in pairs:
        zh = slice(source.starts[pair], source.starts[pair + 1])
        en = slice(target.starts[pair], target.starts[pair + 1])
        n, m = zh.stop - zh.start, en.stop - en.start
        cells = slice(cell_starts[pair], cell_starts[pair + 1])
        known, found = affinity[cells].reshape(n, m), links[cells].reshape(n, m)
        zh_tags, en_tags = source.tags[zh], target.tags[en]
        by_zh, by_en = np.zeros((n, m + -m % LANES), np.float32), np.zeros((m, n + -n % LANES), np.float32)
        for i in range(n):
            for j in range(m):
                by_zh[i, j] = by_en[j, i] = known[i, j] + classes[zh_tags[i], en_tags[j]]
        if agree:
            chinese = link_posteriors(by_zh, m, source.unlinked[zh], source.context[zh], moves[0], None)
            english = link_posteriors(by_en, n, target.unlinked[en], target.context[en], moves[1], None)
            _agree(by_zh, chinese, english)
            _agree(by_en, english, chinese)
        chinese = link_posteriors(by_zh, m, source.unlinked[zh], source.context[zh], moves[0], jumps[0])
        english = link_posteriors(by_en, n, target.unlinked[en], target.context[en], moves[1], jumps[1])
        for i in range(n):
            for j in range(m):
                found[i, j] = (chinese[i, j] + english[j, i]) / 2
    return jumps


@kernel
def _agree(affinity: Floats, own: Floats, other: Floats) -> None:
    """Favour the links that the other direction believes, and the words that no other word has claimed."""
    claimed = np.full(len(other), 0.75, np.float32)
    for j in range(len(own)):
        for i in range(len(other)):
            claimed[i] += np.float32(0.75) * own[j, i]
    for j in range(len(own)):
        for i in range(len(other)):
            affinity[j, i] *= (other[i, j] + np.float32(0.5)) / (claimed[i] - np.float32(0.75) * own[j, i])


@kernel
def _learn(rows: Ints, stems: Ints, prior: Floats, links: Floats, affinity: Floats) -> None:
    """Add to the prior how often two words are linked elsewhere, relative to how often each occurs.

    A cell's own link is left out, or a rare word would confirm whatever it was first linked to.
    """
    occurrences = np.bincount(stems)
    linked = np.zeros(len(occurrences), np.float64)
    start = 0
    while start < len(rows):
        end = start
        while end < len(rows) and rows[end, 0] == rows[start, 0]:
            end += 1
        for _, cell, first, last in rows[start:end]:
            for token in range(first, last):
                linked[stems[token]] += links[cell + token - first]
        for _, cell, first, last in rows[start:end]:
            for token in range(first, last):
                at, stem = cell + token - first, stems[token]
                affinity[at], count = prior[at], linked[stem] - links[at]
                if count > 0.01:
                    share = count / np.sqrt((end - start + 1) * (occurrences[stem] + 1))
                    affinity[at] += share * count / (count + 0.5)
        for _, _, first, last in rows[start:end]:
            for token in range(first, last):
                linked[stems[token]] = 0
        start = end
