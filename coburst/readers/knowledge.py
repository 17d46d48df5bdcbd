"""A knowledge base from a table of ids, names, aliases and types, such as a Wikidata query gives."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import polars as pl

from coburst.errors import InputError
from coburst.languages.base import changed_where
from coburst.paths import FilePath
from coburst.plain_text import uncoloured
from coburst.readers.files.columns import INSIDE, LINE, PROBLEM, column_key
from coburst.readers.files.source import Source
from coburst.readers.files.tables import listing, table_format, tables
from coburst.readers.item_types import NO_THING, item_type

log = logging.getLogger("coburst")

MAX_ROWS = 1_000_000
MAX_NAMES = 10_000_000
LONGEST_NAME = 200

# What the columns are called, without underscores. Those of ids come best first.
_IDS = "kbid qid id item wikidata wikidataid itemid entityid identifier entity uri iri concept".split()  # noqa: SIM905
_ROLES = {
    "alias": "altlabel alias aliase alternativename alternatename altname othername nickname synonym "
    "aka 别名 別名",
    "type": "type instanceof p31 class category kind 类型 類型",
    "name": "label name preflabel preferredname fullname canonicalname title 名称 名稱",
}
_USUAL = {*_IDS, "itemlabel", "itemaltlabel", "kb_id", "aliases", *" ".join(_ROLES.values()).split()}
_VARIETIES = "hans|hant|cn|tw|hk|mo|sg|my|gb|us|ca|br|pt"
#: SPARQL writes "text"@en and <address>. A spreadsheet may have taken the quotes off.
_TAGGED = r"""(?m)(?:^|(?<gap>[|;,]\s*))"(?<text>[^"]*)"(?:@[\w-]+|\^\^\S+)"""
_TAG = r"(?m)@[a-z]{2,3}(?:-[A-Za-z0-9]+)*(?<gap>$|[|;,])"
_WIKIDATA = r"^(?:wd:|https?://(?:www\.|m\.)?wikidata\.org/(?:entity|wiki)/)"


@dataclass(frozen=True)
class Layout:
    """Each field is the command-line option of the same name. None leaves it to be recognised."""

    id_column: str | None = None
    name_column: str | None = None
    alias_column: str | None = None
    type_column: str | None = None
    #: What joins the aliases in a cell.
    separator: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Base:
    #: `id`, `name`, and `type`: one of coburst's, or null.
    items: pl.DataFrame
    #: `id`, `name`, and `is_label`, which is False for an alias.
    names: pl.DataFrame


def read_base(paths: Sequence[FilePath], layout: Layout) -> Base:
    """Rows that share an id are one item, in one file or across several."""
    rows, cells = 0, list[pl.DataFrame]()
    for path in paths:
        source, parts = Source(path, layout.encoding), []
        for count, part in _cells(source, layout):
            if (rows := rows + count) > MAX_ROWS:
                raise InputError(
                    f"A knowledge base may have {MAX_ROWS:,} rows, and {source.name} takes it past that. "
                    "Join each item's aliases in one cell, or leave out items that news will not name."
                )
            parts.append(part)
        if not any(part.height for part in parts):
            raise InputError(f"{source.name} has no row with both an id and a name.")
        cells += _split(source.name, pl.concat(parts), layout.separator)
    return _base(pl.concat(cells))


def _cells(source: Source, layout: Layout) -> Iterator[tuple[int, pl.DataFrame]]:
    """For each batch, how many rows it has, and its filled cells as `id`, `role`, `column` and `text`."""
    given = {role: vars(layout)[f"{role}_column"] for role in ("id", *_ROLES)}
    given = {role: column_key(name).lstrip("?") for role, name in given.items() if name}
    hoped_for = {f"{mark}{name}" for name in (*_USUAL, *given.values()) for mark in ("", "?")}
    without_id = 0
    for part in tables(source, table_format(source), hoped_for):
        for line, problem in part.select(LINE, PROBLEM).drop_nulls().head(1).rows():
            raise InputError(f"{source.name}, line {line}: {problem}.")
        columns = {name.lstrip("?"): part[name] for name in part.columns if name not in (LINE, PROBLEM)}
        id_column, roles = _roles(source.name, list(columns), given)
        ids = _plain(columns[id_column]).str.replace(_WIKIDATA, "")
        cells = pl.concat(
            pl.DataFrame({"id": ids, "text": _plain(columns[name])})
            .with_columns(role=pl.lit(role, pl.Enum(list(_ROLES))), column=pl.lit(name, pl.Categorical))
            .with_row_index()
            .filter(pl.col("text") != "")
            for name, role in roles.items()
        )
        kept = cells.filter(pl.col("id") != "")
        without_id += cells["index"].n_unique() - kept["index"].n_unique()
        yield cells["index"].n_unique(), kept.drop("index").unique(maintain_order=True)
    if without_id:
        log.warning("%s: skipped %d rows that have no id.", source.name, without_id)


def _roles(file: str, columns: list[str], given: dict[str, str]) -> tuple[str, dict[str, str]]:
    """The column of the ids, and what each of the other useful ones holds."""
    known = f"Its columns are: {listing([name for name in columns if INSIDE not in name])}."
    for role, name in given.items():
        if name not in columns:
            raise InputError(f"{file} has no column {name!r} for --{role}-column. {known}")
    bare = {name.replace("_", ""): name for name in columns}
    # SPARQL's ?person has a ?personLabel.
    labelled = [name for name in bare if any(other.startswith(f"{name}label") for other in bare)]
    subject = next((name for name in labelled if not _role(name, "")), "")
    found = next((bare[name] for name in (*_IDS, subject) if name in bare), None)
    if not (id_column := given.get("id", found)):
        raise InputError(f"{file} has no column of ids. Name it with --id-column. {known}")
    subjects = "|".join(map(re.escape, ("item", "entity", id_column.replace("_", ""))))
    roles = {name: _role(name, subjects) for name in columns if name != id_column}
    chosen = {name: role for name, role in roles.items() if role and role not in given}
    chosen |= {name: role for role, name in given.items() if role != "id"}
    if set(chosen.values()) <= {"type"}:
        raise InputError(f"{file} has no column of names. Name it with --name-column. {known}")
    return id_column, chosen


def _role(column: str, subjects: str) -> str | None:
    """A "name" for label, itemLabel, label_zh or English name, but not for countryLabel."""
    # In JSON, `labels.zh` is a name. In SPARQL's, `itemLabel.type` is no type.
    name = re.sub(f"[_ {INSIDE}]", "", column)
    language = f"(?:{_languages()})?"
    for role, words in _ROLES.items():
        noun = "|".join(words.split())
        ending = r"(?:label)?s?" if role == "type" else r"s?\d*"
        if re.fullmatch(f"(?:{subjects})?{language}(?:{noun}){ending}{language}", name):
            return None if role == "type" and INSIDE in column else role
    return None


@cache
def _languages() -> str:
    """A pattern for the codes and the English names of languages."""
    from babel import Locale

    names = {code: name.lower() for code, name in Locale("en").languages.items() if len(code) == 2}
    return f"(?:{'|'.join([*names, *filter(str.isalpha, names.values())])}|yue|mul)(?:{_VARIETIES})?"


def _plain(cells: pl.Series) -> pl.Series:
    """Without SPARQL's brackets, quotes and language tags, or a terminal's colours."""

    def untagged(texts: pl.Series) -> pl.Series:
        quoted = texts.str.replace_all(r"\"", "'", literal=True)
        return quoted.str.replace_all(_TAGGED, "${gap}${text}").str.replace_all(_TAG, "${gap}")

    texts = changed_where(
        cells.fill_null(""), "\x1b", lambda texts: pl.Series(map(uncoloured, texts), dtype=pl.String)
    )
    texts = changed_where(texts.str.strip_chars(), r"@|\^\^", untagged)
    return texts.str.replace(r'^<(\S+)>$|^"([^"]*)"$', "$1$2")


def _split(file: str, cells: pl.DataFrame, separator: str | None) -> Iterator[pl.DataFrame]:
    """One value to a row. The names of a file come first."""
    text, role = pl.col("text"), pl.col("role")
    # Wikidata gives an item's id where it has no label.
    cells = cells.filter(text != pl.col("id")).unique(maintain_order=True)
    labels = cells.filter(role == "name").select("id", "text", is_label=True)
    count = 0
    for column in cells.partition_by("column"):
        texts, holds = column["text"], column["role"][0]
        mark = "\n" if holds == "name" else (holds == "alias" and separator) or _separator(column)
        # Lists that Python or JSON wrote into a cell.
        texts = changed_where(
            texts,
            r"""^\[(['"].*['"])?\]$""",
            lambda lists: lists.str.replace_all(r"""^\[['"]?|['"]?\]$|['"], ?['"]""", "\n"),
        )
        is_list = texts.str.contains("\n", literal=True)
        texts = texts.zip_with(is_list, texts.str.replace_all(mark, "\n", literal=True))
        if (count := count + int(texts.str.count_matches("\n").sum()) + len(texts)) > MAX_NAMES:
            raise InputError(f"{file} has more than {MAX_NAMES:,} names and aliases, which is the limit.")
        values = column.select("id", "role", text=texts.str.split("\n")).explode("text")
        values = values.with_columns(text.str.strip_chars())
        if mark == ", ":
            # No alias repeats its label. So "Paris" is half of "Paris, Texas", and "Texas" is no alias.
            values = values.join(labels.unique(), on=["id", "text"], how="left", maintain_order="left")
            is_rest = pl.col("is_label").shift() & (pl.col("id") == pl.col("id").shift())
            whole = pl.when(is_rest & text.str.contains(r"^\w+( \w+)?$")).then(text.shift() + ", " + text)
            values = values.select("id", "role", whole.otherwise(text).alias("text"))
        yield values.filter(text.str.len_chars().is_between(1, LONGEST_NAME))


def _separator(column: pl.DataFrame) -> str:
    """What joins the values in a column's cells. Commas do not where each value has a row of its own."""
    texts = column["text"]
    counts = {
        mark: texts.str.contains(mark, literal=True).sum() for mark in ("|", ";", "；", "、", ", ", ",")
    }
    commas = counts.pop(",")
    if commas and commas > 2 * counts[", "]:
        counts[","] = commas
    if column["id"].n_unique() < 0.9 * column.height:
        counts = {mark: count for mark, count in counts.items() if "," not in mark}
    # Names are full of commas, so a rarer mark need not be the commonest.
    mark = max(counts, key=lambda mark: counts[mark] * (1 if "," in mark else 20 if mark == "|" else 4))
    return mark if counts[mark] else "\n"


def _base(cells: pl.DataFrame) -> Base:
    is_type = pl.col("role") == "type"
    classes = cells.filter(is_type)
    known = {text: item_type(text) for text in classes["text"].unique()}
    types = classes.select("id", type=pl.col("text").replace_strict(known, return_dtype=pl.String))
    types = types.drop_nulls().unique()
    names = cells.filter(~is_type).select("id", name="text", is_label=pl.col("role") == "name")
    names = names.join(types.filter(pl.col("type") == NO_THING), on="id", how="anti", maintain_order="left")
    if names.is_empty():
        raise InputError("No item has a name. Name their column with --name-column.")
    first = names.sort(~pl.col("is_label"), maintain_order=True).unique("id", keep="first")
    # An item that is both a place and an organisation may be either.
    items = first.select("id", "name").join(types.unique("id", keep="none"), on="id", how="left")
    return Base(items.sort("id"), names)
