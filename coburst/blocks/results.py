"""What goes in and what comes out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from coburst.spans import Block, Sentence


class Pair(NamedTuple):
    """A Chinese sentence and its English translation. `line` is its place in a file, for messages."""

    source: str
    target: str
    line: int | None = None


TextPairs = Iterable[Pair | tuple[str, str]]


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
