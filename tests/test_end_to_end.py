"""The main job through the command line and the Python API. CI runs this on the oldest Neo4j, too."""

import csv
import json
import subprocess
import sys
from datetime import date

import pytest
from networks import EXAMPLES, example

from coburst import Coburst, InputError, Settings, __version__


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "coburst", *map(str, arguments)], capture_output=True, text=True
    )


def snapshot(driver):
    nodes = driver.execute_query("MATCH (n) WHERE NOT n:Run RETURN n.key, properties(n)").records
    edges = driver.execute_query("MATCH (a)-[r]->(b) RETURN a.key, type(r), b.key, properties(r)").records
    return sorted(json.dumps(record.values(), sort_keys=True, default=str) for record in nodes + edges)


@pytest.fixture
def loaded(database):
    coburst = Coburst(database)
    for code in ("zh", "en"):
        coburst.load(example(code), code)
    return coburst


def test_the_readme_command_deciphers_the_example(database, tmp_path):
    run = command("run", EXAMPLES / "zh.jsonl", EXAMPLES / "en.jsonl")
    assert run.returncode == 0, run.stderr
    assert "卡莫拉纳\tKamorana\t" in run.stdout
    assert "\x1b" not in run.stderr, "no progress bars in a pipe"

    assert command("export", "translations", "zh", "en", "--output", tmp_path / "found.tsv").returncode == 0
    with (tmp_path / "found.tsv").open(encoding="utf-8") as file:
        rows = {row["source"]: row for row in csv.DictReader(file, delimiter="\t")}
    assert (rows["卡摩拉纳"]["source_display"], rows["卡摩拉纳"]["target"]) == ("卡摩拉納", "Kamorana")
    assert "火山" not in rows, "the lexicon's own entries are not finds"

    assert [stream["stories"] for stream in json.loads(command("streams", "--json").stdout)] == [33, 33]
    assert command("drop", "zh", "--yes").returncode == 0
    gone = command("export", "translations", "zh", "en")
    assert (gone.returncode, gone.stderr) == (1, "coburst: There is no stream 'zh'. The streams are: en\n")
    assert command("--version").stdout == f"coburst {__version__}\n"


def test_the_graph_reads_as_documented(loaded, database):
    loaded.decipher("zh", "en")
    (found,) = database.execute_query(
        """
        MATCH (burst:Burst {text: '塔利萨'})-[:OF]->(term:Term)
        MATCH (term)-[translation:TRANSLATES_TO {rank: 1}]->(other:Term)
        MATCH (burst)-[alignment:ALIGNS_WITH {rank: 1}]->(:Burst)-[:OF]->(other)
        RETURN burst.start AS start, other.display AS name, translation, alignment,
          [(burst)-[:CO_OCCURS]-(near) | near.text] AS neighbours,
          [(other)-[:MENTIONED_IN]->(story:Story) | story.title + story.text] AS evidence
        """
    ).records
    assert (found["start"].to_native(), found["name"]) == (date(2024, 3, 4), "Talisa")
    assert found["translation"]["sound"] > 0.8
    assert found["alignment"]["score"] == found["translation"]["score"]
    assert "台风" in found["neighbours"]
    assert found["evidence"]
    assert all("Talisa" in story for story in found["evidence"])
    assert not database.execute_query("MATCH (n) WHERE NOT n:Coburst RETURN n").records
    assert database.execute_query("MATCH (s:Schema) RETURN s.version").records[0][0] == 2


def test_loading_and_deciphering_again_change_nothing(loaded, database):
    first = loaded.decipher("zh", "en")
    before = snapshot(database)
    elsewhere = Coburst(database)
    assert elsewhere.load(example("zh"), "zh").unchanged == 33
    assert (first.new.height, elsewhere.decipher("zh", "en").new.height) == (first.translations, 0)
    assert snapshot(database) == before


def test_a_rerun_replaces_the_earlier_results(loaded):
    loaded.decipher("zh", "en")
    assert loaded.decipher("zh", "en", Settings("paper")).outcome.startswith("Converged")
    for kind in ("translations", "alignments"):
        table = loaded.table(kind, "zh", "en", min_score=0)
        assert table["story"].null_count() == table.height > 0
        assert table["score"].min() >= 0.05
    assert ("卢梅卡", "Lumeka") in loaded.table("translations", "zh", "en").select("source", "target").rows()


def test_it_deciphers_the_other_way_round(loaded):
    loaded.decipher("en", "zh")
    assert ("talisa", "塔利萨") in loaded.table("translations", "en", "zh").select("source", "target").rows()


def test_streams_that_share_no_dates_say_so_and_are_loaded(database):
    coburst = Coburst(database)
    old = [story | {"date": story["date"].replace("2024", "2021")} for story in example("en")]
    with pytest.raises(InputError, match=r"share no dates.*2021-03-24"):
        coburst.run(example("zh"), old)
    assert [(stream.state, stream.stories) for stream in coburst.streams()] == [("ready", 33)] * 2


def test_stories_in_another_language_are_refused(loaded):
    with pytest.raises(InputError, match="'zh' is in zh and these stories in en"):
        loaded.load(example("en"), "zh")


def test_evaluation_marks_a_key_and_stores_nothing(loaded, database, tmp_path):
    key = tmp_path / "key.tsv"
    key.write_text(
        "塔利薩\ttalisa|Thalisa\n卢梅卡\tLumeka\n特斯科\tsomething else\n无此词\tnothing\n", encoding="utf-8"
    )
    before = snapshot(database)
    assert loaded.evaluate("zh", "en", key=key).runs["as set"].found == 0.5
    paper = Settings("paper")
    ablations = loaded.evaluate("zh", "en", paper, key=key, experiment="clues").runs
    assert ablations["pv"].found == 0.5 > ablations["tv"].found
    spans = loaded.evaluate("zh", "en", paper, key=key, experiment="span").runs
    assert [run.found for run in spans.values()] == [0.25, 0.25, 0.5, 0.5]
    poor = Settings("paper", weights=(0, 1, 0, 0))
    searched, as_set = loaded.evaluate("zh", "en", poor, key=key, experiment="grid").runs.values()
    assert searched.found > as_set.found
    assert snapshot(database) == before
