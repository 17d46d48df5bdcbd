"""Locks, the schema's version, failed exports, and stories that come late."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from safety.graphs import Snapshot, difference, example
from safety.trials import CORRECTED, wait_until
from upgrade.recording import schema_of

from coburst import Coburst, DatabaseError, ReadOptions
from coburst.cypher import graph as graph_module
from coburst.cypher.keys import key
from coburst.cypher.streams import Stream, heap_size, write_stream

ZH, EN = example("zh"), example("en")
HOLD = """
import sys
from coburst import Coburst

with Coburst().graph.writing("en"):
    print("locked", flush=True)
    sys.stdin.read()
"""
#: No file may grow past 100 bytes, as on a full disk.
EXPORT = """
import resource
from coburst.cli import main

resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
main()
"""


def blocked(database):
    return database.execute_query("SHOW TRANSACTIONS WHERE status STARTS WITH 'Blocked'").records


def test_a_second_writer_waits_until_the_first_dies(database, caplog):
    caplog.set_level("INFO", "coburst")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with ThreadPoolExecutor() as pool, subprocess.Popen([sys.executable, "-c", HOLD], **pipes) as first:
        assert first.stdout.readline() == b"locked\n"
        second = pool.submit(Coburst(database).load, EN, "en")
        wait_until(lambda: "Waiting for another command that is writing to 'en'" in caplog.text)
        Coburst(database).load(EN[:3], "other", language="en")
        assert [stream.name for stream in Coburst(database).streams()] == ["other"]
        first.kill()
        assert second.result(60).added == len(EN)
    assert not database.execute_query("MATCH (lock:Lock) RETURN lock").records


def test_a_slow_server_is_not_taken_for_another_command(database, caplog, monkeypatch):
    caplog.set_level("INFO", "coburst")
    graph, real = Coburst(database).graph, graph_module.query
    # The server takes this long over a lock that nobody holds.
    slow = (
        "UNWIND range(1, 2000000000) AS i WITH i WHERE datetime.realtime() > datetime() + duration('PT2.5S')"
    )
    monkeypatch.setattr(
        graph_module, "query", lambda name: f"{slow} LIMIT 1 " * (name == "lock") + real(name)
    )
    started = time.monotonic()
    with graph.writing("en"):
        assert time.monotonic() - started > 2
    assert "Waiting" not in caplog.text


def test_writers_at_the_same_time_give_the_graph_of_one(database):
    Coburst(database).load(EN, "en")
    alone = Snapshot(database).content()
    database.execute_query("MATCH (node) DETACH DELETE node")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda part: Coburst(database).load(part, "en"), [EN[:20], EN[10:]]))
    assert not difference(Snapshot(database).content(), alone)


def test_a_writer_that_lost_its_lock_commits_nothing(database):
    coburst = Coburst(database)
    with coburst.graph.writing("en"):
        locks = database.execute_query("SHOW TRANSACTIONS YIELD * WHERE metaData.coburstLock = 'en'").records
        database.execute_query("TERMINATE TRANSACTIONS $id", id=locks[0]["transactionId"])
        with pytest.raises(DatabaseError, match="lock on 'en' was lost"), coburst.graph.transaction() as open:
            write_stream(open, Stream("en", "en"))
    assert coburst.streams() == []


def test_the_next_writer_waits_for_a_dead_writers_last_commit(database):
    graph = Coburst(database).graph

    def write():
        with graph.writing("en"):
            return len(graph.rows("streams"))

    assert write() == 0
    with ThreadPoolExecutor() as pool:
        # The state that the server is in: the stream's lock is gone, and the commit is yet to be applied.
        with Coburst(database).graph.transaction() as last:
            write_stream(last, Stream("en", "en"))
            last.rows("lock_commits", keys=[key("commit", "en")])
            following = pool.submit(write)
            wait_until(lambda: blocked(database))
        assert following.result(60) == 1


def test_a_drop_sizes_its_transactions_by_the_servers_heap(database):
    assert heap_size(Coburst(database).graph) == pytest.approx(1 << 30, rel=0.15)


def test_a_newer_schema_is_refused_and_left_alone(database):
    opened = Coburst(database)
    opened.load(EN[:3], "en")
    database.execute_query("MATCH (schema:Schema:Coburst) SET schema.version = schema.version + 1")
    before = Snapshot(database).content()
    for attempt in (lambda: Coburst(database), lambda: opened.load(EN, "en"), lambda: opened.drop("en")):
        with pytest.raises(DatabaseError, match=r"schema version 3.*upgrade coburst"):
            attempt()
    assert Snapshot(database).content() == before


def test_late_and_corrected_stories_give_the_graph_of_one_load(database):
    final = [*ZH[:2], ZH[2] | CORRECTED, *ZH[3:]]
    mistaken = ZH[25] | {"date": "2024-02-01", "title": ZH[0]["title"], "text": ZH[1]["text"]}

    def graph_after(*loads):
        database.execute_query("MATCH (node) DETACH DELETE node")
        coburst = Coburst(database)
        for stories in loads:
            coburst.load(stories, "zh", options=ReadOptions(trust_ids=True))
        coburst.load(EN, "en")
        coburst.decipher("zh", "en")
        return Snapshot(database).content()

    piecemeal = graph_after([*ZH[26:], mistaken], ZH[1:25:2], ZH[:25:2], [final[2], ZH[25]])
    assert not difference(piecemeal, graph_after(final))


def test_a_failed_export_leaves_the_earlier_file(database, tmp_path):
    coburst = Coburst(database)
    coburst.load(ZH[:12], "zh")
    coburst.load(EN[:12], "en")
    coburst.decipher("zh", "en")
    glossary = tmp_path / "glossary.tsv"
    glossary.write_text("earlier")
    command = [sys.executable, "-B", "-c", EXPORT, "export", "translations", "zh", "en", "-o", glossary]
    failed = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (failed.returncode, failed.stderr.count("\n"), "too large" in failed.stderr) == (1, 1, True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("glossary.tsv", "earlier")]


def test_the_users_relationships_to_stories_and_terms_outlive_other_jobs(database):
    coburst = Coburst(database)
    coburst.load(ZH[:12], "zh")
    notes = "MATCH (:Note)-[:ABOUT]->(node) RETURN node.key AS key ORDER BY key"
    database.execute_query("MATCH (node:Story|Term) CREATE (:Note)-[:ABOUT]->(node)")
    before = database.execute_query(notes).records
    coburst.load([story | {"title": "更正", "text": story["id"]} for story in ZH[:12]], "zh")
    assert before and database.execute_query(notes).records == before
    coburst.drop("zh")
    assert len(database.execute_query("MATCH (note:Note) RETURN note").records) == len(before)


def test_the_users_own_nodes_and_indexes_are_none_of_our_business(database):
    for kind, name, *_ in schema_of(database):
        database.execute_query(f"DROP {kind} {name}")
    # Too long for any index, so the user's own one fails and never comes online.
    database.execute_query("CREATE (:Term:Note {text: $text, display: $text})", text="long " * 4000)
    database.execute_query("CREATE INDEX failing FOR (note:Note) ON (note.text)")
    try:
        assert Coburst(database).load(EN[:3], "en").added == 3
        database.execute_query("CREATE (:Term {text: $text, display: ''})", text="long " * 4000)
    finally:
        database.execute_query("DROP INDEX failing")
    assert {label for _, _, label, _ in schema_of(database)} == {"Coburst"}
