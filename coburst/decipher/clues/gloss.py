"""The gloss clue: a name is followed by its original in brackets, as in 馬沙（Sergio Massa）."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import polars as pl

from coburst.arrays import Floats, Ints
from coburst.decipher.pairs import Features, Pairs
from coburst.loader.discovery import LONGEST_TERM
from coburst.loader.discovery.punctuation import gloss_places
from coburst.loader.terms import Terms

_GLOSS_ENDS = list("),;、¶¦")


@dataclass(frozen=True)
class GlossClue:
    pairs: Pairs
    whole: Floats  # how often the target was all of the gloss
    part: Floats  # how often it was some of its words
    glossed: Floats  # [source term]: how often it was glossed at all
    stories: Ints  # [source term]

    def features(self, pairs: Pairs) -> Features:
        whole, part = self.pairs.look_up(self.whole, pairs), self.pairs.look_up(self.part, pairs)
        glossed = self.glossed[pairs.source]
        return {
            "gloss": (whole + part) / (glossed + 0.5),
            "whole gloss": whole / (glossed + 0.5),
            "times glossed so": np.log1p(whole + part),
            # The last word of a longer name is often glossed, yet in few of its own stories.
            "stories glossed so": np.sqrt(
                np.minimum(whole / (self.stories[pairs.source] + 1), 1), dtype=np.float32
            ),
            "times glossed": np.log1p(glossed),
        }


def find_glosses(source: Terms, target: Terms) -> GlossClue:
    stops, brackets = gloss_places(source.corpus)
    terms = _terms_before(source, stops)
    counts = terms.join(_terms_within(source, brackets, target), on="bracket")
    own, other, is_whole = (counts[name].to_numpy() for name in ("source", "target", "whole"))
    pairs = Pairs.of(own, other)
    places = pairs.find(own, other)
    whole, part = (np.bincount(places, each, len(pairs)).astype(np.float32) for each in (is_whole, ~is_whole))
    glossed = np.bincount(terms["source"].to_numpy(), minlength=len(source)).astype(np.float32)
    return GlossClue(pairs, whole, part, glossed, source.column("stories"))


def _terms_before(source: Terms, stops: Ints) -> pl.DataFrame:
    """Each `bracket`, with every `source` term that ends where the words before it stop."""
    language, plain = source.language, pl.Series(source.words.plain, dtype=pl.String)
    # A lone character that the segmenter could not place is most likely part of the name after it.
    is_syllable = (
        plain.str.contains(r"^\p{L}$") & ~plain.is_in(list(language.stop_words)) & language.segmented
    )
    before = np.take(source.corpus.tokens, stops - np.arange(1, LONGEST_TERM + 2)[:, None], mode="wrap")
    text, found = plain.gather(before[0]), []
    for earlier in before[1:]:
        terms = pl.DataFrame({"source": source.numbers(text), "size": text.str.len_chars()})
        found.append(
            terms.with_row_index("bracket").filter(pl.col("source") >= 0, ~is_syllable.gather(earlier))
        )
        text = plain.gather(earlier) + language.joiner + text
    # Without a segmenter, two characters that end a longer term are only its last syllables.
    size = pl.col("size")
    return pl.concat(found).filter((size > 2) | (size == size.max().over("bracket")) | language.knows_words)


def _terms_within(source: Terms, brackets: Ints, target: Terms) -> pl.DataFrame:
    """Each `bracket`, with every `target` term in it, and whether that is the `whole` gloss."""
    spellings, longest = pl.Series(source.corpus.spellings, dtype=pl.String), LONGEST_TERM + 1
    tokens = np.take(source.corpus.tokens, brackets[:, None] + np.arange(1, longest + 1), mode="wrap")
    is_inside = np.cumsum(spellings.is_in(_GLOSS_ENDS).to_numpy()[tokens], axis=1) == 0
    used, lengths = np.unique(tokens[is_inside]), is_inside.sum(axis=1)
    plain = spellings.clone().scatter(
        used, pl.Series(map(target.language.normalise, spellings[used]), dtype=pl.String)
    )
    found = []
    for start, stop in combinations(range(longest + 1), 2):
        rows = np.flatnonzero(lengths >= stop)
        words = (plain.gather(column) for column in tokens[rows, start:stop].T)
        text = pl.select(pl.concat_str(*words, separator=target.language.joiner)).to_series()
        found.append(pl.DataFrame({"bracket": rows, "text": text, "whole": lengths[rows] == stop - start}))
    runs = pl.concat(found).cast({"bracket": pl.UInt32})
    return runs.with_columns(target=target.numbers(runs["text"])).filter(pl.col("target") >= 0)
