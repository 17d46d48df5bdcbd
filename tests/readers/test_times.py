import subprocess
import sys
from datetime import UTC, datetime, time, timedelta, timezone
from email.utils import format_datetime

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst.readers import ReadOptions, read_stories
from coburst.readers.times import read_times

SPELLINGS = {
    "09:30:00": "2023-03-05T09:30 | 2023-03-05 09:30:00.123 | 2023/3/5 9:30 | 5 mars 2023 à 09h30"
    " | 2023年3月5日9时30分 | 2023年3月5日 上午9点半 | 20230305093000 | 202303050930 | 20230305T0930"
    " | 44990.395833333 | 5 March 2023 - 9.30 | 05.03.2023, 9.30 Uhr | 9:30 a.m. March 5, 2023"
    " | 05/03/2023-09:30 | 2023-03-05_09-30-00 | 09h30 du 5 mars 2023 | ٥ مارس ٢٠٢٣ ٩:٣٠"
    " | 09:30 - 05/03/2023 | 2023-03-05T09:30:00+25:00 | Sun Mar 05 09:30:00 CST 2023"
    " | 2023-03-05 09:30 Paris",
    "21:30:00": "3/5/2023 9:30 PM | March 5, 2023 at 9:30p.m. | 2023年3月5日下午9:30"
    " | 2023年3月5日 晚上9点30分 | 2023년 3월 5일 오후 9시 30분 | 2023. 3. 5. 오후 9:30"
    " | 5 de marzo de 2023, 9:30 p. m. | 5 مارس 2023 9:30 م | 5 मार्च 2023, रात 9:30 बजे"
    " | 05/03/2023 9:30 CH | 5 March 2023 9.30pm | 2023-03-05 21:30 PM",
    "21:00:00": "March 5, 2023 9 pm | 5 mars 2023 à 21h | 2023-03-05T21 | 2023030521",
    "00:10:00": "3/5/2023 12:10 AM | 2023年3月5日凌晨12:10",
    "12:00:00": "3/5/2023 12:00 PM | 44990.5 | 2023年3月5日中午12点",
    "09:30:00+00:00": "2023-03-05T09:30:00Z | Sun, 05 Mar 2023 09:30:00 GMT | 1678008600 | 1678008600000"
    " | 20230305T093000Z | 2023-03-05 09:30:00 UTC | Sun, 05 Mar 2023 09:30:00 -0000 | 1678008600000000000",
    "09:30:00+08:00": "2023-03-05T09:30:00+0800 | 2023-03-05 09:30+08 | 05/03/2023, 09:30 (GMT+8)",
    "09:30:00-05:00": "Sun, 5 Mar 23 09:30 EST | March 5, 2023 9:30 AM CDT | 2023-03-05T09:30:00.5-05:00",
    "23:59:59": "2023-03-05 23:59:60 | 44990.9999999",
    None: "2023-03-05 | 5.3.2023 | 05.03.23 | 2023.03.05 | 2023. 03.05 | 20230305 | 20230305.0 | 44990"
    " | 5 mars 2023 | 2023-03-05+08:00 | 2023-03-05-08:00 | 2023-03-05 25:00 | 2023年3月5日",
}


def times(*rows):
    stories = [{"title": str(n)} | row for n, row in enumerate(rows)]
    return read_stories(stories, ReadOptions(date_order="dmy")).frame["time"].to_list()


@pytest.mark.parametrize("expected", SPELLINGS)
def test_every_spelling(expected):
    written = SPELLINGS[expected].split(" | ")
    found = times(*({"date": text} for text in written))
    assert dict(zip(written, found, strict=True)) == dict.fromkeys(written, expected)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.datetimes(datetime(1990, 1, 1), datetime(2028, 1, 1)), st.integers(-48, 56))
def test_any_moment(moment, quarters):
    plain = moment.replace(microsecond=0)
    zoned = plain.replace(tzinfo=timezone(timedelta(minutes=15 * quarters)))
    written = [
        zoned.isoformat(),
        format_datetime(zoned),
        f"{plain:%x %I:%M:%S %p}",
        f"{zoned.timestamp():.0f}",
    ]
    expected = [zoned, zoned, plain, zoned.astimezone(UTC)]
    assert read_times(pl.Series(written)).to_list() == [each.timetz().isoformat() for each in expected]


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    st.lists(
        st.from_regex(
            r"(2023-03-05[T ])?[0-9]{1,2}[:h.时][0-9:]{2,5}( pm| ?[+-][0-9:]{1,5})?", fullmatch=True
        )
    )
)
def test_a_time_is_always_valid(written):
    for found in read_times(pl.Series(written, dtype=pl.String)).drop_nulls():
        assert time.fromisoformat(found).isoformat() == found


@pytest.mark.parametrize("name", ["time", "Hora", "发布时间"])
def test_a_column_of_times(name):
    cells = [
        "9:30",
        "9:30 AM",
        "09h30",
        "9.30",
        "0930",
        "0.395833333",
        "1899-12-31 09:30:00",
        "2023-03-05 09:30",
    ]
    assert times(*({"date": "2023-03-05 00:00:00", name: cell} for cell in cells)) == ["09:30:00"] * len(
        cells
    )
    cells = ["", "2h ago", "5 min read", "2023-04-01 09:30"]
    assert times(*({"date": "2023-03-05", name: cell} for cell in cells)) == [None] * len(cells)


def test_midnight_on_every_row_is_no_time(tmp_path):
    frame = pl.DataFrame({"date": [datetime(2023, 3, 5), datetime(2023, 3, 6)], "title": ["a", "b"]})
    frame.write_excel(tmp_path / "a.xlsx")
    (tmp_path / "b.csv").write_text("date,title\n2023-03-05 00:00,c\n2023-03-05 09:30,d\n")
    assert read_stories(frame).frame["time"].to_list() == [None, None]
    assert read_stories(tmp_path).frame["time"].to_list() == [None, None, "00:00:00", "09:30:00"]


def test_the_time_is_no_part_of_the_id():
    ids = [
        read_stories([{"date": text, "title": "a"}]).frame["id"][0] for text in ("2023-03-05", "1678008600")
    ]
    assert ids[0] == ids[1]


def test_iso_dates_need_no_locale():
    story = "{'date': '2023-03-05T09:30:00Z', 'title': 'a'}"
    code = f"import sys, coburst.readers as r; r.read_stories([{story}]); sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
