import pytest

from coburst import InputError
from coburst.readers.review import read_review


def marks(tmp_path, *cells):
    file = tmp_path / "review.tsv"
    rows = "".join(f"甲{number}\tA\t{cell}\n" for number, cell in enumerate(cells))
    file.write_text("source\ttarget\taccepted\n" + rows, encoding="utf-8")
    return [row.accepted for row in read_review(file)]


@pytest.mark.parametrize(
    ("cells", "verdict"),
    [
        (["yes", "Y", " TRUE ", "1", "1.0", "1,00", "OK!", "✓", "✔️", "是", "對", "WAHR", "Ｙ"], True),
        (["no", "N", "False", "0", "0.0", "✗", "×", "否", "错", "No.", "rejected"], False),
        (["", "?", "-", "N/A"], None),
    ],
)
def test_marks_as_people_write_them(tmp_path, cells, verdict):
    assert marks(tmp_path, *cells) == [verdict] * len(cells)


def test_x_beside_ticks_crosses_a_row_out(tmp_path):
    assert marks(tmp_path, "√", "x", "", "X") == [True, False, None, False]


@pytest.mark.parametrize(
    "cells", [["", "x"], ["true", "X"], ["y", "x"], ["no", "x"], ["✗", "ｘ"], ["+", "-"], ["+", "–", "no"]]
)
def test_a_mark_that_can_be_read_both_ways_is_refused(tmp_path, cells):
    with pytest.raises(InputError, match=r"line 3: .* may .*nothing was applied. Replace it with yes or no"):
        marks(tmp_path, *cells)


def test_a_spreadsheet_as_it_is_saved(tmp_path):
    file = tmp_path / "review.csv"
    text = "My glossary;;;\r\n;;;\r\nAccepted;Target;Source;Score\r\n是;Talisa;塔利萨;0,9962\r\n;;Total;\r\n"
    file.write_bytes(text.encode("gb18030"))
    assert read_review(file, "gb18030") == [(4, "塔利萨", "Talisa", True, {"score": 0.9962}, None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source,target,accepted\n甲,A,later\n", "line 2: 'later' under accepted"),
        ("source,target,accepted\n甲,,no\n", "line 2: a marked row needs both"),
        ("source,target\n甲,A\n", "no column accepted"),
        ("source,target,score,verdict\n甲,A,1,yes\n", "no column accepted"),
        ("source_id,target_id,score\n1,2,1\n", "no column source"),
    ],
)
def test_unclear_files_are_refused(tmp_path, text, message):
    (tmp_path / "review.csv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_review(tmp_path / "review.csv")
