"""Term bases, entities and mentions, in a language that is written from the right."""

import json
from datetime import date

import networkx
import openpyxl
import polars as pl
import pytest
from lxml import etree
from translate.storage.tbx import tbxfile

from coburst.errors import InputError
from coburst.readers.files import read_pairs, read_table
from coburst.readers.files.source import Source
from coburst.readers.files.tbx import read_tbx
from coburst.writers.formats import write_table

# The second has a joiner, which changes how its letters look.
FULL, SHORT, SENTENCE = "میرا اودویا", "اودویا\u200cی", "BBC: میرا اودویا شهردار شد."
ENTITIES = pl.DataFrame(
    {
        "entity": ["E1", "E2"],
        "name": ["Mira Oduya", "Tomas Oduya"],
        "type": "person",
        "kb_id": ["Q1", None],
        "stories": [3, 1],
        "source_name": [FULL, None],
        "target_name": ["Mira Oduya", "Tomas Oduya"],
        "source_spellings": [[FULL, SHORT], []],
        "target_spellings": [["Mira Oduya", "Oduya"], ["Oduya"]],
        "score": [0.9, None],
    }
)
MENTIONS = pl.DataFrame(
    {
        "story_id": "E1",
        "field": "text",
        "start": [5, 30],
        "end": [16, 33],
        "mention": [FULL, "=1+"],
        "type": "person",
    }
    | {"entity": ["E1", None], "name": ["Mira Oduya", None], "score": 0.9, "kb_id": ["Q1", None]}
)
PAIRS = pl.DataFrame({"source": [FULL], "target": "Mira Oduya", "score": 0.9, "accepted": None})
TERM_BASE = pl.DataFrame(
    {"concept": "E1", "type": "person", "kb_id": "Q1", "score": 0.9}
    | {"side": ["source", "source", "target"], "language": ["fa", "fa", "en"]}
    | {"spelling": [FULL, SHORT, "Mira Oduya"], "preferred": [True, False, True], "stories": [3, 0, 1]}
    | {"first": [date(2024, 3, 2), None, date(2024, 3, 1)], "outlets": [["Bay (2)", "Isle (1)"], None, []]}
    | {"context": [SENTENCE, None, "=Mira Oduya <won>\x0b."], "context_date": date(2024, 3, 2)}
    | {"context_outlet": "Bay", "context_url": None, "context_story": "s1"}
)


@pytest.fixture
def export(tmp_path):
    def write(name, frame=PAIRS, kind="translations"):
        languages = {"source_language": "fa", "target_language": "en"}
        write_table(frame, kind, tmp_path / name, make_term_base=lambda: TERM_BASE, **languages)
        return tmp_path / name

    return write


@pytest.mark.parametrize("name", ["a.tbx", "a.v3.tbx"])
def test_a_concept_has_every_spelling_with_its_use_and_is_a_lexicon(export, name):
    path = export(name)
    (entry,) = etree.parse(path).find(".//{*}body")
    assert entry.findtext("{*}note") == "score: 0.9; type: person; kbId: Q1; first in the news: 2024-03-01"
    assert [[text for text in map(str.strip, term.itertext()) if text] for term in entry[1]] == [
        [
            FULL,
            "preferredTerm-admn-sts",
            SENTENCE,
            "Bay, 2024-03-02",
            "3 stories since 2024-03-02: Bay (2), Isle (1)",
        ],
        [SHORT, "admittedTerm-admn-sts"],
    ]
    assert read_tbx(Source(path), ("fa", "en")).rows() == [(FULL, "Mira Oduya"), (SHORT, "Mira Oduya")]


def test_weblate_reads_the_preferred_spellings(export):
    (unit,) = tbxfile.parsefile(str(export("a.tbx"))).units
    assert (unit.source, unit.target) == (FULL, "Mira Oduya")


def test_a_workbook_has_the_term_base_behind_the_sheet_that_is_reviewed(export):
    path = export("a.xlsx")
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["translations", "termbase"]
    cells = {head.value: cell for head, cell in book["termbase"].columns}
    assert cells["source_spellings"].value == f"{FULL} | {SHORT}"
    assert "Bay (2), Isle (1)" in cells["source_outlets"].value
    assert (cells["first"].value.date(), cells["target_context"].data_type) == (date(2024, 3, 1), "s")
    assert [cells[f"{side}_context"].alignment.readingOrder for side in ("source", "target")] == [2, 0]
    assert read_table(path, required=["source", "target"]).select("source", "target").rows() == [
        (FULL, "Mira Oduya")
    ]
    assert set(read_pairs(path).select("source", "target").rows()) == {(FULL, "Mira Oduya")}
    assert openpyxl.load_workbook(export("b.xlsx", TERM_BASE, "termbase")).sheetnames == ["termbase"]


@pytest.mark.parametrize(("frame", "kind"), [(ENTITIES, "entities"), (TERM_BASE, "termbase")])
def test_glossaries_pair_each_spelling_with_the_usual_name(export, frame, kind):
    pairs = [(FULL, "Mira Oduya"), (SHORT, "Mira Oduya")]
    for name in ("a.deepl.tsv", "a.muse.txt"):
        assert read_pairs(export(name, frame, kind)).select("source", "target").rows() == pairs
    mappings = pl.read_csv(export("a.sssom.tsv", frame, kind), separator="\t", comment_prefix="#")
    assert mappings.select("subject_label", "object_label").rows() == pairs


def test_spacy_aliases_lead_to_ids_and_namesakes_share_them(export):
    lines = map(json.loads, export("aliases.jsonl", ENTITIES, "entities").read_bytes().splitlines())
    aliases = {
        line["alias"]: dict(zip(line["entities"], line["probabilities"], strict=True)) for line in lines
    }
    assert (aliases[SHORT], aliases["Oduya"]) == ({"Q1": 1}, {"Q1": 0.75, "E2": 0.25})


def test_graphml_leads_from_spellings_or_stories_to_entities(export):
    def edges(frame, kind):
        graph = networkx.read_graphml(export("a.graphml", frame, kind))
        return {(graph.nodes[start]["label"], graph.nodes[end]["entity"]) for start, end in graph.edges}

    assert edges(ENTITIES, "entities") == {(name, "E1") for name in (FULL, SHORT, "Mira Oduya", "Oduya")} | {
        ("Oduya", "E2")
    }
    assert edges(MENTIONS, "mentions") == {("E1", "E1")}


@pytest.mark.parametrize("format", ["tsv", "csv", "xlsx", "jsonl", "json", "parquet"])
def test_tables_give_back_the_text_as_written(export, format):
    assert read_table(export(f"a.{format}", MENTIONS, "mentions"))["mention"].to_list() == [FULL, "=1+"]
    spellings = read_table(export(f"b.{format}", ENTITIES, "entities"))["source_spellings"]
    assert FULL in spellings[0] and SHORT in spellings[0]


@pytest.mark.parametrize("name", ["a.tbx", "a.deepl", "aliases.jsonl", "a.trec"])
def test_mentions_are_no_glossary(export, name):
    with pytest.raises(InputError, match="cannot hold mentions"):
        export(name, MENTIONS, "mentions")
