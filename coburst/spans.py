"""Runs of tokens: the chunks of one sentence, and the blocks that two sentences share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

BlockType = Literal["noun", "verb", "preposition", "fixed", "conjunction", "adjective"]
Span = tuple[int, int]

BLOCK_TYPES: dict[str, BlockType] = {
    "of": "preposition",
    "preposition": "preposition",
    "noun": "noun",
    "verb": "verb",
    "adjective": "adjective",
    "conjunction": "conjunction",
    "other": "preposition",
}


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence as it was given, with the character span of each token."""

    text: str
    offsets: list[Span]

    @property
    def tokens(self) -> list[str]:
        return [self.text[start:end] for start, end in self.offsets]

    def phrase(self, span: Span) -> str:
        return self.text[self.offsets[span[0]][0] : self.offsets[span[1] - 1][1]]


class Block(NamedTuple):
    """Half-open token ranges that translate each other. An unaligned block has None on one side."""

    type: BlockType
    source: Span | None
    target: Span | None
    score: float

    def slices(self) -> tuple[slice, slice]:
        """For indexing each sentence's tokens; a missing side selects none."""
        return slice(*self.source or (0, 0)), slice(*self.target or (0, 0))


#: What a method makes of one pair: its blocks, its word links and its score.
Aligned = tuple[list[Block], list[tuple[int, int]], float]


class Chunk(NamedTuple):
    """A basic phrase of one language, such as "the old bridge". Its `kind` is in BLOCK_TYPES, or "mark"."""

    kind: str
    start: int
    end: int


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
