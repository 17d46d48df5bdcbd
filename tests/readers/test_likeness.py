"""Which rows of one load are versions of one story."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coburst.readers import ReadOptions, read_feed, read_stories

FERRY = {
    "id": "1",
    "date": "2023-03-05",
    "title": "Ferry service resumes after the storm",
    "text": "The first boat left the island at dawn, with 40 people on board.",
}
PIER = {"title": "Harbour council approves a new pier", "text": "Work on it will begin in the autumn."}
AT = {"url": "https://example.org/ferry"}


def titles(*stories, **options):
    return read_stories(stories, ReadOptions(**options)).frame["title"].to_list()


@pytest.mark.parametrize(
    ("first", "change"),
    [
        ({}, {"title": "Boats are back"}),
        ({}, {"text": "Corrected."}),
        ({}, {"title": "Ferry service resumes after storm", "text": FERRY["text"].replace("40", "45")}),
        ({}, {"date": "2023-03-07", "text": FERRY["text"] + " A second one followed at 9, and was full."}),
        ({"title": "Ferry serv", "text": ""}, {}),
        (AT, AT | PIER | {"date": "2021-01-01"}),
        (AT, PIER | {"url": "http://www.example.org/ferry/?utm_source=mail"}),
    ],
)
def test_evidently_the_same_story_is_a_correction(first, change):
    stories = read_stories([FERRY | first, FERRY | change])
    assert stories.frame.select("title", "text").rows() == [
        ((FERRY | change)["title"], (FERRY | change)["text"])
    ]
    assert [row[1:] for row in stories.skipped] == [(1, "corrected by a later version of the same story")]


@pytest.mark.parametrize(
    ("first", "change"),
    [
        ({}, PIER),
        ({}, {"date": "2023-10-05"}),
        ({}, {"date": "2023-03-06", "text": FERRY["text"].replace("40", "52")}),
        ({}, {"date": "2023-03-06", "text": PIER["text"]}),
        ({"source": "The Post"}, {"source": "The Mail"}),
        (AT, {"url": "https://example.org/pier"}),
        ({"url": "https://example.org/?p=1"}, PIER | {"url": "https://example.org/?p=2"}),
        ({"url": "https://example.org/"}, PIER | {"url": "https://example.org/"}),
    ],
)
def test_otherwise_both_are_kept_with_their_ids_unless_those_are_trusted(first, change):
    assert read_stories([FERRY | first, FERRY | change]).frame["id"].to_list() == ["1", "1"]
    assert titles(FERRY | first, FERRY | change, trust_ids=True) == [(FERRY | change)["title"]]


@pytest.mark.parametrize("stock", [{"text": "Read more on our site."}, {"url": "https://example.org/news"}])
def test_what_many_stories_share_shows_nothing(stock):
    assert len(titles(FERRY | stock, FERRY | PIER | stock, FERRY | stock | {"id": "2", "title": "Fog"})) == 3


@pytest.mark.parametrize("guid", ["<guid>https://example.org/news</guid>", "<guid>same</guid>", ""])
def test_the_entries_of_one_feed_are_never_versions_of_each_other(guid):
    items = (f"<item>{guid}<title>Notice {n}</title><pubDate>5 Mar 2023</pubDate></item>" for n in (1, 12, 2))
    assert (
        read_feed(f"<rss version='2.0'><channel>{''.join(items)}</channel></rss>".encode()).frame.height == 3
    )


@given(
    st.lists(
        st.fixed_dictionaries(
            {
                "id": st.sampled_from(["1", "2", None]),
                "date": st.sampled_from(["2023-03-05", "2023-03-06", "2023-10-05"]),
                "title": st.sampled_from([FERRY["title"], "Ferry service", PIER["title"]]),
                "url": st.sampled_from([None, AT["url"], "https://example.org/pier"]),
            }
        ),
        min_size=1,
        max_size=8,
    )
)
def test_every_row_is_kept_or_reported_and_the_last_is_kept(rows):
    stories = read_stories(rows)
    assert stories.frame.height + len(stories.skipped) == len(rows)
    assert stories.frame["title"][-1] == rows[-1]["title"]
