"""The base form of each word: Трамп for Трампом, 젤렌스키 for 젤렌스키와. It serves for unseen words, too."""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

RULES = pl.Schema(
    {
        "front": pl.Boolean(),
        "affix": pl.String(),
        "restored": pl.String(),
        "weight": pl.Float64(),
        "particle": pl.Boolean(),
    }
)
_MOST_GUESSES = 4


def is_long_enough(stem: pl.Expr, letters: int = 3) -> pl.Expr:
    """A Korean syllable counts as two letters."""
    return stem.str.len_chars() + stem.str.count_matches(r"\p{Hangul}") >= letters


def undone(words: pl.Series, rules: pl.DataFrame) -> pl.DataFrame:
    """Each rule that fits a word, with the word's `row`, its `stem`, and the `base` that the rule gives."""
    word, size, front = pl.col("word"), pl.col("size"), pl.col("front")
    sizes = rules.select("front", size=pl.col("affix").str.len_chars().cast(pl.Int64)).unique()
    splits = words.to_frame("word").with_row_index("row").lazy().join(sizes.lazy(), how="cross")
    rest = (word.str.len_chars() - size).clip(0)
    fitting = splits.with_columns(
        affix=pl.when(front).then(word.str.head(size)).otherwise(word.str.slice(rest))
    )
    stem, restored = pl.col("stem"), pl.col("restored")
    return (
        fitting.join(rules.lazy(), on=["front", "affix"])
        .with_columns(stem=pl.when(front).then(word.str.slice(size)).otherwise(word.str.head(rest)))
        .filter(is_long_enough(stem))
        .with_columns(base=pl.when(front).then(restored + stem).otherwise(stem + restored))
        .collect()
    )


@dataclass(frozen=True)
class Forms:
    #: Each normalised `word` that the stream prints, with its `base` and `count`.
    words: pl.DataFrame
    #: An `affix`, at the `front` or the end, and what is `restored` in its place. `weight` is how often that
    #: gives a known word. A `particle` is a small word written together with the name, and no part of it.
    rules: pl.DataFrame

    def tables(self) -> dict[str, pl.DataFrame]:
        return {"words": self.words, "rules": self.rules}

    @staticmethod
    def of(tables: Mapping[str, pl.DataFrame]) -> "Forms":
        return Forms(tables["words"], tables["rules"])

    def bases(self, words: pl.Series) -> pl.Series:
        """Of normalised words. An unseen one stays as it is, unless a rule leads to a known word."""
        bases = words.to_frame("word").join(self.words, on="word", how="left", maintain_order="left")["base"]
        unseen = bases.is_null().arg_true()
        guesses = self.guesses(words.gather(unseen)).filter("known").filter(pl.col("row").is_first_distinct())
        return bases.scatter(unseen.gather(guesses["row"]), guesses["base"]).fill_null(words)

    def guesses(self, words: pl.Series) -> pl.DataFrame:
        """Each word's few plausible bases other than itself, best first.

        The columns are the word's `row`, the `base`, its `weight`, whether it is `known` to the stream, and
        how many characters `before` and `after` the name belong to particles.
        """
        stored = self.words.select(base="word", stored="base")
        found = undone(words, self.rules).join(stored, on="base", how="left")
        cut = (pl.col("size") - pl.col("restored").str.len_chars()) * pl.col("particle")
        return (
            found.with_columns(base=pl.coalesce("stored", "base"), known=pl.col("stored").is_not_null())
            .filter(pl.col("base") != pl.col("word"))
            .sort("row", "known", "weight", "size", "base", descending=[False, True, True, True, False])
            .unique(["row", "base"], keep="first", maintain_order=True)
            .filter(pl.int_range(pl.len()).over("row") < _MOST_GUESSES)
            .select(
                "row", "base", "weight", "known", before=cut * pl.col("front"), after=cut * ~pl.col("front")
            )
        )
