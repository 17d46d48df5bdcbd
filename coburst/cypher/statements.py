"""Queries that give a list to the user, who may also see them as Cypher to paste and adapt."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from coburst.cypher.graph import Graph, query
from coburst.cypher.resolve import Day, iso_day
from coburst.cypher.streams import find_stream
from coburst.cypher.term_search import tidy
from coburst.errors import InputError

#: A condition that holds unless its parameter is given: ($stream IS NULL OR story.stream = $stream).
_OPTIONAL = re.compile(r"\s+AND \(\$(\w+) IS NULL OR ((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)")


@dataclass(frozen=True)
class Statement:
    name: str
    parameters: Mapping[str, Any]

    @property
    def cypher(self) -> str:
        """With its values written in."""

        def literal(parameter: re.Match[str]) -> str:
            # Neo4j reads \u0022 as a quotation mark even after a backslash, so the two are kept apart.
            value = json.dumps(self.parameters[parameter[1]], ensure_ascii=False)
            return value.replace("\\\\u", '\\\\" + "u')

        return re.sub(r"\$(\w+)", literal, self._text).rstrip()

    def rows(self, graph: Graph) -> list[dict[str, Any]]:
        return self._run(graph, self._text, {})

    def count(self, graph: Graph) -> int:
        """How many rows there are on all pages: those that come to its first ORDER BY."""
        (row,) = self._run(graph, self._text.partition("\nORDER BY")[0] + "\nRETURN count(*) AS total", {})
        return int(row["total"])

    def summary(self, graph: Graph, ending: str, **more: Any) -> dict[str, Any]:
        """With another query in place of its RETURN, which packs the results into one row: rows are slow."""
        (row,) = self._run(graph, self._text.rpartition("RETURN")[0] + query(ending), more)
        return row

    @property
    def _text(self) -> str:
        """Without the conditions that were not asked for."""
        return _OPTIONAL.sub(
            lambda each: "" if self.parameters[each[1]] is None else f"\n  AND ({each[2]})", query(self.name)
        )

    def _run(self, graph: Graph, text: str, more: Mapping[str, Any]) -> list[dict[str, Any]]:
        with graph.session() as session:
            return [dict(record) for record in session.run(text, {**self.parameters, **more})]


def filters(
    graph: Graph, stream: str | None, outlet: str | None, since: Day, until: Day
) -> dict[str, str | None]:
    """The parameters that lists of stories and of events share."""
    first, last = iso_day(since) or None, iso_day(until) or None
    if first and last and first > last:
        raise InputError(f"--since {first} is after --until {last}")
    stream = None if stream is None else find_stream(graph, stream).name
    return {"stream": stream, "outlet": (outlet and tidy(outlet)) or None, "since": first, "until": last}


def page(limit: int | None, offset: int) -> slice:
    if not all(0 <= each < 2**31 for each in (limit or 0, offset)):
        raise InputError("A limit or an offset is from 0 to two billion")
    return slice(offset, None if limit is None else offset + limit)
