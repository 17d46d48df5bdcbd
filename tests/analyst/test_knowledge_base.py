"""The knowledge base, the term base and the spaCy component, on one graph."""

import pickle

import openpyxl
import polars as pl
import pytest
from analyst.entities import check_entities
from analyst.shell import ROOT, cypher, decipher_examples, run
from lxml import etree

from coburst import InputError, Settings
from coburst.cypher import knowledge
from coburst.cypher.tables import Tables

BASE = ROOT / "examples" / "kb.csv"
LINKED = {
    "Kamorana": "K1",
    "Belmira": "K2",
    "Tesko": "K4",
    "Telvano": "K5",
    "Rapid Rescue Force": "K8",
    "Pelagos": "K9",
}


def kb_ids(coburst):
    return dict(cypher(coburst, "MATCH (e:Entity) WHERE e.kbId IS NOT NULL RETURN e.name, e.kbId"))


@pytest.fixture
def linked(coburst):
    coburst.load_kb(BASE)
    return coburst


def test_without_a_base_its_exports_say_how_to_load_one(coburst):
    coburst.remove_kb()
    assert run("kb", "status", "--json").out.strip() == "null"
    for kind in ("missing-aliases", "missing-entities"):
        done = run("export", kind, "zh", "en")
        assert (done.code, done.err.endswith("coburst kb load FILE\n")) == (1, True)


def test_clear_items_are_linked_and_the_exports_hold_what_the_base_lacks(linked):
    assert kb_ids(linked) == LINKED
    check_entities(linked)
    assert linked.annotate("特斯科", "zh", "en")["kb_id"].to_list() == ["K4"]

    aliases = linked.table("missing-aliases", "zh", "en")
    pairs = set(aliases.select("kb_id", "alias").rows())
    assert {("K1", "卡摩拉納"), ("K4", "特斯科")} <= pairs
    assert pairs.isdisjoint({("K1", "卡莫拉纳"), ("K5", "特尔瓦诺"), ("K5", "Telvano")})
    assert all(alias in context for alias, context in aliases.select("alias", "context").rows())

    lacking = dict(linked.table("missing-entities", "zh", "en").select("name", "candidates").rows())
    assert (lacking["Sorbeka"], lacking["Duvalin"]) == (None, ["K6", "K7"])
    assert lacking.keys().isdisjoint(LINKED)


def test_the_users_ids_come_first_and_outlast_the_base(linked):
    linked.set_kb_id("Sorbeka", "K9")
    linked.set_kb_id("Tesko", None)
    linked.decipher("zh", "en", afresh=True)
    others = {name: item for name, item in LINKED.items() if name not in ("Pelagos", "Tesko")}
    assert kb_ids(linked) == others | {"Sorbeka": "K9"}
    assert run("kb", "remove").code == 0
    assert (kb_ids(linked), linked.kb()) == ({"Sorbeka": "K9"}, None)
    assert not cypher(linked, "MATCH (table:Table {kind: 'knowledge'}) RETURN table.name")
    for name in ("Sorbeka", "Tesko"):
        linked.undo_entity(name)


def test_a_base_replaces_the_last_only_once_it_is_whole(linked, tmp_path, monkeypatch):
    other = tmp_path / "other.tsv"
    other.write_text("code\tlabel\nZ1\tSorbeka\nZ2\tLumeka\nZ3\tElsewhere\n")
    assert "--id-column" in run("kb", "load", other).err
    write = Tables.write

    def fail_at_the_end(tables, transaction, name, table):
        if name == "summary":
            raise KeyboardInterrupt
        write(tables, transaction, name, table)

    monkeypatch.setattr(knowledge, "_ITEMS_IN_A_PART", 2)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Tables, "write", fail_at_the_end)
        linked.load_kb(other, id_column="code")
    assert linked.retype("Tesko", "place").kb_id == "K4"
    linked.undo_entity("Tesko")
    assert (kb_ids(linked), linked.kb().files) == (LINKED, ["kb.csv"])

    assert run("kb", "load", other, "--id-column", "code").code == 0
    assert kb_ids(linked) == {"Sorbeka": "Z1", "Lumeka": "Z2"}
    assert cypher(linked, "MATCH (table:Table {kind: 'knowledge'}) RETURN count(*)") == [(5,)]


def test_a_concept_has_each_spelling_as_the_news_prints_it(linked):
    rows = linked.table("termbase", "zh", "en").filter(kb_id="K1")
    assert rows["concept"].unique().to_list() == [linked.entity("Kamorana").id]
    assert rows.filter("preferred")["spelling"].to_list() == ["卡莫拉纳", "Kamorana"]
    regional = rows.row(by_predicate=pl.col("spelling") == "卡摩拉納", named=True)
    assert (regional["stories"], str(regional["first"])) == (2, "2024-03-02")
    assert "卡摩拉納" in regional["context"]


def test_tbx_and_xlsx_hold_the_concepts_of_the_rows_given_in_the_house_style(linked, tmp_path):
    linked.accept("zh", "en", "卡莫拉纳", "Kamorana", preferred="Mt Kamorana")
    rows = linked.table("translations", "zh", "en").filter(source="卡莫拉纳")
    for name in ("a.tbx", "a.xlsx"):
        linked.write(rows, "translations", "zh", "en", tmp_path / name)
    linked.undo("zh", "en", "卡莫拉纳")
    ((_, chinese, english),) = etree.parse(tmp_path / "a.tbx").iter("termEntry")
    assert {"卡莫拉纳", "卡摩拉納"} <= {term.text for term in chinese.iter("term")}
    assert [term.text for term in english.iter("term")] == ["Mt Kamorana", "Kamorana"]
    header, row = openpyxl.load_workbook(tmp_path / "a.xlsx")["termbase"].values
    assert dict(zip(header, row, strict=True))["target_term"] == "Mt Kamorana"


@pytest.fixture
def nlp(linked):
    import spacy

    import coburst.spacy_component  # noqa: F401  In a checkout that is not installed, no entry point does it.

    pipeline = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "char"}}})
    pipeline.add_pipe("coburst", config={"source": "zh", "target": "en"}).coburst = linked
    return pipeline


def test_spacy_docs_get_entities_with_the_bases_ids_or_else_our_own(nlp, linked):
    docs = list(nlp.pipe(["货轮离开特斯科。", " ", "地震后，杜瓦林重建。"]))
    found = [
        [(span.text, span.label_, span.kb_id_, span._.coburst_name) for span in doc.ents] for doc in docs
    ]
    assert found == [
        [("特斯科", "LOC", "K4", "Tesko")],
        [],
        [("杜瓦林", "LOC", linked.entity("Duvalin").id, "Duvalin")],
    ]
    assert pickle.loads(pickle.dumps(nlp.get_pipe("coburst"))).source == "zh"
    with pytest.raises(InputError, match="alignment is one of"):
        nlp.add_pipe("coburst", "other", config={"source": "zh", "target": "en", "alignment": "near"})


@pytest.mark.parametrize(
    ("settings", "entities"),
    [
        ({}, ["货轮", "特斯科"]),
        ({"alignment": "expand"}, ["货轮", "离开特斯科"]),
        ({"alignment": "strict"}, ["货轮", "离开特斯科。"]),
        ({"overwrite": False}, ["货轮", "离开特斯科。"]),
    ],
)
def test_spacy_tokens_and_entities_that_cross_a_name(nlp, settings, entities):
    from spacy.tokens import Doc

    words, tags = ["货轮", "离开特斯科", "。"], ["B-SHIP", "B-OLD", "I-OLD"]
    doc = Doc(nlp.vocab, words, [False] * 3, ents=tags, heads=[1, 1, 1], deps=["nsubj", "ROOT", "punct"])
    vars(nlp.get_pipe("coburst")).update(settings)
    doc = nlp(doc)
    assert ([span.text for span in doc.ents], doc.text) == (entities, "".join(words))


def test_the_papers_method_gives_a_term_base_too(coburst, tmp_path):
    coburst.decipher("zh", "en", Settings("paper"))
    coburst.export("translations", "zh", "en", tmp_path / "a.tbx")
    assert {"卢梅卡", "Lumeka"} <= {term.text for term in etree.parse(tmp_path / "a.tbx").iter("term")}
    decipher_examples(coburst)
