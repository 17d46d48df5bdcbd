"""Sentence pairs from TMX, the exchange format of translation memories."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from coburst.blocks.results import Pair
from coburst.errors import InputError
from coburst.escaping import XML_LANG
from coburst.readers.files.source import Source
from coburst.readers.files.xml import utf8_xml

# The parser refuses a declaration that follows blank lines, and UTF-8 needs none.
_DECLARATIONS = re.compile(rb"\A(?:\s*<\?xml\s[^>]*>)+")


def read_tmx(file: Source) -> list[tuple[Pair, str]]:
    """Each unit's Chinese and English, with its number as the `line`, and its score if coburst wrote it."""
    name = file.name
    xml = _DECLARATIONS.sub(b"", utf8_xml(name, file.whole(), file.stated_encoding))
    try:
        units = (element for _, element in iterparse(io.BytesIO(xml)) if _tag(element) == "tu")
        pairs = [_pair(unit, number) for number, unit in enumerate(units, 1)]
    except DefusedXmlException:
        raise InputError(f"{name} declares XML entities, which coburst does not expand.") from None
    except ParseError as error:
        raise InputError(f"{name} is not well-formed TMX: {error}.") from None
    if not any(pair.source and pair.target for pair, _ in pairs):
        raise InputError(f"{name} has no TMX unit with both Chinese (zh) and English (en).")
    return pairs


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _pair(unit: Element, number: int) -> tuple[Pair, str]:
    texts: dict[str, str] = {}
    for variant in unit:
        code = (variant.get(XML_LANG) or variant.get("lang") or "")[:2].lower()
        for segment in variant:
            if _tag(segment) == "seg":
                texts.setdefault(code, " ".join("".join(_prose(segment)).split()))
    score = unit.findtext("prop[@type='x-score']", "")
    unit.clear()
    return Pair(texts.get("zh", ""), texts.get("en", ""), number), score


def _prose(segment: Element) -> Iterator[str]:
    """Inline elements other than <hi> hold the original document's formatting codes."""
    for element in list(segment.iter()):
        if _tag(element) in ("bpt", "ept", "it", "ph", "ut"):
            element.text = None
            del element[:]
    return segment.itertext()
