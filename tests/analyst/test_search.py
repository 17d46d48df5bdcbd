import json
from datetime import date

import polars as pl
import pytest
from analyst.shell import cypher, run

ODD = {
    "possessive": "Velmor's speech",
    "glued": "It ended.Velmor left",
    "longer": "Velmorian wine",
    "elided": "Le sort de l’Ukraine",
    "band": "The Who play",
    "apart": "who the players are",
    "wide": "ＮＡＴＯ峰會召開",
    "comma": "最高峰，会有人去",
    "korean": "SK하이닉스가 투자했다",
    "thai": "น้ำท่วมกรุงเทพวันนี้",
    "russian": "Визит Путина",
    "marks": 'a "quoted" C++ \\u0022 (test) AND/OR',
}


@pytest.fixture(scope="module", autouse=True)
def odd_stories(coburst):
    coburst.load(
        [{"id": id, "date": "2024-03-05", "title": title} for id, title in ODD.items()], "odd", language="en"
    )
    cypher(coburst, "CREATE (:Story {title: 'Velmor', stream: 'odd', date: date('2024-03-05')})")
    yield
    cypher(coburst, "DROP INDEX coburst_text IF EXISTS")


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("velmor", "possessive glued"),
        ("Velmor*", "possessive glued longer"),
        ("*morian", "longer"),
        ("Velmor’s speech", "possessive"),
        ("Ukraine", "elided"),
        ('"the who"', "band"),
        ("NATO峰会", "wide"),
        ("峰会", "wide"),
        ("峰", "wide comma"),
        ("하이닉스", "korean"),
        ("SK", "korean"),
        ("กรุงเทพ", "thai"),
        ("путин*", "russian"),
        ("Путин", ""),
        ("C++ \\u0022 (test) AND/OR", "marks"),
        ("are", "apart"),
    ],
)
def test_a_phrase_is_found_as_people_mean_it_and_its_cypher_finds_the_same(coburst, text, ids):
    hits = coburst.search(text, stream="odd")
    assert {story.id for story in hits.stories} == set(ids.split())
    assert {row["story"]["id"] for row in coburst.query(hits.cypher).rows} == set(ids.split())


def test_either_script_finds_both(coburst):
    simplified, traditional = (coburst.search(text) for text in ("熔岩冷却", "熔岩冷卻"))
    assert [story.id for story in simplified.stories] == ["zh-05"]
    assert simplified.stories == traditional.stories
    assert {"zh-01", "zh-04"} <= {story.id for story in coburst.search("喷发").stories}


def test_an_entity_is_found_in_every_language_and_spelling_with_counts(coburst):
    hits = coburst.search("卡莫拉纳", entity=True, limit=None)
    assert {"en-01", "zh-01", "zh-05"} <= {story.id for story in hits.stories}
    assert hits == coburst.search(hits.entity.id, limit=None)
    assert (
        hits.total
        == sum(each.stories for each in hits.by_day)
        == sum(each.stories for each in hits.by_outlet)
    )
    assert [story.date for story in hits.stories] == sorted(
        (story.date for story in hits.stories), reverse=True
    )
    assert coburst.search(hits.entity.id, limit=2, offset=1).stories == hits.stories[1:3]
    day = coburst.search(
        hits.entity.id, since="2024-03-02", until="2024-03-02", stream="en", outlet="made up"
    )
    assert [(each.date, each.stories) for each in day.by_day] == [(date(2024, 3, 2), 2)]
    assert all("Kamorana" in story.excerpt and story.event for story in day.stories)


def test_the_command_prints_counts_and_exports(tmp_path):
    done = run("search", "cargo ship", "--stream", "en")
    assert [line.split("\t")[1] for line in done.out.splitlines()] == ["story_id", "en-13", "en-11", "en-10"]
    assert done.err.startswith("3 stories, from 2024-03-07 to 2024-03-09")
    counts = json.loads(run("search", "cargo ship", "--by", "outlet", "--json").out)
    assert counts == [{"outlet": "made up", "stream": "en", "stories": 3}]
    run("search", "cargo ship", "--output", tmp_path / "hits.parquet")
    assert pl.read_parquet(tmp_path / "hits.parquet")["story_id"].to_list() == ["en-13", "en-11", "en-10"]
    assert run("search", "nowhere")[::2] == (0, "No stories.\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([" * "], "Give a word"), (["x" * 201], "at most 200"), (["x", "--by", "week"], "day or outlet")],
)
def test_a_wrong_search_is_one_line(arguments, message):
    done = run("search", *arguments)
    assert (done.code, done.out, done.err.count("\n")) == (1, "", 1) and message in done.err


def test_a_first_search_does_not_hold_up_a_writer(coburst):
    cypher(coburst, "DROP INDEX coburst_text IF EXISTS")
    with coburst.graph.writing("en"):
        assert coburst.search("cargo ship").total == 3
        assert not coburst.index_stories()
    assert coburst.index_stories()
