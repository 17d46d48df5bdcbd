"""Running a cookbook query or the user's own, which must change nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import neo4j
from neo4j.graph import Node, Path, Relationship
from neo4j.time import Date, DateTime, Duration, Time

from coburst.cypher.cookbook import Recipe, find_recipe
from coburst.cypher.entity_records import entity_by_id
from coburst.cypher.event_records import current_id
from coburst.cypher.graph import Graph
from coburst.cypher.lookup import not_found, typed_terms
from coburst.cypher.resolve import iso_day
from coburst.cypher.runs import warn_of_outdated
from coburst.cypher.streams import find_stream, list_streams
from coburst.cypher.term_search import tidy
from coburst.errors import InputError


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    rows: list[dict[str, Any]]


def run_query(graph: Graph, query: str, parameters: Mapping[str, Any]) -> Answer:
    if recipe := find_recipe(query):
        query, parameters = recipe.cypher, _arguments(graph, recipe, parameters)
        streams = [parameters["source"], parameters["target"]] if "source" in parameters else None
        kind = "link" if "SAME_STORY" in query else "decipher"
        warn_of_outdated(graph, streams or [each.name for each in list_streams(graph)], kind)
    # Three guards: the plan, a session that may only read, and a transaction that is never committed.
    with graph.session(default_access_mode=neo4j.READ_ACCESS) as session:
        transaction = session.begin_transaction()
        try:
            _check_plan(transaction.run(f"EXPLAIN {query}", dict(parameters)).consume())
            result = transaction.run(query, dict(parameters))
            return Answer(list(result.keys()), [_plain(dict(record)) for record in result])
        except neo4j.exceptions.ClientError as error:
            if ".Statement." not in (error.code or ""):
                raise
            reason = (error.message or "").partition("\n")[0]
            hint = " Give each as NAME=VALUE." if error.code.endswith("ParameterMissing") else ""
            raise InputError(f"Neo4j refused the query: {reason}".rstrip(".") + f".{hint}") from error
        finally:
            transaction.close()


def _check_plan(summary: neo4j.ResultSummary) -> None:
    # Neo4j counts ending other people's transactions as reading.
    if summary.query_type != "r" or any("Terminate" in step for step in _operators(summary.plan or {})):
        raise InputError(
            "`coburst query` only reads the graph, and this query would write or administer. "
            "Use Neo4j Browser for that."
        )


def _operators(plan: Mapping[str, Any]) -> Iterator[str]:
    yield plan.get("operatorType", "")
    for child in plan.get("children", ()):
        yield from _operators(child)


def _arguments(graph: Graph, recipe: Recipe, given: Mapping[str, Any]) -> dict[str, str]:
    """The values as the graph has them."""
    if set(given) != set(recipe.parameters):
        raise InputError(f"Run it as: coburst query {recipe.usage}")
    arguments = {}
    for name, value in given.items():
        if name == "term":
            arguments[name] = _term(graph, str(value), "Entity {id: $term}" in recipe.cypher)
        elif name == "event":
            arguments[name] = current_id(graph, str(value))
        elif name == "date":
            if not (day := iso_day(value)):
                raise InputError("The date is empty: write it as 2023-03-05")
            arguments[name] = day
        else:
            arguments[name] = find_stream(graph, value).name
    return arguments


def _term(graph: Graph, typed: str, takes_id: bool) -> str:
    if takes_id and (entity := entity_by_id(graph, tidy(typed))):
        return entity.id
    if not (terms := typed_terms(graph, typed)):
        raise not_found(graph, typed)
    return terms[0].text


def _plain(value: Any) -> Any:
    """Python's own types. A node or relationship is its properties, without the packed ones."""
    if isinstance(value, Relationship):
        return {"type": value.type, **_plain(dict(value))}
    if isinstance(value, Node | dict):
        return {name: _plain(each) for name, each in value.items() if not isinstance(each, bytes | bytearray)}
    if isinstance(value, Path):
        steps = [each for step in zip(value.relationships, value.nodes[1:], strict=True) for each in step]
        return _plain([value.start_node, *steps])
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, Date | DateTime | Time):
        return value.to_native()
    return value.iso_format() if isinstance(value, Duration) else value
