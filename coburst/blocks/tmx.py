"""TMX 1.4, the exchange format of translation memories."""

from typing import BinaryIO, Literal
from xml.sax.saxutils import escape

import polars as pl

from coburst.blocks.results import Pair
from coburst.errors import InputError
from coburst.escaping import xml_safe
from coburst.readers.files.source import Source
from coburst.readers.files.xml import elements, language_of, tag_of, text_of
from coburst.version import __version__


def read_tmx(file: Source) -> list[tuple[Pair, str]]:
    """Each unit's Chinese and English, with its number as the `line`, and its score if coburst wrote it."""
    pairs = []
    for number, unit in enumerate(elements(file, "TMX", "tu"), 1):
        # Inline elements other than <hi> hold the original document's formatting codes.
        for code in [each for each in unit.iter() if tag_of(each) in ("bpt", "ept", "it", "ph", "ut")]:
            code.text = None
            del code[:]
        texts: dict[str, str] = {}
        for variant in unit:
            for segment in variant.iterfind("{*}seg"):
                texts.setdefault(language_of(variant)[:2], text_of(segment))
        pair = Pair(texts.get("zh", ""), texts.get("en", ""), number)
        pairs.append((pair, unit.findtext("prop[@type='x-score']", "")))
    if not any(pair.source and pair.target for pair, _ in pairs):
        raise InputError(f"{file.name} has no TMX unit with both Chinese (zh) and English (en).")
    return pairs


def write_tmx(table: pl.DataFrame, file: BinaryIO, segments: Literal["phrase", "sentence"]) -> None:
    """A unit for each row of a phrase table or a sentence table."""
    file.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'<header creationtool="coburst" creationtoolversion="{__version__}" segtype="{segments}" '
        'o-tmf="coburst" adminlang="en" srclang="zh" datatype="plaintext"/>\n<body>\n'.encode()
    )
    for row in table.iter_rows(named=True):
        kind = f'<prop type="x-block">{row["type"]}</prop>' if segments == "phrase" else ""
        unit = (
            f'<tu usagecount="{row["count"]}">\n'
            f'  {kind}<prop type="x-score">{row["score"]}</prop>\n'
            f'  <tuv xml:lang="zh"><seg>{escape(row["source"])}</seg></tuv>\n'
            f'  <tuv xml:lang="en"><seg>{escape(row["target"])}</seg></tuv>\n</tu>\n'
        )
        file.write(xml_safe(unit).encode())
    file.write(b"</body>\n</tmx>\n")
