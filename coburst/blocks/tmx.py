"""TMX 1.4, the exchange format of translation memories."""

import io
from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError
from xml.sax.saxutils import escape

import polars as pl
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from coburst.blocks.results import Pair
from coburst.errors import InputError
from coburst.export.text import XML_LANG, xml_safe
from coburst.version import __version__


def read_tmx(text: str, name: str) -> list[tuple[Pair, str]]:
    """Each unit's Chinese and English, with its number as the `line`, and its score if coburst wrote it."""
    try:
        units = (element for _, element in iterparse(io.StringIO(text.lstrip())) if _tag(element) == "tu")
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


def write_tmx(table: pl.DataFrame, file: BinaryIO) -> None:
    """A unit for each row of a phrase table."""
    file.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'<header creationtool="coburst" creationtoolversion="{__version__}" segtype="phrase" '
        'o-tmf="coburst" adminlang="en" srclang="zh" datatype="plaintext"/>\n<body>\n'.encode()
    )
    for source, target, kind, count, score in table.iter_rows():
        unit = (
            f'<tu usagecount="{count}">\n'
            f'  <prop type="x-block">{kind}</prop><prop type="x-score">{score}</prop>\n'
            f'  <tuv xml:lang="zh"><seg>{escape(source)}</seg></tuv>\n'
            f'  <tuv xml:lang="en"><seg>{escape(target)}</seg></tuv>\n</tu>\n'
        )
        file.write(xml_safe(unit).encode())
    file.write(b"</body>\n</tmx>\n")
