"""Annotating, exporting and correcting entities, on one graph. Each correction is undone again."""

import json

import polars as pl
import pytest
from analyst.entities import check_entities
from analyst.shell import ROOT, cypher, run
from safety.graphs import Snapshot, difference

from coburst import Coburst, InputError
from coburst.readers.files import read_table

SENTENCE = "😀<b>塔利薩</b>&amp;ﬃ，卡摩拉納。"


def named(coburst, text=SENTENCE, *columns):
    found = coburst.annotate(text, "zh", "en")
    return {row[0]: row[1:] for row in found.select("mention", *columns or ["name"]).rows()}


def test_the_graph_holds_every_mention_that_the_export_has(coburst):
    check_entities(coburst)
    for stream, other in (("zh", "en"), ("en", "zh")):
        stored = cypher(coburst, "MATCH (s {stream: $s})-[:MENTIONS]->(e:Entity) RETURN s.id, e.id", s=stream)
        exported = coburst.table("mentions", stream, other).select("story_id", "entity").drop_nulls()
        assert stored and set(stored) == set(exported.rows())


def test_annotate_gives_offsets_into_the_text_as_given_and_stores_nothing(coburst):
    before = Snapshot(coburst.graph.driver).content()
    found = coburst.annotate(SENTENCE, "zh", "en", "2024-03-04")
    assert found["mention"].to_list() == ["塔利薩", "卡摩拉納"]
    assert [name.split()[-1] for name in found["name"]] == ["Talisa", "Kamorana"]
    assert [SENTENCE[start:end] for start, end in found.select("start", "end").rows()] == [
        "塔利薩",
        "卡摩拉納",
    ]
    assert found["entity"].to_list() == [coburst.entity(name).id for name in found["name"]]
    assert coburst.annotate("They left Telvano.", "en", "zh")["name"].to_list() == ["特尔瓦诺"]
    for nothing in ([], "", [None, " "], "。"):
        assert coburst.annotate(nothing, "zh", "en").equals(found.clear())
    assert not difference(Snapshot(coburst.graph.driver).content(), before)


def test_the_command_reads_stories_and_plain_text(coburst, tmp_path):
    stories = ROOT / "examples" / "zh.jsonl"
    assert run("annotate", "zh", "en", stories, "--output", tmp_path / "names.jsonl").code == 0
    fields = {story["id"]: story for story in map(json.loads, stories.read_text("utf-8").splitlines())}
    rows = pl.read_ndjson(tmp_path / "names.jsonl").to_dicts()
    assert {row["field"] for row in rows} == {"title", "text"}
    assert all(
        fields[row["story_id"]][row["field"]][row["start"] : row["end"]] == row["mention"] for row in rows
    )
    lines = run("annotate", "zh", "en", "-", "--lines", stdin="没有\n 塔利萨\n").out.splitlines()
    assert [line.split("\t")[:5] for line in lines[1:]] == [["2", "text", "1", "4", "塔利萨"]]
    assert run("annotate", "zh", "en", tmp_path / "none.txt").err.startswith("coburst: Cannot read")


@pytest.mark.parametrize("kind", ["entities", "mentions"])
def test_exports_have_the_same_rows_in_every_tabular_format(coburst, tmp_path, kind):
    ids = coburst.table(kind, "zh", "en")["entity"].fill_null("").to_list()
    for ending in ("tsv", "csv", "xlsx", "jsonl", "json", "parquet"):
        coburst.export(kind, "zh", "en", file := tmp_path / f"table.{ending}")
        assert read_table(file)["entity"].to_list() == ids


def test_lookup_shows_the_entity_and_takes_its_id(coburst):
    kamorana = coburst.entity("卡莫拉纳")
    assert {"Kamorana", "卡莫拉纳", "卡摩拉納"} <= {each.display for each in kamorana.spellings}
    for typed in ("卡摩拉納", kamorana.id, kamorana.id.upper()):
        assert coburst.lookup(typed)[0].entities == [kamorana]
        assert f"Kamorana ({kamorana.type}, {kamorana.id})" in run("lookup", typed).out


def test_corrections_hold_at_once_and_after_a_decipherment_and_can_be_undone(coburst):
    before, other = coburst.table("entities", "zh", "en"), Coburst(coburst.graph.driver)
    talisa, tesko, kamorana = (coburst.entity(name) for name in ("Talisa", "Tesko", "Kamorana"))
    assert named(other)["塔利薩"] == (talisa.name,)

    assert coburst.merge("Talisa", "Tesko").stories > tesko.stories
    new = coburst.split("Kamorana", "卡摩拉纳")
    for arguments in (
        ["rename", "Tesko", "Tessko"],
        ["retype", "Tesko", "Other"],
        ["set-kb-id", "Tesko", "Q1"],
    ):
        assert run("entity", *arguments).code == 0
    for _ in range(2):
        check_entities(coburst)
        assert named(other, SENTENCE, "entity", "name", "type", "kb_id") == {
            "塔利薩": (tesko.id, "Tessko", "other", "Q1"),
            "卡摩拉納": (new.id, None, kamorana.type, None),
        }
        assert other.resolve("塔利萨", "zh", "en")[0].name == "Tessko"
        assert coburst.entity(talisa.id).id == tesko.id
        assert coburst.table("entities", "zh", "en").filter(entity=tesko.id)["former_ids"].to_list() == [
            [talisa.id]
        ]
        assert coburst.entity(new.id).stories == new.stories > 0
        coburst.decipher("zh", "en")
    listed = json.loads(run("entity", "corrections", "--json").out)
    assert [each["kind"] for each in listed] == ["merge", "split", "rename", "retype", "set-kb-id"]

    assert [each.kind for each in coburst.undo_entity(talisa.id)] == ["merge"]
    assert run("entity", "undo", tesko.id).err.count("Undone") == 3
    coburst.undo_entity(new.id, "split")
    check_entities(coburst)
    assert coburst.entity(new.id) == kamorana
    assert coburst.table("entities", "zh", "en").drop("former_ids").equals(before.drop("former_ids"))
    assert not coburst.entity_corrections()


def test_accepted_and_rejected_pairs_show_in_annotate_resolve_and_the_graph(coburst):
    talisa = coburst.entity("Talisa")
    mentioned = (
        f"MATCH (:Story {{stream: 'zh'}})-[:MENTIONS]->(:Entity {{id: '{talisa.id}'}}) RETURN count(*)"
    )
    before = cypher(coburst, mentioned)
    coburst.reject("zh", "en", "塔利萨", "Talisa")
    assert named(coburst)["塔利薩"] == (None,)
    assert coburst.resolve("塔利萨", "zh", "en") == []
    assert cypher(coburst, mentioned) < before
    coburst.accept("zh", "en", "塔利萨", "Tesko", preferred="TESKO")
    assert named(coburst, SENTENCE, "entity", "name", "score")["塔利薩"] == (
        coburst.entity("Tesko").id,
        "TESKO",
        1,
    )
    check_entities(coburst)
    coburst.undo("zh", "en", "塔利萨")
    assert (named(coburst)["塔利薩"], cypher(coburst, mentioned)) == ((talisa.name,), before)


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("merge", ("Tesko", "特斯科"), "already"),
        ("merge", ("Tesko", "E00000000000"), "neither the id nor a spelling"),
        ("split", ("Tesko", ["Talisa"]), "no spelling of Tesko"),
        ("split", ("Tesko", []), "some spellings"),
        ("rename", ("Tesko", " "), "from 1 to 200"),
        ("retype", ("Tesko", "town"), "person, place"),
        ("undo_entity", ("Tesko",), "no such correction"),
        ("annotate", ("x", "zh", "en", "March"), "not a date"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(coburst, method, arguments, message):
    with pytest.raises(InputError, match=message):
        getattr(coburst, method)(*arguments)
    assert not coburst.entity_corrections()
