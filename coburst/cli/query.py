"""`coburst query`."""

import sys
from typing import Annotated

import typer

from coburst.cli.app import app, connect, say, show
from coburst.cli.options import AsJson, print_records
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
        print_records(listed, as_json)
        return
    if text == "-":
        text = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    recipe = find_recipe(text)
    if as_cypher:
        show((recipe.cypher if recipe else text).rstrip())
        return
    values = dict(map(_parameter, parameters or ()))

    with connect() as coburst:
        answer = coburst.query(text, values)
    print_records(answer.rows, as_json, answer.columns)
    if not answer.rows:
        say("No rows.")


def _parameter(argument: str) -> tuple[str, str]:
    name, equals, value = argument.partition("=")
    if not (name and equals):
        raise InputError(f"{argument!r} is no parameter: write NAME=VALUE, and put your own Cypher in quotes")
    return name.removeprefix("$"), value
