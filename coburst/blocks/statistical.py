"""The default method: word links first, then the blocks that they and both grammars allow."""

from collections.abc import Iterator

import numpy as np

from coburst.arrays import Flags, Floats
from coburst.blocks import evidence, joint
from coburst.blocks.affinity import CERTAIN, word_affinity
from coburst.blocks.bitext import Bitext
from coburst.blocks.dictionary import Dictionary
from coburst.blocks.names import add_names
from coburst.blocks.words import link_words
from coburst.spans import Aligned, Block, block_type, with_unaligned

LINKED = 0.45  # Just under a half, so that one direction can give a word several counterparts.


def align(bitext: Bitext, dictionary: Dictionary, fixed: list[list[Block]]) -> Iterator[Aligned]:
    """Align a pair for each list of blocks in `fixed`. Any later pairs are only learned from."""
    source, target = bitext.source, bitext.target
    prior = word_affinity(bitext, dictionary)
    add_names(bitext, prior, dictionary, CERTAIN)
    source_fixed, target_fixed = _pin(bitext, prior, fixed)
    chances, affinity = link_words(bitext, prior)
    source_support, target_support = evidence.support(source.starts, target.starts, chances, affinity)
    scores = evidence.pair_scores(bitext, source_support, target_support)
    source_extra = evidence.untranslated(source, source_support) & ~source_fixed
    target_extra = evidence.untranslated(target, target_support) & ~target_fixed
    source_costs = joint.token_costs(source, source_support, source_fixed | source_extra)
    target_costs = joint.token_costs(target, target_support, target_fixed | target_extra)
    for pair, fixed_blocks in enumerate(fixed):
        zh, en, cells = source.tokens(pair), target.tokens(pair), bitext.matrix(chances, pair)
        cells[source_extra[zh]] = cells[:, target_extra[en]] = 0
        linked = cells > LINKED
        for block in fixed_blocks:
            _confine(linked, block)
        spans, holds = joint.choose_blocks(cells, linked, source_costs.of(zh), target_costs.of(en))
        blocks = [
            Block(block_type(target.chunks[pair], (start, end)), (low, high), (start, end), round(chance, 3))
            for (low, high, start, end), chance in zip(spans.tolist(), holds.tolist(), strict=True)
        ]
        links = list(zip(*(axis.tolist() for axis in linked.nonzero()), strict=True))
        blocks = with_unaligned(fixed_blocks + blocks, source.chunks[pair], target.chunks[pair])
        yield blocks, links, round(float(scores[pair]), 3)


def _pin(bitext: Bitext, prior: Floats, fixed: list[list[Block]]) -> tuple[Flags, Flags]:
    """Tie the words of each fixed block to each other, and return which tokens those are."""
    source, target = (np.zeros(len(side.ids), np.bool_) for side in (bitext.source, bitext.target))
    for pair, blocks in enumerate(fixed):
        for block in blocks:
            (zh, en), cells = block.slices(), bitext.matrix(prior, pair)
            inner = cells[zh, en] + CERTAIN / 4
            cells[zh] = cells[:, en] = 0
            cells[zh, en] = inner
            source[bitext.source.tokens(pair)][zh] = target[bitext.target.tokens(pair)][en] = True
    return source, target


def _confine(linked: Flags, fixed: Block) -> None:
    """No link leaves a fixed block, and an English word with no link of its own goes with all of it."""
    zh, en = fixed.slices()
    inner = linked[zh, en] | ~linked[zh, en].any(axis=0)
    linked[zh] = linked[:, en] = False
    linked[zh, en] = inner
