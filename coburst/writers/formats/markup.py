"""XML formats: TBX for term bases and GraphML for Gephi."""

from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import polars as pl

from coburst.errors import InputError
from coburst.escaping import XML_LANG, xml_safe
from coburst.writers.formats.results import Results


def _add(parent: Element, tag: str, value: Any = None, attributes: dict[str, str] | None = None) -> Element:
    element = SubElement(parent, tag, attributes or {})
    if value is not None:
        element.text = str(value).lower() if isinstance(value, bool) else xml_safe(str(value))
    return element


def _write(root: Element, file: BinaryIO) -> None:
    indent(root)
    ElementTree(root).write(file, encoding="utf-8", xml_declaration=True)
    file.write(b"\n")


def write_tbx2(results: Results, file: BinaryIO) -> None:
    """TBX of 2008, the only version that OmegaT and Weblate read."""
    root = Element("martif", {"type": "TBX", XML_LANG: results.source_language})
    _fill_tbx(root, results, ("martifHeader", "termEntry", "langSet", "tig"))
    _write(root, file)


def write_tbx3(results: Results, file: BinaryIO) -> None:
    """TBX-Basic of 2019, which renamed the elements."""
    attributes = {"type": "TBX-Basic", "style": "dca", XML_LANG: results.source_language}
    root = Element("tbx", attributes, xmlns="urn:iso:std:iso:30042:ed-2")
    _fill_tbx(root, results, ("tbxHeader", "conceptEntry", "langSec", "termSec"))
    _write(root, file)


def _fill_tbx(root: Element, results: Results, tags: tuple[str, str, str, str]) -> None:
    """An entry for each pair, with its score in a note."""
    if results.frame.is_empty():
        raise InputError(
            f"There are no {results.kind} to export, and TBX cannot be empty. Try --min-score 0."
        )
    header_tag, entry_tag, language_tag, term_tag = tags
    description = _add(_add(_add(root, header_tag), "fileDesc"), "sourceDesc")
    _add(description, "p", f"{results.kind.capitalize()} found in news by coburst")
    body = _add(_add(root, "text"), "body")
    for number, (source, published, target, score) in enumerate(results.pairs().iter_rows(), 1):
        entry = _add(body, entry_tag, attributes={"id": f"c{number}"})
        _add(entry, "note", f"score: {score}")
        terms = {results.source_language: [source, published]}
        terms.setdefault(results.target_language, []).append(target)
        for language, spellings in terms.items():
            section = _add(entry, language_tag, attributes={XML_LANG: language})
            for term in dict.fromkeys(spellings):
                _add(_add(section, term_tag), "term", term)


def write_graphml(results: Results, file: BinaryIO) -> None:
    """A node for each term or story, and an edge for each row. Gephi shows `label` and uses `weight`."""
    ends = ("source_id", "target_id") if results.kind == "stories" else ("source", "target")
    frame = results.flat().with_columns(weight=pl.col("score").cast(pl.Float64))
    columns = [name for name in frame.columns if name not in ends]
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    keys = [("node", name, "string") for name in ("label", "language")]
    for owner, name, kind in keys + [("edge", name, _type(frame[name].dtype)) for name in columns]:
        key = name if (owner, name) in (("node", "label"), ("edge", "weight")) else f"{owner}_{name}"
        _add(root, "key", attributes={"id": key, "for": owner, "attr.name": name, "attr.type": kind})
    graph = _add(root, "graph", attributes={"edgedefault": "directed"})
    nodes: dict[tuple[Any, ...], str] = {}
    edge_ends = []
    for side, language in (("source", results.source_language), ("target", results.target_language)):
        # Different stories may have one id, but a term of one language is one node.
        whose = side if results.kind == "stories" else language
        rows = [(whose, *row) for row in results.identities(side).iter_rows()]
        for row in rows:
            if row not in nodes:
                nodes[row] = f"n{len(nodes)}"
                node = _add(graph, "node", attributes={"id": nodes[row]})
                _add(node, "data", row[1], {"key": "label"})
                _add(node, "data", language, {"key": "node_language"})
        edge_ends.append([nodes[row] for row in rows])
    edges = zip(*edge_ends, frame.select(columns).iter_rows(), strict=True)
    for number, (source, target, values) in enumerate(edges):
        edge = _add(graph, "edge", attributes={"id": f"e{number}", "source": source, "target": target})
        for name, value in zip(columns, values, strict=True):
            if value is not None:
                _add(edge, "data", value, {"key": name if name == "weight" else f"edge_{name}"})
    _write(root, file)


def _type(dtype: pl.DataType) -> str:
    if dtype.is_numeric():
        return "long" if dtype.is_integer() else "double"
    return "boolean" if dtype == pl.Boolean else "string"
