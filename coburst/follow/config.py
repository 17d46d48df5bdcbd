"""The TOML file that says what to follow."""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

import msgspec

from coburst.errors import InputError
from coburst.languages import language
from coburst.paths import FilePath
from coburst.readers import ReadOptions
from coburst.readers.files.source import MEGABYTE, read_text
from coburst.readers.markup import MAX_FEED_BYTES
from coburst.settings import Settings

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_LONGEST_WAIT = 31 * _UNITS["d"]
_FEED_MB = 10

_STREAM_KEYS = ("folders", "feeds", "language", "low_resource", *(each.name for each in fields(ReadOptions)))
_PAIR_KEYS = ("source", "target", "lexicon", "replace_lexicon", "method", "clues", "window", "lexicon_size")
_LISTS = ("folders", "feeds", "clues")
#: What a key takes, by the key or else by msgspec's name for its type.
_TAKES = {
    "str": "text in quotes",
    "int": "a whole number",
    "bool": "true or false",
    "streams": "a table, such as [streams.zh]",
    "pairs": "tables, each under [[pairs]] in double brackets",
    "max_feed_mb": f"a whole number from 1 to {MAX_FEED_BYTES // MEGABYTE}",
    **dict.fromkeys(("interval", "timeout"), 'text in quotes, such as "15m"'),
    **dict.fromkeys(_LISTS, "a list of texts in quotes"),
}
_Table = TypeVar("_Table")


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
    max_feed_bytes: int = _FEED_MB * MEGABYTE


class _File(msgspec.Struct):
    interval: str = f"{Config.interval}s"
    timeout: str = f"{Config.timeout}s"
    max_feed_mb: Annotated[int, msgspec.Meta(ge=1, le=MAX_FEED_BYTES // MEGABYTE)] = _FEED_MB
    streams: dict[str, Any] = {}
    pairs: list[Any] = []


def read_config(path: FilePath) -> Config:
    """Read and check a file. The paths in it are relative to its folder."""
    text, folder = read_text(path), Path(path).absolute().parent
    with _at(os.fspath(path)):
        try:
            file = _parsed(_File, tomllib.loads(text), _File.__struct_fields__, folder)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            hint = " Put a path with backslashes in 'single quotes'." * ("\\" in text)
            raise InputError(f"not valid TOML: {error}.{hint}") from None
        if not file.streams:
            raise InputError("no stream to follow: add a table such as [streams.zh], with folders or feeds")
        return Config(
            tuple(_watched(name, table, folder) for name, table in file.streams.items()),
            tuple(_pair(number, table, folder) for number, table in enumerate(file.pairs, 1)),
            _seconds("interval", file.interval),
            _seconds("timeout", file.timeout),
            file.max_feed_mb * MEGABYTE,
        )


def _watched(name: str, table: Any, folder: Path) -> Watched:
    with _at(f"[streams.{name}]"):
        stream = _parsed(Watched, table, _STREAM_KEYS, folder, name=name)
        if not stream.folders and not stream.feeds:
            raise InputError("name its folders or feeds")
        feeds = tuple(_address(number, url.strip()) for number, url in enumerate(stream.feeds, 1))
        code = None if stream.language is None else language(stream.language).code
        return replace(stream, folders=tuple(dict.fromkeys(stream.folders)), feeds=feeds, language=code)


def _pair(number: int, table: Any, folder: Path) -> Pair:
    with _at(f"pair {number}"):
        pair = _parsed(Pair, table, _PAIR_KEYS, folder, source="", target="")
        if not pair.source or not pair.target or pair.source == pair.target:
            raise InputError("name two streams, as its source and its target")
        if pair.lexicon and not pair.lexicon.is_file():
            raise InputError(f"the lexicon {pair.lexicon} does not exist")
        return pair


def _parsed(kind: type[_Table], table: Any, keys: Sequence[str], folder: Path, **defaults: str) -> _Table:
    """Keys may have capitals and hyphens, and one text may stand for a list of one."""
    if not isinstance(table, dict):
        raise InputError(f"expected a table with the keys {', '.join(keys)}")
    given = {key.lower().replace("-", "_"): value for key, value in table.items()}
    if unknown := given.keys() - keys:
        raise InputError(f"{min(unknown)!r} is unknown here. The keys are {', '.join(keys)}")
    given |= {key: [given[key]] for key in _LISTS if isinstance(given.get(key), str)}
    # A stream's `options` and a pair's `settings` pick their own keys out of the same table.
    whole = defaults | given | {"options": given, "settings": given}
    try:
        return msgspec.convert(whole, kind, dec_hook=lambda _, text: _path(folder, text))
    except msgspec.ValidationError as error:
        # Such as: Expected `int | null`, got `str` - at `$.settings.lexicon_size`
        expected, key = re.findall(r"Expected `(\w+).*\.(\w+)", str(error))[0]
        raise InputError(f"{key} takes {_TAKES.get(key) or _TAKES.get(expected, expected)}") from None


def _seconds(name: str, text: str) -> float:
    parts = re.fullmatch(
        r"(\d+(?:\.\d+)?) ?(s|sec|second|m|min|minute|h|hr|hour|d|day)s?", text.strip().lower()
    )
    seconds = float(parts[1]) * _UNITS[parts[2][0]] if parts and not text.lower().endswith("ms") else 0
    if not 1 <= seconds <= _LONGEST_WAIT:
        raise InputError(f'{name} is from "1s" to "31d", such as "30s", "15m" or "2h", not {text!r}')
    return seconds


def _path(folder: Path, text: object) -> Path:
    if not isinstance(text, str):
        raise TypeError("Expected `str`")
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
    options = "|".join(name.replace("_", "-") for name in _STREAM_KEYS + _PAIR_KEYS)
    return re.sub(rf"(?<!\S)--({options})\b", lambda option: option[1].replace("-", "_"), str(error))
