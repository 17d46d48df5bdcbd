"""Listed words that differ from a term by one character: 战斗员 (combatant) for 战斗人员, 抢劫案 for 劫案."""

import polars as pl

from coburst.loader.terms import Terms

#: Rarer terms are mostly names, and longer ones are explained by their parts.
_FEWEST_STORIES, _LONGEST = 8, 5
#: What more listed words have in common says nothing about its meaning.
_MOST_KIN = 3


def kin_of(terms: Terms, words: pl.Series) -> pl.DataFrame:
    """In the columns of `Parts.runs`, for a language without spaces. `words` are a lexicon's common words."""
    size, place = pl.col("text").str.len_chars().cast(pl.Int64), pl.col("place")
    own = terms.table.with_row_index("term").filter(size <= _LONGEST, pl.col("stories") >= _FEWEST_STORIES)
    own = own.select("term", "text", mask=2**size - 1)
    listed = words.unique().to_frame("text").filter(size <= _LONGEST + 1)
    own_less, listed_less = _less_one(own), _less_one(listed).rename({"text": "part"})
    longer = own.join(listed_less.filter(pl.len().over("rest") <= _MOST_KIN), left_on="text", right_on="rest")
    shorter = own_less.filter(size > 3, place > 0, place < size - 1, pl.col("rest").is_in(words.implode()))
    swapped = own_less.join(
        listed_less.filter(pl.len().over("rest", "place") <= _MOST_KIN), on=["rest", "place"]
    )
    swapped = swapped.filter(pl.col("text") != pl.col("part")).with_columns(pl.col("mask") - 2**place)
    found = (longer, shorter.rename({"rest": "part"}), swapped)
    return pl.concat(each.select("term", "part", "mask") for each in found)


def _less_one(table: pl.DataFrame) -> pl.DataFrame:
    """The `rest` of each `text` of three or more characters, without the one at each `place`."""
    text = pl.col("text")
    return pl.concat(
        table.filter(text.str.len_chars() > max(place, 2)).with_columns(
            rest=text.str.head(place) + text.str.slice(place + 1), place=pl.lit(place, pl.Int64)
        )
        for place in range(_LONGEST + 1)
    )
