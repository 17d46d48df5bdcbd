"""Writing a table of results in the format that its reader wants."""

from collections.abc import Callable
from typing import BinaryIO

import polars as pl

from coburst.errors import InputError
from coburst.paths import FilePath
from coburst.writers import FORMATS, KINDS
from coburst.writers.atomic import check_writable, named_format, replacing_packed
from coburst.writers.formats import glossaries, graphml, tabular, tbx, workbooks
from coburst.writers.formats.results import Results

_BILINGUAL = ("translations", "alignments", "senses", "phrases", "dictionary", "entities", "termbase")
_TERMS = (*_BILINGUAL, "synonyms")
_NETWORKS = (
    *(kind for kind in _TERMS if kind != "termbase"),
    "stories",
    "mentions",
    "events",
    "event-stories",
)
#: The `hits` of a search are no export, but are written as one.
_TABLES = (*KINDS, "hits")

# Each format's writer, and the kinds that it suits.
_WRITERS: dict[str, tuple[Callable[[Results, BinaryIO], None], tuple[str, ...]]] = {
    "tsv": (tabular.write_tsv, _TABLES),
    "csv": (tabular.write_csv, _TABLES),
    "xlsx": (workbooks.write_xlsx, _TABLES),
    "jsonl": (tabular.write_json_lines, _TABLES),
    "json": (tabular.write_json, _TABLES),
    "parquet": (tabular.write_parquet, _TABLES),
    "tbx": (tbx.write_tbx2, _TERMS),
    "tbx2": (tbx.write_tbx2, _TERMS),
    "tbx3": (tbx.write_tbx3, _TERMS),
    "deepl": (glossaries.write_deepl, _BILINGUAL),
    "muse": (glossaries.write_muse, _BILINGUAL),
    "sssom": (glossaries.write_sssom, _TERMS),
    "spacy": (glossaries.write_spacy, _TERMS),
    "graphml": (graphml.write_graphml, _NETWORKS),
    "trec": (tabular.write_trec, ("stories",)),
}


def check_format(kind: str, path: FilePath | None, format: str | None = None) -> str:
    """The format that an export would have. Refuses one unsuited to `kind`, or an unwritable path."""
    if kind not in _TABLES:
        raise InputError(f"There is no export of {kind!r}. The kinds are {', '.join(KINDS)}.")
    check_writable(path)
    suited = [name for name, (_, kinds) in _WRITERS.items() if kind in kinds]
    choices = f"Choose a --format from {', '.join(suited)}."
    format = format.lower() if format else named_format(path, FORMATS, piped="tsv")
    if format is None:
        raise InputError(f"The name {path} does not show a format. {choices}")
    if format not in suited:
        problem = (
            f"The {format} format cannot hold {kind}" if format in FORMATS else f"{format!r} is no format"
        )
        raise InputError(f"{problem}. {choices}")
    return format


def write_table(
    frame: pl.DataFrame,
    kind: str,
    path: FilePath | None,
    *,
    format: str | None = None,
    source_language: str,
    target_language: str,
    make_term_base: Callable[[], pl.DataFrame] | None = None,
) -> None:
    """Write results, best first, to a file or (None) standard output. A failure spares an earlier file."""
    write, _ = _WRITERS[check_format(kind, path, format)]
    with replacing_packed(path) as file:
        write(Results(frame, kind, source_language, target_language, make_term_base), file)
