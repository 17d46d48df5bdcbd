import re

import polars as pl
import pytest
from decipher.linking.newsroom import headlines
from typer.testing import CliRunner

import coburst.cli.decipher
import coburst.cli.link  # noqa: F401
from coburst import Coburst
from coburst.cli.app import app
from coburst.cypher import links as stored
from coburst.cypher.graph import Graph, Transaction
from coburst.cypher.runs import last_run
from coburst.cypher.streams import drop_stream
from coburst.errors import InputError
from coburst.jobs.lexicon import OwnLexicon
from coburst.jobs.link import link as link_with
from coburst.jobs.load import Loader
from coburst.readers import story_batches
from coburst.settings import LinkSettings

STORIES = 240
NO_LEXICON = OwnLexicon.read(None, None, False, ("hi", "en"))


def link(*arguments):
    return link_with(*arguments, NO_LEXICON)


def load(loader, folder, name, stories):
    stories.write_ndjson(folder / "stories.jsonl")
    loader.load(name, story_batches([folder / "stories.jsonl"]), stories["id"][0][:2], False)


@pytest.fixture
def loader(database, tmp_path):
    loader = Loader(Graph(database, None))
    for code in ("hi", "en"):
        load(loader, tmp_path, code, headlines(code, STORIES))
    return loader


def results(graph, source="hi", target="en", min_score=0):
    return [read(graph, source, target, min_score).rows() for read in (stored.story_links, stored.dictionary)]


def test_results_are_in_the_graph_and_a_run_replaces_only_its_own(loader, database):
    graph = loader.graph
    linked = link(loader, "hi", "en", LinkSettings())
    assert (linked.stories, linked.days_apart) == (STORIES, {0: linked.linked})
    links = stored.story_links(graph, "hi", "en")
    assert links.height == linked.links >= STORIES - 3
    assert (links["source_id"].str.slice(3) == links["target_id"].str.slice(3)).all()
    assert links["score"].is_sorted(descending=True)
    assert links.filter(source_id="hi-0")["target_title"].item() == headlines("en")["title"][0]
    query = "MATCH (:Term {text: 'पानी'})-[:CORRESPONDS_TO {rank: 1, status: 'new'}]->(en) RETURN en.text"
    assert database.execute_query(query).records[0][0] == "water"

    first = results(graph)
    link(loader, "en", "hi", LinkSettings())
    back = results(graph, "en", "hi")
    link(loader, "hi", "en", LinkSettings("paper"))
    assert results(graph) != first
    link(loader, "hi", "en", LinkSettings())
    assert (results(graph), results(graph, "en", "hi")) == (first, back)

    drop_stream(graph, "en")
    assert not database.execute_query("MATCH ()-[left:SAME_STORY|CORRESPONDS_TO]->() RETURN left").records


def test_a_failed_run_leaves_the_last_result(loader, monkeypatch):
    link(loader, "hi", "en", LinkSettings())
    before = results(loader.graph)

    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Transaction, "commit", interrupt)
        link(loader, "hi", "en", LinkSettings("paper"))
    assert results(loader.graph) == before


def test_links_too_many_for_the_heap_never_mix_and_the_likely_stay_whole(loader, monkeypatch):
    graph, commit = loader.graph, Transaction.commit
    old, new = LinkSettings("paper", keep=5), LinkSettings(keep=5)
    everything, likely = [], []
    for settings in (new, old):
        link(loader, "hi", "en", settings)
        everything.append(results(graph))
        likely.append(results(graph, min_score=0.5))
    assert likely[0] != likely[1]
    shown = []

    def look(transaction):
        commit(transaction)
        shown.append(likely.index(results(graph, min_score=0.5)))
        assert set(results(graph)[0]) <= set(everything[shown[-1]][0])

    monkeypatch.setattr(stored, "most_results", lambda _: 200)
    monkeypatch.setattr(Transaction, "commit", look)
    link(loader, "hi", "en", new)
    assert shown.count(1) > 1 and shown.count(0) > 2 and shown == sorted(shown, reverse=True)
    assert results(graph) == everything[0]


def test_decipher_stores_the_links_and_link_shows_them_until_something_changes(loader, database, tmp_path):
    coburst, graph = Coburst(database), loader.graph

    def link_anew():
        before = last_run(graph, "link", "hi", "en")
        assert coburst.link("hi", "en").linked >= STORIES - 3
        return last_run(graph, "link", "hi", "en") != before

    coburst.decipher("hi", "en")
    assert stored.story_links(graph, "hi", "en").height >= STORIES - 3
    assert ("पानी", "water") in stored.dictionary(graph, "hi", "en").select("source", "target").rows()
    assert not link_anew()
    coburst.accept("hi", "en", "पानी", "water")
    assert link_anew()
    coburst.decipher("hi", "en")
    load(loader, tmp_path, "en", headlines("en", STORIES + 6))
    assert link_anew()


@pytest.mark.parametrize(
    ("choices", "message"),
    [({"seed": 2}, "seem to share no events"), ({"delay": 20}, "20 days later, which is outside the window")],
)
def test_streams_that_do_not_match_give_nothing_and_say_why(
    loader, database, tmp_path, caplog, choices, message
):
    load(loader, tmp_path, "other", headlines("en", STORIES, **choices))
    assert Coburst(database).decipher("hi", "other").translations == 0
    assert stored.story_links(loader.graph, "hi", "other").is_empty()
    assert message in caplog.text


def test_mistakes_name_their_cause(loader, tmp_path):
    with pytest.raises(InputError, match="coburst link hi en"):
        stored.dictionary(loader.graph, "hi", "en")
    with pytest.raises(InputError, match="no stream 'fr'"):
        stored.story_links(loader.graph, "hi", "fr")
    with pytest.raises(InputError, match="two streams"):
        link(loader, "hi", "hi", LinkSettings())
    load(loader, tmp_path, "later", headlines("en", 12).with_columns(pl.col("date").dt.offset_by("1y")))
    with pytest.raises(InputError, match="--window"):
        link(loader, "hi", "later", LinkSettings())


def test_the_command_prints_days_apart_and_starts_from_a_lexicon(loader, tmp_path):
    load(loader, tmp_path, "later", headlines("en", STORIES, delay=2))
    (tmp_path / "lexicon.csv").write_text("English,Hindi\nwater,पानी\n", encoding="utf-8")
    done = CliRunner().invoke(app, ["link", "hi", "later", "--lexicon", str(tmp_path / "lexicon.csv")])
    assert done.exit_code == 0
    assert re.search(r"\+2 +2[34]\d .*#", done.stdout)
    assert "--window 4" in done.stderr
    known = stored.dictionary(loader.graph, "hi", "later").filter(status="known")
    assert known.select("source", "target").rows() == [("पानी", "water")]


def test_deciphering_needs_no_lexicon(loader, database):
    assert CliRunner().invoke(app, ["decipher", "hi", "en"]).exit_code == 0
    query = "MATCH (:Term {text: 'पानी'})-[:TRANSLATES_TO {rank: 1}]->(en) RETURN en.text"
    assert database.execute_query(query).records[0][0] == "water"


def test_deciphering_without_a_lexicon_exports_the_induced_seeds(loader, database):
    coburst = Coburst(database)
    coburst.decipher("hi", "en")
    found = coburst.table("translations", "hi", "en").filter(source="पानी", rank=1)
    assert found["target"].str.to_lowercase().to_list() == ["water"]
    assert found["score"][0] < 1
