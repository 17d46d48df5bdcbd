"""Scoring story links against relevance judgements, as the CL!NSS task and trec_eval do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

import polars as pl

from coburst.errors import InputError
from coburst.paths import FilePath
from coburst.readers.files import read_pairs
from coburst.readers.files.source import Source

_ID, _GAP = r'(\S*?[^\s,;"])', r'[ \t,;"]++'
_QUERY = rf'\s*"?{_ID}{_GAP}Q?0[.0E+]*{_GAP}'
_QREL = re.compile(rf'{_QUERY}{_ID}{_GAP}(-?\d{{1,9}})(?:\.0+)?[\s,;"]*')
_JUDGED = {"source_id": pl.String, "target_id": pl.String, "gain": pl.Float64}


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
    head = [line for line in file.start.splitlines()[:50] if _holds_data(line)]
    is_qrels = 2 * sum(bool(re.match(_QUERY, line)) for line in head) >= max(len(head), 1)
    judged = pl.DataFrame(_qrels(file), _JUDGED, orient="row") if is_qrels else _graded_pairs(file)
    return judged.unique(["source_id", "target_id"], keep="last", maintain_order=True)


def _holds_data(line: str) -> bool:
    return not line.startswith("#") and bool(line.strip(' \t\r\n,;"'))


def _qrels(file: Source) -> Iterator[tuple[str, str, int]]:
    for number, line in enumerate(file.lines(), 1):
        if found := _QREL.fullmatch(line):
            yield found[1], found[2], int(found[3])
        elif _holds_data(line):
            raise InputError(f"{file.name}, line {number}: a line of qrels reads: query 0 story grade")


def _graded_pairs(file: Source) -> pl.DataFrame:
    """A third column holds the grades if it has any number. A pair without a grade has 1."""
    written = pl.col("rest").list.first().fill_null("")
    grade = written.str.replace(",", ".").cast(pl.Float64, strict=False)
    is_header = pl.col("source").str.contains("(?i)^(source|query)[ _-]?id$")
    pairs = read_pairs(file).filter(~is_header).with_columns(gain=pl.when(grade.is_finite()).then(grade))
    unread = pairs.filter(pl.col("gain").is_null(), written != "").select("line", written)
    if unread.height and pairs["gain"].count():
        line, text = unread.row(0)
        raise InputError(f"{file.name}, line {line}: the grade {text[:40]!r} is not a number")
    return pairs.select(source_id="source", target_id="target", gain=pl.col("gain").fill_null(1))


def _oriented(judged: pl.DataFrame, run: pl.DataFrame) -> pl.DataFrame:
    """The key in the run's terms: it may be for the other direction, and TREC files escape spaces."""
    unescaped = [
        pl.Series(name, [unquote(text) for text in judged[name]], pl.String) for name in judged.columns[:2]
    ]
    readings = [judged, judged.with_columns(unescaped)]
    readings += [each.select(source_id="target_id", target_id="source_id", gain="gain") for each in readings]
    return max(readings, key=lambda each: each.join(run, on=["source_id", "target_id"], how="semi").height)
