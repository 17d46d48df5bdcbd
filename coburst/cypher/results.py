"""Writing a decipherment, which replaces the pair's last one in a single transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import key
from coburst.cypher.network import burst_keys, lacking
from coburst.cypher.terms import store_terms, term_keys
from coburst.findings import SIDES, Findings
from coburst.scores import LIKELY
from coburst.settings import CLUES

CORRECTIONS = dict.fromkeys(("source", "target", "target_display", "preferred"), pl.String) | {
    "accepted": pl.Boolean
}
_FINDS = {"source": pl.String, "target": pl.String, "first_found": pl.Date}
_MENTIONS = {"term": pl.Int64, "story": pl.Int64, "printed": pl.String}
_SCORED = ("source", "target", "score", "rank", "seed", *CLUES)
_TYPES = {
    "translations": "TRANSLATES_TO",
    "alignments": "ALIGNS_WITH",
    "synonyms": "SYNONYM_OF",
    "phrases": "PART_OF",
}


def read_corrections(graph: Reader, source: str, target: str) -> pl.DataFrame:
    return graph.frame("corrections_read", CORRECTIONS, source=source, target=target).sort("source", "target")


@dataclass(frozen=True)
class Shown:
    """What the graph holds of a pair."""

    findings: Findings
    accepted: pl.DataFrame
    #: The source terms whose results a correction has changed since those were written.
    corrected: Sequence[str]


class ResultWriter:
    """Writes only the differences if the graph is known to hold what is `shown`."""

    def __init__(
        self, streams: dict[str, str], findings: Findings, shown: Shown | None, accepted: pl.DataFrame
    ) -> None:
        """`streams` has a name for each side, and `accepted` the columns of `CORRECTIONS`."""
        self._streams, self._findings, self._accepted = streams, findings, accepted
        self._new, self._evidence = _relationships(findings, accepted), findings.evidence
        self._gone: dict[str, pl.DataFrame] | None = None
        self._stale: dict[str, tuple[pl.DataFrame, pl.DataFrame]] = {}
        if shown:
            self._gone = {}
            for kind, old in _relationships(shown.findings, shown.accepted).items():
                new, ends = self._new[kind], SIDES if kind in ("synonyms", "phrases") else ["source"]
                is_corrected = pl.any_horizontal(pl.col(ends).is_in(list(shown.corrected)))
                same = old.filter(~is_corrected)
                doubtful = [each.filter(is_corrected) for each in (old, new)]
                self._gone[kind] = pl.concat([lacking(same, new), *doubtful], how="vertical_relaxed")
                self._new[kind] = lacking(new, same)
            before, after = (
                each.evidence.select("side", "text", "digest") for each in (shown.findings, findings)
            )
            changed = pl.concat([lacking(after, before), lacking(before, after)])
            self._evidence = self._evidence.join(changed, on=["side", "text"], how="semi")

    def prepare(self, transaction: Transaction, side: str, census: pl.DataFrame) -> None:
        """Add what no earlier result shows: one side's new terms, and evidence for those that have none."""
        stream = self._streams[side]
        kinds = ["translations", "phrases"] if side == "source" else ["translations"]
        names = {"text": side, "display": f"{side}_display", "stories": f"{side}_stories"}
        described = [getattr(self._findings, kind).select(**names) for kind in kinds]
        # An accepted term needs a node even if no story shows it.
        display = "source" if side == "source" else "target_display"
        absent = self._accepted.select(text=side, display=display, stories=pl.lit(0, pl.Int32))
        wanted = pl.col("text").is_in(pl.concat(self._new[kind][side] for kind in kinds).implode())
        created = store_terms(transaction, stream, pl.concat([census, *described, absent]).filter(wanted))

        evidence = self._evidence.filter(side=side)
        mentions = evidence.select("story", "printed", term=term_keys(stream, evidence["text"])).sort("term")
        older = mentions.filter(~pl.col("term").is_in(created.implode()))["term"].unique()
        stored = transaction.frame("evidence_read", _MENTIONS, keys=older.to_list(), **self._other(side))
        first = mentions.join(stored, "term", "anti", maintain_order="left")
        transaction.write("evidence_create", first, **self._other(side))
        mentions = mentions.join(stored, on="term", how="semi")
        self._stale[side] = lacking(stored, mentions), lacking(mentions, stored)

    def replace(self, transaction: Transaction, has_earlier: bool, today: date) -> pl.DataFrame:
        """Once both sides are prepared. Returns the first-time finds, as `Deciphered.new` has them."""
        target, unlinked = self._streams["target"], []
        for kind, table in (self._gone or {}).items():
            ends = self._keyed(kind, table).select(SIDES)
            transaction.write("results_delete", ends, type=_TYPES[kind], targetStream=target)
            unlinked += ends.get_columns() if kind != "alignments" else []
        if has_earlier and self._gone is None:
            transaction.rows("decipherment_delete", **self._streams)
        for side, (worse, better) in self._stale.items():
            transaction.write("evidence_delete", worse.drop("printed"), **self._other(side))
            transaction.write("evidence_create", better, **self._other(side))
        dated, new = self._dated(transaction, self._new["translations"], today)
        for kind, table in (self._new | {"translations": dated}).items():
            transaction.write(f"{kind}_create", self._keyed(kind, table), targetStream=target)
        if has_earlier:
            self._sweep(transaction, unlinked)
        new = self._findings.translations.join(new, on=SIDES, how="semi")
        return new.sort("score", "source", descending=[True, False]).select(
            "source", pl.col("target_display").alias("target"), "score"
        )

    def _other(self, side: str) -> dict[str, str]:
        """A stream that is deciphered against several others has evidence for each."""
        return {"otherStream": self._streams["target" if side == "source" else "source"]}

    def _keyed(self, kind: str, table: pl.DataFrame) -> pl.DataFrame:
        def keys(side: str) -> pl.Series:
            if kind == "alignments":
                return burst_keys(self._streams[side], table[side], table[f"{side}_start"])
            return term_keys(self._streams[side if kind == "translations" else "source"], table[side])

        return table.with_columns(keys(side).alias(side) for side in SIDES).select(pl.exclude("^.*_start$"))

    def _dated(
        self, transaction: Reader, translations: pl.DataFrame, today: date
    ) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The translations with the day on which each was first found; and those never found before."""
        source, target = self._streams.values()
        record = key("finds", source, target)
        finds = transaction.frame("finds_read", _FINDS, key=record)
        likely = translations.filter(~pl.col("seed"), pl.col("score") >= LIKELY)
        new = lacking(likely.select(SIDES), finds).sort(SIDES)
        if new.height:
            finds = pl.concat([finds, new.with_columns(first_found=today)])
            columns = finds.cast(pl.String).to_dict(as_series=False)
            transaction.rows("finds_write", key=record, stream=source, targetStream=target, **columns)
        return translations.join(finds, on=SIDES, how="left", maintain_order="left"), new

    def _sweep(self, transaction: Transaction, unlinked: list[pl.Series]) -> None:
        """Delete the bursts and terms that only earlier results kept."""
        transaction.rows("alignments_retire", **self._streams)
        of_bursts = transaction.frame("bursts_sweep", {"key": pl.Int64}, **self._streams)["key"]
        if self._gone is None:
            for stream in self._streams.values():
                transaction.rows("terms_sweep", stream=stream)
        else:
            transaction.write("terms_release", pl.concat([of_bursts, *unlinked]).unique().to_frame())


def _relationships(findings: Findings, accepted: pl.DataFrame) -> dict[str, pl.DataFrame]:
    return {
        "translations": _with_accepted(findings.translations.select(*_SCORED, "first_seen"), accepted),
        "alignments": findings.alignments.select(*_SCORED, "sense", "source_start", "target_start"),
        "synonyms": findings.synonyms(),
        "phrases": findings.phrases.select(*SIDES, "position", "score", "via"),
    }


def _with_accepted(translations: pl.DataFrame, accepted: pl.DataFrame) -> pl.DataFrame:
    """Accepted pairs come first, even those whose terms the stories no longer show."""
    mine = accepted.select(*SIDES, "preferred").join(
        translations, on=SIDES, how="left", maintain_order="left"
    )
    mine = mine.with_columns(score=1.0, seed=True, accepted=True)
    rest = translations.join(accepted, on=SIDES, how="anti").sort("source", "rank")
    return pl.concat([mine, rest], how="diagonal").with_columns(
        rank=pl.int_range(1, pl.len() + 1).over("source")
    )
