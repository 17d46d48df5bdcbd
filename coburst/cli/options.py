"""Options and printing that several commands share."""

import inspect
import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypedDict

import typer

from coburst.cli.app import show
from coburst.errors import InputError
from coburst.escaping import json_safe, printable, tab_cell
from coburst.settings import CLUES, PAPER_WEIGHTS, Settings

_CLUE_NAMES = ", ".join(f"{name} ({short})" for name, short in CLUES.items())

SourceStream = Annotated[str, typer.Argument(metavar="SOURCE", help="The stream to decipher, such as zh.")]
TargetStream = Annotated[
    str, typer.Argument(metavar="TARGET", help="The stream to read it against, such as en.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="The file to write; its ending chooses the format.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Encoding = Annotated[
    str | None, typer.Option(help="The files' encoding, such as gb18030 or big5, if not UTF-8.")
]
Method = Annotated[str, typer.Option(help="learned, or paper for Ge et al. as published.")]
Lexicon = Annotated[
    Path | None,
    typer.Option(help="Your own terms, to add to the default lexicon: two columns, TBX or CC-CEDICT."),
]
ReplaceLexicon = Annotated[
    bool, typer.Option("--replace-lexicon", help="Use --lexicon alone, in place of the default.")
]
LowResource = Annotated[
    bool,
    typer.Option("--low-resource", help="Use no pinyin, no segmenter's dictionary and a 1,000-word lexicon."),
]


def _use_cluster(context: typer.Context, address: str | None) -> None:
    if address:
        from coburst.cluster import on_cluster

        context.with_resource(on_cluster(address))


Scheduler = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS", callback=_use_cluster, help="Do the partitioned work on this Dask cluster."
    ),
]


class Deciphering(TypedDict):
    """The arguments that `Coburst.decipher`, `plan` and `evaluate` share."""

    settings: Settings
    lexicon: Path | None
    replace_lexicon: bool
    encoding: str | None


def _deciphering(
    method: Method = "learned",
    lexicon: Lexicon = None,
    replace_lexicon: ReplaceLexicon = False,
    lexicon_size: Annotated[
        int | None, typer.Option(help="Use the entries of only so many of the commonest words.")
    ] = None,
    clues: Annotated[str, typer.Option(help=f"Use only some clues, joined by +: {_CLUE_NAMES}.")] = "",
    window: Annotated[
        int | None,
        typer.Option(help="How many days apart two stories about one event may be.", show_default="measured"),
    ] = None,
    weights: Annotated[
        str, typer.Option(help="For --method paper: the four clues' weights, as 0.8,0.4,0.4,0.2.")
    ] = "",
    encoding: Encoding = None,
) -> Deciphering:
    try:
        numbers = tuple(float(weight) for weight in _listed(weights))
    except ValueError:
        raise InputError("--weights takes four numbers, such as 0.8,0.4,0.4,0.2") from None
    settings = Settings(method, _listed(clues), window, lexicon_size, numbers or PAPER_WEIGHTS)
    return Deciphering(settings=settings, lexicon=lexicon, replace_lexicon=replace_lexicon, encoding=encoding)


def with_deciphering(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options of `_deciphering`, whose result it receives as its argument `how`."""
    shared, own = inspect.signature(_deciphering).parameters, inspect.signature(command).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        command(how=_deciphering(**{name: given.pop(name) for name in shared}), **given)

    parameters = [each for name in own for each in (shared.values() if name == "how" else [own[name]])]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return run


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, re.split(r"[+,;\s]", text)))


def counted_stories(count: int) -> str:
    return "1 story" if count == 1 else f"{count:,} stories"


def print_json(value: Any) -> None:
    show(json_safe(json.dumps(value, ensure_ascii=False, default=str)))


def print_records(
    records: Sequence[Mapping[str, object]], as_json: bool, columns: Sequence[str] | None = None
) -> None:
    """As JSON, or else as rows of some `columns`, by default of all."""
    if as_json:
        print_json(records)
    else:
        columns = list(records[0]) if columns is None else columns
        print_rows(columns, ([record[column] for column in columns] for record in records))


def print_rows(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns on a terminal, and tab-separated ones in a pipe."""
    lines = [[_cell(value) for value in row] for row in (header, *rows)]
    if sys.stdout.isatty():
        from rich.cells import cell_len, set_cell_size

        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
        show("\n".join("  ".join(map(set_cell_size, line, widths)).rstrip() for line in lines))
    else:
        show("\n".join("\t".join(map(tab_cell, line)) for line in lines))


def _cell(value: object) -> str:
    if isinstance(value, list | dict | bool):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return printable("" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value))
