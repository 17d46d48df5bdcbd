"""The user's lexicon, beside the default one or in its place."""

import pytest
from analyst.shell import cypher, load_examples, run

from coburst import Coburst

SEEDS = """
MATCH (own:Term {stream: 'zh'})-[:TRANSLATES_TO {seed: true}]->(other:Term)
WHERE own.text IN ['火山', '塔利萨']
RETURN DISTINCT own.text
"""


@pytest.fixture(scope="module")
def coburst(server):
    with Coburst() as coburst:
        cypher(coburst, "MATCH (node) DETACH DELETE node")
        load_examples(coburst)
        yield coburst


@pytest.mark.parametrize("content", ["塔利萨,Talisa\n", "Talisa\t塔利薩\n"])
def test_it_adds_to_the_default_whichever_way_round_it_is(coburst, tmp_path, content):
    (tmp_path / "house.csv").write_text(content, "utf-8")
    coburst.decipher("zh", "en", lexicon=tmp_path / "house.csv")
    assert set(cypher(coburst, SEEDS)) == {("火山",), ("塔利萨",)}


def test_it_replaces_the_default_if_asked_to(coburst, tmp_path):
    (tmp_path / "house.csv").write_text("塔利萨,Talisa\n", "utf-8")
    assert run("decipher", "zh", "en", "--lexicon", tmp_path / "house.csv", "--replace-lexicon").code == 0
    assert cypher(coburst, SEEDS) == [("塔利萨",)]
    assert "needs a --lexicon" in run("decipher", "zh", "en", "--replace-lexicon").err


def test_an_exported_term_base_is_a_lexicon(coburst, tmp_path):
    coburst.decipher("zh", "en")
    coburst.export("translations", "zh", "en", tmp_path / "base.tbx")
    coburst.link("zh", "en", lexicon=tmp_path / "base.tbx")
    statuses = dict(
        coburst.table("dictionary", "zh", "en", min_score=0).filter(rank=1)["source", "status"].rows()
    )
    assert (statuses["塔利萨"], statuses["台风"]) == ("known", "known")


@pytest.mark.parametrize("command", ["decipher", "link", "evaluate"])
@pytest.mark.parametrize(
    ("content", "stream"), [("volcan,volcano\nécole,school\n", "zh"), ("火山,volcan\n学校,école\n", "en")]
)
def test_one_that_matches_nothing_is_an_error(coburst, tmp_path, command, content, stream):
    (tmp_path / "french.csv").write_text(content, "utf-8")
    done = run(command, "zh", "en", "--lexicon", tmp_path / "french.csv")
    assert (done.code, f"french.csv matches nothing in '{stream}'" in done.err) == (1, True)
