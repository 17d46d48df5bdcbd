from datetime import date, timedelta
from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from growth.gazette import volumes_of
from hypothesis import given
from hypothesis import strategies as st
from networks import network_of

from coburst.loader.calendar import Calendar, Ranges, Span
from coburst.loader.splice import splice

PERIOD = st.tuples(st.integers(0, 30), st.integers(0, 8)).map(lambda drawn: (drawn[0], sum(drawn)))
STORIES = st.lists(st.integers(0, 40), min_size=1, max_size=80)


def ranges_of(periods):
    return Ranges.of(*np.array(periods, int).reshape(-1, 2).T)


def days_of(*periods):
    return {day for first, last in periods for day in range(first, last + 1)}


def stories_on(days, first_digest=1):
    rows = [(date(1970, 1, 1) + timedelta(day), 10, first_digest + number) for number, day in enumerate(days)]
    return pl.DataFrame(rows, {"date": pl.Date, "size": pl.Int64, "digest": pl.Int64}, orient="row")


def settled(calendar):
    calendar = calendar.with_volumes()
    for volume in calendar.volumes():
        calendar = calendar.after(volume)
    return calendar


@given(st.lists(PERIOD, max_size=5), PERIOD)
def test_ranges_are_sets_of_days(periods, asked):
    ranges, (start, end) = ranges_of(periods), np.array([asked]).T
    assert ranges.meet(start, end)[0] == bool(days_of(asked) & days_of(*periods))
    assert ranges.hold(start, end)[0] == (days_of(asked) <= days_of(*periods))


@given(STORIES, STORIES)
def test_stories_that_come_and_go_leave_the_calendar_settled(days, passing):
    none, more = stories_on([]), stories_on(passing, 1000)
    calendar = settled(Calendar.empty().changed(stories_on(days), none))
    grown = calendar.changed(more, none)
    assert (calendar.unsettled.size, grown.stories) == (0, len(days) + len(passing))
    assert set(grown.new_days) == set(passing) - set(days)
    assert settled(grown.changed(none, more)).table.equals(calendar.table)


@given(st.lists(STORIES, min_size=1, max_size=3))
def test_volumes_share_out_the_days_and_stay_small(loads):
    calendar = Calendar.empty()
    with volumes_of(12):
        for number, days in enumerate(loads):
            calendar = settled(calendar.changed(stories_on(days, 1000 * number), stories_on([])))
    volumes = calendar.volumes()
    parts = [calendar.within(volume.own) for volume in volumes]
    assert np.concatenate([part.days for part in parts]).tolist() == calendar.days.tolist()
    assert len({volume.volume for volume in volumes}) == len(volumes)
    for volume, part in zip(volumes, parts, strict=True):
        assert volume.read.hold(part.days).all()
        assert part.stories <= 21 + calendar.table["stories"].max()


QUIET = [(day, f"quiet w{day}x{number}") for day in range(40) for number in range(9)]
LOUD = [(day, f"quiet quake w{day}y{number}") for day in (10, 11, 12, 24, 25) for number in range(4)]


@pytest.fixture(scope="module")
def network():
    return network_of("en", QUIET + LOUD)


@given(st.lists(st.integers(0, 39), unique=True, max_size=8), PERIOD, st.integers(0, 6))
def test_a_splice_covers_the_fresh_bursts_and_spares_the_unseen_ones(network, ends, own, margin):
    zero, ends = int(network.terms.corpus.days[0]), sorted(ends)
    fresh = network.table.with_columns(key=pl.col("start").cast(pl.Int64))
    assert fresh["text"].to_list() == ["quake"] * 2
    periods = [(zero + start, zero + end) for start, end in zip(ends[::2], ends[1::2], strict=False)]
    stored = pl.DataFrame([("quake", *each, 5, each[0]) for each in periods], fresh.schema, orient="row")
    own = zero + own[0], zero + own[1]
    read = own[0] - margin, own[1] + margin
    stored = stored.filter(pl.col("start") <= read[1], pl.col("end") >= read[0])

    spliced = splice(network, fresh, stored, Span(ranges_of([own]), ranges_of([read])))
    after = sorted(spliced.bursts.select("start", "end").rows())
    assert all(earlier[1] < later[0] for earlier, later in pairwise(after))
    for period in fresh.select("start", "end").rows():
        assert not days_of(period) & days_of(own) or days_of(period) <= days_of(*after)
    for period in stored.select("start", "end").rows():
        assert days_of(period) <= days_of(read) or days_of(period) <= days_of(*after)
    assert set(spliced.keys.drop_nulls()) <= set(spliced.bursts["key"])
