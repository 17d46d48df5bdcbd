"""`coburst annotate`, and `coburst entity` with its corrections."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coburst.cli import options
from coburst.cli.app import app, connect, say, show
from coburst.cli.streams import Column, DateOrder
from coburst.escaping import printable
from coburst.readers import FORMATS, ReadOptions

if TYPE_CHECKING:
    from coburst.cypher.entity_records import Entity, EntityCorrection

entity = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(
    entity,
    name="entity",
    help="Correct entities: merge, split, rename or retype them, or set their kbId.\n\n"
    "Example: coburst entity corrections",
)

Named = Annotated[str, typer.Argument(metavar="ENTITY", help="Its id, or a spelling that names no other.")]
_SPELLINGS_SHOWN = 12


@app.command()
def annotate(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A stream in the text's language, such as zh.")
    ],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="The stream to give names in, such as en.")],
    paths: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Stories or plain text; - for standard input.")
    ],
    output: options.Output = None,
    output_format: Annotated[
        str | None, typer.Option(help="tsv, csv, xlsx, jsonl, json or parquet, if --output does not show it.")
    ] = None,
    date: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The date of the texts that have none.")
    ] = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="Read plain text, with a text on each line.")
    ] = False,
    id_column: Column = None,
    date_column: Column = None,
    title_column: Column = None,
    text_column: Column = None,
    encoding: options.Encoding = None,
    date_order: DateOrder = None,
    format: Annotated[
        str | None, typer.Option(help=f"The input's, if it is not recognised: one of {', '.join(FORMATS)}.")
    ] = None,
) -> None:
    """Find the names in any text, and say who or what each is. Nothing is stored.

    Example: coburst annotate zh en today.jsonl --output names.tsv
    """
    from coburst.writers.atomic import check_not_input
    from coburst.writers.formats import check_format

    columns = (id_column, date_column, title_column, text_column)
    reading = ReadOptions(*columns, encoding=encoding, date_order=date_order, format=format)
    check_format("mentions", output, output_format)
    check_not_input(output, paths)
    with connect() as coburst:
        found = coburst.annotate(paths, source, target, date, options=reading, lines=lines)
        coburst.write(found, "mentions", source, target, output, format=output_format)
    if output:
        say(f"Wrote {found.height:,} mentions to {output}.")


@entity.command()
def merge(
    entity: Named,
    into: Annotated[str, typer.Argument(metavar="INTO", help="The entity whose id and name stay.")],
) -> None:
    """Make two entities one. The first one's id then leads to the second.

    Example: coburst entity merge E3f9a01c27be "Joe Biden"
    """
    with connect() as coburst:
        _show(coburst.merge(entity, into))


@entity.command()
def split(
    entity: Named,
    spellings: Annotated[
        list[str], typer.Argument(metavar="SPELLING...", help="In any of its languages; quote a phrase.")
    ],
) -> None:
    """Make a new entity of some of an entity's spellings, with their mentions.

    Example: coburst entity split "Joe Biden" "Hunter Biden" 亨特
    """
    with connect() as coburst:
        _show(coburst.split(entity, spellings))


@entity.command()
def rename(
    entity: Named, name: Annotated[str, typer.Argument(metavar="NAME", help="Quote a phrase.")]
) -> None:
    """Give an entity the name that you want to see for it.

    Example: coburst entity rename Zelenskiy "Volodymyr Zelensky"
    """
    with connect() as coburst:
        _show(coburst.rename(entity, name))


@entity.command()
def retype(
    entity: Named,
    type: Annotated[str, typer.Argument(metavar="TYPE", help="person, place, organisation or other.")],
) -> None:
    """Give an entity another type.

    Example: coburst entity retype Wagner organisation
    """
    with connect() as coburst:
        _show(coburst.retype(entity, type))


@entity.command()
def set_kb_id(
    entity: Named,
    kb_id: Annotated[str, typer.Argument(metavar="ID", help="Its id in your knowledge base, or none.")],
) -> None:
    """Say which row of your knowledge base an entity is, or that it is none.

    Example: coburst entity set-kb-id "Joe Biden" Q6279
    """
    with connect() as coburst:
        _show(coburst.set_kb_id(entity, None if kb_id.strip().lower() == "none" else kb_id))


@entity.command()
def corrections(as_json: options.AsJson = False) -> None:
    """List your corrections of entities, oldest first.

    Example: coburst entity corrections --json
    """
    with connect() as coburst:
        records = [
            {"kind": each.kind, "entity": each.entity, "name": coburst.entity(each.entity).name}
            | {"value": each.value or None, "spellings": each.texts, "made": each.made}
            for each in coburst.entity_corrections()
        ]
    if records or as_json:
        options.print_records(records, as_json)
    else:
        say("There are no corrections of entities yet. See: coburst entity --help")


@entity.command()
def undo(
    entity: Named,
    kind: Annotated[
        str | None,
        typer.Argument(metavar="[KIND]", help="merge, split, rename, retype or set-kb-id; by default, all."),
    ] = None,
) -> None:
    """Take back the corrections of an entity.

    Example: coburst entity undo E3f9a01c27be merge
    """
    with connect() as coburst:
        for each in coburst.undo_entity(entity, kind):
            say(f"Undone: {_as_command(each)}")


def _as_command(correction: "EntityCorrection") -> str:
    values = correction.texts or [correction.value or "none"]
    return " ".join([correction.kind, correction.entity, *values])


def _show(entity: "Entity") -> None:
    show("\n".join(map(printable, entity_lines(entity))))


def entity_lines(entity: "Entity") -> Iterator[str]:
    known_as = ", ".join(filter(None, (entity.type, entity.id, entity.kb_id)))
    dates = f", {entity.first} to {entity.last}" if entity.first else ""
    yield f"{entity.name} ({known_as}), {options.counted_stories(entity.stories)}{dates}"
    for stream in dict.fromkeys(each.stream for each in entity.spellings):
        spellings = [each.display for each in entity.spellings if each.stream == stream]
        more = f" and {hidden} more" if (hidden := len(spellings) - _SPELLINGS_SHOWN) > 0 else ""
        yield f"  {stream}: {', '.join(spellings[:_SPELLINGS_SHOWN])}{more}"
