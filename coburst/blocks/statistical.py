"""The default method: word links first, then the blocks that they and both grammars allow."""

from collections.abc import Iterator

import numpy as np

from coburst.arrays import Flags, Floats
from coburst.blocks import evidence, joint
from coburst.blocks.affinity import CERTAIN, look_up, word_table
from coburst.blocks.chunks import CHINESE, ENGLISH, block_type, chunk, with_unaligned
from coburst.blocks.corpus import Corpus
from coburst.blocks.dictionary import Dictionary
from coburst.blocks.names import add_names
from coburst.blocks.results import Block, Findings
from coburst.blocks.words import link_words

LINKED = 0.45  # Just under a half, so that one direction can give a word several counterparts.


def align(corpus: Corpus, dictionary: Dictionary, fixed: list[list[Block]]) -> Iterator[Findings]:
    """Align a pair for each list of blocks in `fixed`. Any later pairs are only learned from."""
    source, target = corpus.source, corpus.target
    prior = look_up(corpus, *word_table(list(source.vocabulary), list(target.vocabulary), dictionary))
    add_names(corpus, prior, dictionary, CERTAIN)
    source_fixed, target_fixed = _pin(corpus, prior, fixed)
    chances, affinity = link_words(corpus, prior)
    source_support, target_support = evidence.support(corpus, chances, affinity)
    scores = evidence.pair_scores(corpus, source_support, target_support)
    source_extra = evidence.untranslated(source, source_support) & ~source_fixed
    target_extra = evidence.untranslated(target, target_support) & ~target_fixed

    chinese = [chunk(tags, CHINESE) for tags in source.tags]
    english = [chunk(tags, ENGLISH) for tags in target.tags]
    source_terrain = joint.terrain(
        source, chinese, joint.CHINESE, source_support, source_fixed | source_extra
    )
    target_terrain = joint.terrain(
        target, english, joint.ENGLISH, target_support, target_fixed | target_extra
    )
    for pair, fixed_blocks in enumerate(fixed):
        zh, en, cells = source.tokens(pair), target.tokens(pair), corpus.matrix(chances, pair)
        cells[source_extra[zh]] = cells[:, target_extra[en]] = 0
        linked = cells > LINKED
        for block in fixed_blocks:
            _confine(linked, block)
        spans, holds = joint.choose_blocks(cells, linked, source_terrain, target_terrain, zh.start, en.start)
        blocks = [
            Block(block_type(english[pair], (start, end)), (low, high), (start, end), round(chance, 3))
            for (low, high, start, end), chance in zip(spans.tolist(), holds.tolist(), strict=True)
        ]
        links = list(zip(*(axis.tolist() for axis in linked.nonzero()), strict=True))
        blocks = with_unaligned(fixed_blocks + blocks, chinese[pair], english[pair])
        yield Findings(blocks, links, round(float(scores[pair]), 3))


def _pin(corpus: Corpus, prior: Floats, fixed: list[list[Block]]) -> tuple[Flags, Flags]:
    """Tie the words of each fixed block to each other, and return which tokens those are."""
    source, target = (np.zeros(len(side.ids), np.bool_) for side in (corpus.source, corpus.target))
    for pair, blocks in enumerate(fixed):
        for block in blocks:
            (zh, en), cells = block.slices(), corpus.matrix(prior, pair)
            inner = cells[zh, en] + CERTAIN / 4
            cells[zh] = cells[:, en] = 0
            cells[zh, en] = inner
            source[corpus.source.tokens(pair)][zh] = target[corpus.target.tokens(pair)][en] = True
    return source, target


def _confine(linked: Flags, fixed: Block) -> None:
    """No link leaves a fixed block, and an English word with no link of its own goes with all of it."""
    zh, en = fixed.slices()
    inner = linked[zh, en] | ~linked[zh, en].any(axis=0)
    linked[zh] = linked[:, en] = False
    linked[zh, en] = inner
