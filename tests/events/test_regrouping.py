"""Stories are numbers: those below 100 are English, below 200 Chinese, and the rest Japanese."""

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst.cypher.events import REPORTS, StoredEvents
from coburst.jobs.events.regrouping import Groups, regrouped

READ = [*range(12), *range(100, 112)]


def stream(story):
    return ("en", "zh", "ja")[story // 100]


def found(groups, first_own_day=0, follows=None):
    """A story's day is its last two digits."""
    group_of = {story: number for number, stories in enumerate(groups) for story in stories}
    rows = [
        (each, stream(each), each % 100, each, each % 100 >= first_own_day, group_of.get(each))
        for each in READ
    ]
    columns = {"story": pl.Int64, "stream": pl.String, "day": pl.Int32, "digest": pl.Int64}
    stories = pl.DataFrame(rows, columns | {"own": pl.Boolean, "group": pl.Int64}, orient="row")
    return Groups(
        stories.with_columns(reprint=False, headline=False),
        pl.DataFrame(
            [(group, False, (follows or {}).get(group)) for group in range(len(groups))],
            {"group": pl.Int64, "routine": pl.Boolean, "follows": pl.Int64},
            orient="row",
        ),
        pl.DataFrame(schema={"burst": pl.Int64, "group": pl.Int64}),
    )


class Store:
    """What the graph would hold."""

    def __init__(self, **events):
        self.events, self.former, self.survivors, self.follows = events, {}, {}, {}

    def regroup(self, *arguments, shared=(), **options):
        rows = [
            (id, each, stream(each), each % 100, False)
            for id, stories in self.events.items()
            for each in stories
        ]
        former = [(id, story) for id, stories in self.former.items() for story in stories]
        stored = StoredEvents(
            pl.DataFrame(rows, REPORTS, orient="row"),
            pl.DataFrame(
                [(id, self.follows.get(id)) for id in self.events],
                {"id": pl.String, "follows": pl.String},
                orient="row",
            ),
            pl.DataFrame(former, {"id": pl.String, "story": pl.Int64}, orient="row"),
            pl.Series("id", [*self.events, *self.former], pl.String),
        )
        changes, news = regrouped(found(*arguments, **options), stored, shared)
        for id, survivor in changes.retired.rows():
            self.former[id], self.survivors[id] = self.events.pop(id), survivor
        for id, gone, come in changes.events.select("id", "gone", "come").rows():
            self.former.pop(id, None)
            self.events[id] = self.events.get(id, set()).difference(gone).union(come)
        self.follows |= dict(changes.follows.rows())
        return {
            event: (change, streams)
            for event, change, streams in news.select("event", "change", "streams").rows()
        }


def test_new_stories_join_an_event_or_begin_one_and_only_that_is_news():
    store = Store(A={0, 1}, B={2, 3}, C={4, 104})
    news = store.regroup([{0, 1, 8}, {2, 3, 108}, {9, 10}], first_own_day=8)
    (new,) = store.events.keys() - set("ABC")
    assert store.events == {"A": {0, 1, 8}, "B": {2, 3, 108}, "C": {4, 104}, new: {9, 10}}
    assert news == {"B": ("crossed", ["zh"]), new: ("new", ["en"])}


def test_a_merged_id_leads_to_the_survivor_and_comes_back_if_they_part():
    store = Store(A={0, 1, 2}, B={103, 104})
    assert store.regroup([{0, 1, 2, 103, 104}]) == {}
    assert (store.events, store.survivors) == ({"A": {0, 1, 2, 103, 104}}, {"B": "A"})
    assert store.regroup([{0, 1, 2}, {103, 104}]) == {}
    assert store.events == {"A": {0, 1, 2}, "B": {103, 104}}


def test_a_third_stream_keeps_its_events_and_moves_with_a_merge():
    store = Store(A={0, 200}, B={1, 2, 3, 201}, C={4, 204}, D={5, 205})
    store.regroup([{1, 2, 3, 4}, {5, 105}], shared={"en", "ja"})
    assert store.events == {"A": {0, 200}, "B": {1, 2, 3, 4, 201, 204}, "D": {5, 105, 205}}


def test_a_running_story_runs_on_past_a_merged_event():
    store = Store(A={0, 1, 2}, B={3, 4}, C={6, 7})
    store.follows = {"B": "A", "C": "B"}
    store.regroup([{0, 1, 2, 3, 4, 8}, {6, 7}], first_own_day=8)
    assert store.follows["C"] == "A"


GROUPINGS = st.lists(st.none() | st.integers(0, 5), min_size=len(READ), max_size=len(READ)).map(
    lambda labels: [
        group
        for number in range(6)
        if len(group := {story for story, label in zip(READ, labels, strict=True) if label == number}) > 1
    ]
)


@settings(max_examples=30)
@given(GROUPINGS, GROUPINGS, st.integers(0, 11), st.permutations(range(6)))
def test_events_become_the_groups_with_no_id_lost_and_no_circle(before, after, first_own_day, order):
    store = Store()
    store.regroup(before, follows=dict(enumerate(order)))
    ids = set(store.events)
    store.regroup(after, first_own_day, dict(enumerate(reversed(order))))
    stories = [story for each in store.events.values() for story in each]
    assert len(stories) == len(set(stories)) and all(len(each) > 1 for each in store.events.values())
    for group in after:
        if max(story % 100 for story in group) >= first_own_day:
            assert any(group <= event for event in store.events.values())
    assert ids <= {*store.events, *store.former}
    for id in store.events:
        for _ in range(len(store.events)):
            id = store.follows.get(id) if id in store.events else None
        assert id is None
