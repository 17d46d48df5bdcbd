"""Which terms may burst. The others stay terms, and can still be translated."""

import polars as pl

from coburst.arrays import Flags
from coburst.languages.places import calendar_words
from coburst.loader.terms import Terms

#: A term is only a piece of a longer name if that holds this share of its uses.
_NEARLY_ALWAYS = 0.9


def may_burst(terms: Terms) -> Flags:
    """Words and names, as in the paper: other phrases would only repeat their words' bursts.

    "7" and "October" burst every October whatever happens, so numbers, dates and lone letters are left out.
    """
    word = pl.element()
    is_empty = ~word.str.contains(r"\p{L}") | word.is_in(calendar_words(terms.language))
    is_junk = pl.col("words").list.eval(is_empty).list.all() | pl.col("text").str.contains(r"^\p{Cased}$")
    wanted = (pl.col("name") | (pl.col("words").list.len() == 1)) & ~is_junk
    return terms.table.select(wanted & ~_is_piece(terms)).to_series().to_numpy()


def _is_piece(terms: Terms) -> pl.Expr:
    """As "Supreme" is of "Supreme Court". A surname that often stands alone is not."""
    joiner = terms.language.joiner
    padded = joiner + pl.col("words").list.join(joiner) + joiner
    table = terms.table.select("text", "name", "stories", words=padded)
    held = table.filter(terms.held >= _NEARLY_ALWAYS)
    if held.is_empty():
        return pl.lit(False)
    inside = pl.col("words").str.extract_many(held["words"].to_list(), overlapping=True)
    names = table.filter("name").select(whole="text", whole_stories="stories", words=inside)
    pieces = held.join(names.filter(pl.col("words").list.len() > 0).explode("words"), on="words").filter(
        pl.col("whole") != pl.col("text"), pl.col("whole_stories") >= _NEARLY_ALWAYS * pl.col("stories")
    )
    return pl.col("text").is_in(pieces["text"].implode())
