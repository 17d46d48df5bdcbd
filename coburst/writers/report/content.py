"""The page's data. Terms and bursts are rows of lists, which refer to each other by their places."""

from typing import Any

import polars as pl

from coburst.cypher.report import Overview
from coburst.cypher.runs import clue_weights
from coburst.languages import language
from coburst.settings import CLUES

#: The page draws a few of these for each burst, preferring those that are aligned.
_NEIGHBOURS = 16
_HAN = "".join(map(chr, range(0x3400, 0xA000)))


def page_content(overview: Overview) -> dict[str, Any]:
    terms = list(dict.fromkeys(term for pair in overview.pairs for term in (pair.source, pair.target)))
    place = {term: number for number, term in enumerate(terms)}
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
        "simplified": _simplified({letter for term in terms for letter in term.text}),
        **_network(overview, {term.key: number for term, number in place.items()}),
    }


def _simplified(letters: set[str]) -> dict[str, str]:
    """What lets a search in either Chinese script find a term printed in the other."""
    if letters.isdisjoint(_HAN):
        return {}
    plain = language("zh").normalise(" ".join(_HAN)).split(" ")
    return {old: new for old, new in zip(_HAN, plain, strict=True) if old != new and new in letters}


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
