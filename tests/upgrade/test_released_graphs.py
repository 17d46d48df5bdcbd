"""What a released coburst stored opens whole. `recording.py` made each graph, with that release."""

import json
from pathlib import Path

import neo4j
import pytest
from safety.graphs import Snapshot, difference
from upgrade.recording import FILES, LOADS, restore, schema_of

from coburst import Coburst
from coburst.cypher.graph import SCHEMA_VERSION

RECORDED = sorted(Path(__file__).parent.glob("schema-*.json.gz"))
STORIES = "MATCH (s:Story) RETURN s.stream, s.id, s.date ORDER BY s.stream, s.id"
EVIDENCE = "MATCH (:Term {text: 'kamorana'})-[:MENTIONED_IN]->(story) RETURN story.id ORDER BY story.id"
REJECTED = ("塔利萨", "talisa")


@pytest.fixture(params=RECORDED, ids=lambda path: path.name)
def exports(request, database):
    yield restore(database, request.param)
    with Coburst(database).graph.writing():  # leaves today's indexes to the other tests
        pass


def rows(database, query):
    return [tuple(record) for record in database.execute_query(query).records]


def assert_results_as_recorded(coburst, exports):
    for kind, recorded in exports.items():
        found = json.loads(coburst.table(kind, "zh", "en", min_score=0).write_json())
        if kind == "dictionary":  # which kept the rejected pair
            recorded = [row for row in recorded if row["source"] != REJECTED[0]]
            assert REJECTED not in [(row["source"], row["target"]) for row in found]
            found = [row for row in found if row["source"] != REJECTED[0]]
        assert [
            {name: row[name] for name in old} for row, old in zip(found, recorded, strict=True)
        ] == recorded
    judged = {(each.source.text, each.target.text, each.accepted) for each in coburst.corrections("zh", "en")}
    assert judged == {("贝尔米拉", "belmira", True), (*REJECTED, False)}


def test_its_results_can_be_read_at_once_and_reading_changes_nothing(database, exports, tmp_path, caplog):
    before, coburst = Snapshot(database).content(), Coburst(database)
    assert all(exports[kind] for kind in ("translations", "alignments", "stories", "dictionary"))
    assert_results_as_recorded(coburst, exports)
    assert coburst.lookup("卡莫拉纳")[0].translations[0].evidence
    assert coburst.resolve("贝尔米拉", "zh", "en")[0] == ("Belmira", 1, "accepted")
    assert coburst.query("counterparts", {"term": "卡莫拉纳"}).rows
    assert coburst.report("zh", "en", tmp_path / "report.html")
    assert not difference(Snapshot(database).content(), before)
    assert "older than" not in caplog.text


def test_loading_its_files_again_adds_nothing_and_work_goes_on(database, exports):
    coburst, stories, evidence = Coburst(database), rows(database, STORIES), rows(database, EVIDENCE)
    assert [coburst.load([FILES / name], stream).added for stream, name in LOADS] == [0] * len(LOADS)
    assert (rows(database, STORIES), rows(database, EVIDENCE)) == (stories, evidence)
    assert rows(database, "MATCH (s:Schema) RETURN s.version") == [(SCHEMA_VERSION,)]
    times = "MATCH (s:Story) WHERE s.title STARTS WITH 'Mountain' RETURN s.time.hour, s.time.offset"
    assert rows(database, times) == [(9, "+01:00")]
    assert [row[0] for row in coburst.table("translations", "zh", "en").rows()] == [
        row["source"] for row in exports["translations"] if row["score"] >= 0.5
    ]

    coburst.decipher("zh", "en")
    found = coburst.table("translations", "zh", "en").filter(source="卡莫拉纳", rank=1).row(0, named=True)
    (old,) = (row for row in exports["translations"] if (row["source"], row["rank"]) == ("卡莫拉纳", 1))
    assert (str(found["first_found"]), str(found["first_seen"])) == (old["first_found"], "2024-03-01")
    assert "Talisa" not in [each.name for each in coburst.resolve("塔利萨", "zh", "en")]
    assert coburst.undo("zh", "en", "塔利萨")


def test_an_upgrade_that_is_cut_off_after_any_step_is_finished_by_the_next_writer(
    database, exports, monkeypatch
):
    real, steps = neo4j.Session.execute_write, []

    def write(session, *arguments):
        if len(steps) == allowed:
            raise KeyboardInterrupt
        steps.append(real(session, *arguments))

    monkeypatch.setattr(neo4j.Session, "execute_write", write)
    for allowed in range(100):  # noqa: B007
        steps.clear()
        try:
            with Coburst(database).graph.writing():
                break
        except KeyboardInterrupt:
            assert_results_as_recorded(Coburst(database), exports)
    monkeypatch.undo()
    assert allowed > 3
    assert_results_as_recorded(Coburst(database), exports)
    assert {label for _, _, label, _ in schema_of(database)} == {"Coburst"}
