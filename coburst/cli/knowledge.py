"""`coburst kb`: the user's knowledge base."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coburst.cli.app import app, connect, say, show
from coburst.cli.options import AsJson, Encoding, print_json

if TYPE_CHECKING:
    from coburst.jobs.knowledge import KnowledgeBase

kb = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(
    kb,
    name="kb",
    help="Give entities the ids of your own knowledge base.\n\nExample: coburst kb load items.csv",
)


@kb.command()
def load(
    files: Annotated[
        list[Path], typer.Argument(help="Tables of ids, names, aliases and types, as a Wikidata query gives.")
    ],
    id_column: Annotated[str | None, typer.Option(help="The column of the ids.")] = None,
    name_column: Annotated[str | None, typer.Option(help="The column of the names.")] = None,
    alias_column: Annotated[str | None, typer.Option(help="The column of the aliases.")] = None,
    type_column: Annotated[str | None, typer.Option(help="The column of the types.")] = None,
    separator: Annotated[str | None, typer.Option(help="What joins the aliases in a cell.")] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Store a knowledge base in place of any earlier one, and link the entities to it.

    Example: coburst kb load people.csv places.csv
    """
    with connect() as coburst:
        base = coburst.load_kb(
            files,
            id_column=id_column,
            name_column=name_column,
            alias_column=alias_column,
            type_column=type_column,
            separator=separator,
            encoding=encoding,
        )
    say(f"Loaded {_described(base)}")
    if as_json:
        print_json(vars(base))


@kb.command()
def status(as_json: AsJson = False) -> None:
    """Show which knowledge base is loaded, and how many entities are linked to it.

    Example: coburst kb status --json
    """
    with connect() as coburst:
        base = coburst.kb()
    if as_json:
        print_json(base and vars(base))
    elif base:
        show(f"From {', '.join(base.files)}, on {base.loaded}: {_described(base)}")
    else:
        say("There is no knowledge base. Load one: coburst kb load FILE")


@kb.command()
def remove() -> None:
    """Delete the knowledge base from the graph, and every kbId that you did not set yourself.

    Example: coburst kb remove
    """
    with connect() as coburst:
        say("Removed the knowledge base." if coburst.remove_kb() else "There is no knowledge base.")


def _described(base: "KnowledgeBase") -> str:
    linked = f"{base.linked:,} of {base.entities:,} entities have a kbId."
    return (
        f"{base.items:,} items with {base.names:,} names; the type of {base.typed:,} is known.\n"
        f"{linked if base.entities else 'The next `coburst decipher` links its entities to them.'}"
    )
