"""What goes in and what comes out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

BlockType = Literal["noun", "verb", "preposition", "fixed", "conjunction", "adjective"]
Span = tuple[int, int]


class Pair(NamedTuple):
    """A Chinese sentence and its English translation. `line` is its place in a file, for messages."""

    source: str
    target: str
    line: int | None = None


Pairs = Iterable[Pair | tuple[str, str]]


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


@dataclass(frozen=True, slots=True)
class Alignment:
    """One pair's blocks and word links. `score` is the share of its content words found on the other side.

    `is_translation` is False for mined sentences that may only report the same event.
    """

    source: Sentence
    target: Sentence
    blocks: list[Block] = field(default_factory=list)
    links: list[tuple[int, int]] = field(default_factory=list)
    score: float = 0.0
    is_translation: bool = True


class Findings(NamedTuple):
    """What a method makes of one pair."""

    blocks: list[Block]
    links: list[tuple[int, int]]
    score: float
