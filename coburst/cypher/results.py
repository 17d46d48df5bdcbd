"""Writing a decipherment: it replaces the pair's last one within the caller's transaction."""

from datetime import date
from typing import Any

import numpy as np
import polars as pl

from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import key
from coburst.cypher.network import burst_table, lacking, store_terms, term_keys
from coburst.decipher.derived import evidence
from coburst.decipher.pipeline import Decipherment
from coburst.decipher.settings import CLUES
from coburst.loader.terms import Terms
from coburst.scores import LIKELY

CORRECTIONS = {"source": pl.String, "target": pl.String, "target_display": pl.String, "accepted": pl.Boolean}
_FINDS = {"source": pl.String, "target": pl.String, "first_found": pl.Date}
_MENTIONS = {"term": pl.Int64, "story": pl.Int64}
#: The score from which a translation's terms get evidence.
_WORTH_A_LOOK = 0.3
_ROUNDED = pl.col("score", *CLUES).cast(pl.Float64).round(4)


def read_corrections(graph: Reader, source: str, target: str) -> pl.DataFrame:
    return graph.frame("corrections_read", CORRECTIONS, source=source, target=target).sort("source", "target")


def write_decipherment(
    transaction: Transaction, source: str, target: str, result: Decipherment, run: dict[str, Any], today: date
) -> pl.DataFrame:
    """Returns the translations found for the first time: `source` and `target` texts, and `score`."""
    own, other = result.source.terms, result.target.terms
    accepted = read_corrections(transaction, source, target).filter("accepted")
    translations = _with_accepted(_as_texts(result.translations, own, other), accepted)
    translations, new = _dated(transaction, source, target, translations, today)
    synonyms, phrases = (
        _as_texts(table, own, own).with_columns(
            pl.col("score").cast(pl.Float64).round(4), via=other.table["display"].gather(table["via"])
        )
        for table in (result.synonyms, result.phrases)
    )
    record = key("run", "decipher", source, target)
    earlier = transaction.rows("decipherment_find", key=record)
    transaction.rows("decipherment_delete", source=source, target=target)
    sources = pl.concat([translations["source"], phrases["source"]])
    _store_terms(transaction, source, own, sources, accepted.select(text="source", display="source"))
    _store_terms(
        transaction,
        target,
        other,
        translations["target"],
        accepted.select(text="target", display="target_display"),
    )
    shown = translations.filter(pl.col("score") >= _WORTH_A_LOOK)
    _store_evidence(transaction, source, own, shown["source"])
    _store_evidence(transaction, target, other, shown["target"])

    def keyed(table: pl.DataFrame, target_stream: str) -> pl.DataFrame:
        return table.with_columns(
            source=term_keys(source, table["source"]), target=term_keys(target_stream, table["target"])
        )

    transaction.write("translations_create", keyed(translations, target).with_columns(_ROUNDED))
    transaction.write("synonyms_create", keyed(synonyms, source), targetStream=target)
    transaction.write("phrases_create", keyed(phrases, source), targetStream=target)
    alignments = result.alignments.with_columns(
        _ROUNDED,
        source=burst_table(source, result.source)["key"].gather(result.alignments["source"]),
        target=burst_table(target, result.target)["key"].gather(result.alignments["target"]),
    )
    transaction.write("alignments_create", alignments)
    for stream in (source, target) if earlier else ():
        transaction.rows("bursts_sweep", stream=stream)
        transaction.rows("terms_sweep", stream=stream)
    properties = {"kind": "decipher", "source": source, "target": target, **run}
    transaction.rows("decipherment_record", key=record, properties=properties)
    return new


def _as_texts(table: pl.DataFrame, source: Terms, target: Terms) -> pl.DataFrame:
    return table.with_columns(
        source=source.table["text"].gather(table["source"]),
        target=target.table["text"].gather(table["target"]),
    )


def _with_accepted(translations: pl.DataFrame, accepted: pl.DataFrame) -> pl.DataFrame:
    """Accepted pairs come first, even those whose terms the stories no longer show."""
    mine = accepted.select("source", "target").join(
        translations, on=["source", "target"], how="left", maintain_order="left"
    )
    mine = mine.with_columns(score=pl.lit(1, pl.Float32), seed=True, accepted=True)
    rest = translations.join(accepted, on=["source", "target"], how="anti", maintain_order="left")
    return pl.concat([mine, rest], how="diagonal").with_columns(
        rank=pl.int_range(1, pl.len() + 1).over("source")
    )


def _dated(
    transaction: Transaction, source: str, target: str, translations: pl.DataFrame, today: date
) -> tuple[pl.DataFrame, pl.DataFrame]:
    record = key("finds", source, target)
    finds = transaction.frame("finds_read", _FINDS, key=record)
    new = translations.filter(~pl.col("seed"), pl.col("score") >= LIKELY).join(
        finds, on=["source", "target"], how="anti"
    )
    if new.height:
        finds = pl.concat([finds, new.select("source", "target", first_found=today)])
        columns = finds.cast(pl.String).to_dict(as_series=False)
        transaction.rows("finds_write", key=record, stream=source, targetStream=target, **columns)
    dated = translations.join(finds, on=["source", "target"], how="left", maintain_order="left")
    return dated, new.select("source", "target", "score").sort("score", "source", descending=[True, False])


def _store_terms(
    transaction: Transaction, stream: str, terms: Terms, texts: pl.Series, accepted: pl.DataFrame
) -> None:
    """`accepted` has the `text` and `display` of terms that need a node even if no story shows them."""
    wanted = terms.table.filter(pl.col("text").is_in(texts.implode()))
    absent = accepted.join(wanted, on="text", how="anti").with_columns(stories=pl.lit(0, pl.Int32))
    store_terms(transaction, stream, pl.concat([wanted, absent], how="diagonal"))


def _store_evidence(transaction: Transaction, stream: str, terms: Terms, texts: pl.Series) -> None:
    numbers = terms.numbers(texts)
    found = evidence(terms, np.unique(numbers[numbers >= 0]))
    term, story = terms.table["text"].gather(found["term"]), found["story"].to_numpy()
    mentions = pl.DataFrame({"term": term_keys(stream, term), "story": terms.corpus.keys[story]})
    stored = transaction.frame("mentions_read", _MENTIONS, stream=stream)
    transaction.write("mentions_delete", lacking(stored.join(mentions, on="term", how="semi"), mentions))
    transaction.write("mentions_create", lacking(mentions, stored))
