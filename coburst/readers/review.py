"""An export that someone has reviewed: a mark in its `accepted` column, or another target."""

import logging
import re
import unicodedata
from contextlib import suppress
from typing import Any, NamedTuple

from coburst.errors import InputError
from coburst.paths import FilePath
from coburst.readers.files import read_table
from coburst.settings import CLUES

log = logging.getLogger("coburst")

_TICKS = frozenset("✓✔☑✅√○◯〇⭕ov")
# With Excel's words for TRUE and FALSE in its commonest languages.
_YES = _TICKS | set(
    "yes y true t 1 + ok okay accept accepted right correct good ja oui si sí wahr vrai verdadero "  # noqa: SIM905
    "是 对 對 正确 正確 接受 हाँ हां सही".split()
)
_NO = frozenset(
    "no n false f 0 -1 reject rejected wrong incorrect bad nein non falsch faux falso "  # noqa: SIM905
    "× ✕ ✖ ✗ ✘ ❌ 否 错 錯 不对 不對 错误 錯誤 拒绝 拒絕 नहीं गलत".split()
)
_DASHES = frozenset("-–—−")
_UNDECIDED = _DASHES | {"", "?", "maybe", "unsure", "na", "n/a", "#n/a", "nan", "null", "none"}
#: The columns that tell which result a row showed, whatever its target now says.
_NUMBERS = ("score", *CLUES)


class Reviewed(NamedTuple):
    line: int
    source: str
    target: str
    #: None where the reviewer left no mark.
    accepted: bool | None
    numbers: dict[str, float]
    #: How the target is to be written, from a column of that name.
    preferred: str | None = None


def read_review(path: FilePath, encoding: str | None = None) -> list[Reviewed]:
    table = read_table(path, encoding, required=("source", "target"))
    if "accepted" not in table.columns:
        raise InputError(f"{path} has no column accepted. Add one, and mark rows in it with yes or no.")
    rows = table.to_dicts()
    marks = [_mark(row["accepted"]) for row in rows]
    verdicts = dict.fromkeys(_YES, True) | dict.fromkeys(_NO | {"x"}, False) | dict.fromkeys(_UNDECIDED)
    unclear = _unclear(set(marks))
    reviewed = []
    for row, mark in zip(rows, marks, strict=True):
        where = f"{path}, line {row['line']}"
        if mark in unclear:
            raise InputError(
                f"{where}: {row['accepted']!r} under accepted {unclear[mark]}, so nothing was applied. "
                "Replace it with yes or no."
            )
        if mark not in verdicts:
            raise InputError(f"{where}: {row['accepted'][:40]!r} under accepted is neither yes nor no.")
        if row["source"] and row["target"]:
            pair, preferred = (row["source"], row["target"]), row.get("preferred") or None
            reviewed.append(Reviewed(row["line"], *pair, verdicts[mark], _numbers(row), preferred))
        elif verdicts[mark] is not None:
            raise InputError(f"{where}: a marked row needs both its source and its target.")
        elif row["source"] or row["target"]:
            log.warning("%s: skipped, for it lacks a source or a target.", where)
    return reviewed


def _mark(cell: str) -> str:
    mark = unicodedata.normalize("NFKC", cell).casefold().replace("\ufe0f", "").strip(" .!")
    return re.sub(r"(?<=\d)[.,]0+$", "", mark)


def _unclear(marks: set[str]) -> dict[str, str]:
    """Those of a file's marks that can be read both ways, each with the reason."""
    unclear = {}
    if not marks & _TICKS:
        unclear["x"] = "may tick a row or cross it out"
    if "+" in marks:
        unclear |= dict.fromkeys(_DASHES, "may mean no or undecided beside '+'")
    return unclear


def _numbers(row: dict[str, Any]) -> dict[str, float]:
    numbers = {}
    for name in _NUMBERS:
        cell = row.get(name, "").replace(",", ".")
        with suppress(ValueError):
            numbers[name] = float(cell.removesuffix("%")) / (100 if cell.endswith("%") else 1)
    return numbers
