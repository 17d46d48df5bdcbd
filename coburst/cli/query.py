"""`coburst query`."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Annotated

import typer

from coburst.cli.app import app, say, show
from coburst.cli.options import AsJson, print_json, print_rows
from coburst.cypher.cookbook import find_recipe, recipes
from coburst.errors import InputError


@app.command()
def query(
    text: Annotated[
        str | None,
        typer.Argument(
            metavar="[QUERY]",
            help="A name from the cookbook, your own Cypher, or - to read that from standard input. "
            "Without it, the cookbook is listed.",
        ),
    ] = None,
    parameters: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="The query's parameters, as text.")
    ] = None,
    as_cypher: Annotated[
        bool, typer.Option("--show", help="Print a cookbook query's Cypher instead.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Run a query from the cookbook, or your own Cypher, read-only.

    Example: coburst query neighbours term=卡莫拉纳
    """
    if text is None:
        listed = [{"query": each.usage, "gives": each.purpose} for each in recipes().values()]
        _print(["query", "gives"], listed, as_json)
        return
    if text == "-":
        text = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    recipe = find_recipe(text)
    if as_cypher:
        show((recipe.cypher if recipe else text).rstrip())
        return
    values = dict(map(_parameter, parameters or ()))

    from coburst import Coburst

    with Coburst() as coburst:
        answer = coburst.query(text, values)
    _print(answer.columns, answer.rows, as_json)
    if not answer.rows:
        say("No rows.")


def _parameter(argument: str) -> tuple[str, str]:
    name, equals, value = argument.partition("=")
    if not (name and equals):
        raise InputError(f"{argument!r} is no parameter: write NAME=VALUE, and put your own Cypher in quotes")
    return name.removeprefix("$"), value


def _print(columns: list[str], rows: Sequence[Mapping[str, object]], as_json: bool) -> None:
    if as_json:
        print_json(rows)
    else:
        print_rows(columns, ([_cell(row[column]) for column in columns] for row in rows))


def _cell(value: object) -> object:
    return (
        json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict | bool) else value
    )
