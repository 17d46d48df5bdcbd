"""A knowledge base, in the shapes in which Wikidata and people save one."""

import json

import polars as pl
import pytest

from coburst import InputError
from coburst.readers import knowledge
from coburst.readers.item_types import item_type
from coburst.readers.knowledge import Layout, read_base

URI = "http://www.wikidata.org/entity/"
ITEMS = [("Q1", "Mira Oduya", "person"), ("Q2", "Belmira", "place")]
NAMES = {("Q1", "Mira Oduya"), ("Q1", "Oduya"), ("Q1", "奥杜亚"), ("Q2", "Belmira")}


def sparql_json(subject):
    def text(value):
        return {"xml:lang": "en", "type": "literal", "value": value}

    rows = [
        {subject: {"type": "uri", "value": URI + id}, f"{subject}Label": text(name), "classLabel": text(kind)}
        | ({f"{subject}AltLabel": text(aliases)} if aliases else {})
        for id, name, aliases, kind in (
            ("Q1", "Mira Oduya", "Oduya, 奥杜亚", "human"),
            ("Q2", "Belmira", "", "city"),
        )
    ]
    return json.dumps({"head": {"vars": list(rows[0])}, "results": {"bindings": rows}}, indent=1)


FILES = {
    "query.csv": "item,itemLabel,itemAltLabel,itemDescription,countryLabel,instanceOfLabel\n"
    f'{URI}Q1,Mira Oduya,"Oduya, 奥杜亚",a mayor,Tesko,human\n{URI}Q2,Belmira,,,Tesko,city in Tesko\n'
    f"{URI}Q3,Oduya,,,,family name\n{URI}Q4,Q4,,,,human\n",
    "verbose.tsv": "?item\t?label\t?alias\t?type\n"
    f'<{URI}Q1>\t"Mira Oduya"@en\t"Oduya"@en\t<{URI}Q5>\n'
    f'<{URI}Q1>\t"Mira Oduya"@en\t"奥杜亚"@zh-hans\t<{URI}Q5>\n'
    f'<{URI}Q2>\t"Belmira"@en\t\t<{URI}Q515>\n',
    "sparql.json": sparql_json("item"),
    "people.json": sparql_json("person"),
    "own.csv": "Our people;;;\nID;Name;Aliases;Type\nQ1;Mira Oduya;Oduya | 奥杜亚;PER\nQ2;Belmira;;GPE\n",
    "languages.csv": "qid,label_en,Chinese name,aliases_en,type\nQ1,Mira Oduya,奥杜亚,Oduya,person\n"
    "Q2,Belmira,,,place",
    "pandas.csv": ",id,name,aliases,type\n0,Q1,Mira Oduya,\"['Oduya', '奥杜亚']\",person\n"
    "1,Q2,Belmira,[],place",
    "lists.jsonl": '{"id": "wd:Q1", "name": "Mira Oduya", "aliases": ["Oduya", "奥杜亚"], "types": ["PER"]}\n'
    '{"id": "Q2", "name": "Belmira@en", "aliases": [], "types": ["port", "big city"]}',
}


@pytest.fixture
def read(tmp_path):
    def read(text, name="base.csv", **layout):
        (tmp_path / name).write_text(text, "utf-8")
        return read_base([tmp_path / name], Layout(**layout))

    return read


@pytest.mark.parametrize("name", FILES)
def test_every_shape_gives_the_same_base(read, name):
    base = read(FILES[name], name)
    assert base.items.rows() == ITEMS
    assert set(base.names.select("id", "name").rows()) == NAMES


def test_an_item_may_be_spread_over_files_of_several_formats(tmp_path):
    pl.DataFrame({"id": [7], "name": ["Belmira"]}).write_parquet(tmp_path / "names.parquet")
    pl.DataFrame({"id": [7], "alias": ["贝尔米拉"]}).write_excel(tmp_path / "aliases.xlsx")
    base = read_base([tmp_path / "aliases.xlsx", tmp_path / "names.parquet"], Layout())
    assert base.items.rows() == [("7", "Belmira", None)]
    assert sorted(base.names.rows()) == [("7", "Belmira", True), ("7", "贝尔米拉", False)]


@pytest.mark.parametrize(
    ("rows", "aliases"),
    [
        ('1,Belmira,"Belmira, Tesko"\n1,Belmira,"Oduya, Mira"', {"Belmira, Tesko", "Oduya, Mira"}),
        ('1,Belmira,"Oduya, Mira|Port B"', {"Oduya, Mira", "Port B"}),
        ('1,Belmira,"Port B, Belmira, Tesko"', {"Port B", "Belmira", "Belmira, Tesko"}),
    ],
)
def test_a_comma_within_an_alias_does_not_cut_it(read, rows, aliases):
    assert set(read(f"id,name,alias\n{rows}").names.filter(is_label=False)["name"]) == aliases


def test_options_name_the_columns_and_the_separator(read):
    columns = {"id_column": "Nr", "name_column": "Wer", "alias_column": "Auch", "type_column": "Art"}
    base = read(
        "Nr,Wer,Auch,Art,title\nQ1,Mira Oduya,Oduya/奥杜亚,human,Dr\nQ2,Belmira,,city,",
        separator="/",
        **columns,
    )
    assert (base.items.rows(), set(base.names.select("id", "name").rows())) == (ITEMS, NAMES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row with both an id and a name"),
        ("id,name\n", "no row with both"),
        ("who,name\n1,A", "no column of ids. Name it with --id-column. Its columns are: 'who', 'name'"),
        ("id,type\n1,human", "no column of names"),
        ("id,name\n1,A\n2,B,C", "line 3: more cells"),
        ("id,name\n" + "1,A\n" * 11, "may have 10 rows"),
        ("id,name,aliases\n1,A," + "|".join("abcdefghijklmnopqrstuvwxyz"), "more than 20 names"),
    ],
)
def test_what_is_no_base_or_too_large_is_refused(read, monkeypatch, text, message):
    monkeypatch.setattr(knowledge, "MAX_ROWS", 10)
    monkeypatch.setattr(knowledge, "MAX_NAMES", 20)
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_class_is_known_by_its_noun():
    classes = (
        "human settlement",
        "state of the United States",
        "political party",
        "fictional human",
        "galaxy",
    )
    assert [item_type(each) for each in classes] == ["place", "place", "organisation", "other", None]
