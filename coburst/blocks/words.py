"""Word links: an HMM each way, trained together by EM from the dictionary's evidence."""

from typing import NamedTuple

import numpy as np

from coburst.arrays import Floats, Ints, in_threads, kernel, slices
from coburst.blocks.affinity import class_table
from coburst.blocks.corpus import Corpus, Side
from coburst.blocks.dictionary import english_stems
from coburst.blocks.hmm import REACH, link_posteriors
from coburst.blocks.tags import CONTENT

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


def _tokens(side: Side) -> Tokens:
    context = np.zeros(len(side.ids), np.int64)
    for number, pattern in enumerate(_CONTEXTS, 1):
        context[side.after(pattern)] = number
    unlinked = np.where(side.tagged(CONTENT), CONTENT_UNLINKED, GRAMMAR_UNLINKED).astype(np.float32)
    return Tokens(side.starts, side.tag_ids, unlinked, context)


def link_words(corpus: Corpus, prior: Floats) -> tuple[Floats, Floats]:
    """Each cell's probability of being a link, and its affinity once the corpus has been learned from."""
    source, target, classes = _tokens(corpus.source), _tokens(corpus.target), class_table()
    stems = np.unique(english_stems(list(corpus.target.vocabulary)), return_inverse=True)[1][
        corpus.target.ids
    ]
    usual = 1 / (1 + abs(np.arange(-REACH, REACH + 1) - 1)) ** 1.5
    usual_counts = np.tile(USUAL_JUMPS * usual / usual.sum(), (2, len(_CONTEXTS) + 1, 1)).astype(np.float32)
    jumps, affinity, links = usual_counts.copy(), prior.copy(), np.empty_like(prior)

    def expect(part: slice) -> Floats:
        return _expect(
            part.start, part.stop, corpus.cell_starts, source, target, classes, affinity, jumps, links
        )

    for round in range(ROUNDS):
        if round:
            _learn(corpus.rows, stems, prior, links, affinity)
        jumps[:] = usual_counts + sum(in_threads(expect, slices(len(corpus), 256)))
    return links, affinity


@kernel
def _expect(
    first: int,
    last: int,
    cell_starts: Ints,
    source: Tokens,
    target: Tokens,
    classes: Floats,
    affinity: Floats,
    jumps: Floats,
    links: Floats,
) -> Floats:
    """Write the link probabilities of a range of pairs, and return their expected jumps."""
    counts, ignored = np.zeros_like(jumps), np.zeros_like(jumps[0])
    for pair in range(first, last):
        zh = slice(source.starts[pair], source.starts[pair + 1])
        en = slice(target.starts[pair], target.starts[pair + 1])
        n, m, cell = zh.stop - zh.start, en.stop - en.start, cell_starts[pair]
        by_chinese, by_english = np.empty((n, m), np.float32), np.empty((m, n), np.float32)
        for i in range(n):
            for j in range(m):
                floor = classes[source.tags[zh.start + i], target.tags[en.start + j]]
                by_chinese[i, j] = by_english[j, i] = affinity[cell + i * m + j] + floor
        chinese = link_posteriors(by_chinese, source.unlinked[zh], source.context[zh], jumps[0], ignored)
        english = link_posteriors(by_english, target.unlinked[en], target.context[en], jumps[1], ignored)
        _agree(by_chinese, chinese, english)
        _agree(by_english, english, chinese)
        chinese = link_posteriors(by_chinese, source.unlinked[zh], source.context[zh], jumps[0], counts[0])
        english = link_posteriors(by_english, target.unlinked[en], target.context[en], jumps[1], counts[1])
        for i in range(n):
            for j in range(m):
                links[cell + i * m + j] = (chinese[i, j] + english[j, i]) / 2
    return counts


@kernel
def _agree(affinity: Floats, own: Floats, other: Floats) -> None:
    """Favour the links that the other direction believes, and the words that no other word has claimed."""
    claimed = np.zeros(own.shape[1], np.float32)
    for row in own:
        claimed += row
    for j in range(own.shape[0]):
        for i in range(own.shape[1]):
            affinity[j, i] *= (other[i, j] + 0.5) / 0.75 / (1 + claimed[i] - own[j, i])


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
                count = max(linked[stem] - links[at], 0)
                share = count / np.sqrt((end - start + 1) * (occurrences[stem] + 1))
                affinity[at] = prior[at] + share * count / (count + 0.5)
        for _, _, first, last in rows[start:end]:
            for token in range(first, last):
                linked[stems[token]] = 0
        start = end
