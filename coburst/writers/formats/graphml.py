"""GraphML, for Gephi."""

from typing import Any, BinaryIO
from xml.etree.ElementTree import Element

import polars as pl

from coburst.writers.formats.markup import add, write_xml
from coburst.writers.formats.results import Results, flattened


def write_graphml(results: Results, file: BinaryIO) -> None:
    """Terms, stories and entities are nodes, and rows are edges. Gephi shows `label` and uses `weight`."""
    frame, ends = _edges(results)
    frame = flattened(frame).with_columns(weight=pl.col("score").cast(pl.Float64))
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    of_nodes = dict.fromkeys(name for end in ends for name in end.columns if name != "identity")
    keys = [("node", name, "string") for name in of_nodes]
    for owner, name, kind in keys + [("edge", column.name, _type(column.dtype)) for column in frame]:
        attributes = {"id": _key(owner, name), "for": owner, "attr.name": name, "attr.type": kind}
        add(root, "key", attributes=attributes)
    graph = add(root, "graph", attributes={"edgedefault": "directed"})
    nodes: dict[str, str] = {}
    for end in ends:
        for values in end.iter_rows(named=True):
            if (identity := values.pop("identity")) not in nodes:
                nodes[identity] = f"n{len(nodes)}"
                _add_data(add(graph, "node", attributes={"id": nodes[identity]}), values)
    edges = zip(*(end["identity"] for end in ends), frame.iter_rows(named=True), strict=True)
    for number, (source, target, values) in enumerate(edges):
        attributes = {"id": f"e{number}", "source": nodes[source], "target": nodes[target]}
        _add_data(add(graph, "edge", attributes=attributes), values)
    write_xml(root, file)


def _edges(results: Results) -> tuple[pl.DataFrame, list[pl.DataFrame]]:
    """Each edge's data, and for either end its node's `identity` and data."""
    frame, languages = results.frame, {"source": results.source_language, "target": results.target_language}
    if results.kind == "entities":
        frame = results.entity_spellings()
        term = frame.select(
            identity=pl.format("{} {}", "language", "spelling"), label="spelling", language="language"
        )
        entity = frame.select("type", "kb_id", "entity", identity="entity", label="name")
        return frame.select("score"), [term, entity]
    if results.kind == "mentions":
        frame = frame.drop_nulls("entity")
        story = frame.select(
            identity=" " + pl.col("story_id"), label="story_id", language=pl.lit(languages["source"])
        )
        entity = frame.select(
            "type", "kb_id", "entity", identity="entity", label=pl.coalesce("name", "mention")
        )
        return frame.select("field", "start", "end", "mention", "score"), [story, entity]
    ends = []
    for side, language in languages.items():
        # Different stories may have one id, but a term of one language is one node.
        whose = side if results.kind == "stories" else language
        identity = pl.concat_str(pl.lit(whose), pl.all(), separator="\x1f", ignore_nulls=True)
        ends.append(
            results.identities(side).select(identity=identity, label=pl.first(), language=pl.lit(language))
        )
    return frame.drop(("source_id", "target_id") if results.kind == "stories" else ("source", "target")), ends


def _add_data(element: Element, values: dict[str, Any]) -> None:
    for name, value in values.items():
        if value is not None:
            add(element, "data", value, {"key": _key(element.tag, name)})


def _key(owner: str, name: str) -> str:
    return name if (owner, name) in (("node", "label"), ("edge", "weight")) else f"{owner}_{name}"


def _type(dtype: pl.DataType) -> str:
    if dtype.is_numeric():
        return "long" if dtype.is_integer() else "double"
    return "boolean" if dtype == pl.Boolean else "string"
