"""A term base, which has a row for each spelling, in words and with a row for each concept."""

from itertools import groupby
from operator import itemgetter
from typing import Any

import polars as pl

#: A cell of a sheet lists no more spellings' outlets, and no more outlets for each, than this.
_MOST_LINES, _MOST_OUTLETS = 50, 20
_SIDES = ("source", "target")
# The names keep `correct` from reading this sheet, and let --lexicon read it.
_COLUMNS = pl.Schema(
    {f"{side}_{name}": pl.String() for name in ("term", "spellings") for side in _SIDES}
    | {"type": pl.String(), "first": pl.Date()}
    | {f"{side}_{name}": pl.String() for name in ("context", "outlets", "citation") for side in _SIDES}
    | {"score": pl.Float64(), "concept": pl.String(), "kb_id": pl.String()}
)


def used_by(spelling: dict[str, Any]) -> str:
    outlets, stories = spelling["outlets"], spelling["stories"]
    listed = ", ".join(outlets[:_MOST_OUTLETS]) + ", …" * (len(outlets) > _MOST_OUTLETS)
    since = f"{stories} {'story' if stories == 1 else 'stories'} since {spelling['first']}"
    return f"{since}: {listed}" if listed else since


def cited(spelling: dict[str, Any]) -> str:
    """Where its sentence of context stood."""
    parts = (spelling[f"context_{name}"] for name in ("outlet", "date", "url"))
    return ", ".join(str(part) for part in parts if part)


def by_concept(term_base: pl.DataFrame) -> pl.DataFrame:
    concepts = []
    for _, group in groupby(term_base.iter_rows(named=True), itemgetter("concept")):
        rows = list(group)
        concept = {name: rows[0][name] for name in ("concept", "type", "kb_id", "score")}
        concept["first"] = min(filter(None, (row["first"] for row in rows)), default=None)
        for side, spellings in groupby(rows, itemgetter("side")):
            concept |= {f"{side}_{name}": value for name, value in _cells(list(spellings)).items()}
        concepts.append(concept)
    return pl.DataFrame(concepts, _COLUMNS)


def _cells(spellings: list[dict[str, Any]]) -> dict[str, str]:
    cells = {
        "term": spellings[0]["spelling"],
        "spellings": " | ".join(each["spelling"] for each in spellings),
    }
    if used := [each for each in spellings if each["context"]]:
        lines = (f"{each['spelling']}\n  {used_by(each)}" for each in used[:_MOST_LINES])
        cells |= {"context": used[0]["context"], "outlets": "\n".join(lines), "citation": cited(used[0])}
    return cells
