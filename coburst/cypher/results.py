"""Writing a decipherment: it replaces the pair's last one within the caller's transaction."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import key
from coburst.cypher.network import burst_keys, lacking
from coburst.cypher.terms import store_terms, term_keys
from coburst.decipher.derived import synonyms
from coburst.decipher.findings import SIDES, Findings
from coburst.decipher.settings import CLUES
from coburst.scores import LIKELY

CORRECTIONS = {"source": pl.String, "target": pl.String, "target_display": pl.String, "accepted": pl.Boolean}
_FINDS = {"source": pl.String, "target": pl.String, "first_found": pl.Date}
_MENTIONS = {"term": pl.Int64, "story": pl.Int64}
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
class ResultWriter:
    transaction: Transaction
    #: By side: the stream's name, and its census.
    streams: dict[str, str]
    censuses: dict[str, pl.DataFrame]
    #: The pairs that the user has accepted, in the columns of `CORRECTIONS`.
    accepted: pl.DataFrame

    def write(self, findings: Findings, shown: Findings | None, replaces: bool, today: date) -> pl.DataFrame:
        """Only the differences are written if the graph is known to hold `shown`.

        Returns the translations found for the first time: `source`, `target` as displayed, and `score`.
        """
        transaction, tables, evidence = self.transaction, self._relationships(findings), findings.evidence
        target_stream = self.streams["target"]
        if shown:
            for kind, old in self._relationships(shown).items():
                gone = self._keyed(kind, lacking(old, tables[kind])).select(SIDES)
                transaction.write("results_delete", gone, type=_TYPES[kind], targetStream=target_stream)
                tables[kind] = lacking(tables[kind], old)
            changed = lacking(evidence.select("side", "text", "digest"), shown.evidence)
            evidence = evidence.join(changed, on=["side", "text"], how="semi")
        elif replaces:
            transaction.rows("decipherment_delete", **self.streams)
        self._store_terms(findings, tables)
        for side in SIDES:
            self._store_evidence(self.streams[side], evidence.filter(side=side))
        tables["translations"], new = self._dated(tables["translations"], today)
        for kind, table in tables.items():
            transaction.write(f"{kind}_create", self._keyed(kind, table), targetStream=target_stream)
        if replaces:
            self._sweep()
        new = findings.translations.join(new, on=SIDES, how="semi")
        return new.sort("score", "source", descending=[True, False]).select(
            "source", pl.col("target_display").alias("target"), "score"
        )

    def _relationships(self, findings: Findings) -> dict[str, pl.DataFrame]:
        return {
            "translations": _with_accepted(findings.translations.select(_SCORED), self.accepted),
            "alignments": findings.alignments.select(*_SCORED, "sense", "source_start", "target_start"),
            "synonyms": synonyms(findings.translations),
            "phrases": findings.phrases.select(*SIDES, "position", "score", "via"),
        }

    def _keyed(self, kind: str, table: pl.DataFrame) -> pl.DataFrame:
        def keys(side: str) -> pl.Series:
            if kind == "alignments":
                return burst_keys(self.streams[side], table[side], table[f"{side}_start"])
            return term_keys(self.streams[side if kind == "translations" else "source"], table[side])

        return table.with_columns(keys(side).alias(side) for side in SIDES).select(pl.exclude("^.*_start$"))

    def _store_terms(self, findings: Findings, tables: dict[str, pl.DataFrame]) -> None:
        """An accepted term needs a node even if no story shows it."""
        for side, display in zip(SIDES, ("source", "target_display"), strict=True):
            kinds = ["translations", "phrases"] if side == "source" else ["translations"]
            described = [
                getattr(findings, kind).select(
                    text=side, display=f"{side}_display", stories=f"{side}_stories"
                )
                for kind in kinds
            ]
            absent = self.accepted.select(text=side, display=display, stories=pl.lit(0, pl.Int32))
            wanted = pl.col("text").is_in(pl.concat(tables[kind][side] for kind in kinds).implode())
            terms = pl.concat([self.censuses[side], *described, absent]).filter(wanted)
            store_terms(self.transaction, self.streams[side], terms)

    def _store_evidence(self, stream: str, evidence: pl.DataFrame) -> None:
        mentions = evidence.select("story", term=term_keys(stream, evidence["text"]))
        stored = self.transaction.frame("mentions_read", _MENTIONS, keys=mentions["term"].unique().to_list())
        self.transaction.write("mentions_delete", lacking(stored, mentions))
        self.transaction.write("mentions_create", lacking(mentions, stored))

    def _dated(self, translations: pl.DataFrame, today: date) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The translations with the day on which each was first found; and those never found before."""
        source, target = self.streams.values()
        record = key("finds", source, target)
        finds = self.transaction.frame("finds_read", _FINDS, key=record)
        likely = translations.filter(~pl.col("seed"), pl.col("score") >= LIKELY)
        new = lacking(likely.select(SIDES), finds).sort(SIDES)
        if new.height:
            finds = pl.concat([finds, new.with_columns(first_found=today)])
            columns = finds.cast(pl.String).to_dict(as_series=False)
            self.transaction.rows("finds_write", key=record, stream=source, targetStream=target, **columns)
        return translations.join(finds, on=SIDES, how="left", maintain_order="left"), new

    def _sweep(self) -> None:
        self.transaction.rows("alignments_retire", **self.streams)
        for stream in self.streams.values():
            self.transaction.rows("bursts_sweep", stream=stream)
            self.transaction.rows("terms_sweep", stream=stream)


def _with_accepted(translations: pl.DataFrame, accepted: pl.DataFrame) -> pl.DataFrame:
    """Accepted pairs come first, even those whose terms the stories no longer show."""
    mine = accepted.select(SIDES).join(translations, on=SIDES, how="left", maintain_order="left")
    mine = mine.with_columns(score=1.0, seed=True, accepted=True)
    rest = translations.join(accepted, on=SIDES, how="anti").sort("source", "rank")
    return pl.concat([mine, rest], how="diagonal").with_columns(
        rank=pl.int_range(1, pl.len() + 1).over("source")
    )
