"""What the report shows, read from the graph in bulk."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from coburst.cypher.evidence import Headline, evidence_for
from coburst.cypher.exports import last_decipherment
from coburst.cypher.graph import Reader
from coburst.cypher.network import EDGES
from coburst.cypher.runs import warn_of_outdated
from coburst.cypher.streams import Stream, find_stream
from coburst.cypher.term_search import Term
from coburst.scores import LIKELY
from coburst.settings import CLUES

_BURSTS = {
    "key": pl.Int64,
    "term": pl.Int64,
    "display": pl.String,
    "start": pl.Date,
    "end": pl.Date,
    "stories": pl.Int64,
}
_ALIGNMENTS = {"source": pl.Int64, "target": pl.Int64}
#: How many of each month's bursts, in each stream, say what burst when.
_HIGHLIGHTS = 25


class GlossaryPair(NamedTuple):
    source: Term
    target: Term
    score: float
    accepted: bool
    first_seen: str | None
    first_found: str | None
    #: In the order of `CLUES`; None where one was not used.
    clues: list[float | None]


@dataclass(frozen=True)
class Overview:
    streams: tuple[Stream, Stream]
    run: dict[str, Any]
    #: That the results are older than the stories, if they are.
    warnings: list[str]
    pairs: list[GlossaryPair]
    evidence: dict[int, list[Headline]]
    #: Those of both streams; `side` is 0 for the source and 1 for the target.
    bursts: pl.DataFrame
    #: From each burst of the pairs' terms.
    edges: pl.DataFrame
    alignments: pl.DataFrame


def read_overview(graph: Reader, source: str, target: str, min_score: float) -> Overview:
    run, names = last_decipherment(graph, source, target), (source, target)
    (found,) = graph.rows("report_pairs", source=source, target=target, minScore=min_score, clues=list(CLUES))
    pairs = [GlossaryPair(Term(*own), Term(*other), *rest) for own, other, *rest in found["pairs"]]
    bursts = pl.concat(
        _with_highlights(graph, graph.frame("report_bursts", _BURSTS, stream=name), other).with_columns(
            side=side
        )
        for side, (name, other) in enumerate((names, names[::-1]))
    )
    terms = {term.key for pair in pairs for term in (pair.source, pair.target)}
    return Overview(
        (find_stream(graph, source), find_stream(graph, target)),
        run,
        warn_of_outdated(graph, names, "decipher"),
        pairs,
        evidence_for(graph, terms),
        bursts,
        graph.frame("report_edges", EDGES, keys=sorted(terms)),
        graph.frame("report_alignments", _ALIGNMENTS, source=source, target=target),
    )


def _with_highlights(graph: Reader, bursts: pl.DataFrame, other: str) -> pl.DataFrame:
    """Flags each month's largest bursts as `highlight`, and gives those their term's `translation`."""
    place = pl.col("stories").rank("ordinal", descending=True).over(pl.col("start").dt.truncate("1mo"))
    bursts = bursts.sort("start", "key").with_columns(highlight=place <= _HIGHLIGHTS)
    terms = bursts.filter("highlight")["term"].unique().to_list()
    (found,) = graph.rows("counterparts", keys=terms, target=other, type="TRANSLATES_TO", minScore=LIKELY)
    best = {key: name for key, name, *_ in reversed(found["counterparts"])}
    return bursts.with_columns(
        translation=pl.col("term").replace_strict(best, default=None, return_dtype=pl.String)
    )
