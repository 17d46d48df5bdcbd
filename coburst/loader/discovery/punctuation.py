"""Runs that writers mark as terms: 「处理水」 in quotes, or 首次公开募股（IPO） before its original."""

import numpy as np

from coburst.arrays import Flags, Ints, positions_in
from coburst.loader.corpus import Corpus
from coburst.loader.discovery.shared import LONGEST_TERM
from coburst.loader.grams import Grams

OPENING_QUOTES, CLOSING_QUOTES = frozenset('「『“《"'), frozenset('」』”》"')
#: A run is marked so in this share of its occurrences, or else in so many stories.
_USUALLY, _MANY = 0.25, 20
#: A longer run is the one that is glossed if it takes this share of its end's glosses.
_MOST = 0.7


def gloss_places(corpus: Corpus) -> tuple[Ints, Ints]:
    """For each bracket that opens with a Latin letter: where the words before it stop, and its place."""
    tokens, spellings = corpus.tokens, corpus.spellings
    brackets = np.flatnonzero(tokens == (spellings.index("(") if "(" in spellings else -1))
    latin = np.array([spelling[0].isalpha() and spelling[0] < "\u0250" for spelling in spellings], bool)
    brackets = brackets[latin[tokens[brackets + 1]]]
    return brackets - _among(corpus, CLOSING_QUOTES)[tokens[brackets - 1]], brackets


def set_off(
    corpus: Corpus, grams: Grams, running: Ints, originals: Flags, fewest: int
) -> tuple[Flags, Flags]:
    """Which grams of several words are quoted, and which are followed by their original in brackets."""
    width = np.int64(len(corpus.spellings))
    extended = positions_in((grams.prefix + 1) * width + grams.last)

    def stories(starts: Ints, lengths: Ints) -> Ints:
        """For each gram, in how many stories it is one of these runs."""
        gram = running[starts].astype(np.int64)
        for place in range(1, LONGEST_TERM):
            rows = np.flatnonzero((lengths > place) & (gram >= 0))
            gram[rows] = extended((gram[rows] + 1) * width + running[starts[rows] + place])
        story = np.searchsorted(corpus.offsets, starts, "right") - 1
        found = np.unique((gram * len(corpus) + story)[(gram >= 0) & originals[story]])
        return np.bincount(found // len(corpus), minlength=len(grams.length))

    opens, closes = _among(corpus, OPENING_QUOTES), _among(corpus, CLOSING_QUOTES)
    marks = np.flatnonzero((opens | closes)[corpus.tokens])
    starts, lengths = marks[:-1] + 1, np.diff(marks) - 1
    paired = opens[corpus.tokens[marks[:-1]]] & closes[corpus.tokens[marks[1:]]]
    paired &= (lengths > 1) & (lengths <= LONGEST_TERM)
    in_quotes = stories(starts[paired], lengths[paired])
    quoted = in_quotes >= np.clip(_USUALLY * grams.stories, fewest, _MANY)

    stops = gloss_places(corpus)[0]
    stops = stops[stops >= LONGEST_TERM]
    lengths = np.tile(np.arange(1, LONGEST_TERM + 1), len(stops))
    glosses = stories(np.repeat(stops, LONGEST_TERM) - lengths, lengths)
    glossed = glosses >= np.maximum(_USUALLY * grams.stories, 2)
    # A bracket shows where a term ends, but not where it starts: a title may come first.
    glossed &= ~glossed[grams.suffix] | (glosses >= _MOST * glosses[grams.suffix])
    return quoted, glossed & (grams.length > 1)


def _among(corpus: Corpus, marks: frozenset[str]) -> Flags:
    return np.array([spelling in marks for spelling in corpus.spellings], bool)
