"""The seed lexicon: CC-CEDICT or the user's file, as a frame of `source`, `target` and `name`."""

import re
from functools import cache
from pathlib import Path

import polars as pl

from coburst.errors import InputError
from coburst.languages.simplified import CEDICT
from coburst.plain_text import plain_term, uncoloured
from coburst.readers.files import read_pairs
from coburst.readers.files.source import Source
from coburst.readers.files.tbx import is_tbx, read_tbx

SCHEMA = {"source": pl.String, "target": pl.String, "name": pl.Boolean}

_ENTRY = r"^\S+ (?<source>\S+) \[(?<reading>[^\]]*)\] /(?<target>.+)/\s*$"
_REMARK = (
    r"^(CL:|surname |see |used in |same as |also (pr\.|written|called)|Taiwan pr\.|classifier |Kangxi )"
    r"|variant of |^abbr\. (for|of|to) \S*\p{Han}\S*$"
)
_CROSS_REFERENCE = r"^(?:see |same as |.*variant of |abbr\. (?:for|of) )(?:\S+\|)?(\p{Han}+)(?:\[[^\]]*\])?$"
_LONGEST_GLOSS = 6


@cache
def cedict() -> pl.DataFrame:
    """CC-CEDICT (MDBG, CC BY-SA 4.0), with each entry's glosses in their order."""
    return parse_cedict(Source(str(CEDICT)).text())


def parse_cedict(text: str) -> pl.DataFrame:
    target = pl.col("target")
    senses = (
        pl.Series(text.splitlines(), dtype=pl.String)
        .str.extract_groups(_ENTRY)
        .struct.unnest()
        .drop_nulls()
        .select("source", target.str.split("/"), name=pl.col("reading").str.contains("^[A-Z]"))
        .explode("target")
    )
    glosses = (
        senses.filter(~target.str.contains(_REMARK))
        .with_columns(
            target.str.replace_all(r"\([^()]*\)|\[[^\]]*\]", " ")
            .str.replace_all(r"\([^()]*\)|\S*\p{Han}\S*|\b(abbr\. (for|of|to)|lit\.|fig\.|sth|sb)(\s|$)", " ")
            .str.split(";")
        )
        .explode("target")
        # What follows a comma describes the name before it.
        .with_columns(target.str.replace(r",.*", "").str.split(" or "))
        .explode("target")
        .with_columns(
            target.str.replace_all(r"\s+", " ")
            .str.strip_chars(" .!?")
            .str.replace(r"^(to be|to|the|an?) ", "")
        )
        .filter(target.str.contains(r"\w"), target.str.count_matches(" ") < _LONGEST_GLOSS)
        .with_columns(name=pl.col("name") & target.str.contains(r"^\p{Lu}"))
    )
    referred = senses.select("source", see=target.str.extract(_CROSS_REFERENCE)).join(
        glosses, left_on="see", right_on="source", maintain_order="left_right"
    )
    return pl.concat([glosses, referred.select(*SCHEMA)]).unique(
        ["source", "target"], keep="first", maintain_order=True
    )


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


def default_lexicon(source_language: str, target_language: str) -> pl.DataFrame:
    """CC-CEDICT between Chinese and English, either way round; otherwise no entries."""
    if (source_language, target_language) == ("zh", "en"):
        return cedict()
    if (source_language, target_language) == ("en", "zh"):
        return cedict().select(source="target", target="source", name="name")
    return pl.DataFrame(schema=SCHEMA)
