"""Stories as arrays of token ids."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints, kernel, mixed, offsets_of
from coburst.languages.base import Language

_REPRINT_DAYS = 7
_SHORTEST_REPRINTED_TEXT = 20


@dataclass(frozen=True)
class Corpus:
    """A stream's stories, ordered by day and id. Story i is tokens[offsets[i]:offsets[i + 1]]."""

    language: Language
    spellings: list[str]
    tokens: Ints
    offsets: Ints
    days: Ints  # since 1970-01-01
    keys: Ints
    digests: Ints  # of each story as published

    def __len__(self) -> int:
        return len(self.days)

    def until(self, last_day: int) -> "Corpus":
        stop = np.searchsorted(self.days, last_day, "right")
        tokens, offsets = self.tokens[: self.offsets[stop]], self.offsets[: stop + 1]
        per_story = (each[:stop] for each in (self.days, self.keys, self.digests))
        return Corpus(self.language, self.spellings, tokens, offsets, *per_story)

    def title_ends(self) -> Ints:
        """The position of the break after each story's title."""
        return np.flatnonzero(self.tokens == 0)[::2]

    def originals(self, words: Ints) -> Flags:
        """False for reprints: stories whose words appeared in the week before, if under another title."""
        text_starts, ends = self.title_ends(), self.offsets[1:]
        starts = np.where(ends - text_starts > _SHORTEST_REPRINTED_TEXT, text_starts, self.offsets[:-1])
        prints = _digests(words, starts, ends)
        stories = pl.DataFrame({"print": prints, "day": self.days}, {"print": pl.Int64, "day": pl.Int32})
        gap = pl.col("day").diff().over("print")
        return stories.select(gap.is_null() | (gap > _REPRINT_DAYS)).to_series().to_numpy()


def pack(tokens: Ints, offsets: Ints) -> pl.Series:
    """Each story's tokens as the bytes that are stored: little-endian 32-bit ids."""
    packed = tokens.astype("<i4").tobytes()
    return pl.Series("tokens", [packed[a:b] for a, b in pairwise((4 * offsets).tolist())], pl.Binary)


def unpack(language: Language, spellings: list[str], stories: pl.DataFrame) -> Corpus:
    """From a frame of `key`, `id`, `digest`, `date` and packed `tokens`, with only the spellings it uses."""
    # Not by key, which changes with the stream's name.
    stories = stories.sort("date", "id", "digest")
    tokens = np.frombuffer(bytearray().join(stories["tokens"]), "<i4")
    used = [spellings[each] for each in _renumber(tokens, len(spellings)).tolist()]
    offsets = offsets_of(stories["tokens"].bin.size().to_numpy() // 4)
    per_story = (stories[name].to_physical().to_numpy(writable=True) for name in ("date", "key", "digest"))
    return Corpus(language, used, tokens, offsets, *per_story)


@kernel
def _renumber(tokens: Ints, count: int) -> Ints:
    """Number the tokens by first use, in place, but 0 stays 0. Returns each new number's old one."""
    new, old, used = np.zeros(count, np.int32), np.zeros(count, np.int32), 1
    for place, token in enumerate(tokens):
        if token and not new[token]:
            new[token], old[used] = used, token
            used += 1
        tokens[place] = new[token]
    return old[:used]


@kernel
def _digests(numbers: Ints, starts: Ints, stops: Ints) -> Ints:
    digests = np.zeros(len(starts), np.int64)
    for run in range(len(starts)):
        for number in numbers[starts[run] : stops[run]]:
            digests[run] = mixed(digests[run], number)
    return digests
