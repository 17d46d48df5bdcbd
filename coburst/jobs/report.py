"""Writing the report of a stored decipherment."""

from typing import Any

import polars as pl

from coburst.cypher.graph import Graph
from coburst.cypher.report import Overview, read_overview
from coburst.cypher.runs import clue_weights
from coburst.errors import InputError
from coburst.languages import language
from coburst.paths import FilePath
from coburst.progress import stage
from coburst.settings import CLUES
from coburst.writers.atomic import check_writable, replacing
from coburst.writers.report import render

#: The page draws a few of these for each burst, preferring those that are aligned.
_NEIGHBOURS = 16


def report(graph: Graph, source: str, target: str, output: FilePath | None, min_score: float) -> int:
    """Returns the number of pairs in the page."""
    if not 0 <= min_score <= 1:
        raise InputError("--min-score is from 0 to 1")
    check_writable(output)
    with stage("Reading the results"):
        overview = read_overview(graph, source, target, min_score)
    page = render(_page_content(overview))
    with replacing(output) as file:
        file.write(page.encode())
    return len(overview.pairs)


def _page_content(overview: Overview) -> dict[str, Any]:
    """Terms and bursts are rows of lists, which refer to each other by their places."""
    terms = list(dict.fromkeys(term for pair in overview.pairs for term in (pair.source, pair.target)))
    place = {term: number for number, term in enumerate(terms)}
    letters, codes = (
        {letter for term in terms for letter in term.text},
        [each.language for each in overview.streams],
    )
    return {
        "streams": [
            {name: getattr(stream, name) for name in ("name", "language", "stories", "first", "last")}
            for stream in overview.streams
        ],
        "run": {name: overview.run[name] for name in ("method", "version")}
        | {"finished": overview.run["finished"].date().iso_format(), "weights": clue_weights(overview.run)},
        "warnings": overview.warnings,
        "clues": list(CLUES),
        "terms": [
            [
                term.display,
                term.text if term.text != term.display.lower() else "",
                term.stories,
                [
                    [story.date, story.title, story.excerpt, story.source, story.url]
                    for story in overview.evidence.get(term.key, ())
                ],
            ]
            for term in terms
        ],
        "pairs": [[place[pair.source], place[pair.target], *pair[2:]] for pair in overview.pairs],
        # So that a search in either Chinese script, say, finds a term printed in the other.
        "simplified": language(codes[0]).variants(letters) | language(codes[1]).variants(letters),
        **_network(overview, {term.key: number for term, number in place.items()}),
    }


def _network(overview: Overview, term_places: dict[int, int]) -> dict[str, Any]:
    """The glossary's bursts and their neighbours, each month's largest, and the alignments among them."""
    bursts = overview.bursts.with_columns(
        pl.col("term").replace_strict(term_places, default=None, return_dtype=pl.Int64)
    )
    own = bursts.filter(pl.col("term").is_not_null())["key"]
    near = overview.edges.sort("weight", "second", "first", descending=True)
    near = near.filter(pl.int_range(pl.len()).over("first") < _NEIGHBOURS)
    bursts = bursts.filter(
        pl.col("highlight") | pl.col("key").is_in(pl.concat([own, near["second"]]).implode())
    )

    def places(table: pl.DataFrame, *columns: str) -> list[tuple[Any, ...]]:
        numbers = pl.int_range(bursts.height, eager=True)
        renumbered = pl.col(columns).replace_strict(
            bursts["key"], numbers, default=None, return_dtype=pl.Int64
        )
        return table.with_columns(renumbered).drop_nulls().rows()

    days = pl.col("start", "end").cast(pl.Int32)
    return {
        "bursts": bursts.select("side", "term", "display", days, "stories").rows(),
        "edges": places(near, "first", "second"),
        "alignments": sorted(places(overview.alignments, "source", "target")),
        "highlights": bursts.with_row_index().filter("highlight").select("index", "translation").rows(),
    }
