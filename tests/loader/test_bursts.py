from itertools import groupby, product
from math import log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from networks import network_of
from scipy import sparse

from coburst.loader.bursts import burst_rate, find_bursts


def bursts_of(series, days=None, fewest=1):
    """`series` holds (stories with the term, all stories) for each day."""
    hits = np.concatenate([np.arange(total) < hit for hit, total in series])
    story_days = np.repeat(days or range(len(series)), [total for _, total in series]).astype(np.int32)
    found = find_bursts(
        sparse.csr_matrix(hits[None], dtype=np.float32), story_days, np.ones(len(hits), bool), fewest
    )
    return list(zip(found.start.tolist(), found.end.tolist(), found.stories.tolist(), strict=True))


def kleinberg_cost(series, states):
    hits, total = map(sum, zip(*series, strict=True))
    rates = hits / total, burst_rate(hits / total, total / len(series))
    entries = sum(state for state, _ in groupby(states))
    fit = sum(
        r * log(rates[s]) + (n - r) * log(1 - rates[s]) for (r, n), s in zip(series, states, strict=True)
    )
    return entries * log(len(series)) - fit


@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.sampled_from([0, 0, 0, 1, 2, 5, 9]), st.integers(1, 25)), min_size=2, max_size=9)
)
def test_bursts_cost_as_little_as_the_best_of_all_state_sequences(days):
    series = [(hits, hits + others) for hits, others in days]
    found = bursts_of(series)
    if not any(hits for hits, _ in series):
        assert not found
        return
    states = [int(any(start <= day <= end for start, end, _ in found)) for day in range(len(series))]
    cheapest = min(kleinberg_cost(series, each) for each in product((0, 1), repeat=len(series)))
    assert kleinberg_cost(series, states) == pytest.approx(cheapest)
    assert all(stories == sum(hits for hits, _ in series[start : end + 1]) for start, end, stories in found)


def test_bursts_on_the_first_and_last_day():
    assert bursts_of([(8, 20), *[(0, 20)] * 28, (9, 20)]) == [(0, 0, 8), (29, 29, 9)]


def test_a_burst_spans_days_with_few_or_no_stories():
    series = [*[(0, 30)] * 20, (9, 30), (0, 1), (9, 30)]
    assert bursts_of(series, [*range(22), 25]) == [(20, 25, 18)]


def test_a_stray_date_does_not_join_a_burst():
    series = [(1, 1), (9, 30), *[(0, 30)] * 20]
    assert bursts_of(series, [0, *range(19_000, 19_021)], fewest=2) == [(19_000, 19_000, 9)]


def test_200_000_stories_in_a_day():
    series = [(10, 1000)] * 10 + [(100_000, 200_000)] + [(10_000, 1_000_000)]
    assert bursts_of(series) == [(10, 10, 100_000)]


FILLER = [(day, f"Filler number {day}{copy} of the day.") for day in range(30) for copy in range(3)]
WIRE = (
    "The harbour at Zorvik was closed on Monday after a storm damaged two cranes "
    "and sank a small boat, officials told reporters."
)


def bursting(stories):
    network = network_of("en", FILLER + stories)
    return {network.terms.texts[term] for term in network.bursts.term}


def test_reprints_make_no_burst_but_separate_reports_do():
    assert "zorvik" not in bursting([(10, f"Headline {paper}", WIRE) for paper in range(8)])
    assert "zorvik" in bursting([(10, "Headline", f"{WIRE} Update {paper}.") for paper in range(8)])


def test_edges_count_shared_stories_and_adjacent_words():
    stories = [(10, f"A storm hit the harbour near Zorvik again, report {n}.") for n in range(7)]
    network = network_of("en", FILLER + stories + [(10, f"The storm {n}.") for n in range(2)])
    text = [network.terms.texts[term] for term in network.bursts.term]

    def named(edges):
        return {
            (text[a], text[b]): w for a, b, w in zip(edges.first, edges.second, edges.weight, strict=True)
        }

    assert named(network.co_occurs)["harbour", "storm"] == 7
    assert ("storm", "harbour") not in named(network.co_occurs)
    assert named(network.precedes)["storm", "hit"] == 7
    assert ("hit", "storm") not in named(network.precedes)
