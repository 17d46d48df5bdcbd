from datetime import date

import polars as pl
import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst.errors import InputError
from coburst.readers import ReadOptions, read_stories, sources
from coburst.readers.dates import read_days

FIFTH_OF_MARCH = """
2023-03-05 | 2023-03-05T23:59:59-11:00 | 2023-03-05T00:10:00+08:00 | 2023-03-05 10:00:00.123Z | 2023-3-5
20230305 | 20230305.0 | 20230305T101500Z | 20230305101500 | 202303051015 | 2023/3/5 | 2023/03/05 9:30
2023.03.05 | 1678000000000000000
2023年3月5日 | 2023年03月05日 10:30 | ２０２３年３月５日（星期日） | 发布时间：2023-03-05 | 2023 年 3 月 5 日
5 March 2023 | 5th of March, 2023 | March 5, 2023 | Sunday, Mar. 5th 2023 at 10:30 | 05-Mar-23 | 05MAR2023
5 March 2023 - 10.30 | 10:30 March 5, 2023 | 2023-Mar-05 | 5 मार्च 2023 | Sun Mar 05 23:00:00 +0000 2023
Sun, 05 Mar 2023 23:30:00 -0800 | Sun, 5 Mar 23 00:30 EST | Sun Mar  5 10:00:00 2023
5 mars 2023 | dimanche 5 mars 2023 à 09h30 | 5 марта 2023 г. | 5 мар. 2023 09:30 | 5. März 2023, 9.30 Uhr
5 de marzo de 2023 | 5 de março de 2023 | 5 marca 2023 | 5 MART 2023 Pazar | ٥ مارس ٢٠٢٣ | 5 آذار 2023
५ मार्च २०२३ | मार्च 5, 2023 | 05-मार्च-23 | 2023년 3월 5일 | ngày 5 tháng 03 năm 2023 | 5 Maret 2023 09.30 WIB
2023. március 5. | 5 במרץ 2023 | ২০২৩-০৩-০৫ | So, 05 Mär 2023 09:30:00 +0100 | 5 marz 2023
44990 | 44990.99 | 44990,5 | 1678000000 | 1678000000.25 | 1678000000000 | 1678000000000000
"""


def days(*written, **options):
    stories = read_stories(
        [{"date": text, "title": str(n)} for n, text in enumerate(written)], ReadOptions(**options)
    )
    return [str(day) for day in stories.frame["date"]]


def test_every_spelling():
    written = [text.strip() for text in FIFTH_OF_MARCH.strip().replace("\n", "|").split("|")]
    assert dict(zip(written, read_days(pl.Series(written)), strict=True)) == dict.fromkeys(
        written, date(2023, 3, 5)
    )


def test_no_date_is_invented():
    written = (
        "12|2023|2023-03|202303|March 2023|5 March|5 March 10 am|March 5, 10 am|2023-02-30|20231305|1.68E+09"
    )
    written += "|yesterday|10:30|-5|112/03/05|3.5|2023-03-051|mars 2023|5 mars|mar. 5 de 2023|31 février 2023"
    assert read_days(pl.Series(written.split("|")), "dmy").drop_nulls().to_list() == []


@settings(max_examples=20)
@given(st.lists(st.dates(date(1980, 1, 1), date(2045, 1, 1)), min_size=1))
def test_any_day_in_any_spelling(expected):
    patterns = [
        "%F",
        "%Y%m%d",
        "%Y/%-m/%-d",
        "%Y年%-m月%-d日",
        "%-d %B %Y",
        "%b %d, %Y",
        "%d-%b-%y",
        "%d.%m.%Y",
    ]
    written = [day.strftime(pattern) for pattern in patterns for day in expected]
    written += [str((day - date(1899, 12, 30)).days) for day in expected]
    assert read_days(pl.Series(written), "dmy").to_list() == expected * (len(patterns) + 1)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["05/03/2023", "13/03/2023"], ["2023-03-05", "2023-03-13"]),
        (["3/5/23 9:00 PM", "3/13/23", "2023-04-01"], ["2023-03-05", "2023-03-13", "2023-04-01"]),
        (["05.05.2023", "06.06.2023"], ["2023-05-05", "2023-06-06"]),
        (["2023030510", "2023030623"], ["2023-03-05", "2023-03-06"]),
    ],
)
def test_the_column_settles_the_order(written, expected):
    assert days(*written) == expected


@pytest.mark.parametrize(
    "written", [["05/03/2023", "06/03/2023"], ["13/03/2023", "03/14/2023"], ["23/03/05"]]
)
def test_an_order_is_never_guessed(written):
    with pytest.raises(InputError, match=r"line \d.*--date-order"):
        days(*written)


def test_the_option_gives_the_order():
    assert [days("05/03/23", date_order=order) for order in ("dmy", "MDY", "ymd")] == [
        ["2023-03-05"],
        ["2023-05-03"],
        ["2005-03-23"],
    ]


def test_a_later_batch_settles_an_earlier_one_but_not_another_file(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "BATCH_ROWS", 1)
    monkeypatch.setattr("coburst.readers.files.rows.BATCH_ROWS", 1)
    (tmp_path / "a.csv").write_text("date,title\n03/05/2023,a\n03/13/2023,b\n")
    assert read_stories(tmp_path).frame["date"].to_list() == [date(2023, 3, 5), date(2023, 3, 13)]
    (tmp_path / "b.csv").write_text("date,title\n03/05/2023,c\n")
    with pytest.raises(InputError, match=r"b\.csv, line 2"):
        read_stories(tmp_path)


def test_impossible_dates_are_skipped():
    ahead = f"{date.today().year + 15}-06-01"
    bad = ["1970-01-01T00:00:00Z", "0", "0001-01-01", "2203-03-05", "1899-12-30", "9999-12-31"]
    stories = read_stories([{"date": text, "title": "a"} for text in [*bad, "1970-05-02", ahead]])
    assert [str(day) for day in stories.frame["date"]] == ["1970-05-02", ahead]
    assert [row.line for row in stories.skipped] == [1, 2, 3, 4, 5, 6]


LOCALES = (
    "ar ar_EG ar_SY bn ca de de_AT el es fa fi fr he hi hu id it ja ko lt lv nl pt ro ru sv ta tr uk ur vi"
)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.dates(date(1980, 1, 1), date(2045, 1, 1)))
def test_any_day_in_any_language(day):
    written = [format_date(day, form, code) for code in LOCALES.split() for form in ("full", "long")]
    assert dict(zip(written, read_days(pl.Series(written)), strict=True)) == dict.fromkeys(written, day)


@pytest.mark.parametrize(
    ("month", "names"),
    [
        (2, "फरवरी फ़रवरी fevrier févr. fév ŞUBAT февр."),
        (4, "अप्रैल अप्रेल NİSAN"),
        (5, "MAYIS мая maja"),
        (6, "जून"),
        (9, "सितंबर सितम्बर sept. сент."),
        (10, "अक्टूबर अक्तूबर अक्टुबर out. października"),
        (11, "नवंबर नवम्बर"),
        (12, "दिसंबर दिसम्बर Dez."),
    ],
)
def test_variant_spellings_of_a_month(month, names):
    assert set(days(*(f"4 {name} 2023" for name in names.split()))) == {f"2023-{month:02}-04"}


def test_a_weekday_is_not_a_month():
    written = ["mar., 4 abr. 2023", "mar, 04 abr 23 10:00:00 GMT", "mar. 4 avril 2023", "mar abr 4 2023"]
    assert days(*written, "mar 04/04/2023") == ["2023-04-04"] * 5


def test_a_month_that_differs_by_language_is_never_guessed():
    assert days("5 listopada 2023", "1 grudnia 2023") == ["2023-11-05", "2023-12-01"]
    assert days("5. listopada 2023.", "1. studenoga 2023.") == ["2023-10-05", "2023-11-01"]
    with pytest.raises(InputError, match="line 2: the month in '5 listopada 2023' differs"):
        days("2023-01-01", "5 listopada 2023")
    title = "Prom znów pływa po sztormie, a pierwszy statek wypłynął z wyspy o świcie, mówią rybacy"
    assert read_stories([{"date": "5 listopada 2023", "title": title}]).frame["date"][0] == date(2023, 11, 5)


@pytest.mark.parametrize("place", [0, 5, 12])
@pytest.mark.parametrize("last_day", [12, 20])
def test_one_stray_date_does_not_turn_the_others(place, last_day):
    written = [f"03/{day:02}/2023" for day in range(1, last_day + 1)]
    written.insert(place, "13/03/2023")
    with pytest.raises(InputError, match=rf"line {place + 1}: '13/03/2023'.*--date-order"):
        days(*written)
    assert days(*written, date_order="mdy") == [f"2023-03-{day:02}" for day in range(1, last_day + 1)]


@pytest.mark.parametrize("pattern", ["%d/%m/%Y", "%m/%d/%Y"])
@pytest.mark.parametrize("first", [1, 10, 12])
def test_a_file_whose_last_date_alone_passes_the_12th(pattern, first):
    expected = [date(2023, 3, day) for day in range(first, 14)]
    assert days(*(day.strftime(pattern) for day in expected)) == list(map(str, expected))
