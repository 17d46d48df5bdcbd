"""Each format is read back by a reader that shares no code with its writer."""

import csv
import gzip
import json
from datetime import date
from urllib.parse import unquote

import networkx
import openpyxl
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from translate.storage.tbx import tbxfile

from coburst.errors import InputError
from coburst.readers.files import read_pairs, read_table
from coburst.writers import FORMATS
from coburst.writers.formats import check_format, write_table

TERMS = pl.DataFrame(
    {
        "source": ["泽连斯基", "泽连斯基", "电话公司"],
        "source_display": ["澤連斯基", "澤連斯基", None],
        "target": ["Volodymyr Zelensky", "Zelenskyy", 'AT&T <"Ma Bell">'],
        "score": pl.Series([0.9, 0.6, 0.5], dtype=pl.Float32),
        "rank": [1, 2, 1],
        "start": [date(2023, 3, 5), None, date(2023, 4, 1)],
        "seed": [False, False, True],
        "spellings": [["a", "b"], [], None],
    }
)
PAIRS = TERMS.select("source", "target").rows()
LINKS = pl.DataFrame(
    {"source_id": ["1", "-x y", "1"], "target_id": ["1", "2", "3"], "score": [0.9, 0.8, 0.7]}
)
FORMULAS = [
    "=1+1",
    "+SUM(A1)",
    "-2+3|cmd!A0",
    "@SUM(1)",
    "{=1}",
    "<r>&</r>",
    "https://example.org",
    "'=1",
    "007",
]


@pytest.fixture
def export(tmp_path):
    def write(name, frame=TERMS, kind="translations", **options):
        write_table(frame, kind, tmp_path / name, source_language="zh", target_language="en", **options)
        return tmp_path / name

    return write


def delimited(path, delimiter="\t"):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader((line for line in file if line[0] != "#"), delimiter=delimiter))


def with_targets(targets):
    return pl.DataFrame({"source": "桥", "target": targets, "score": 0.5})


@pytest.mark.parametrize(("name", "delimiter"), [("a.tsv", "\t"), ("A.CSV", ",")])
def test_delimited(export, name, delimiter):
    path = export(name)
    rows = delimited(path, delimiter)
    assert [(row["source"], row["target"]) for row in rows] == PAIRS
    assert list(rows[0].values())[3:] == ["0.9", "1", "2023-03-05", "false", "a | b"]
    assert path.read_bytes().startswith(b"\xef\xbb\xbf") == (delimiter == ",")


def test_standard_output_and_gzip(export, capsys):
    write_table(TERMS, "translations", None, source_language="zh", target_language="en")
    assert capsys.readouterr().out.encode() == gzip.decompress(export("a.tsv.gz").read_bytes())


def test_xlsx(export):
    rows = list(openpyxl.load_workbook(export("a.xlsx"))["translations"].values)
    assert [(row[0], row[2]) for row in rows] == [("source", "target"), *PAIRS]
    assert (rows[1][3], rows[1][5].date(), rows[1][6]) == (0.9, date(2023, 3, 5), False)


def test_json_and_parquet(export):
    rows = [json.loads(line) for line in export("a.jsonl").read_bytes().splitlines()]
    assert [(row["source"], row["target"]) for row in rows] == PAIRS
    assert (rows[0]["score"], rows[0]["start"], rows[0]["spellings"]) == (0.9, "2023-03-05", ["a", "b"])
    assert json.loads(export("a.json").read_bytes()) == rows
    assert pl.read_parquet(export("a.parquet")).equals(TERMS)


@pytest.mark.parametrize(
    ("name", "format"), [("a.tbx", None), ("a.v2.tbx", None), ("a", "tbx"), ("a", "tbx2")]
)
def test_tbx_is_version_2_which_weblates_reader_opens(export, name, format):
    path = export(name, format=format)
    units = tbxfile.parsefile(str(path)).units
    assert [(unit.source, unit.target) for unit in units] == PAIRS
    assert units[0].getnotes() == "score: 0.9"
    # The path that OmegaT follows.
    first = etree.parse(path).xpath("/martif/text/body/termEntry[1]/langSet[lang('zh')]/tig/term/text()")
    assert first == ["泽连斯基", "澤連斯基"]


@pytest.mark.parametrize(("name", "format"), [("a.v3.tbx", None), ("a.tbx", "tbx3")])
def test_tbx3(export, name, format):
    root = etree.parse(export(name, format=format))
    entries = root.findall("{urn:iso:std:iso:30042:ed-2}text/{*}body/{*}conceptEntry")

    def terms(language):
        return [entry.xpath(f"*[lang('{language}')]/*/*[local-name()='term']/text()") for entry in entries]

    assert terms("zh") == [["泽连斯基", "澤連斯基"], ["泽连斯基", "澤連斯基"], ["电话公司"]]
    assert terms("en") == [[target] for _, target in PAIRS]


@pytest.mark.parametrize("format", ["tbx2", "tbx3"])
def test_tbx_cannot_be_empty(export, format):
    with pytest.raises(InputError, match="TBX cannot be empty"):
        export("a.tbx", TERMS.clear(), format=format)


def test_deepl_has_one_target_for_each_spelling(export):
    assert export("a.deepl.tsv").read_text("utf-8").splitlines() == [
        "澤連斯基\tVolodymyr Zelensky",
        "泽连斯基\tVolodymyr Zelensky",
        '电话公司\tAT&T <"Ma Bell">',
    ]


def test_muse(export):
    path = export("a.txt", format="muse")
    assert [len(line.split()) for line in path.read_text("utf-8").splitlines()] == [2, 2, 2]
    assert read_pairs(path).select("source", "target").rows() == PAIRS


def test_sssom(export):
    path = export("a.sssom.tsv")
    rows = delimited(path)
    assert [(row["subject_label"], row["object_label"]) for row in rows] == PAIRS
    assert [unquote(row["object_id"]) for row in rows] == [f"coburst_en:{target}" for _, target in PAIRS]
    assert "#  coburst_en: 'urn:coburst:term:en:'\n" in path.read_text("utf-8")


def test_spacy_probabilities_add_up_to_at_most_one(export):
    aliases = [json.loads(line) for line in export("aliases.jsonl").read_bytes().splitlines()]
    assert [alias["alias"] for alias in aliases] == ["澤連斯基", "泽连斯基", "电话公司"]
    assert aliases[0]["entities"] == ["Volodymyr Zelensky", "Zelenskyy"]
    assert aliases[0]["probabilities"] == pytest.approx([0.6, 0.4], abs=1e-5)
    assert aliases[2]["probabilities"] == [0.5]


def test_graphml(export):
    graph = networkx.read_graphml(export("a.graphml"))
    labels = dict(graph.nodes(data="label"))
    assert [(labels[source], labels[target]) for source, target in graph.edges] == PAIRS
    edge = next(iter(graph.edges.values()))
    assert (edge["weight"], edge["rank"], edge["seed"], edge["start"]) == (0.9, 1, False, "2023-03-05")
    assert len(networkx.read_graphml(export("b.graphml", LINKS, "stories"))) == 5


def test_story_links(export):
    assert export("a.trec", LINKS, "stories").read_text().splitlines() == [
        "-x%20y Q0 2 1 0.8 coburst",
        "1 Q0 1 1 0.9 coburst",
        "1 Q0 3 2 0.7 coburst",
    ]
    assert [row["source_id"] for row in delimited(export("a.tsv", LINKS, "stories"))] == ["1", "-x y", "1"]


def test_formulas_and_markup_stay_text(export):
    frame = with_targets(FORMULAS)
    cells = openpyxl.load_workbook(export("a.xlsx", frame)).active["B"][1:]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [
        (x, "s", None) for x in FORMULAS
    ]
    for rows in (delimited(export("a.csv", frame), ","), delimited(export("a.tsv", frame))):
        assert [row["target"] for row in rows[:4]] == ["'" + formula for formula in FORMULAS[:4]]
    for name in ("a.csv", "a.tsv", "a.xlsx"):
        assert read_table(export(name, frame))["target"].to_list() == FORMULAS


def test_control_characters_do_not_break_a_format(export):
    frame = with_targets(["a\x00\x0b\tb\n\uffffc"])
    assert etree.parse(export("a.tbx", frame)).findall(".//{*}term")[1].text == "a b c"
    assert export("a.deepl", frame).read_text("utf-8") == "桥\ta b c\n"
    assert len(networkx.read_graphml(export("a.graphml", frame))) == 2


@settings(max_examples=60)
@given(
    st.lists(st.text("=+-@'\",;|(\t\n 1a桥#_", max_size=6).map(str.strip), min_size=1, max_size=4),
    st.sampled_from(["csv", "tsv", "xlsx"]),
)
def test_any_text_comes_back_from_an_export(tmp_path_factory, targets, format):
    path = tmp_path_factory.getbasetemp() / f"any.{format}"
    write_table(with_targets(targets), "translations", path, source_language="zh", target_language="en")
    assert read_table(path, required=["source", "target"])["target"].to_list() == targets


@pytest.mark.parametrize("format", [name for name in FORMATS if "tbx" not in name])
def test_no_results_still_make_a_file(export, format):
    frame, kind = (LINKS, "stories") if format == "trec" else (TERMS, "senses")
    path = export("a" + FORMATS[format][0], frame.clear(), kind)
    assert check_format(kind, path) == format
    assert "泽".encode() not in path.read_bytes()


@pytest.mark.parametrize(
    ("kind", "name", "format", "message"),
    [
        ("stories", "a.tbx", None, "tbx format cannot hold stories.*--format from tsv.*trec"),
        ("translations", "a.tsv", "trec", "trec format cannot hold translations"),
        ("translations", "a.docx", None, "does not show a format.*--format"),
        ("translations", "a.tsv", "excel", "'excel' is no format"),
        ("translations", "no/a.tsv", None, "does not exist"),
        ("glossary", "a.tsv", None, "The kinds are translations"),
    ],
)
def test_a_bad_name_is_refused_before_the_work(tmp_path, kind, name, format, message):
    with pytest.raises(InputError, match=message):
        check_format(kind, tmp_path / name, format)


def test_a_failed_export_leaves_the_earlier_file(export):
    path = export("a.xlsx")
    earlier = path.read_bytes()
    with pytest.raises(InputError, match="32,767 characters"):
        export("a.xlsx", with_targets(["a" * 40_000]))
    assert (path.read_bytes(), list(path.parent.iterdir())) == (earlier, [path])


def test_stories_that_share_an_id_stay_apart(export):
    links = LINKS.with_columns(source_title=pl.Series(["Ferry", "Pier", "Railway"]))
    assert len(networkx.read_graphml(export("a.graphml", links, "stories"))) == 6
    with pytest.raises(InputError, match="several have the id '1'"):
        export("a.trec", links, "stories")
