import gzip
import json
from datetime import date

import polars as pl
import pytest

from coburst import InputError, ReadOptions
from coburst.readers.texts import text_batches

TEXT = "  Talisa, Tesko;\r\nand Duvalin \n"


def read(given, lines=False, **options):
    return pl.concat(text_batches(given, ReadOptions(**options), lines)).rows()


def test_texts_need_no_id_or_date_and_are_not_trimmed(tmp_path):
    (file := tmp_path / "a.jsonl").write_text(json.dumps({"body": TEXT}))
    for given in (TEXT, [TEXT], pl.Series([TEXT]), {"text": TEXT}, pl.DataFrame({"text": [TEXT]}), file):
        assert read(given) == [("1", None, "", TEXT)]


def test_ids_and_dates_are_read_and_a_bad_date_is_left_out(caplog):
    stories = [{"id": "a", "published": "5 March 2024", "title": "x"}, {"published": "soon", "title": "y"}]
    assert read(stories) == [("a", date(2024, 3, 5), "x", ""), ("2", None, "y", "")]
    assert "line 2" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_plain_file_is_one_text_or_one_for_each_line(tmp_path, encoding):
    (file := tmp_path / "note.txt.gz").write_bytes(gzip.compress(TEXT.encode(encoding)))
    assert read(file) == [(str(file), None, "", TEXT)]
    assert [row[::3] for row in read(file, lines=True)] == [("1", "  Talisa, Tesko;"), ("2", "and Duvalin ")]


def test_a_table_is_known_by_its_header_whatever_its_name(tmp_path):
    (file := tmp_path / "table.txt").write_text("ID\tHeadline\n7\tTalisa\n")
    assert read(file) == [("7", None, "Talisa", "")]


@pytest.mark.parametrize(
    ("given", "message"),
    [([{"a": "b"}], "no title or text"), (["a", 3], "not int"), ("a" * 1_000_001, "at most"), (7, "not int")],
    ids=range(4),
)
def test_what_is_no_text_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        read(given)
