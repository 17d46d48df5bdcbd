"""What every writer is given."""

from dataclasses import dataclass

import polars as pl
import polars.selectors as cs


@dataclass(frozen=True)
class Results:
    frame: pl.DataFrame
    kind: str
    source_language: str
    target_language: str

    def flat(self) -> pl.DataFrame:
        """For formats whose cells hold one value: lists joined, and numbers without a tail of noise."""
        return self.frame.with_columns(
            cs.list().cast(pl.List(pl.String)).list.join(" | "),
            cs.float().cast(pl.Float64).fill_nan(None).round_sig_figs(6),
            cs.by_dtype(pl.Categorical, pl.Enum, pl.Null).cast(pl.String),
        )

    def identities(self, side: str) -> pl.DataFrame:
        """What tells the terms or stories of one side apart, their label first."""
        names = [f"{side}_{each}" for each in ("id", "date", "title")] if self.kind == "stories" else [side]
        return self.frame.select(name for name in names if name in self.frame.columns)

    def pairs(self) -> pl.DataFrame:
        """Each pair once, at its best, as source, published, target and score, every term on one line."""
        frame = self.flat()
        published = pl.col("source_display" if "source_display" in frame.columns else "source")
        pairs = frame.select(
            "source",
            published.replace("", None).fill_null(pl.col("source")).alias("published"),
            "target",
            "score",
        )
        return (
            pairs.with_columns(cs.string().str.replace_all(r"[\s\p{Cc}\uFFFE\uFFFF]+", " ").str.strip_chars())
            .filter(pl.col("source") != "", pl.col("target") != "")
            .with_columns(pl.col("score").cast(pl.Float64).fill_null(0))
            .sort("score", descending=True, maintain_order=True)
            .unique(["source", "target"], keep="first", maintain_order=True)
        )

    def spellings(self) -> pl.DataFrame:
        """The pairs again under each source's published spelling, for tools that match text exactly."""
        pairs = self.pairs().select(pl.concat_list("published", "source").alias("source"), "target", "score")
        return (
            pairs.explode("source")
            .drop_nulls()
            .unique(["source", "target"], keep="first", maintain_order=True)
        )
