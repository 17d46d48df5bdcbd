"""Scoring story links against relevance judgements, as the CL!NSS task and trec_eval do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

import polars as pl

from coburst.errors import InputError
from coburst.files import read_pairs
from coburst.files.streams import FilePath, Source

_QREL = re.compile(r"^(\S+)[ \t,;]+Q?0[ \t,;]+(\S+)[ \t,;]+(-?\d{1,9})\s*$", re.MULTILINE)
_JUDGED = {"source_id": pl.String, "target_id": pl.String, "gain": pl.Int64}


@dataclass(frozen=True)
class Ranking:
    """Means over the key's source stories that have a relevant target. One with no links scores 0."""

    ndcg: float
    mrr: float
    top_1: float
    k: int
    queries: int


def ranking_scores(links: pl.DataFrame, key: FilePath, k: int = 10, encoding: str | None = None) -> Ranking:
    """NDCG@k and mean reciprocal rank of a frame of `source_id`, `target_id` and `score`."""
    if k < 1:
        raise InputError("--k takes a number of links, at least 1")
    ids, gain, place = ["source_id", "target_id"], pl.col("gain"), pl.col("place")
    run = links.select(pl.col(ids).cast(pl.String), "score").sort(
        "score", descending=True, maintain_order=True
    )
    judged = _oriented(read_judgements(key, encoding), run).filter(gain > 0)
    if judged.is_empty():
        raise InputError(f"{key} marks no link as relevant")
    if run.height and not judged["source_id"].is_in(run["source_id"].implode()).any():
        raise InputError(
            f"No linked story's id is in {key}: its first column must hold the source stories' ids"
        )
    placed = pl.int_range(1, pl.len() + 1).over("source_id")
    dcg = (gain / (place + 1).log(2)).filter(place <= k).sum()
    ideal = (
        judged.sort("gain", descending=True).with_columns(place=placed).group_by("source_id").agg(ideal=dcg)
    )
    hits = run.unique(ids, keep="first", maintain_order=True).with_columns(place=placed).join(judged, on=ids)
    found = hits.group_by("source_id").agg(dcg=dcg, first=place.min())
    each = ideal.join(found, on="source_id", how="left").select(
        ndcg=pl.col("dcg") / pl.col("ideal"),
        mrr=1 / pl.col("first"),
        top_1=(pl.col("first") == 1).cast(pl.Float64),
    )
    return Ranking(**each.fill_null(0).mean().row(0, named=True), k=k, queries=each.height)


def read_judgements(path: FilePath, encoding: str | None = None) -> pl.DataFrame:
    """`source_id`, `target_id` and `gain`, from qrels (query, 0, story, grade) or from two columns of ids."""
    file = Source(path, encoding)
    if _QREL.search(file.start):
        judged = pl.DataFrame(_qrels(file), _JUDGED, orient="row")
    else:
        pairs = read_pairs(file).filter(~pl.col("source").str.contains("(?i)^source[ _]?id$"))
        grade = pl.col("rest").list.first().cast(pl.Int64, strict=False).fill_null(1)
        judged = pairs.select(source_id="source", target_id="target", gain=grade)
    return judged.unique(["source_id", "target_id"], keep="last", maintain_order=True)


def _qrels(file: Source) -> Iterator[tuple[str, str, int]]:
    for number, line in enumerate(file.lines(), 1):
        if found := _QREL.match(line.strip()):
            yield found[1], found[2], int(found[3])
        elif line.strip() and not line.startswith("#"):
            raise InputError(f"{file.name}, line {number}: a line of qrels reads: query 0 story grade")


def _oriented(judged: pl.DataFrame, run: pl.DataFrame) -> pl.DataFrame:
    """The key in the run's terms: it may be for the other direction, and TREC files escape spaces."""
    unescaped = [
        pl.Series(name, [unquote(text) for text in judged[name]], pl.String) for name in judged.columns[:2]
    ]
    readings = [judged, judged.with_columns(unescaped)]
    readings += [each.select(source_id="target_id", target_id="source_id", gain="gain") for each in readings]
    return max(readings, key=lambda each: each.join(run, on=["source_id", "target_id"], how="semi").height)
