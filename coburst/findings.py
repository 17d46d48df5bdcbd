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
    #: For the term `text` on a `side`: a `story`, its `digest` and `day`, and how it is `printed` there.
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


def judged(findings: Findings, verdicts: pl.DataFrame, known_targets: pl.Series) -> Findings:
    """Without what the user has rejected, nor the mined rivals of what the user has accepted.

    Rivals stay if the accepted target is not one of the `known_targets`, as they do in a decipherment.
    """
    if verdicts.is_empty():
        return findings
    rejected, seeds = verdicts.filter(~pl.col("accepted")), findings.translations.filter("seed")
    accepted = verdicts.filter("accepted", pl.col("target").is_in(known_targets.implode()))
    has_rivals = pl.col("source").is_in(accepted.join(seeds, on=SIDES, how="anti")["source"].implode())
    is_accepted = pl.struct(SIDES).is_in(accepted.select(pl.struct(SIDES)).to_series().implode())

    def kept(table: pl.DataFrame, is_safe: pl.Expr) -> pl.DataFrame:
        table = table.join(rejected, on=SIDES, how="anti", maintain_order="left")
        return table.filter(~has_rivals | is_accepted | is_safe)

    translations = kept(findings.translations, pl.col("seed"))
    alignments = kept(findings.alignments, pl.col("seed") | pl.col("sense"))
    rank, is_judged = pl.col("rank"), pl.col("source").is_in(verdicts["source"].implode())
    place = rank.rank("ordinal").over("source", "source_start").cast(alignments["rank"].dtype)
    gone = findings.translations.join(translations, on=SIDES, how="anti")
    gone_phrases = gone.select(target="source", via="target_display")
    unshown = pl.concat(
        gone.join(translations, on=side, how="anti").select(side=pl.lit(side), text=side) for side in SIDES
    )
    return Findings(
        translations,
        alignments.with_columns(rank=pl.when(is_judged).then(place).otherwise(rank)),
        findings.phrases.join(gone_phrases, on=["target", "via"], how="anti", maintain_order="left"),
        findings.evidence.join(unshown, on=["side", "text"], how="anti", maintain_order="left"),
        findings.dictionary,
    )
