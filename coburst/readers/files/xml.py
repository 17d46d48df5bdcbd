"""XML in the encoding that it declares."""

import codecs
import re
from typing import Any

from coburst.errors import InputError

# What is labelled with an older standard was written in its Windows superset, and browsers read it so.
# The webencodings package would not do: its big5 lacks cp950's euro sign, and its gb2312 stops at GBK.
_SUPERSETS = {
    "big5": "cp950",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
}
# A declaration of UTF-16 that can be read as ASCII is untrue, so it is not matched as one.
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?:utf-?16|([\w.:-]+))""", re.IGNORECASE)


def utf8_xml(name: str, data: bytes, encoding: str | None = None) -> bytes:
    """The document in UTF-8, and declared so. `encoding` overrides its own word."""
    # Python's XML parser reads no encoding of several bytes to a character, except UTF-8 and UTF-16.
    from feedparser.encodings import convert_to_utf8

    if not encoding and (declared := _DECLARED.match(data)):
        encoding = (declared[1] or b"utf-8").decode()
    headers = {"content-type": f"application/xml; charset={_superset(encoding)}"} if encoding else {}
    outcome: dict[str, Any] = {}
    try:
        converted: bytes = convert_to_utf8(headers, data, outcome)
    except ValueError:  # the declaration itself is not text
        outcome["bozo"] = True
    if outcome.get("bozo"):
        raise InputError(
            f"{name} is not in the encoding that it declares. Name the real one with --encoding."
        )
    return converted


def _superset(label: str) -> str:
    try:
        return _SUPERSETS.get(codecs.lookup(label.lower().removeprefix("x-")).name, label.removeprefix("x-"))
    except LookupError:
        return label
