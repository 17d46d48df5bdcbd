from itertools import combinations_with_replacement, pairwise

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from networks import example_stories, lexicon_of, terms_of

from coburst.decipher.clues.gloss import find_glosses
from coburst.decipher.kin import kin_of
from coburst.decipher.lexicon import cedict, parse_cedict, read_lexicon
from coburst.decipher.pairs import Pairs
from coburst.decipher.ranker import probabilities
from coburst.decipher.seeds import find_seeds
from coburst.decipher.sound import EDGE, learn_sounds
from coburst.errors import InputError
from coburst.languages import language

CELLS = st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 5)), st.integers(0, 3))


@given(CELLS, CELLS)
def test_pairs_behave_like_a_dictionary(cells, wanted):
    pairs, asked = (Pairs.of(*np.array(list(each), int).reshape(-1, 2).T) for each in (cells, wanted))
    values = np.array([cells[cell] for cell in sorted(cells)], np.float32)
    assert pairs.look_up(values, asked).tolist() == [cells.get(cell, 0) for cell in sorted(wanted)]
    assert len(pairs | asked) == len(cells | wanted)
    ranked = sorted(cells, key=lambda cell: (-cells[cell], cell))
    places = [[other for other in ranked if other[0] == cell[0]].index(cell) for cell in sorted(cells)]
    assert pairs.places(values, 2).tolist() == [min(place, 2) for place in places]
    assert pairs.best(values).tolist() == [
        max(v for (s, _), v in cells.items() if s == a) for a, _ in sorted(cells)
    ]


def test_candidates_share_their_probability_with_none():
    assert probabilities(np.log([1.0, 2.0, 3.0]), np.array([0, 2, 3])) == pytest.approx([0.25, 0.5, 0.75])


@pytest.fixture(scope="module")
def sounds():
    names = cedict().filter("name").gather_every(2)
    return learn_sounds(names.select("source", "target"), language("zh"), language("en"), "夏博思单朴")


def test_the_sound_model_hears_what_edit_distance_cannot(sounds):
    right, wrong, piece = sounds.score(["夏博思", "夏博思", "夏博"], ["Shapps", "Xavier", "Shapps"])
    assert right > 0 > wrong
    assert right > piece


def test_every_reading_of_a_surname_is_tried(sounds):
    assert min(sounds.score(["单", "单"], ["Shan", "Dan"])) > 0


@pytest.mark.parametrize(("name", "word"), [("马丁", "martin"), ("索贝卡", "sorbeka"), ("塔", "ta")])
def test_a_sound_score_sums_over_every_way_to_share_out_the_letters(sounds, name, word):
    def chain(table, letters):
        return np.prod(
            [table[a, b] for a, b in pairwise([EDGE, *(ord(letter) - 97 for letter in letters), EDGE])]
        )

    tables = sounds.emissions[sounds.units_of([name]).codes]
    splits = (
        list(pairwise([0, *cuts, len(word)]))
        for cuts in combinations_with_replacement(range(len(word) + 1), len(name) - 1)
    )
    total = sum(
        np.prod([chain(table, word[a:b]) for table, (a, b) in zip(tables, split, strict=True)])
        for split in splits
    )
    assert sounds.score([name], [word])[0] == pytest.approx(
        np.log(total / chain(sounds.chance, word)), abs=0.01
    )


def test_cedict_glosses_lose_their_remarks():
    entries = parse_cedict(
        "# a comment\n"
        "說 说 [shuo1] /to speak; to talk/(literary) theory/CL:個|个[ge4]/\n"
        "馬雷 马雷 [Ma3 lei2] /Marei (1900-1980), a made-up river/surname Ma/\n"
        "瑪雷 玛雷 [Ma3 lei2] /variant of 馬雷|马雷[Ma3 lei2]/\n"
    )
    assert entries.rows() == [
        ("说", "speak", False),
        ("说", "talk", False),
        ("说", "theory", False),
        ("马雷", "Marei", True),
        ("玛雷", "Marei", True),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "颱風\ttyphoons\n",
        "Source,Target\n\n台风,Typhoon\n",
        "台风 typhoon\n火山 volcano\n",
        "颱風 台风 [tai2 feng1] /typhoon/\n",
    ],
)
def test_a_lexicon_as_people_save_it_gives_the_same_seed(tmp_path, content):
    source, target = (terms_of(code, example_stories(code)) for code in ("zh", "en"))
    (tmp_path / "lexicon.txt").write_text(content, encoding="utf-8-sig")
    pairs = find_seeds(source, target, read_lexicon(tmp_path / "lexicon.txt")).pairs()
    assert ("台风", "typhoon") in {
        (source.texts[a], target.texts[b]) for a, b in zip(pairs.source, pairs.target, strict=True)
    }


def test_an_empty_lexicon_file_is_refused(tmp_path):
    (tmp_path / "lexicon.tsv").write_text("\n")
    with pytest.raises(InputError, match=r"lexicon\.tsv"):
        read_lexicon(tmp_path / "lexicon.tsv")


def test_universal_tokens_are_seeds():
    tokens = ["7-6", "2024/3/5", "https://example.org/a", "€", ":)", "😀", "cop28"]
    source, target = (
        terms_of(code, [(0, " , ".join(tokens)), (9, " ; ".join(tokens))]) for code in ("zh", "en")
    )
    assert {
        source.texts[term] for term in find_seeds(source, target, lexicon_of([])).identical.source
    } == set(tokens)


def test_a_name_in_brackets_glosses_the_term_before_it():
    source, target = (terms_of(code, example_stories(code)) for code in ("zh", "en"))
    pairs = find_glosses(source, target).pairs
    assert [(source.texts[a], target.texts[b]) for a, b in zip(pairs.source, pairs.target, strict=True)] == [
        ("卡摩拉纳", "kamorana")
    ]


def test_a_listed_word_is_kin_to_a_term_that_differs_by_one_character():
    terms = terms_of("zh", [(day, f"战斗人员，{day}，发言者") for day in range(10)])
    kin = kin_of(terms, pl.Series(["战斗员", "发言人", "发言者", "人员"]))
    found = {(terms.texts[term], part, mask) for term, part, mask in kin.rows()}
    assert found == {("战斗人员", "战斗员", 0b1111), ("发言者", "发言人", 0b011)}
