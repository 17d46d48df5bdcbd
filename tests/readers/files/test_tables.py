import gzip
import io
import sys

import openpyxl
import pytest

from coburst.errors import InputError
from coburst.readers.files import read_pairs, read_table, read_text

PAIRS = [("渡轮", "ferry"), ("风暴", "tropical storm"), ("大桥", "bridge")]


def save(tmp_path, text, name="file.csv", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


def pairs_of(frame):
    return frame.select("source", "target").rows()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_text_from_a_file_or_standard_input(tmp_path, monkeypatch, encoding, pack):
    data = pack("渡轮\r\nferry\r".encode(encoding))
    (tmp_path / "file").write_bytes(data)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert read_text(tmp_path / "file") == read_text("-") == "渡轮\nferry\n"


@pytest.mark.parametrize("encoding", ["gb18030", "big5", "utf-16-le"])
def test_another_encoding_needs_the_option(tmp_path, encoding):
    path = save(tmp_path, "a,大橋\n", encoding=encoding)
    with pytest.raises(InputError, match="--encoding"):
        read_text(path)
    assert read_text(path, encoding) == "a,大橋\n"


def test_unreadable_files(tmp_path):
    (tmp_path / "cut.gz").write_bytes(gzip.compress(bytes(range(256)) * 9)[:-20])
    (tmp_path / "bad.gz").write_bytes(gzip.compress(b"a")[:10] + b"\xff" * 50)
    for name, message in [
        ("cut.gz", "unfinished"),
        ("bad.gz", "damaged"),
        ("no", "No such"),
        ("", "directory"),
    ]:
        with pytest.raises(InputError, match=message):
            read_text(tmp_path / name)
    for encoding in ("klingon", "zlib"):
        with pytest.raises(InputError, match=f"--encoding {encoding} is unknown"):
            read_text(save(tmp_path, "a"), encoding)


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("required", [(), ("source", "Target")])
def test_a_table_as_people_save_it(tmp_path, separator, ending, required):
    rows = [["My glossary"], [], ["SOURCE", "Target ", "My Note"], [*PAIRS[0], '"a, b; c"'], ["", "", ""]]
    rows += [[*PAIRS[1], '"two\nlines"'], [*PAIRS[2]]]
    path = save(tmp_path, ending.join(separator.join(row) for row in rows))
    assert read_table(path, required=required).to_dicts() == [
        {"line": 4, "source": "渡轮", "target": "ferry", "my_note": "a, b; c"},
        {"line": 6, "source": "风暴", "target": "tropical storm", "my_note": "two\nlines"},
        {"line": 8, "source": "大桥", "target": "bridge", "my_note": ""},
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source,target\na,b\nc,d,e\n", "line 3: more cells"),
        ('source,target\na,"b\nc,d\n', "line 2: a quote is not closed"),
        ("source,other\na,b\n", "no column target. Its columns are: 'source', 'other'"),
    ],
)
def test_a_broken_table_names_its_fault(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_table(save(tmp_path, text), required=["source", "target"])


def test_a_workbook_keeps_its_row_numbers_and_every_sheet_of_data(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    for name, pairs in (("one", PAIRS[:2]), ("two", PAIRS[2:])):
        sheet = workbook.create_sheet(name)
        sheet["B2"] = "Glossary"
        for row in [(), (None, "Source", "Target"), *((None, *pair) for pair in pairs)]:
            sheet.append(row)
    workbook.save(tmp_path / "book.xlsx")
    table = read_table(tmp_path / "book.xlsx", required=["source", "target"])
    assert pairs_of(table) == pairs_of(read_pairs(tmp_path / "book.xlsx")) == PAIRS
    assert table["line"].to_list() == [5, 6, 5]


@pytest.mark.parametrize(
    "text",
    [
        "渡轮\tferry\n风暴\ttropical storm\n大桥\tbridge",
        "渡轮,ferry,3\n风暴,tropical storm,2\n\n大桥,bridge,1\n",
        "Terms\nChinese term;English term\n渡轮;ferry\n风暴;tropical storm\n大桥;bridge\n",
        "score,target,source\n1,ferry,渡轮\n1,tropical storm,风暴\n1,bridge,大桥\n",
        "中文,English\n渡轮,ferry\n风暴,tropical storm\n大桥,bridge\n",
        "渡轮 ferry\n风暴 tropical_storm\n大桥 bridge\n",
        "渡轮 ferry\n风暴 tropical storm\n大桥 bridge\n",
        "渡轮 ||| ferry\n风暴 ||| tropical storm\n大桥 ||| bridge\n",
        "# from the harbour desk\n渡轮\tferry\n风暴\ttropical storm\n大桥\tbridge",
        '[{"zh": "渡轮", "en": "ferry"}, {"zh": "风暴", "en": "tropical storm"},'
        '{"zh": "大桥", "en": "bridge"}]',
    ],
)
def test_pairs_with_or_without_a_header(tmp_path, text):
    assert pairs_of(read_pairs(save(tmp_path, text, "pairs"))) == PAIRS


@pytest.mark.parametrize(
    "pairs",
    [
        [("甲", '"No," she said, "no."'), ("乙", '" Yes , yes "'), ("丙", "Well, so.")],
        [("甲", '"It began'), ("乙", "and went on"), ("丙", 'and ended."')],
        [("甲", '"Never closed'), ("乙", "at all")],
        [("英文", "English"), ("原文", "source"), ("甲", "a_b")],
    ],
)
def test_tab_separated_sentences_stay_as_written(tmp_path, pairs):
    assert (
        pairs_of(read_pairs(save(tmp_path, "".join(f"{a}\t{b}\n" for a, b in pairs), "pairs.tsv"))) == pairs
    )


def test_half_a_pair_is_reported(tmp_path, caplog):
    path = save(tmp_path, "渡轮\tferry\tnoun\n风暴\t\n大桥\tbridge\n")
    assert read_pairs(path).rows() == [(1, "渡轮", "ferry", ["noun"]), (3, "大桥", "bridge", [])]
    assert "skipped 1 of 3 rows for an empty side (line 2)" in caplog.text
    assert pairs_of(read_pairs(path, keep_incomplete=True))[1] == ("风暴", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [("ferry\ntropical storm\nbridge\n", "no pairs"), ("zh,en\n甲,Well, so.\n", "line 2: more cells")],
)
def test_what_is_not_pairs_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_pairs(save(tmp_path, text))
