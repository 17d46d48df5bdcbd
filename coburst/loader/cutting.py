"""Cutting stories into tokens, and numbering those."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints, factorised, kernel, mixed, offsets_of
from coburst.languages.base import Language, changed_where, code_points
from coburst.plain_text import plain_texts

#: Raised whenever a text would be cut differently, so that stored stories are cut again.
CUT_VERSION = 4
#: Token 0 stands between a story's title and its text, and again at its end.
BREAK = "¶"
LONGEST_TOKEN = 200
_SPACE, _LINE = ord(" "), ord("\n")
#: How news APIs end a shortened text: "…opened the harb… [+123 chars]".
_OMISSION = r"\[\+?\d[\d,]* chars\]"


@dataclass(frozen=True)
class Cut:
    """A batch of stories in its own vocabulary. Story i is tokens[offsets[i]:offsets[i + 1]]."""

    spellings: list[str]
    tokens: Ints
    offsets: Ints


def cut_stories(language: Language, titles: pl.Series, texts: pl.Series) -> Cut:
    """Cut stories into tokens as printed. A story's tokens depend on nothing but its own text."""
    titles, texts = (plain_texts(each).str.replace_all(BREAK, " ", literal=True) for each in (titles, texts))
    # One long string, because a call per story costs more than the cutting.
    prepared = language.prepare(titles + f" {BREAK} " + texts + f" {BREAK}")
    omitted = rf"(?:(?:{language.broken_word})\.\.\.\s*)?{_OMISSION}"
    printed = " ".join(changed_where(prepared, _OMISSION, lambda texts: texts.str.replace_all(omitted, " ")))
    characters, starts_word = code_points(printed), np.zeros(len(printed) + 1, bool)
    starts_word[language.word_starts(printed)] = True
    # The pattern is slow, so it sees each distinct chunk once.
    chunk_ids, distinct = _chunks(characters, starts_word)
    chunks = pl.Series([distinct.tobytes().decode("utf-32-le")]).str.split(" ").explode()
    pieces = chunks.replace("\n", "¦").str.extract_all(language.token)
    spellings, piece_ids = factorised(pieces.explode().drop_nulls().str.slice(0, LONGEST_TOKEN))
    tokens = _replace(chunk_ids, offsets_of(pieces.list.len().to_numpy()), piece_ids)
    ends = np.flatnonzero((spellings == BREAK).to_numpy()[tokens])[1::2] + 1
    return Cut(spellings.to_list(), tokens, np.append(0, ends))


@kernel
def _chunks(text: Ints, starts_word: Flags) -> tuple[Ints, Ints]:
    """Number the runs between spaces, word starts and line breaks. Also gives the distinct ones, spaced."""
    ids, distinct = np.empty(len(text), np.int32), np.empty(2 * len(text), np.uint32)
    # A hash table, by a digest of 64 bits that stands for the run.
    size = len(text) + 2
    digests, numbers = np.empty(len(text), np.int64), np.full(size, -1, np.int32)
    count = known = filled = start = digest = 0
    for place, character in enumerate(text):
        if character == _SPACE:
            start = place + 1
            continue
        digest = mixed(digest, character)
        after = text[place + 1] if place + 1 < len(text) else _SPACE
        if starts_word[place + 1] or after in (_SPACE, _LINE) or character == _LINE:
            slot = (digest >> 33 & 0x7FFFFFFF) * size >> 31
            while numbers[slot] >= 0 and digests[numbers[slot]] != digest:
                slot = (slot + 1) % size
            if numbers[slot] < 0:
                numbers[slot], digests[known] = known, digest
                for i in range(place + 1 - start):  # a slice would take two seconds to compile
                    distinct[filled + i] = text[start + i]
                known, filled = known + 1, filled + place + 2 - start
                distinct[filled - 1] = _SPACE
            ids[count] = numbers[slot]
            count, start, digest = count + 1, place + 1, 0
    return ids[:count], distinct[:filled]


@kernel
def _replace(chunks: Ints, offsets: Ints, pieces: Ints) -> Ints:
    """The pieces of each chunk in turn."""
    size = filled = 0
    for chunk in chunks:
        size += offsets[chunk + 1] - offsets[chunk]
    tokens = np.empty(size, np.int32)
    for chunk in chunks:
        for i in range(offsets[chunk], offsets[chunk + 1]):
            tokens[filled] = pieces[i]
            filled += 1
    return tokens


class Vocabulary:
    """Every token of a stream as printed. Ids only grow, so a stored story never needs rewriting."""

    def __init__(self, spellings: Sequence[str] = ()) -> None:
        self.ids = {spelling: number for number, spelling in enumerate(spellings or [BREAK])}
        self._stored = len(spellings)

    def tokens_of(self, cut: Cut) -> Ints:
        """The batch's tokens in this vocabulary, which learns the new ones."""
        ids = self.ids
        return np.array([ids.setdefault(each, len(ids)) for each in cut.spellings], np.int32)[cut.tokens]

    def take_new(self) -> tuple[int, list[str]]:
        """The tokens learned since the last call, and the id of the first."""
        first, self._stored = self._stored, len(self.ids)
        return first, list(islice(reversed(self.ids), self._stored - first))[::-1]

    @property
    def spellings(self) -> list[str]:
        return list(self.ids)
