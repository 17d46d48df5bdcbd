"""Whole small graphs as plain values: to compare them, and to put them back."""

import json
from collections import Counter
from pathlib import Path

import polars as pl

EXAMPLES = Path(__file__).parents[2] / "examples"
RESULTS = {
    "decipher": ("TRANSLATES_TO", "ALIGNS_WITH", "SYNONYM_OF", "PART_OF"),
    "link": ("SAME_STORY", "CORRESPONDS_TO"),
}
ENTITIES = ("MENTIONS", "NAMES", "MERGED_INTO")
#: The user's own data, made to look as much like coburst's as it can.
USERS_OWN = """
UNWIND ['zh', 'en'] AS stream
CREATE (:Stream {name: stream, state: 'ready', key: 0}), (:Schema {version: 99}), (:Lock {stream: stream}),
  (:Run {kind: 'decipher', source: 'zh', target: 'en'}), (:Followed {stream: stream}),
  (story:Story {stream: stream, id: stream + '-01', date: date('2024-03-01'), title: 'mine', key: 1}),
  (term:Term {stream: stream, text: '卡莫拉纳', display: 'mine', stories: 1, key: 2}),
  (:Term {stream: stream, text: 'alone', key: 3}), (term)-[:MENTIONED_IN]->(story),
  (burst:Burst {stream: stream, start: date('2024-03-01'), end: date('2024-03-09'), retired: true, key: 4}),
  (burst)-[:OF]->(term), (burst)-[:CO_OCCURS {weight: 1}]->(burst), (burst)-[:PRECEDES {count: 1}]->(burst),
  (entity:Entity {id: stream, name: 'mine', key: 5}), (story)-[:MENTIONS]->(entity),
  (term)-[:SYNONYM_OF {targetStream: 'en'}]->(term), (term)-[:PART_OF {targetStream: 'en'}]->(term)
WITH collect(story) AS stories, collect(term) AS terms, collect(burst) AS bursts
WITH stories[0] AS a, stories[1] AS b, terms[0] AS c, terms[1] AS d, bursts[0] AS e, bursts[1] AS f
CREATE (a)-[:SAME_STORY {score: 1.0}]->(b), (c)-[:TRANSLATES_TO {score: 1.0, seed: false}]->(d),
  (c)-[:CORRESPONDS_TO {score: 1.0}]->(d), (e)-[:ALIGNS_WITH {score: 1.0}]->(f)
"""
_READ = """
RETURN COLLECT { MATCH (node) RETURN [elementId(node), labels(node), properties(node)] } AS nodes,
  COLLECT { MATCH (a)-[edge]->(b) RETURN [elementId(a), type(edge), elementId(b), properties(edge)] } AS edges
"""
_WRITE = """
UNWIND $nodes AS given
CREATE (node)
SET node = given[2], node:$(given[1])
WITH collect(node) AS nodes
UNWIND $edges AS given
WITH nodes[given[0]] AS a, nodes[given[2]] AS b, given
CREATE (a)-[edge:$(given[1])]->(b)
SET edge = given[3]
"""
#: When a run ended, and how tokens happen to be numbered, differ between equal graphs.
_INCIDENTAL = {"finished", "tokens"}


def example(language):
    lines = (EXAMPLES / f"{language}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


class Snapshot:
    def __init__(self, driver):
        ((nodes, edges),) = driver.execute_query(_READ).records
        places = {node[0]: place for place, node in enumerate(nodes)}
        self.nodes = nodes
        self.edges = [[places[a], kind, places[b], properties] for a, kind, b, properties in edges]

    def restore(self, driver):
        driver.execute_query("MATCH (node) DETACH DELETE node")
        driver.execute_query(_WRITE, nodes=self.nodes, edges=self.edges)

    def content(self, ours=None):
        """Every node and relationship, or only coburst's, or only the user's."""
        chosen = {
            place: (*sorted(labels), _frozen(properties))
            for place, (_, labels, properties) in enumerate(self.nodes)
            if ours in (None, "Coburst" in labels) and "Vocabulary" not in labels
        }
        return Counter(chosen.values()) + Counter(
            (kind, chosen[a], chosen[b], _frozen(properties))
            for a, kind, b, properties in self.edges
            if a in chosen and b in chosen
        )

    def results(self, *kinds):
        """What a plain MATCH on these types of relationship returns."""
        return Counter(
            (kind, self.nodes[a][2].get("key"), self.nodes[b][2].get("key"), _frozen(properties))
            for a, kind, b, properties in self.edges
            # Events merge too, but in a transaction of their own.
            if kind in kinds and "Coburst" in self.nodes[a][1] and "FormerEvent" not in self.nodes[a][1]
        )


_REMEMBERED = {}


def remembered(driver, name, build):
    """Leave in the database only what `build` makes. It runs once in a process: a copy is far quicker."""
    if name in _REMEMBERED:
        _REMEMBERED[name].restore(driver)
    else:
        driver.execute_query("MATCH (node) DETACH DELETE node")
        build()
        _REMEMBERED[name] = Snapshot(driver)


def _frozen(properties):
    kept = sorted(properties.keys() - _INCIDENTAL)
    return repr([(name, rounded(properties[name])) for name in kept])


def rounded(value):
    """Threads add up in any order, so the last digits of a score vary."""
    if isinstance(value, bytes) and value.startswith(b"PAR1"):  # a table, whose rows are in no order
        return sorted(repr([*map(rounded, row)]) for row in pl.read_parquet(value).rows())
    return round(value, 3) if isinstance(value, float) else value


def difference(one, other):
    """Empty if they are equal; else a few of the entries that only one has."""
    return [
        *(("only first", entry) for entry in sorted(one - other, key=str)[:4]),
        *(("only second", entry) for entry in sorted(other - one, key=str)[:4]),
    ]
