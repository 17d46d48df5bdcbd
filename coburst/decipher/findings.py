"""The findings of one span of days, and merging those of several."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from coburst.decipher import derived
from coburst.decipher.evidence import evidence as evidence_for
from coburst.decipher.linking.delays import Delays
from coburst.decipher.linking.linker import Linker
from coburst.decipher.linking.results import Linking, merged_dictionary
from coburst.findings import SIDES, Findings
from coburst.loader.calendar import Ranges, Span
from coburst.loader.corpus import Corpus
from coburst.loader.network import Network
from coburst.loader.terms import Terms
from coburst.scores import WORTH_A_LOOK
from coburst.settings import CLUES

#: What a story counts for when its span found no translation, beside 1 for a certain one.
_DOUBT = 0.05
#: The least that recent days must count for, as a share of all a term's stories, to overrule its volumes.
_RECENT_SHARE = 0.15


@dataclass(frozen=True)
class Decipherment:
    """What a method found. The frames hold numbers of terms, or of bursts for `alignments`."""

    source: Network
    target: Network
    translations: pl.DataFrame
    alignments: pl.DataFrame
    phrases: pl.DataFrame
    linking: Linking | None
    delays: Delays
    outcome: str
    #: As it stood when it made the last links.
    linker: Linker | None = None


def findings_of(result: Decipherment, own_days: Ranges) -> Findings:
    """Only the bursts that meet `own_days` are this span's to align."""
    source, target = result.source.terms, result.target.terms
    rounded = pl.col("score", *CLUES).cast(pl.Float64).round(4)
    translations = result.translations.with_columns(
        rounded,
        derived.first_seen(result.translations, source, target, result.delays.window),
        plain_name=derived.plain_names(result.translations, source, target),
    )
    own, other = (
        result.source.table[result.alignments["source"]],
        result.target.table[result.alignments["target"]],
    )
    alignments = result.alignments.with_columns(
        rounded,
        source=own["text"],
        source_start=own["start"],
        source_end=own["end"],
        target=other["text"],
        target_start=other["start"],
    )
    phrases = result.phrases
    phrases = phrases.with_columns(
        pl.col("score").cast(pl.Float64).round(4),
        *_described(source, phrases["source"]),
        target=source.table["text"].gather(phrases["target"]),
        via=target.table["display"].gather(phrases["via"]),
    )
    shown = translations.filter(pl.col("score") >= WORTH_A_LOOK)
    evidence = evidence_for(shown, result.linking.links if result.linking else None, source, target)
    return Findings(
        translations.with_columns(
            *_described(source, translations["source"]), *_described(target, translations["target"])
        ),
        _meeting(alignments, own_days),
        phrases,
        pl.concat(map(_evidence, (source, target), (evidence.filter(side=side) for side in SIDES))),
        result.linking.dictionary if result.linking else pl.DataFrame(),
    )


def merged(spans: Sequence[Findings]) -> Findings:
    """Each term has the translations of the span that supports one best. Later spans align a burst."""
    if len(spans) == 1:
        return spans[0]
    translations, alignments, phrases, evidence = (
        pl.concat(getattr(each, name).with_columns(span=number) for number, each in enumerate(spans))
        for name in ("translations", "alignments", "phrases", "evidence")
    )
    span, best = pl.col("span"), translations.filter(rank=1)
    winners = best.group_by("source").agg(span.get(_support(pl.col("source_stories")).arg_max()))
    translations = translations.with_columns(pl.col("first_seen").min().over(SIDES))
    translations = translations.join(winners, on=["source", "span"], how="semi")
    # A span that lost a term may align its bursts only as the winner would, or with what they refer to.
    agreed = translations.select(*SIDES, agreed=True)
    alignments = alignments.join(winners.with_columns(won=True), on=["source", "span"], how="left")
    alignments = alignments.join(agreed, on=SIDES, how="left").filter(
        pl.any_horizontal("won", "agreed", "sense")
    )
    alignments = alignments.drop("won", "agreed")
    shown = translations.filter(pl.col("score") >= WORTH_A_LOOK)
    # Both sides of a translation keep the evidence of the span that found it, which is about one event.
    wanted = pl.concat(shown.select("span", side=pl.lit(side), text=side) for side in SIDES)
    evidence = evidence.join(wanted, on=["side", "text", "span"], how="semi", maintain_order="left")
    dictionaries = [each.dictionary for each in spans if each.dictionary.width]
    tables = (
        translations,
        alignments.filter(span == span.max().over("source", "source_start")),
        phrases.join(winners, left_on=["target", "span"], right_on=["source", "span"], how="semi"),
        evidence.unique(["side", "text", "story"], keep="last", maintain_order=True),
        merged_dictionary(dictionaries) if dictionaries else pl.DataFrame(),
    )
    return Findings(*(table.drop("span", strict=False) for table in tables))


def with_recent(settled: Findings, recent: Findings, span: Span, census: pl.DataFrame) -> Findings:
    """`census` counts each source term's stories in the whole stream."""
    best = recent.translations.filter(rank=1).join(census, left_on="source", right_on="text", how="left")
    outweighed = best.filter(_support(pl.col("source_stories")) < _RECENT_SHARE * pl.col("stories"))
    recent = replace(recent, translations=recent.translations.join(outweighed, on="source", how="anti"))
    recent = replace(recent, dictionary=pl.DataFrame())
    return merged([replace(settled, alignments=_meeting(settled.alignments, span.own, False)), recent])


def corrected(findings: Findings, days: Ranges, source: Corpus, target: Corpus) -> Findings:
    """Without the evidence that these days no longer hold, nor the translations that have none left."""
    evidence = findings.evidence
    holds = np.isin(evidence["digest"], np.append(source.digests, target.digests))
    evidence = evidence.with_columns(void=days.hold(evidence["day"].to_numpy()) & ~holds)
    lost = evidence.filter("void").join(evidence.filter(~pl.col("void")), on=["side", "text"], how="anti")
    unfounded = pl.any_horizontal(
        pl.col(each).is_in(lost.filter(side=each)["text"].implode()) for each in SIDES
    )
    doubted = findings.translations.filter(unfounded, rank=1)["source"].implode()
    return Findings(
        findings.translations.filter(~pl.col("source").is_in(doubted)),
        findings.alignments.filter(~unfounded),
        findings.phrases.filter(~pl.col("target").is_in(doubted)),
        evidence.filter(~pl.col("void")).drop("void"),
        findings.dictionary,
    )


def _support(stories: pl.Expr) -> pl.Expr:
    return (pl.col("score") + _DOUBT) * stories


def _meeting(alignments: pl.DataFrame, days: Ranges, wanted: bool = True) -> pl.DataFrame:
    start, end = (alignments[each].to_numpy() for each in ("source_start", "source_end"))
    return alignments.filter(days.meet(start, end) == wanted)


def _described(terms: Terms, numbers: pl.Series) -> list[pl.Series]:
    rows, side = terms.table.select("text", "display", "stories")[numbers], numbers.name
    return rows.rename(
        {"text": side, "display": f"{side}_display", "stories": f"{side}_stories"}
    ).get_columns()


def _evidence(terms: Terms, found: pl.DataFrame) -> pl.DataFrame:
    corpus, story = terms.corpus, found["story"].to_numpy()
    return found.select("side", "printed").with_columns(
        text=terms.table["text"].gather(found["term"]),
        story=corpus.keys[story],
        digest=corpus.digests[story],
        day=corpus.days[story],
    )
