"""XML in the encoding that it declares, and the elements of a term base or a translation memory."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from coburst.errors import InputError
from coburst.escaping import XML_LANG
from coburst.languages import bare_code
from coburst.readers.files.source import Source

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
# The parser refuses a declaration that follows blank lines, and UTF-8 needs none.
_DECLARATIONS = re.compile(rb"\A(?:\s*<\?xml\s[^>]*>)+")


def elements(file: Source, format: str, *tags: str) -> Iterator[Element]:
    """Each element with one of these tags. It is emptied once the next is asked for."""
    document = _DECLARATIONS.sub(b"", utf8_xml(file.name, file.whole(), file.stated_encoding))
    try:
        for _, element in iterparse(io.BytesIO(document)):
            if tag_of(element) in tags:
                yield element
                element.clear()
    except DefusedXmlException:
        raise InputError(f"{file.name} declares XML entities, which coburst does not expand.") from None
    except ParseError as error:
        raise InputError(f"{file.name} is not well-formed {format}: {error}.") from None


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def language_of(element: Element) -> str:
    return bare_code(element.get(XML_LANG) or element.get("lang") or "")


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
