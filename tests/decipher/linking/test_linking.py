import random
from datetime import date

import polars as pl
import pytest
from decipher.linking.newsroom import WORDS, headlines, streams_of
from hypothesis import given, settings
from hypothesis import strategies as st
from networks import knowledge_of, lexicon_of

from coburst.decipher.lexicon import cedict, from_pairs
from coburst.decipher.linking.delays import Delays
from coburst.errors import InputError
from coburst.jobs.methods import link_streams
from coburst.loader.calendar import ALWAYS
from coburst.settings import LinkSettings


def run(source, target, lexicon=None, **choices):
    """The links by the stories' numbers, the dictionary, and the delays."""
    streams = streams_of(source, target)
    knowledge = knowledge_of(streams, lexicon_of([]) if lexicon is None else lexicon)
    no_finds = pl.DataFrame(schema={"source": pl.String, "target": pl.String})
    found, delays = link_streams(streams, *knowledge, LinkSettings(**choices), no_finds)
    links = found.by_key(streams, ALWAYS).links
    own, other = source[links["source"].to_numpy()], target[links["target"].to_numpy()]
    links = links.with_columns(
        source=own["id"].str.slice(3).cast(int),
        target=other["id"].str.slice(3).cast(int),
        days_apart=(other["date"] - own["date"]).dt.total_days(),
    )
    return links, found.dictionary, delays


def likely(table):
    return table.filter(pl.col("score") >= 0.5)


def right(links):
    return (links["source"] == links["target"]).sum()


def best(dictionary):
    return dict(likely(dictionary).filter(rank=1).select("source", "target").iter_rows())


@pytest.mark.parametrize(
    ("source", "target"), [("hi", "en"), ("en", "hi"), ("ru", "en"), ("es", "en"), ("hi", "ru")]
)
def test_links_and_dictionary_need_no_lexicon(source, target):
    links, dictionary, _ = run(headlines(source), headlines(target))
    assert right(likely(links)) >= 590
    assert likely(links).height - right(likely(links)) <= 3
    found = dict(likely(dictionary).filter(rank=1).select("source_display", "target_display").iter_rows())
    assert sum(found.get(word[source]) == word[target] for word in WORDS) >= len(WORDS) - 1


def test_a_story_with_no_counterpart_gets_no_likely_link():
    links = likely(run(headlines("hi"), headlines("en").gather_every(2))[0])
    assert right(links) >= 285
    assert links.height - right(links) <= 10


def test_unrelated_streams_get_nothing_likely():
    links, dictionary, delays = run(headlines("hi"), headlines("en", seed=2))
    assert delays == Delays(2, share_events=False)
    assert likely(links).is_empty() and likely(dictionary).is_empty()


def test_names_of_several_words_are_entries_in_both_directions():
    ahead, back = (best(run(headlines(a), headlines(b))[1]) for a, b in (("hi", "en"), ("en", "hi")))
    assert ahead["नादी प्रदेश"] == "nadi pradesh"
    assert ahead["जलसभा"] == "jal sabha"
    assert back["jal sabha"] == "जलसभा"


def test_a_word_may_have_several_forms():
    hindi = headlines("hi").with_row_index()
    plural = pl.col("title").str.replace("किसान", "किसानों")
    hindi = hindi.with_columns(title=pl.when(pl.col("index") % 2 == 0).then(plural).otherwise("title"))
    found = best(run(hindi, headlines("en"))[1])
    assert found["किसान"] == found["किसानों"] == "farmer"


def test_row_order_makes_no_difference():
    plain = run(headlines("hi"), headlines("en"))
    mixed = run(*(headlines(code).sample(fraction=1, shuffle=True, seed=5) for code in ("hi", "en")))
    for one, other in zip(plain[:2], mixed[:2], strict=True):
        assert set(likely(one).select("source", "target").rows()) == set(
            likely(other).select("source", "target").rows()
        )


@pytest.mark.parametrize(("delay", "window"), [(0, 2), (3, 3), (-6, 6)])
def test_the_window_follows_the_delay(delay, window):
    links, _, delays = run(headlines("hi"), headlines("en", delay=delay))
    assert delays == Delays(window)
    assert right(likely(links).filter(days_apart=delay)) >= 585


def test_the_window_holds_random_delays():
    chance = random.Random(1)
    late = pl.duration(days=pl.Series([chance.randrange(11) for _ in range(600)]))
    links, _, delays = run(headlines("hi"), headlines("en").with_columns(pl.col("date") + late))
    assert delays == Delays(10)
    assert right(links.filter(rank=1)) >= 570


@pytest.mark.parametrize(("delay", "window"), [(3, 2), (40, None), (-40, None)])
def test_shifted_dates_give_nothing_likely_and_are_named(delay, window):
    links, dictionary, delays = run(headlines("hi"), headlines("en", delay=delay), window=window)
    assert (delays.share_events, delays.offset) == (False, delay)
    assert likely(links).is_empty() and likely(dictionary).is_empty()


def test_a_lexicon_marks_entries_as_known():
    pairs = [(word["hi"], word["en"].title()) for word in WORDS[:5]]
    lexicon = from_pairs(pl.DataFrame(pairs, ["source", "target"], orient="row"))
    dictionary = run(headlines("hi"), headlines("en"), lexicon)[1]
    assert set(dictionary.filter(status="known")["target"]) == {word["en"] for word in WORDS[:5]}
    assert dictionary.filter(source="दूध", target="milk")["status"].to_list() == ["new"]


def test_chinese_starts_from_the_lexicon():
    def stories(code, titles):
        ids = [f"{code}-{number}" for number in range(len(titles))]
        return pl.DataFrame({"id": ids, "date": date(2024, 5, 1), "title": titles, "text": ""})

    chinese = stories("zh", ["洪水摧毁桥梁和学校", "央行提高利率抑制通货膨胀", "總統訪問醫院", "熊猫吃竹子"])
    english = stories(
        "en",
        [
            "Flood destroys bridge and school",
            "Central bank raises interest rate to curb inflation",
            "President visits hospital",
        ],
    )
    links = likely(run(chinese, english, cedict())[0])
    assert sorted(links.select("source", "target").rows()) == [(0, 0), (1, 1), (2, 2)]


@pytest.mark.parametrize(("source", "target"), [("hi", "en"), ("en", "hi"), ("ru", "en")])
def test_the_papers_method_links_by_names_and_pairs_each_word_once(source, target):
    links, dictionary, _ = run(headlines(source), headlines(target), method="paper")
    assert right(links.filter(rank=1)) >= 500
    assert dictionary["source"].is_unique().all()
    assert dictionary["target"].is_unique().all()
    assert dictionary["stories"].min() >= 3
    assert not {"и", "в", "और", "and"} & {*dictionary["source"], *dictionary["target"]}
    assert best(dictionary)[WORDS[1][source]] == WORDS[1][target]


def test_keep_stores_a_ranking():
    links = run(headlines("hi"), headlines("en"), keep=10)[0]
    assert links["rank"].max() == 10
    assert links["score"].is_sorted(descending=True)


def test_the_dictionary_marks_names():
    rows = set(run(headlines("hi"), headlines("en"))[1].select("source", "target", "name").rows())
    assert {("पानी", "water", False), ("नादी प्रदेश", "nadi pradesh", True)} <= rows


@pytest.mark.parametrize("choices", [{"method": "best"}, {"window": -1}, {"window": 9999}, {"keep": 0}])
def test_bad_settings_name_their_option(choices):
    with pytest.raises(InputError, match=f"--{next(iter(choices))}"):
        LinkSettings(**choices)


def tiny_streams(code, words):
    text = st.lists(st.sampled_from([*words, "12", "!", "the", "और"]), max_size=4).map(" ".join)
    story = st.tuples(st.dates(date(2024, 1, 1), date(2024, 1, 9)), text, text)
    return st.lists(story, min_size=1, max_size=6).map(
        lambda rows: pl.DataFrame(rows, ["date", "title", "text"], orient="row").with_columns(
            id=pl.format(code + "-{}", pl.int_range(pl.len()))
        )
    )


@settings(max_examples=30)
@given(
    tiny_streams("hi", ["रामलाल", "पानी", "नगर"]),
    tiny_streams("en", ["Ramlal", "water", "Nagar"]),
    st.sampled_from(["bootstrap", "paper"]),
)
def test_any_tiny_streams_give_probabilities_within_the_window(source, target, method):
    links, dictionary, _ = run(source, target, method=method, window=2)
    assert all(0 <= score <= 1 for score in [*links["score"], *dictionary["score"]])
    assert all(abs(days) <= 2 for days in links["days_apart"])
    assert not links.select("source", "target").is_duplicated().any()
