"""GraphML, for Gephi."""

from typing import Any, BinaryIO
from xml.etree.ElementTree import Element

import polars as pl

from coburst.writers.formats.markup import add, write_xml
from coburst.writers.formats.results import Results, flattened


def write_graphml(results: Results, file: BinaryIO) -> None:
    """What the rows name are nodes, and the rows are edges. Gephi shows `label` and uses `weight`."""
    frame, ends, nodes_of = _event_edges(results) if results.kind == "events" else (*_edges(results), None)
    nodes_of = nodes_of or ends
    frame = flattened(frame).with_columns(weight=pl.col("score").cast(pl.Float64))
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    of_nodes = {name: _type(dtype) for table in nodes_of for name, dtype in table.schema.items()}
    keys = [("node", name, kind) for name, kind in of_nodes.items() if name != "identity"]
    for owner, name, kind in keys + [("edge", column.name, _type(column.dtype)) for column in frame]:
        attributes = {"id": _key(owner, name), "for": owner, "attr.name": name, "attr.type": kind}
        add(root, "key", attributes=attributes)
    graph = add(root, "graph", attributes={"edgedefault": "directed"})
    nodes: dict[str, str] = {}
    for table in nodes_of:
        for values in table.iter_rows(named=True):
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
    if results.kind == "event-stories":
        story = frame.select(
            "stream",
            "story_id",
            "outlet",
            pl.col("date").cast(pl.String),
            identity=pl.int_range(pl.len()).cast(pl.String),
            label="title",
        )
        event = frame.select("event", identity="event", label="event_title")
        return frame.select("reprint", "first", score=pl.lit(1.0)), [story, event]
    ends = []
    for side, language in languages.items():
        # Different stories may have one id, but a term of one language is one node.
        whose = side if results.kind == "stories" else language
        identity = pl.concat_str(pl.lit(whose), pl.all(), separator="\x1f", ignore_nulls=True)
        ends.append(
            results.identities(side).select(identity=identity, label=pl.first(), language=pl.lit(language))
        )
    return frame.drop(("source_id", "target_id") if results.kind == "stories" else ("source", "target")), ends


def _event_edges(results: Results) -> tuple[pl.DataFrame, list[pl.DataFrame], list[pl.DataFrame]]:
    """As `_edges`, from events to their entities and to those that they follow; and then all the nodes."""
    frame = results.frame
    involved = frame.select("event", entity="entities", label="entity_names").explode("entity", "label")
    involved, following = (
        involved.drop_nulls("entity"),
        frame.filter(pl.col("follows").is_in(frame["event"].implode())),
    )
    edges = pl.concat(
        [
            involved.select("event", other="entity", kind=pl.lit("involves")),
            following.select("event", other="follows", kind=pl.lit("follows")),
        ]
    )
    events = frame.select(
        "event", pl.col("start", "end").cast(pl.String), "stories", "routine", identity="event", label="title"
    )
    entities = involved.select("entity", "label", identity="entity")
    ends = [edges.select(identity=end) for end in ("event", "other")]
    return edges.select("kind", score=pl.lit(1.0)), ends, [events, entities]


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
