"""One load after another: which stories are corrections, and which stream each goes to."""

import json
from datetime import date, timedelta

import pytest
from analyst.shell import ROOT, run
from follow.newsstand import page, rss, serving
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from coburst import Coburst, ReadOptions
from coburst.follow import folders

NEWS = [
    ("Ferry service resumes after the storm", "The first boat left the island at dawn."),
    ("Harbour council approves a new pier", "Work on the pier will begin in the autumn."),
    ("Mountain railway closes for repairs", "Buses will run until the spring."),
    ("Apple growers expect a late harvest", "A cold month has held the trees back."),
]
RUSSIAN = [
    ("Паром снова ходит после шторма", "Первое судно вышло на рассвете."),
    ("Совет порта одобрил новый причал", "Работы начнутся осенью."),
]


def story(number, id="1", day=5, **changes):
    title, text = (NEWS + RUSSIAN)[number]
    return {
        "id": id,
        "date": str(date(2023, 3, 1) + timedelta(day - 1)),
        "title": title,
        "text": text,
    } | changes


def stored(database, *fields):
    found = database.execute_query("MATCH (story:Story) RETURN story").records
    return sorted(tuple(row["story"][field] for field in fields) for row in found)


def load(database, stories, **options):
    loaded = Coburst(database).load(stories, "en", options=ReadOptions(**options))
    return loaded.added, loaded.corrected, loaded.unchanged


@pytest.mark.parametrize("day", [5, 6, 200])
def test_two_files_numbered_from_1_keep_all_their_stories(database, day):
    first, second = [story(0, "1"), story(1, "2")], [story(2, "1", day), story(3, "2", day)]
    assert [load(database, each) for each in (first, second, first, second)] == [(2, 0, 0)] * 2 + [
        (0, 0, 2)
    ] * 2
    assert load(database, [story(2, "1", day, text="Buses will run until the summer.")]) == (0, 1, 0)
    assert stored(database, "id", "title") == sorted((each["id"], each["title"]) for each in first + second)


def test_an_address_finds_the_story_at_any_date_and_trusted_ids_need_nothing(database):
    url = "https://example.org/railway"
    load(database, [story(0), story(2, day=100, url=url)])
    assert load(database, [story(3, day=300, url=url)]) == (0, 1, 0)
    assert load(database, [story(1, day=200)], trust_ids=True) == (0, 1, 0)
    assert stored(database, "title") == sorted([NEWS[1][:1], NEWS[3][:1]])


def test_the_command_says_that_ids_are_shared(database, tmp_path):
    for number in (0, 1):
        (tmp_path / "news.json").write_text(json.dumps(story(number)))
        done = run("load", tmp_path / "news.json")
    assert "1 of the new stories have the id of another story" in done.err
    (tmp_path / "news.json").write_text(json.dumps(story(2)))
    assert "0 stories added, 1 corrected" in run("load", tmp_path / "news.json", "--trust-ids").err


@pytest.mark.parametrize("link", ["", "<link>https://example.org/ferry</link>"])
@pytest.mark.parametrize("edit", [("Boats are back", NEWS[0][1]), (NEWS[0][0], "It sailed.")])
def test_an_edited_feed_entry_with_no_guid_replaces_itself(database, tmp_path, link, edit):
    for title, text in (NEWS[0], edit):
        item = f"<title>{title}</title><description>{text}</description>{link}"
        item += "<pubDate>5 Mar 2023 09:30 +0100</pubDate>"
        (tmp_path / "feed.xml").write_text(f"<rss version='2.0'><channel><item>{item}</item></channel></rss>")
        load(database, [tmp_path / "feed.xml"])
    assert load(database, [tmp_path / "feed.xml"]) == (0, 0, 1)
    assert stored(database, "title", "text") == [edit]


@pytest.mark.parametrize("id", ["", "7"])
@pytest.mark.parametrize("missing", [3, 30, 70, 100])
def test_a_whole_row_replaces_its_half(database, tmp_path, id, missing):
    whole = f"id,date,title,text,url\n{id},2023-03-05,{','.join(NEWS[0])},https://example.org/ferry"
    for content in (whole[:-missing], whole):
        (tmp_path / "news.csv").write_text(content)
        load(database, [tmp_path / "news.csv"])
    assert stored(database, "title", "text", "url") == [(*NEWS[0], "https://example.org/ferry")]


def test_stories_with_no_id_on_a_page_that_changes_daily_are_all_kept(database):
    for number in range(3):
        load(database, [story(number, None, 5 + number, url="https://example.org/today")])
    assert len(stored(database, "id")) == 3


def test_follow_keeps_daily_files_and_feeds_that_differ_in_their_query(database, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(folders, "SETTLE_SECONDS", 0)
    (tmp_path / "in").mkdir()
    with serving() as stand:
        feeds = [stand.put(f"/rss?topic={n}", page(rss([story(n)]))) for n in (2, 3)]
        (tmp_path / "follow.toml").write_text(f"[streams.en]\nfolders = 'in'\nfeeds = {feeds}")
        for number in (0, 1):
            (tmp_path / "in" / f"{number}.json").write_text(json.dumps(story(number, day=5 + number)))
            assert not Coburst(database).follow(tmp_path / "follow.toml").problems
    assert stored(database, "title", "text") == sorted(NEWS)


ROWS = st.builds(
    story,
    st.integers(0, 2),
    st.sampled_from(["1", "2", None]),
    st.sampled_from([5, 6, 50]),
    url=st.sampled_from([None, "https://example.org/a", "https://example.org/b"]),
)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(ROWS, min_size=1, max_size=5), min_size=2, max_size=2))
def test_loading_anything_twice_changes_nothing(database, loads):
    database.execute_query("MATCH (node) DETACH DELETE node")
    for stories in loads:
        load(database, stories)
    before = stored(database, "key", "digest")
    assert load(database, loads[-1])[:2] == (0, 0)
    assert stored(database, "key", "digest") == before
    assert Coburst(database).streams()[0].stories == len(before)


def test_the_time_of_day_is_stored_where_there_is_one(database):
    days = ["2023-03-05T23:30:00-08:00", "2023-03-05 09:15", "2023-03-05"]
    load(database, [story(number, str(number), date=day) for number, day in enumerate(days)])
    found = database.execute_query("MATCH (s:Story) RETURN toString(s.date), toString(s.time) ORDER BY s.id")
    times = [
        (day, time and time.replace(":00-", "-")[:5] + time[-6:] * ("-" in time))
        for day, time in found.records
    ]
    assert times == [("2023-03-05", "23:30-08:00"), ("2023-03-05", "09:15"), ("2023-03-05", None)]


MIXED = [story(number, str(number)) for number in (0, 4, 1, 5, 2)] + [story(0, "9", title="G20", text="")]


def test_each_story_goes_to_a_stream_of_its_language(database):
    loaded = Coburst(database).load(MIXED)
    assert [(each.stream.name, each.added) for each in (loaded, *loaded.others)] == [("en", 4), ("ru", 2)]
    assert not loaded.skipped


def test_a_named_stream_skips_and_reports_strangers_unless_the_language_is_named(database):
    loaded = Coburst(database).load(MIXED, "news")
    assert (loaded.added, [row[1:] for row in loaded.skipped]) == (
        4,
        [(n, "in ru, not in en") for n in (2, 4)],
    )
    assert Coburst(database).load(MIXED, "news", language="en").added == 2
    assert [stream.name for stream in Coburst(database).streams()] == ["news"]


def test_the_examples_keep_their_made_up_stories_out_of_the_default_streams(database, monkeypatch):
    monkeypatch.chdir(ROOT)
    (line,) = (each for each in (ROOT / "README.md").read_text("utf-8").splitlines() if "coburst run" in each)
    assert "卡莫拉纳\tKamorana" in run(*line.split()[1:]).out
    assert run("follow", "examples/follow.toml", "--once").code == 0
    assert [stream.name for stream in Coburst(database).streams()] == ["example-en", "example-zh"]
