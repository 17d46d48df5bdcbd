"""The quick searches for spans and sounds, each against trying everything."""

from itertools import combinations, pairwise

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from networks import terms_of

from coburst.decipher.sound import learn_sounds
from coburst.entities.sound_search import SoundSearch, packed, unpacked
from coburst.entities.spans import LONGEST_NAME, KnownForms, best_spans, ends_of, spans_of
from coburst.entities.tagger import LONGEST_RUN, Tagger
from coburst.entities.text import Text, keys_of
from coburst.languages import language
from coburst.languages.places import place_names

WORDS = ["가", "나", "다라", "가나", "라"]


def text_of(words):
    terms = terms_of("xx", [(0, " ".join(words))])
    return Text.learned(terms.corpus, terms.words)


def all_runs(text, longest):
    last = len(text.tokens) - 1
    runs = [(start, stop) for start, stop in combinations(range(1, last + 1), 2) if stop - start <= longest]
    return spans_of(text, *np.array(runs).T)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 4), st.integers(1, 9)), max_size=7))
def test_the_best_spans_do_not_overlap_and_no_others_are_worth_more(rows):
    rows = [(start, start + size, worth) for start, size, worth in rows]
    spans = pl.DataFrame(rows, dict.fromkeys(["start", "stop", "worth"], pl.Int64), orient="row")

    def fit(chosen):
        return all(first[1] <= second[0] for first, second in pairwise(sorted(chosen)))

    choices = (each for size in range(len(rows) + 1) for each in combinations(rows, size) if fit(each))
    best = best_spans(spans, spans["worth"].to_numpy())
    assert fit(best.rows()) and best["worth"].sum() == max(sum(row[2] for row in each) for each in choices)


@settings(max_examples=15)
@given(st.lists(st.sampled_from(WORDS), min_size=2, max_size=14), st.lists(st.text("가나다라", min_size=1)))
def test_a_form_is_found_however_its_words_are_parted(words, forms):
    text = text_of(words)
    found = KnownForms(keys_of(pl.Series([*forms, "가나"]).unique())).find(text)
    runs = zip(*ends_of(all_runs(text, LONGEST_NAME)), strict=True)
    wanted = {
        (start, stop) for start, stop in runs if "".join(words[start - 1 : stop - 1]) in [*forms, "가나"]
    }
    assert set(zip(*ends_of(found), strict=True)) == wanted


@pytest.mark.parametrize("seed", range(3))
def test_the_tagger_proposes_the_runs_that_it_would_score_highly(seed):
    random = np.random.default_rng(seed)
    text = text_of(random.choice(WORDS, 40).tolist())
    runs = all_runs(text, LONGEST_RUN)
    tagger = Tagger.trained(text, runs.with_columns(label=random.choice([0, 0, 1, 2], runs.height)))
    best = tagger.log_odds(runs).max(axis=1)
    least = np.sort(best)[len(best) // 2 :][:2].mean()
    assert tagger.proposals(least).sort("start", "stop").equals(runs.filter(best >= least))


def test_the_tree_of_names_finds_the_best_sounding_and_scores_it_as_the_model_does():
    russian, english = language("ru"), language("en")
    places = place_names(russian, english).select(pl.all().str.to_lowercase())
    model = unpacked(packed(learn_sounds(places, russian, english)), russian)
    names = pl.Series(["baran", "baranov", "baranski", "doronin", "doronina", "milena", "torosian"])
    phrases = ["баранов", "барански", "доронина", "милена"]
    found = (
        SoundSearch(model, names, np.array([1, 3, 1, 1, 6, 2, 1]))
        .find(phrases, np.array([2, 1, 4, 3]))
        .sort("sound")
        .unique("row", keep="last")
        .sort("row")
    )
    heard = names.gather(found["name"]).to_list()
    assert heard == ["baranov", "baranski", "doronina", "milena"]
    assert found["sound"].to_numpy() == pytest.approx(model.score(phrases, heard), abs=0.3)
