"""Users' text, without the characters that a terminal or an XML file cannot take."""

import re

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def printable(text: str) -> str:
    """Control characters would be commands to a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def xml_safe(text: str) -> str:
    """XML has no way to write these, even escaped."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)
