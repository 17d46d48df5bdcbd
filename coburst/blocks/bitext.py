"""Sentence pairs as flat arrays. A cell is one Chinese word against one English word of the same pair."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from coburst.arrays import Flags, Floats, Ints, offsets_of
from coburst.blocks.dictionary import numbered
from coburst.languages.grammar.base import TAGS, Grammar
from coburst.spans import Chunk


@dataclass(frozen=True)
class TaggedText:
    """One language's sentences: folded words and their tags."""

    grammar: Grammar
    sentences: list[list[str]]
    tags: list[str]

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        return numbered(chain.from_iterable(self.sentences))

    @cached_property
    def chunks(self) -> list[list[Chunk]]:
        return list(map(self.grammar.chunks, self.tags))

    @cached_property
    def ids(self) -> Ints:
        return np.fromiter(map(self.vocabulary.__getitem__, chain.from_iterable(self.sentences)), np.int64)

    @cached_property
    def starts(self) -> Ints:
        return offsets_of(np.fromiter(map(len, self.sentences), np.int64))

    @cached_property
    def owner(self) -> Ints:
        """Each token's pair."""
        return np.repeat(np.arange(len(self.sentences)), np.diff(self.starts))

    @cached_property
    def tag_ids(self) -> Ints:
        table = bytes.maketrans(TAGS.encode(), bytes(range(len(TAGS))))
        return np.frombuffer("".join(self.tags).encode().translate(table), np.uint8).astype(np.int64)

    def after(self, pattern: str) -> Flags:
        """Which tokens directly follow a match in their sentence's tags; ^ is the sentence's start."""
        text = "\n".join(self.tags) + "\n"
        found = np.zeros(len(text) + 1, np.bool_)
        found[[match.end() for match in re.finditer(pattern, text, re.MULTILINE)]] = True
        return np.delete(found[:-1], self.starts[1:] + np.arange(len(self.tags)))

    def tagged(self, tags: str) -> Flags:
        """Which tokens have one of these tags."""
        return np.array([tag in tags for tag in TAGS])[self.tag_ids]

    def tokens(self, pair: int) -> slice:
        return slice(self.starts[pair], self.starts[pair + 1])


@dataclass(frozen=True)
class Bitext:
    """The Chinese and the English of the same sentence pairs."""

    source: TaggedText
    target: TaggedText

    def __len__(self) -> int:
        return len(self.source.sentences)

    @cached_property
    def cell_starts(self) -> Ints:
        return offsets_of(np.diff(self.source.starts) * np.diff(self.target.starts))

    @cached_property
    def rows(self) -> Ints:
        """For each Chinese token: its word, its first cell, and its pair's range of English tokens.

        Sorted by word, so that a table keyed by two words needs only one dense row at a time.
        """
        first, last = self.target.starts[self.source.owner], self.target.starts[self.source.owner + 1]
        rows = np.column_stack((self.source.ids, offsets_of(last - first)[:-1], first, last))
        return rows[np.argsort(self.source.ids, kind="stable")]

    def matrix(self, cells: Floats, pair: int) -> Floats:
        """A view of one pair's cells, shaped (Chinese word, English word)."""
        own = cells[self.cell_starts[pair] : self.cell_starts[pair + 1]]
        return own.reshape(len(self.source.sentences[pair]), -1)
