"""Reading a decipherment back as tables, best first."""

from typing import Any

import polars as pl

from coburst.cypher.graph import Reader
from coburst.cypher.runs import last_run, not_deciphered, warn_of_outdated
from coburst.cypher.streams import find_stream
from coburst.settings import CLUES

_PAIR: dict[str, Any] = {"source": pl.String, "target": pl.String, "score": pl.Float64}
_RANKED = _PAIR | {"rank": pl.Int64, "source_display": pl.String}
_CLUES = dict.fromkeys(CLUES, pl.Float64)
_PERIODS = dict.fromkeys(("start", "end", "target_start", "target_end"), pl.Date)
_COLUMNS: dict[str, dict[str, Any]] = {
    "translations": _RANKED
    | {"source_stories": pl.Int64, "target_stories": pl.Int64, "first_found": pl.Date, "accepted": pl.Boolean}
    | _CLUES
    | {"first_seen": pl.Date},
    "alignments": _RANKED | _PERIODS | {"seed": pl.Boolean} | _CLUES,
    "synonyms": _PAIR | dict.fromkeys(("translation", "source_display", "target_display"), pl.String),
    "phrases": _PAIR | {"words": pl.List(pl.String), "source_display": pl.String},
}


def last_decipherment(graph: Reader, source: str, target: str) -> dict[str, Any]:
    """The properties of its Run node."""
    for name in (source, target):
        find_stream(graph, name)
    if not (run := last_run(graph, "decipher", source, target)):
        raise not_deciphered(source, target)
    return run


def decipherment_table(graph: Reader, kind: str, source: str, target: str, min_score: float) -> pl.DataFrame:
    last_decipherment(graph, source, target)
    warn_of_outdated(graph, (source, target), "decipher")
    name = "alignments" if kind == "senses" else kind
    (found,) = graph.rows(
        f"export_{name}", source=source, target=target, minScore=min_score, senses=kind == "senses"
    )
    dates = [column for column, dtype in _COLUMNS[name].items() if dtype == pl.Date]
    table = pl.DataFrame(found["rows"], _COLUMNS[name] | dict.fromkeys(dates, pl.String), orient="row")
    table = table.with_columns(pl.col(dates).str.to_date("%Y-%m-%d"))
    if kind == "senses":
        # A word's senses stay together, in the order of their dates.
        table = table.select(*_PAIR, "source_display", "start", "end")
        return table.sort(-pl.col("score").mean().over("source"), "source", "start")
    return table.sort(
        -pl.col("score"), *(column for column in ("rank", "source", "start", "target") if column in table)
    )
