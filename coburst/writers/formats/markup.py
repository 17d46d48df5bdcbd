"""What the XML formats share."""

from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from coburst.escaping import xml_safe


def add(parent: Element, tag: str, value: Any = None, attributes: dict[str, str] | None = None) -> Element:
    element = SubElement(parent, tag, attributes or {})
    if value is not None:
        element.text = str(value).lower() if isinstance(value, bool) else xml_safe(str(value))
    return element


def write_xml(root: Element, file: BinaryIO) -> None:
    indent(root)
    ElementTree(root).write(file, encoding="utf-8", xml_declaration=True)
    file.write(b"\n")
