"""Lookup, resolve and queries, which share one graph because none of them changes it."""

import json
import re
import subprocess
import sys
from datetime import date, datetime

import polars as pl
import pytest
from analyst.shell import ROOT, cypher, run

from coburst import InputError
from coburst.cypher.cookbook import recipes
from coburst.cypher.keys import key


@pytest.fixture(scope="module", autouse=True)
def linked(coburst):
    coburst.link("zh", "en")


def names(counterparts):
    return [each.name for each in counterparts]


@pytest.mark.parametrize(
    ("typed", "term", "translation"),
    [
        ("塔利萨", "塔利萨", "Talisa"),
        ("塔利薩", "塔利萨", "Talisa"),
        ("卡摩拉纳", "卡摩拉納", "Kamorana"),
        (" TALISA\u00a0", "Talisa", "塔利萨"),
        ("Ｔａｌｉｓａ", "Talisa", "塔利萨"),
        ("Tálisa", "Talisa", "塔利萨"),
        ("Earthquakes", "earthquake", "地震"),
    ],
)
def test_lookup_takes_either_language_however_it_is_typed(coburst, typed, term, translation):
    (entry,) = coburst.lookup(typed)
    assert (entry.display, entry.translations[0].display) == (term, translation)


def test_lookup_explains_a_translation(coburst):
    (entry,) = coburst.lookup("卡莫拉纳")
    best = entry.translations[0]
    row = coburst.table("translations", "zh", "en").filter(source="卡莫拉纳", rank=1).row(0, named=True)
    assert (best.score, best.origin, best.weights) == (row["score"], "mined", None)
    assert best.clues == {clue: row[clue] for clue in best.clues} != {}
    assert entry.spellings == ["卡摩拉納"]
    assert [period.start for period in best.periods] == [date(2024, 3, 1)]
    for term in (entry, best):
        assert term.evidence
        for story in term.evidence:
            assert term.display in story.title + (story.excerpt or "")
            assert story.id.startswith(term.stream)

    done = run("lookup", "卡莫拉纳")
    assert (done.code, done.err) == (0, "")
    for shown in ("卡摩拉納", "→ Kamorana", "Clue strength", entry.evidence[0].title, best.evidence[0].title):
        assert shown in done.out
    (printed,) = json.loads(run("lookup", "卡莫拉纳", "--json").out)
    assert printed["translations"][0]["periods"][0]["start"] == "2024-03-01"


def test_lookup_from_the_target_lists_every_spelling(coburst):
    (entry,) = coburst.lookup("kamorana", "en")
    assert {each.display for each in entry.translations} >= {"卡莫拉纳", "卡摩拉納"}
    assert len(coburst.lookup("kamorana", limit=1)[0].translations) == 1
    assert coburst.lookup("塔利萨", "en") == []


def test_lookup_shows_senses_and_takes_a_phrase_without_quotes(with_senses):
    assert "2024-03-14 to 2024-03-15  4 stories, as Duvalin Reserve Bank" in run("lookup", "央行").out
    assert "→ 央行" in run("lookup", "central", "bank").out


@pytest.mark.parametrize("typed", ["", "'}) DETACH DELETE term //", "\udcff", "x" * 5000], ids=range(4))
def test_an_unknown_term_is_one_line(coburst, typed):
    done = run("lookup", typed, "--json")
    assert (done.code, done.out, done.err.count("\n")) == (1, "[]\n", 1)


def test_part_of_a_term_suggests_the_whole(coburst):
    assert "These contain it: Kamorana" in run("lookup", "Kamo").err


def test_a_plain_lookup_loads_no_heavy_library(coburst):
    code = "import sys, coburst; assert coburst.Coburst().lookup('Talisa'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"polars", "numba", "scipy", "simplemma", "rjieba"} & set(loaded.split())


def test_resolve_works_from_either_end(coburst):
    assert names(coburst.resolve("塔利薩", "zh", "en")) == ["Talisa"]
    assert set(names(coburst.resolve("KAMORANA", "en", "zh"))) >= {"卡莫拉纳", "卡摩拉納"}
    assert coburst.resolve("地震", "zh", "en")[0] == ("earthquake", 1, "seed")
    assert coburst.resolve("塔利萨", "zh", "en", min_score=1.1) == []


def test_streams_that_were_only_linked_resolve_by_the_induced_dictionary(coburst):
    entry = coburst.table("dictionary", "zh", "en").row(0, named=True)
    cypher(coburst, "MATCH (run:Run {kind: 'decipher'}) SET run.kind = 'hidden'")
    try:
        assert coburst.resolve(entry["source"], "zh", "en")[0].score == entry["score"]
    finally:
        cypher(coburst, "MATCH (run:Run {kind: 'hidden'}) SET run.kind = 'decipher'")


def test_a_name_is_not_reduced_to_a_common_word(coburst):
    assert names(coburst.resolve("dams", "en", "zh")) == ["大坝"]
    assert coburst.resolve("Dams", "en", "zh") == []


def test_a_date_picks_the_sense(with_senses):
    days = [None, "2024-03-02", date(2024, 3, 4), datetime(2024, 3, 15, 23), "2024-03-05", float("nan")]
    found = with_senses.resolve_many(["央行"] * len(days), "zh", "en", days)
    tesko, duvalin, plain = "Bank of Tesko", "Duvalin Reserve Bank", "central bank"
    assert [each[0].name for each in found] == [plain, tesko, tesko, duvalin, plain, plain]
    assert found[1] == [(tesko, 0.8, "sense"), (plain, 1, "seed")]
    assert names(with_senses.resolve(tesko, "en", "zh", "2024-03-03T10:00+08:00")) == ["央行"]
    assert with_senses.resolve(tesko, "en", "zh", "2024-03-14") == []


def test_resolve_many_keeps_the_order_of_a_column(coburst):
    column = pl.Series(["索贝卡", None, "没有这个词", "", "塔利萨", "索贝卡"])
    found = coburst.resolve_many(column, "zh", "en", "2024-03-05")
    assert [names(each)[:1] for each in found] == [["Sorbeka"], [], [], [], ["Talisa"], ["Sorbeka"]]
    assert coburst.resolve_many([], "zh", "en") == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["甲"], "zh", "en", "05/03/2024"), "not a date"),
        ((["甲"], "zh", "en", []), "1 mentions and 0 dates"),
        (("甲乙", "zh", "en"), "list of mentions"),
        ((["甲"], "zh", "zh"), "has not been deciphered"),
        ((["甲"], "zh", "eng"), "The streams are: en, zh"),
    ],
)
def test_resolve_refuses_what_it_cannot_use(coburst, arguments, message):
    with pytest.raises(InputError, match=message):
        coburst.resolve_many(*arguments)


PAIR = {"source": "zh", "target": "en"}
#: Each cookbook query's parameters, and part of a row that it must give. An event goes by an entity.
EXPECTED = {
    "ambiguous": (PAIR, {"word": "央行", "senses": ["Bank of Tesko", "Duvalin Reserve Bank"]}),
    "appears-with": ({"term": "杜瓦林"}, {"stream": "zh", "name": "Rapid Rescue Force", "stories": 4}),
    "bursting": ({"stream": "zh", "date": "2024-03-20"}, {"term": "索贝卡", "translation": "Sorbeka"}),
    "counterparts": ({"term": "塔利薩"}, {"counterpart": "Talisa", "stream": "en"}),
    "coverage": ({"event": "Duvalin"}, {"date": date(2024, 3, 14), "stream": "en", "stories": 2}),
    "doubtful": (PAIR, {"source": "甲乙", "target": "Tesko"}),
    "first-to-report": ({"term": "卡摩拉納"}, {"start": date(2024, 3, 1), "first": "tie", "daysAhead": 0}),
    "neighbours": ({"term": "卡莫拉纳"}, {"counterpart": "Kamorana", "neighbour": "Belmira"}),
    "new": (PAIR | {"date": "2024-01-01"}, {"source": "塔利萨", "firstFound": date.today()}),
    "outlet-spellings": ({"term": "Kamorana"}, {"outlet": "made up", "spelling": "卡摩拉納", "stories": 2}),
    "phrases": ({"term": "甲"}, {"phrase": "甲乙", "translation": "Tesko"}),
    "running-story": ({"event": "Duvalin"}, {"title": "Earthquake hits Duvalin"}),
    "same-story": (
        {"stream": "zh", "date": "2024-03-08"},
        {"title": "小麦价格上涨", "counterpart": "Wheat prices rise"},
    ),
    "sense": ({"term": "央行", "date": "2024-03-14"}, {"meaning": "Duvalin Reserve Bank", "sense": True}),
    "shared-neighbours": ({"term": "索贝卡"}, {"neighbour": "大坝", "alignedWith": "dam"}),
    "spellings": ({"term": "卡莫拉纳"}, {"spelling": "卡摩拉納", "stream": "zh"}),
    "stories": ({"term": "卡莫拉纳"}, {"counterpart": "Kamorana", "date": date(2024, 3, 1)}),
    "timeline": ({"term": "Duvalin"}, {"title": "Earthquake hits Duvalin", "streams": ["en", "zh"]}),
    "unshared": (PAIR, {"title": "只有中文", "stories": 5}),
}


@pytest.fixture(scope="module")
def with_doubts(with_senses):
    """A doubtful phrase, and an event in Chinese alone."""
    cypher(
        with_senses,
        """MATCH (name:Term {stream: 'en', text: 'tesko'})
        CREATE (:Event:Coburst {key: 1, title: '只有中文', streams: ['zh'], stories: 5, routine: false,
            start: date('2024-03-20'), end: date('2024-03-20')}),
          (:Term:Coburst {key: $word, stream: 'zh', text: '甲', display: '甲', stories: 5})
          -[:PART_OF {score: 0.4, translation: 'Tesko'}]->
          (:Term:Coburst {key: 2, stream: 'zh', display: '甲乙'})
          -[:TRANSLATES_TO {score: 0.4, rank: 1, seed: false}]->(name)""",
        word=key("term", "zh", "甲"),
    )
    return with_senses


@pytest.mark.parametrize("name", recipes())
def test_each_cookbook_query_answers_and_is_documented(with_doubts, name):
    parameters, expected = EXPECTED[name]
    if "event" in parameters:
        parameters = {"event": with_doubts.events(entity=parameters["event"]).events[0].id}
    rows = with_doubts.query(name, parameters).rows
    assert expected in [{column: row[column] for column in expected} for row in rows]
    assert f"cookbook/{name}.cypher" in (ROOT / "docs/cookbook.md").read_text(encoding="utf-8")


def test_the_cypher_in_the_docs_runs(coburst):
    pages = "".join(
        (ROOT / "docs" / page).read_text(encoding="utf-8")
        for page in ("cookbook.md", "analysis.md", "events.md")
    )
    queries = re.findall(r"```cypher\n(.*?)```", pages, re.DOTALL)
    assert queries
    for query in queries:
        assert coburst.query(query).rows


def test_query_lists_shows_and_prints(coburst):
    assert "sense term=TERM date=DATE\tWhat a word referred to on a date." in run("query").out
    assert run("query", "spellings", "--show").out == recipes()["spellings"].cypher
    assert run("query", "counterparts", "term=塔利萨").out.splitlines()[1].startswith("Talisa\ten\t")
    own = "MATCH path = (story:Story {id: $id}) RETURN story, path, duration('P1D') AS day;\n"
    (row,) = json.loads(run("query", "-", "id=en-12", "--json", stdin=own).out)
    assert (row["story"]["date"], row["path"], row["day"]) == ("2024-03-08", [row["story"]], "P1D")
    assert "tokens" not in row["story"]
    assert run("query", "MATCH (n:Nothing) RETURN n") == (0, "n\n", "No rows.\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["neighbors", "term=Talisa"], "It has: ambiguous"),
        (["sense", "term=Talisa"], "coburst query sense term=TERM date=DATE"),
        (["sense", "term=Talisa", "date=soon"], "not a date"),
        (["stories", "term=Nowhere"], "neither bursts nor"),
        (["stories", "Talisa"], "NAME=VALUE"),
        (["doubtful", "source=cn", "target=en"], "The streams are: en, zh"),
        (["MATCH (n RETURN n"], "Invalid input"),
        (["RETURN $missing"], "NAME=VALUE"),
    ],
)
def test_a_wrong_query_is_one_line(coburst, arguments, message):
    done = run("query", *arguments)
    assert (done.code, done.out, done.err.count("\n")) == (1, "", 1)
    assert message in done.err


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Note)",
        "MATCH (n) DETACH DELETE n",
        "MATCH (n:Term) SET n.display = 'x' RETURN n",
        "MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS",
        "RETURN 1; CREATE (:Note)",
        "DROP INDEX coburst_term_text",
        "CALL db.createLabel('Note')",
        "CALL db.clearQueryCaches()",
        "CREATE USER reader SET PASSWORD 'made-up-password'",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
    ],
)
def test_a_query_cannot_change_anything(coburst, query):
    def state():
        queries = (
            "MATCH (n) RETURN n.key, n.display ORDER BY n.key",
            "SHOW INDEXES YIELD name",
            "SHOW USERS YIELD user",
        )
        return [cypher(coburst, each) for each in queries]

    before = state()
    with pytest.raises(InputError, match=r"only reads|one statement"):
        coburst.query(query)
    assert state() == before
