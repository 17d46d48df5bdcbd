from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst.blocks import hmm, mine_sentences
from coburst.languages.grammar import CHINESE, ENGLISH
from coburst.languages.grammar.base import TAGS
from coburst.papers import xia


def test_cutting_keeps_what_is_one_thing_to_translate():
    english = ENGLISH.cut("Dr. Li's 28-year-old didn’t pay $1,200.50 (3.5%) in the U.S.")
    assert "|".join(english.tokens) == "Dr.|Li|'s|28-year-old|did|n’t|pay|$|1,200.50|(|3.5%|)|in|the|U.S."
    assert (
        "|".join(CHINESE.cut("２０２３年5月，1.8萬人用iPhone。").tokens)
        == "２０２３年|5月|，|1.8萬|人|用|iPhone|。"
    )


def test_neighbours_settle_an_english_tag():
    assert ENGLISH.tag(["they", "must", "repair", "the", "repair"]) == "OXVDN"
    assert ENGLISH.tag(["we", "may", "go", "on", "may", "5"]) == "OXVPRQ"


@pytest.mark.parametrize(
    ("chinese", "english", "same"),
    [
        ("三百二十五", "325", True),
        ("第二十二", "22nd", True),
        ("二〇一九年", "2019", True),
        ("百分之七", "seven", True),
        ("十一月", "nov.", True),
        ("5月", "five", False),
        ("十分", "ten", False),
        ("12", "21", False),
    ],
)
def test_number_keys(chinese, english, same):
    assert bool(CHINESE.number_keys(chinese) & ENGLISH.number_keys(english)) == same


@given(st.text(TAGS, max_size=30))
def test_chunks_tile_the_sentence(tags):
    for grammar in (CHINESE, ENGLISH):
        assert [k for each in grammar.chunks(tags) for k in range(each.start, each.end)] == [
            *range(len(tags))
        ]


def test_chunking_a_long_run_of_any_two_tags_ends():
    """A table of numbers is such a run, and an ambiguous pattern would try 2^80 ways to read it."""
    for first, second, grammar in product(TAGS, TAGS, (CHINESE, ENGLISH)):
        assert grammar.chunks((first + second) * 40)[-1].end == 80


@settings(max_examples=20)
@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 1000))
def test_forward_backward_equals_summing_over_every_path(m, n, seed):
    random = np.random.default_rng(seed)
    affinity = np.zeros((m, hmm.LANES), np.float32)
    affinity[:, :n] = random.uniform(0.1, 1, (m, n))
    unlinked = random.uniform(0.1, 1, m).astype(np.float32)
    jumps, context = random.uniform(0.1, 1, (2, 2 * hmm.REACH + 1)), random.integers(2, size=m)
    expected, total = np.zeros((m, n)), 0
    for path in product([None, *range(n)], repeat=m):
        chance, at = 1.0, -1
        for j, i in enumerate(path):
            weights = jumps[context[j], np.arange(n) - at + hmm.REACH]
            chance *= unlinked[j] if i is None else weights[i] / weights.sum() * affinity[j, i]
            at = at if i is None else i
        total += chance
        for j, i in enumerate(path):
            if i is not None:
                expected[j, i] += chance
    found = hmm.link_posteriors(affinity, n, unlinked, context, hmm.moves_from(jumps, n), None)
    assert found[:, :n] == pytest.approx(expected / total, abs=2e-3)


def test_the_papers_equations():
    t = np.array([[0.5, 0, 0], [0.25, 0.2, 0], [0, 1, 1]])
    assert xia.alignment_likelihood(t, [0, 1], 0, 3) == pytest.approx(0.7)
    assert xia.position_offset([1, 2, 3], [-1, -2]) == -2
    assert xia.reorder("OXPNLVN") == [0, 1, 5, 2, 3, 4, 6]


def test_english_sentences_end_at_stops_but_not_abbreviations():
    text = 'Dr. Li left the U.S. Navy. "Why?" He paid 3.5 dollars.\nA title'
    assert ENGLISH.sentences(text) == [
        "Dr. Li left the U.S. Navy.",
        '"Why?"',
        "He paid 3.5 dollars.",
        "A title",
    ]


def test_mining_finds_the_translated_sentence_once():
    chinese = "河水昨天涨得很快。工程师们必须在冬天之前修好河上的旧桥。村民们对工程的费用感到担心。"
    bridge = "The engineers must repair the old bridge over the river before winter."
    english = f"Bridge closed to lorries after inspection\n{bridge} The council will vote on Friday."
    [found] = mine_sentences([(chinese, english)] * 2)
    assert (found.source.text, found.target.text) == ("工程师们必须在冬天之前修好河上的旧桥。", bridge)
    assert mine_sentences([("", ""), (chinese, "The council will vote on the plan on Friday.")]) == []
