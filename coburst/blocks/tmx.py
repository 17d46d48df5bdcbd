"""TMX 1.4, the exchange format of translation memories."""

from typing import BinaryIO
from xml.sax.saxutils import escape

import polars as pl

from coburst.export.text import xml_safe
from coburst.version import __version__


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
