"""Acronyms, tied to the names that they stand for."""

import numpy as np
import polars as pl

from coburst.arrays import Ints, Matrix, ranks, row_sums
from coburst.languages import Language


def expansions(terms: pl.DataFrame, mentions: Matrix, language: Language) -> Ints:
    """For each acronym, the name with those initials that shares most stories with it; otherwise -1."""
    numbered = terms.with_row_index("term")
    acronyms = numbered.filter(pl.col("display").str.contains(r"^(\p{Lu}\.?){2,7}$")).select(
        acronym="term", letters=pl.col("text").str.to_lowercase()
    )
    names = numbered.filter(pl.col("words").list.len() > 1, pl.col("name") & language.spaced)
    word = pl.element()
    spelled = pl.concat(
        names.select("term", letters=pl.col("words").list.eval(words.str.head(1)).list.join(""))
        for words in (word, word.filter(~word.is_in(list(language.name_links))))
    )
    pairs = acronyms.join(spelled.unique(), on="letters").sort("acronym", "term")
    acronym, name = pairs["acronym"].to_numpy(), pairs["term"].to_numpy()
    shared = row_sums(mentions[acronym].multiply(mentions[name]))
    stories = terms["stories"].to_numpy()
    # Two letters match by chance, unless the name seldom appears without them.
    enough = np.where(pairs["letters"].str.len_chars().to_numpy() > 2, 1, np.maximum(3, 0.2 * stories[name]))
    best = (ranks(acronym, shared) == 0) & (shared >= enough) & (shared >= 0.005 * stories[acronym])
    found = np.full(terms.height, -1, np.int32)
    found[acronym[best]] = name[best]
    return found
