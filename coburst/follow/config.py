"""The TOML file that says what to follow."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from coburst.errors import InputError
from coburst.languages import language
from coburst.paths import FilePath
from coburst.readers import ReadOptions
from coburst.readers.files.source import MEGABYTE, read_text
from coburst.readers.markup import MAX_FEED_BYTES
from coburst.settings import Settings

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_LONGEST_WAIT = 31 * _UNITS["d"]

_READING = {option.name: str for option in fields(ReadOptions)} | {"trust_ids": bool}
_SETTINGS = {"method": str, "clues": list, "window": int, "lexicon_size": int}
_TOP = {"interval": str, "timeout": str, "max_feed_mb": int, "streams": dict, "pairs": object}
_STREAM = {"folders": list, "feeds": list, "language": str, "low_resource": bool, **_READING}
_PAIR = {"source": str, "target": str, "lexicon": str, "replace_lexicon": bool, **_SETTINGS}
_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list of texts in quotes",
    dict: "a table, such as [streams.zh]",
}


@dataclass(frozen=True)
class Watched:
    """Where one stream's stories come from."""

    name: str
    folders: tuple[Path, ...] = ()
    feeds: tuple[str, ...] = ()
    language: str | None = None
    low_resource: bool = False
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass(frozen=True)
class Pair:
    source: str
    target: str
    settings: Settings = field(default_factory=Settings)
    lexicon: Path | None = None
    replace_lexicon: bool = False


@dataclass(frozen=True)
class Config:
    streams: tuple[Watched, ...]
    pairs: tuple[Pair, ...] = ()
    #: Seconds from the start of one round to the start of the next.
    interval: float = 15 * 60
    #: Seconds that one feed may take in all.
    timeout: float = 30
    max_feed_bytes: int = 10 * MEGABYTE


def read_config(path: FilePath) -> Config:
    """Read and check a file. The paths in it are relative to its folder."""
    text, folder = read_text(path), Path(path).absolute().parent
    with _at(os.fspath(path)):
        try:
            top = _checked(tomllib.loads(text), _TOP)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            hint = " Put a path with backslashes in 'single quotes'." * ("\\" in text)
            raise InputError(f"not valid TOML: {error}.{hint}") from None
        if not top.get("streams"):
            raise InputError("no stream to follow: add a table such as [streams.zh], with folders or feeds")
        if not isinstance(top.get("pairs", []), list):
            raise InputError("each pair stands under [[pairs]], in double brackets")
        size = top.get("max_feed_mb", Config.max_feed_bytes // MEGABYTE) * MEGABYTE
        if not 0 < size <= MAX_FEED_BYTES:
            raise InputError(f"max_feed_mb is from 1 to {MAX_FEED_BYTES // MEGABYTE}")
        return Config(
            tuple(_watched(name, table, folder) for name, table in top["streams"].items()),
            tuple(_pair(number, table, folder) for number, table in enumerate(top.get("pairs", []), 1)),
            max_feed_bytes=size,
            **{name: _seconds(name, top[name]) for name in ("interval", "timeout") if name in top},
        )


def _watched(name: str, table: Any, folder: Path) -> Watched:
    with _at(f"[streams.{name}]"):
        given = _checked(table, _STREAM)
        folders = tuple(dict.fromkeys(_path(folder, each) for each in given.get("folders", ())))
        feeds = tuple(_address(number, url.strip()) for number, url in enumerate(given.get("feeds", ()), 1))
        if not folders and not feeds:
            raise InputError("name its folders or feeds")
        code = language(given["language"]).code if "language" in given else None
        options = ReadOptions(**{option: given[option] for option in _READING if option in given})
        return Watched(name, folders, feeds, code, given.get("low_resource", False), options)


def _pair(number: int, table: Any, folder: Path) -> Pair:
    with _at(f"pair {number}"):
        given = _checked(table, _PAIR)
        if "source" not in given or "target" not in given or given["source"] == given["target"]:
            raise InputError("name two streams, as its source and its target")
        settings = Settings(**{name: given[name] for name in _SETTINGS if name in given})
        lexicon = _path(folder, given["lexicon"]) if "lexicon" in given else None
        if lexicon and not lexicon.is_file():
            raise InputError(f"the lexicon {lexicon} does not exist")
        return Pair(given["source"], given["target"], settings, lexicon, given.get("replace_lexicon", False))


def _checked(table: Any, kinds: Mapping[str, type]) -> dict[str, Any]:
    """The table, with no unknown key or wrong type. One text may stand for a list of one."""
    if not isinstance(table, dict):
        raise InputError(f"expected a table with the keys {', '.join(kinds)}")
    checked = {}
    for written, value in table.items():
        name = written.lower().replace("-", "_")
        if name not in kinds:
            raise InputError(f"{written!r} is unknown here. The keys are {', '.join(kinds)}")
        kind = kinds[name]
        if kind is list and isinstance(value, str):
            value = [value]
        fits = kind in (object, type(value))
        if not fits or (kind is list and not all(isinstance(each, str) for each in value)):
            example = ', such as "15m"' * (name in ("interval", "timeout"))
            raise InputError(f"{written} takes {_KINDS[kind]}{example}")
        checked[name] = value
    return checked


def _seconds(name: str, text: str) -> float:
    parts = re.fullmatch(
        r"(\d+(?:\.\d+)?) ?(s|sec|second|m|min|minute|h|hr|hour|d|day)s?", text.strip().lower()
    )
    seconds = float(parts[1]) * _UNITS[parts[2][0]] if parts and not text.lower().endswith("ms") else 0
    if not 1 <= seconds <= _LONGEST_WAIT:
        raise InputError(f'{name} is from "1s" to "31d", such as "30s", "15m" or "2h", not {text!r}')
    return seconds


def _path(folder: Path, text: str) -> Path:
    if not text.strip() or not text.isprintable() or "://" in text:
        raise InputError("a path is empty, an address, or has a backslash outside 'single quotes'")
    try:
        return folder / Path(text).expanduser()
    except RuntimeError:
        raise InputError(f"the home folder of {text} is unknown") from None


def _address(number: int, url: str) -> str:
    # It is not quoted back: it may hold a password or a key.
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError(f"feed {number} is not an http:// or https:// address. Files go under folders")
    return url


@contextmanager
def _at(place: str) -> Iterator[None]:
    """Says where a mistake is, and spells options as the file does."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {as_keys(error)}") from None


def as_keys(error: Exception) -> str:
    """A message with --date-order, and each other option that is also a key, spelled date_order."""
    options = "|".join(name.replace("_", "-") for name in (*_STREAM, *_PAIR))
    return re.sub(rf"(?<!\S)--({options})\b", lambda option: option[1].replace("-", "_"), str(error))
