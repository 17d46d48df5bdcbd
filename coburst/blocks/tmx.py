"""TMX 1.4, the exchange format of translation memories."""

from typing import BinaryIO, Literal
from xml.sax.saxutils import escape

import polars as pl

from coburst.escaping import xml_safe
from coburst.version import __version__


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
