"""The method of Xia, Xu and Huang: chunk each side, match by lexicon, then combine and split."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from coburst.arrays import Floats, Matrix, scaled
from coburst.languages.grammar import CHINESE, ENGLISH
from coburst.languages.grammar.base import CONTENT
from coburst.spans import BLOCK_TYPES, Aligned, Block, BlockType, Chunk, Span, with_unaligned

SAME_TYPE = 2.0  # How much likelier a candidate of the block's own type is.
MAX_OFFSET = 4.0  # The threshold on the relative position offset.

# 必须 [在 单词 中间] 留出: an adverbial that parts a verb from its auxiliary.
_PARTED_VERB = re.compile(r"(A*X[XA]*)(P[^.VXP]+?)([XA]*VY*)")


@dataclass(eq=False)
class Match:
    """Chinese tokens, which need not be adjacent until they are split, and the English span they render."""

    type: BlockType
    source: list[int]
    start: int
    end: int


def translation_table(listed: Matrix, choices: Floats, same: Matrix) -> Matrix:
    """t(e, c) = 1 / N_e if the lexicon lists the pair (eq. 1). A token also translates itself.

    `listed` and `same` are (Chinese word, English word), and `choices` is N_e for each English word.
    """
    return scaled(listed, columns=1 / np.maximum(choices, 1)).maximum(same).tocsr()


def align_pair(t: Floats, chinese_tags: str, english_tags: str, fixed: list[Block]) -> Aligned:
    for block in fixed:
        chinese_tags, english_tags = _blank(chinese_tags, block.source), _blank(english_tags, block.target)
    t = t * np.outer([tag != "." for tag in chinese_tags], [tag != "." for tag in english_tags])
    order = reorder(chinese_tags)
    reordered = "".join(chinese_tags[i] for i in order)
    candidates = [
        (BLOCK_TYPES[kind], order[start:end])
        for kind, start, end in _coordinated(CHINESE.chunks(reordered), reordered)
        if kind != "mark"
    ]
    english = _coordinated(ENGLISH.chunks(english_tags), english_tags)
    matches = _combine(_match(t, candidates, english), english_tags, order)
    blocks, links = list(fixed), []
    for match in matches:
        for (low, high), (start, end) in _split(t, match):
            inner = t[low:high, start:end]
            found = np.flatnonzero(inner.any(axis=0))
            links += [(low + int(inner[:, j].argmax()), start + int(j)) for j in found]
            blocks.append(Block(match.type, (low, high), (start, end), round(len(found) / (end - start), 3)))
    for _, source, target, _ in fixed:
        links += [(i, j) for i in range(*source or (0,)) for j in range(*target or (0,))]
    content = {j for j, tag in enumerate(english_tags) if tag in CONTENT}
    score = len(content & {j for _, j in links}) / len(content) if content else float(bool(blocks))
    return with_unaligned(blocks, CHINESE.chunks(chinese_tags), english), sorted(links), round(score, 3)


def _blank(tags: str, span: Span | None) -> str:
    start, end = span or (0, 0)
    return tags[:start] + "." * (end - start) + tags[end:]


def reorder(tags: str) -> list[int]:
    """Chinese token numbers, with each parted verb made continuous by moving its adverbial behind it."""
    order = list(range(len(tags)))
    for match in _PARTED_VERB.finditer(tags):
        order[match.start(2) : match.end()] = [*range(*match.span(3)), *range(*match.span(2))]
    return order


def _coordinated(chunks: list[Chunk], tags: str) -> list[Chunk]:
    """Coordinators come first: two nouns that one joins are a single block."""
    joined: list[Chunk] = []
    for current in chunks:
        follows_noun = len(joined) > 1 and tags[joined[-1].start - 1 : joined[-1].end] in ("NC", "RC")
        if follows_noun and current.kind in ("noun", "of") and tags[current.start] != "F":
            joined[-2:] = [joined[-2]._replace(end=current.end)]
        else:
            joined.append(current)
    return joined


def alignment_likelihood(t: Floats, source: list[int], start: int, end: int) -> float:
    """T(E:C), the sum over English words of each one's best t (eq. 1). `t` is (Chinese, English)."""
    return float(t[source, start:end].max(axis=0).sum())


def position_offset(english: Sequence[int], chinese: Sequence[int]) -> float:
    """The ratio of two word sequences' summed distances from a baseline alignment (eq. 2)."""
    return sum(english) / sum(chinese) if sum(chinese) else float("inf")


def _match(t: Floats, candidates: list[tuple[BlockType, list[int]]], english: list[Chunk]) -> list[Match]:
    """Each English block's best candidate, the likeliest pairs first. Several may share one, to be split."""
    ranked = sorted(
        (
            -likelihood * (SAME_TYPE if BLOCK_TYPES[kind] == source_type else 1),
            abs(source[0] / t.shape[0] - start / t.shape[1]),
            place,
            candidate,
        )
        for candidate, (source_type, source) in enumerate(candidates)
        for reached in [t[source].max(axis=0).tolist()]
        for place, (kind, start, end) in enumerate(english)
        if any(reached[start:end]) and (likelihood := alignment_likelihood(t, source, start, end))
    )
    matches: dict[int, Match] = {}
    holder: dict[int, Match] = {}
    for *_, place, candidate in ranked:
        kind, start, end = english[place]
        source = candidates[candidate][1]
        if place not in matches and candidate not in holder:
            matches[place] = holder[candidate] = Match(BLOCK_TYPES[kind], list(source), start, end)
        elif place not in matches and (part := _cede(t, holder[candidate], start, end)):
            matches[place] = Match(BLOCK_TYPES[kind], part, start, end)
        elif candidate not in holder and place in matches:
            match = matches[place]
            # A second candidate that renders other words of the same English block.
            if (t[source, start:end].any(axis=0) & ~t[match.source, start:end].any(axis=0)).any():
                match.source, holder[candidate] = match.source + source, match
    return [matches[place] for place in sorted(matches)]


def _cede(t: Floats, match: Match, start: int, end: int) -> list[int]:
    """Split a Chinese block whose first or last words render another English block (condition 2)."""
    own, other = (t[match.source, a:b].max(axis=1) for a, b in ((match.start, match.end), (start, end)))
    kept, given = np.flatnonzero(own >= np.maximum(other, 1e-9)), np.flatnonzero(other > own)
    if len(kept) and len(given) and (kept[-1] < given[0] or given[-1] < kept[0]):
        cut = max(kept[0], given[0])
        first, second = match.source[:cut], match.source[cut:]
        match.source, part = (first, second) if kept[0] < given[0] else (second, first)
        return part
    return []


def _combine(matches: list[Match], tags: str, order: list[int]) -> list[Match]:
    """Grow maximal noun phrases: a noun takes the attribute after it if the Chinese is near (condition 1)."""
    position = np.argsort(order)
    owners = {i: match for match in matches for i in match.source}
    combined = matches[:1]
    for match in matches[1:]:
        head = combined[-1]
        if head.end == match.start and tags[head.end - 1] in "NR" and match.type == "preposition":
            # The baseline is the head's edge that faces the attribute, in each language.
            places, own = position[match.source], position[head.source]
            precedes = places.min() < own.min()
            distances = (places - (own.min() if precedes else own.max())).tolist()
            offset = position_offset(range(1, match.end - match.start + 1), distances)
            whole = range(min(head.source + match.source), max(head.source + match.source) + 1)
            adjoins = all(owners.get(i, head) in (head, match) for i in whole)
            if (precedes or tags[match.start] == "F") and adjoins and abs(offset) <= MAX_OFFSET:
                head.source, head.end = list(whole), match.end
                owners |= dict.fromkeys(whole, head)
                continue
        combined.append(match)
    return combined


def _split(t: Floats, match: Match) -> list[tuple[Span, Span]]:
    """Split an English block whose Chinese lies in separate places (condition 2)."""
    groups = groupby(enumerate(sorted(match.source)), lambda place: place[1] - place[0])
    parts = [(run[0][1], run[-1][1] + 1) for run in (list(group) for _, group in groups)]
    likelihoods = np.array([t[low:high, match.start : match.end].max(axis=0) for low, high in parts])
    listed = np.flatnonzero(likelihoods.any(axis=0)).tolist()
    runs = [(part, list(run)) for part, run in groupby(listed, lambda j: int(likelihoods[:, j].argmax()))]
    if len(runs) != len({part for part, _ in runs}):
        return [(parts[likelihoods.sum(axis=1).argmax()], (match.start, match.end))]
    cuts = [match.start, *(match.start + run[-1] + 1 for _, run in runs[:-1]), match.end]
    return [(parts[part], span) for (part, _), span in zip(runs, pairwise(cuts), strict=False)]
