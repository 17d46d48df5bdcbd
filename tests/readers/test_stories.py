import csv
import gzip
import io
import json
import subprocess
import sys
from datetime import date, datetime, timedelta, timezone

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst.errors import InputError
from coburst.readers import ReadOptions, read_stories, story_batches

STORIES = [
    {"id": "007", "date": "2023-03-05", "title": 'Mayor says "no"', "text": "First, this.\nThen; that."},
    {"id": "b", "date": "2023-03-06", "title": "渡轮复航", "text": ""},
]
EXPECTED = [
    (row["id"], date.fromisoformat(row["date"]), row["title"], row["text"], None, None, None)
    for row in STORIES
]
FRAME = pl.DataFrame(STORIES)
DATED = FRAME.with_columns(pl.col("date").str.to_date())


def binary(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


FILES = {
    "a.jsonl": FRAME.write_ndjson().encode(),
    "lines.json": FRAME.write_ndjson().encode(),
    "list.json": FRAME.write_json().encode(),
    "wrapped.json": json.dumps({"status": "ok", "response": {"articles": STORIES}}, indent=1).encode(),
    "two-runs.json": "".join(json.dumps([row]) for row in STORIES).encode(),
    "two-pages.json": "\n".join(json.dumps({"articles": [row]}, indent=1) for row in STORIES).encode(),
    "by-day.json": json.dumps({row["date"]: [row] for row in STORIES}).encode(),
    "by-id.json": json.dumps({row["id"]: row for row in STORIES}).encode(),
    "columns.json": json.dumps(FRAME.to_dict(as_series=False)).encode(),
    "pandas.json": json.dumps({column.name: dict(enumerate(column)) for column in FRAME}).encode(),
    "a.csv": FRAME.rename(str.upper).write_csv(include_bom=True).encode(),
    "a.tsv": FRAME.write_csv(separator="\t").encode("utf-16"),
    "a.xlsx": binary(DATED.write_excel),
    "a.parquet": binary(DATED.write_parquet),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_plain_gzipped_and_piped(tmp_path, monkeypatch, name):
    (tmp_path / name).write_bytes(FILES[name])
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(FILES[name]))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FILES[name])))
    for source in (tmp_path / name, [f"{tmp_path / name}.gz"], "-"):
        stories = read_stories(source)
        assert (stories.frame.rows(), stories.skipped) == (EXPECTED, [])


def test_dicts_and_frames():
    for source in (STORIES, iter(STORIES), FRAME, DATED.with_columns(embedding=[0.5, 0.1]), DATED.lazy()):
        assert read_stories(source).frame.rows() == EXPECTED
    assert read_stories([]).frame.schema == read_stories(STORIES).frame.schema


def test_the_day_stays_in_its_own_time_zone():
    early = datetime(2023, 3, 5, 0, 30, tzinfo=timezone(timedelta(hours=8)))
    frame = pl.DataFrame({"date": [early], "title": "a"})
    for source in (
        [{"date": early, "title": "a"}],
        frame.with_columns(pl.col("date").dt.convert_time_zone("Asia/Taipei")),
    ):
        assert read_stories(source).frame["date"][0] == date(2023, 3, 5)


@pytest.mark.parametrize(
    "record",
    [
        {
            "date_download": "2024-01-01",
            "date_publish": "2023-03-05 10:00:00",
            "description": "Short",
            "text": None,
        }
        | {
            "maintext": "Body",
            "source_domain": "example.org",
            "title": "Head",
            "url": "https://example.org/1",
        },
        {"title": "Head", "hostname": "example.org", "date": "2023-03-05", "id": None, "raw_text": "Raw"}
        | {"text": "Body", "source": "https://example.org/1", "filedate": "2024-01-01"},
        {"source": {"id": None, "name": "example.org"}, "Headline": "Head", "publishedAt": 1678000000}
        | {"content": ["Body"], "Link": "https://example.org/1"},
    ],
    ids=["news-please", "trafilatura", "api"],
)
def test_usual_column_names(tmp_path, record):
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    assert read_stories(tmp_path).frame.drop("id", "time").rows() == [
        (date(2023, 3, 5), "Head", "Body", "https://example.org/1", "example.org")
    ]


def test_options_name_other_columns(tmp_path, caplog):
    path = tmp_path / "a.csv"
    path.write_bytes("Nr,Tag,Kopf,Rumpf\n1,2023-03-05,大橋,b\n".encode("big5"))
    options = {}
    for option, value in [("encoding", "big5"), ("date_column", "tag"), ("title_column", "KOPF")]:
        with pytest.raises(InputError, match="--" + option.replace("_", "-")):
            read_stories(path, ReadOptions(**options))
        options[option] = value
    with pytest.raises(InputError, match="no column 'Body', which --text-column names"):
        read_stories(path, ReadOptions(**options, text_column="Body"))
    assert read_stories(path, ReadOptions(**options, id_column="Nr")).frame.row(0)[:6:2] == (
        "1",
        "大橋",
        None,
    )
    assert "no text column. If it is among 'rumpf', name it with --text-column" in caplog.text


def test_unusable_rows_are_reported_by_line(tmp_path):
    lines = [
        '{"date": "2023-03-05", "title": "Kept"}',
        "",
        '{"date": "None", "title": "a"}',
        '{"title": "b"}',
        '{"date": "2023-03-05", "title": " ", "text": null}',
        '{"date": "soon", "title": "c"}',
        '{"date": "2023-03-05", "ti',
        "[1]",
        '{"Date": "2023-03-05", "Text": "Kept too \\ud83d", "views": NaN}',
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    stories = read_stories(tmp_path / "a.jsonl")
    assert stories.frame.select("title", "text").rows() == [("Kept", ""), ("", "Kept too ?")]
    assert [row[1:] for row in stories.skipped] == [
        (3, "no date"),
        (4, "no date"),
        (5, "neither title nor text"),
        (6, "a date that cannot be read"),
        (7, "not valid JSON"),
        (8, "not an object with named fields"),
    ]
    assert (
        stories.summary().splitlines()[0] == f"Skipped 2 rows (no date): {tmp_path / 'a.jsonl'}, lines 3, 4"
    )


def test_lines_and_late_columns_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr("coburst.readers.files.source.BLOCK_BYTES", 9000)
    rows = [{"date": "2023-03-05", "title": f"第{n}号"} for n in range(500)]
    rows[190]["text"], rows[400]["date"] = "Late", None
    text = "\n".join(json.dumps(row, ensure_ascii=False) for row in rows).replace("\n", "\n\n", 1)
    for encoding in ("utf-8", "gb18030"):
        (tmp_path / "a.jsonl").write_text(text, encoding)
        stories = read_stories(tmp_path, ReadOptions(encoding=encoding))
        assert (len(stories.frame), stories.frame["text"][190], stories.skipped[0].line) == (499, "Late", 402)


@pytest.mark.parametrize("ids", [["1.10", "1.1"], ["12345678901234567890123", "7"]])
def test_numeric_ids_stay_as_written(tmp_path, ids):
    (tmp_path / "a.jsonl").write_text(
        "".join(f'{{"id": {n}, "date": 20230305, "title": "a"}}\n' for n in ids)
    )
    assert read_stories(tmp_path).frame["id"].to_list() == ids


def test_a_missing_id_is_a_hash_of_the_content(tmp_path):
    FRAME.drop("id").reverse().write_csv(tmp_path / "a.csv")
    ids = read_stories([row | {"id": "None"} for row in STORIES]).frame["id"].to_list()
    assert ids == read_stories(tmp_path).frame["id"].reverse().to_list()
    assert ids == ["26dece416718c7fb3a4b", "4fb3b46bdb7ddeb1c28b"]  # stored graphs depend on these


@pytest.mark.parametrize("batch_rows", [2, 100])
def test_the_later_story_under_an_id_counts(tmp_path, monkeypatch, batch_rows):
    monkeypatch.setattr("coburst.readers.sources.BATCH_ROWS", batch_rows)
    FRAME.write_ndjson(tmp_path / "1.jsonl")
    pl.DataFrame([STORIES[0] | {"text": "Corrected"}, STORIES[1]]).write_ndjson(tmp_path / "2.jsonl")
    stories = read_stories(tmp_path)
    assert stories.frame["text"].to_list() == ["Corrected", ""]
    assert [(row.file[-7:], row.line, row.reason[:8]) for row in stories.skipped] == [
        ("1.jsonl", 1, "correcte"),
        ("1.jsonl", 2, "the same"),
    ]
    assert len(list(story_batches(tmp_path))) == (2 if batch_rows == 2 else 1)


def test_a_folder_of_single_stories(tmp_path, caplog):
    (tmp_path / "2023 [raw]").mkdir()
    for number, story in enumerate([{"title": "Undated"}, *STORIES]):
        (tmp_path / "2023 [raw]" / f"{number}.json").write_text(json.dumps(story | {"authors": []}, indent=2))
    for name in (".DS_Store", "~$open.xlsx", "README.md", "empty.jsonl"):
        (tmp_path / name).write_text("" if "empty" in name else "No news")
    stories = read_stories(tmp_path)
    assert stories.frame.rows() == EXPECTED
    assert [(row.file[-6:], row.reason) for row in stories.skipped] == [("0.json", "no date")]
    assert "passed over README.md," in caplog.text
    assert f"No stories in {tmp_path / 'empty.jsonl'}" in caplog.text


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "list.json"])
def test_a_file_cut_short_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name][:-30])
    with pytest.raises(InputError, match=name):
        read_stories(tmp_path)


@settings(max_examples=40)
@given(
    st.lists(
        st.text(",;|\t\"\n\r' a桥\u2028", max_size=12).map(lambda text: f"<{text}>"), min_size=1, max_size=5
    ),
    st.sampled_from(",;\t"),
)
def test_any_text_survives_a_csv_file(tmp_path_factory, texts, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = [(number, text, "2023-03-05") for number, text in enumerate(texts)]
        csv.writer(file, delimiter=separator).writerows([("id", "text", "date"), *rows])
    assert read_stories(path).frame["text"].to_list() == texts


def test_options_and_format_names_import_quickly():
    code = "import sys, coburst.writers, coburst.readers; sys.exit('polars' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
