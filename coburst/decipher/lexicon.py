"""The seed lexicon: the languages' own or the user's file, as a frame of `source`, `target` and `name`."""

import re
from pathlib import Path

import polars as pl

from coburst.errors import InputError
from coburst.languages import language
from coburst.languages.cedict import cedict, parse_cedict
from coburst.loader.terms import Terms
from coburst.plain_text import plain_term, uncoloured
from coburst.readers.files import read_pairs
from coburst.readers.files.source import Source
from coburst.readers.files.tbx import is_tbx, read_tbx

__all__ = ["SCHEMA", "cedict", "cognates", "default_lexicon", "from_pairs", "read_lexicon"]

SCHEMA = {"source": pl.String, "target": pl.String, "name": pl.Boolean}


def read_lexicon(
    path: Path, encoding: str | None = None, languages: tuple[str, str] = ("zh", "en")
) -> pl.DataFrame:
    """CC-CEDICT, two columns, or two `languages` of TBX. Tags and colour codes are no part of a term."""
    file = Source(path, encoding)
    if re.search(rb"(?m)^\S+ \S+ \[[^\]]*\] /", file.head.replace(b"\0", b"")):
        return parse_cedict(uncoloured(file.text()))
    listed = read_tbx(file, languages) if is_tbx(file) else read_pairs(file)
    pairs = pl.DataFrame(
        pl.Series(side, map(plain_term, listed[side]), pl.String) for side in ("source", "target")
    ).filter(pl.col("source") != "", pl.col("target") != "")
    if pairs.is_empty():
        raise InputError(f"{path} holds no entries: a lexicon is TBX, CC-CEDICT or has two columns")
    return from_pairs(pairs)


def from_pairs(pairs: pl.DataFrame) -> pl.DataFrame:
    """A lexicon from `source` and `target` columns; capitals mark names."""
    return pairs.select("source", "target", name=pl.col("target").str.contains(r"^\p{Lu}"))


def default_lexicon(source_code: str, target_code: str) -> pl.DataFrame:
    """The lexicon that either language brings for the other; otherwise no entries."""
    if (entries := language(source_code).lexicon(target_code)) is not None:
        return entries
    if (entries := language(target_code).lexicon(source_code)) is not None:
        return entries.select(source="target", target="source", name="name")
    return pl.DataFrame(schema=SCHEMA)


def cognates(source: Terms, target: Terms) -> pl.DataFrame:
    """What either stream's words mean in a related language that has a lexicon. The news must bear it out."""
    for own, other, sides in ((source, target, ("source", "target")), (target, source, ("target", "source"))):
        if (entries := own.language.cognates(other.language.code)) is not None:
            used = entries.filter(pl.col("source").is_in(own.table["text"].implode()))
            return used.select(
                *(pl.col(side).alias(name) for name, side in zip(SCHEMA, sides, strict=False)), "name"
            )
    return pl.DataFrame(schema=SCHEMA)
