"""What every writer is given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import polars as pl
import polars.selectors as cs


def flattened(frame: pl.DataFrame) -> pl.DataFrame:
    """For formats whose cells hold one value: lists joined, and numbers without a tail of noise."""
    return frame.with_columns(
        cs.list().cast(pl.List(pl.String)).list.join(" | "),
        cs.float().cast(pl.Float64).fill_nan(None).round_sig_figs(6),
        cs.by_dtype(pl.Categorical, pl.Enum, pl.Null).cast(pl.String),
    )


@dataclass(frozen=True)
class Results:
    frame: pl.DataFrame
    kind: str
    source_language: str
    target_language: str
    #: It searches all the stories, so only the formats that show the result call it.
    make_term_base: Callable[[], pl.DataFrame] | None = None

    def flat(self) -> pl.DataFrame:
        return flattened(self.frame)

    @cached_property
    def term_base(self) -> pl.DataFrame | None:
        """A row for each spelling of each concept, for the kinds that have concepts."""
        if self.kind == "termbase":
            return self.frame
        return self.make_term_base() if self.make_term_base else None

    def entity_spellings(self) -> pl.DataFrame:
        """The entities, with a row for each `spelling` in each `language`."""
        sides = (("source", self.source_language), ("target", self.target_language))
        return pl.concat(
            self.frame.with_columns(spelling=f"{side}_spellings", language=pl.lit(language))
            .explode("spelling")
            .drop_nulls("spelling")
            for side, language in sides
        )

    def identities(self, side: str) -> pl.DataFrame:
        """What tells the terms or stories of one side apart, their label first."""
        names = [f"{side}_{each}" for each in ("id", "date", "title")] if self.kind == "stories" else [side]
        return self.frame.select(name for name in names if name in self.frame.columns)

    def pairs(self) -> pl.DataFrame:
        """Each pair once, at its best, as source, published, target and score, every term on one line."""
        frame = flattened(self._with_source_and_target())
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

    def _with_source_and_target(self) -> pl.DataFrame:
        """An entity or a concept pairs each of its spellings in the source with one in the target."""
        if self.kind == "entities":
            return self.frame.select("score", source="source_spellings", target="target_name").explode(
                "source"
            )
        if self.kind == "termbase":
            targets = self.frame.filter(side="target", preferred=True).select("concept", target="spelling")
            sources = self.frame.filter(side="source").rename({"spelling": "source"})
            return sources.join(targets, on="concept", maintain_order="left")
        return self.frame

    def spellings(self) -> pl.DataFrame:
        """The pairs again under each source's published spelling, for tools that match text exactly."""
        pairs = self.pairs().select(pl.concat_list("published", "source").alias("source"), "target", "score")
        return (
            pairs.explode("source")
            .drop_nulls()
            .unique(["source", "target"], keep="first", maintain_order=True)
        )
