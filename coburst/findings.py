"""What a decipherment found, by text and date, as the engine hands it to the graph."""

from dataclasses import dataclass

import polars as pl

SIDES = ("source", "target")


@dataclass(frozen=True)
class Findings:
    """In each table `source` and `target` are terms' texts."""

    #: With `score`, `rank`, `seed`, `first_seen`, the clues, `plain_name`, and each side's
    #: `_display` and `_stories`.
    translations: pl.DataFrame
    #: With `score`, `rank`, `seed`, `sense`, the clues, each side's `_start`, and `source_end`.
    alignments: pl.DataFrame
    #: Each `source` word, its display and stories, and its `position` in a `target` translated as `via`.
    phrases: pl.DataFrame
    #: For the term `text` on a `side`: a `story`, its `digest` and `day`, and the term's `stories`.
    evidence: pl.DataFrame
    #: As `Linking` has it. Without columns if the method links no stories.
    dictionary: pl.DataFrame

    def synonyms(self) -> pl.DataFrame:
        """Terms with the same name, `via`, each with the commonest as `target`."""
        names = self.translations.filter("plain_name", pl.col("source") != pl.col("target"))
        usual = names.sort("source_stories", "source", descending=True).unique("target", keep="first")
        pairs = names.join(usual, on="target", suffix="_usual")
        own, other = pl.col("source"), pl.col("source_usual")
        # A name with a title or a suffix is not another name.
        pairs = pairs.filter(~own.str.contains(other, literal=True), ~other.str.contains(own, literal=True))
        score = (pl.col("score") * pl.col("score_usual")).round(4)
        return pairs.select("source", via="target_display", target="source_usual", score=score)
