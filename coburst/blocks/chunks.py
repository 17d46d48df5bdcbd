"""Finite-state chunking of one language's tags into basic blocks (Xia et al., step 2).

A sensitive word (article, numeral, verb, pronoun, preposition, conjunction; in Chinese also a localiser or
a particle) marks a boundary: each pattern admits one only at its edge.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from coburst.blocks.results import Block, BlockType, Span


class Chunk(NamedTuple):
    kind: str
    start: int
    end: int


def _transducer(**patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in patterns.items()))


_ENGLISH_NOUN = r"(?:D*(?:A*[JQ]|JC(?=J))*[NR][NRQ]*(?:Z(?:A*[JQ])*[NR]*|J+[NR]+)*|D*(?:A*J)*A?Q+J?|D+A*J*|O)"
ENGLISH = _transducer(
    of=f"F{_ENGLISH_NOUN}?",
    preposition=f"P+F?{_ENGLISH_NOUN}",
    noun=_ENGLISH_NOUN,
    verb=r"[TP]?[XA]*[VGE](?:A*E)?Y?(?:P(?=[.PTC\n]))?|T?A*X[XA]*",
    adjective=r"A*J+|A+",
    conjunction=r"[CSW]",
    mark=r"[.\n]",
    other=r".",
)

_CHINESE_NOUN = r"(?:O?D*[QU]*(?:A*J)*[NR](?:[NR]|J+[NR])*|D*Q[QU]*|D+U?|O)"
CHINESE = _transducer(
    preposition=f"P{_CHINESE_NOUN}?L*Z?|{_CHINESE_NOUN}L+Z?",
    of=f"(?:{_CHINESE_NOUN}|A*J+)Z",
    noun=f"{_CHINESE_NOUN}Y?",
    verb=r"[XA]*Y?VY*Z?|A*X[XA]*",
    adjective=r"A*J+Y?|A+Y?",
    conjunction=r"[CS]",
    mark=r"[.\n]",
    other=r".",
)

BLOCK_TYPES: dict[str, BlockType] = {
    "of": "preposition",
    "preposition": "preposition",
    "noun": "noun",
    "verb": "verb",
    "adjective": "adjective",
    "conjunction": "conjunction",
    "other": "preposition",
}


def chunk(tags: str, transducer: re.Pattern[str]) -> list[Chunk]:
    """Every word falls in exactly one chunk."""
    return [Chunk(match.lastgroup or "", *match.span()) for match in transducer.finditer(tags + "\n")][:-1]


def block_type(chunks: list[Chunk], span: Span) -> BlockType:
    """A span with a verb in it is a verb block; otherwise its first chunk past a conjunction decides."""
    kinds = [chunk.kind for chunk in chunks if chunk.start < span[1] and chunk.end > span[0]]
    if "verb" in kinds and kinds[0] not in ("of", "preposition"):
        return "verb"
    kind = next((kind for kind in kinds if kind not in ("conjunction", "mark")), "conjunction")
    opens_earlier = any(chunk.start < span[0] < chunk.end for chunk in chunks)
    return "noun" if opens_earlier and kind in ("of", "preposition") else BLOCK_TYPES[kind]


def _left_over(chunks: list[Chunk], aligned: Iterable[Span | None]) -> Iterator[tuple[BlockType, Span]]:
    taken = {token for span in aligned if span for token in range(*span)}
    for kind, start, end in chunks:
        if kind != "mark" and not taken.issuperset(range(start, end)):
            for is_taken, group in groupby(range(start, end), taken.__contains__):
                if not is_taken:
                    tokens = list(group)
                    yield BLOCK_TYPES[kind], (tokens[0], tokens[-1] + 1)


def with_unaligned(blocks: list[Block], chinese: list[Chunk], english: list[Chunk]) -> list[Block]:
    """The blocks in English order, with a one-sided block for each chunk, or part of one, that they leave."""
    sources, targets = [block.source for block in blocks], [block.target for block in blocks]
    blocks = blocks + [Block(kind, None, span, 0.0) for kind, span in _left_over(english, targets)]
    blocks.sort(key=lambda block: block.target or ())
    return blocks + [Block(kind, span, None, 0.0) for kind, span in _left_over(chinese, sources)]
