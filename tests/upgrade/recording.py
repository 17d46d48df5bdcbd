"""A graph that a released coburst wrote, kept as a file so that every later one can be tested on it.

To record one, run this with that release installed, from outside this checkout:

    python tests/upgrade/recording.py tests/upgrade/schema-N.json.gz
"""

import base64
import gzip
import json
import os
import sys
import tempfile
from pathlib import Path

from neo4j.time import Date, DateTime

FILES = Path(__file__).parent / "files"
LOADS = [("zh", "zh.jsonl"), ("en", "en.jsonl"), ("en", "more")]
KINDS = ("translations", "alignments", "synonyms", "senses", "phrases", "stories", "dictionary")

_READ = """
RETURN COLLECT { MATCH (node) RETURN [node.key, labels(node), properties(node)] } AS nodes,
  COLLECT { MATCH (a)-[edge]->(b) RETURN [a.key, type(edge), b.key, properties(edge)] } AS edges
"""
_SCHEMA = [
    "SHOW CONSTRAINTS YIELD name, labelsOrTypes, properties WHERE name STARTS WITH 'coburst' "
    "RETURN 'CONSTRAINT', name, labelsOrTypes[0], properties",
    "SHOW INDEXES YIELD * WHERE name STARTS WITH 'coburst' AND owningConstraint IS NULL "
    "RETURN 'INDEX', name, labelsOrTypes[0], properties",
]
_WRITE = """
CALL () { UNWIND $nodes AS given CREATE (node) SET node = given[2], node:$(given[1]) }
UNWIND $edges AS given
MATCH (a:Coburst {key: given[0]}), (b:Coburst {key: given[2]})
CREATE (a)-[edge:$(given[1])]->(b)
SET edge = given[3]
"""
_TYPES = {"Date": Date.from_iso_format, "DateTime": DateTime.from_iso_format, "bytes": base64.b64decode}


def schema_of(driver):
    return [list(row) for query in _SCHEMA for row in driver.execute_query(query).records]


def restore(driver, path):
    """Replace the graph and coburst's indexes. Returns the recorded exports, by kind."""
    recorded = json.loads(gzip.decompress(path.read_bytes()), object_hook=_decoded)
    driver.execute_query("MATCH (node) DETACH DELETE node")
    for kind, name, *_ in schema_of(driver):
        driver.execute_query(f"DROP {kind} {name}")
    for kind, name, label, properties in recorded["schema"]:
        listed = ", ".join(f"node.{each}" for each in properties)
        rule = f"ON ({listed})" if kind == "INDEX" else f"REQUIRE {listed} IS UNIQUE"
        driver.execute_query(f"CREATE {kind} {name} FOR (node:{label}) {rule}")
    driver.execute_query("CALL db.awaitIndexes()")
    driver.execute_query(_WRITE, nodes=recorded["nodes"], edges=recorded["edges"])
    return recorded["exports"]


def _encoded(value):
    text = base64.b64encode(value).decode() if isinstance(value, bytes) else value.iso_format()
    return {"$type": type(value).__name__, "text": text}


def _decoded(value):
    return _TYPES[value["$type"]](value["text"]) if "$type" in value else value


def _record(path):
    from coburst import Coburst

    with Coburst() as coburst:
        for stream, name in LOADS:
            coburst.load([FILES / name], stream)
        coburst.decipher("zh", "en", lexicon=FILES / "lexicon.tsv")
        coburst.link("zh", "en", lexicon=FILES / "lexicon.tsv")
        coburst.accept("zh", "en", "贝尔米拉", "Belmira")
        coburst.reject("zh", "en", "塔利萨", "Talisa")
        tables = {kind: coburst.table(kind, "zh", "en", min_score=0) for kind in KINDS}
        ((nodes, edges),) = coburst.graph.driver.execute_query(_READ).records
        recorded = {"schema": schema_of(coburst.graph.driver), "nodes": nodes, "edges": edges}
    recorded["exports"] = {kind: json.loads(table.write_json()) for kind, table in tables.items()}
    path.write_bytes(gzip.compress(json.dumps(recorded, default=_encoded).encode(), mtime=0))


if __name__ == "__main__":
    from coburst import server

    os.environ.pop("NEO4J_URI", None)
    with tempfile.TemporaryDirectory() as os.environ["COBURST_HOME"]:
        try:
            _record(Path(sys.argv[1]))
        finally:
            server.stop()
