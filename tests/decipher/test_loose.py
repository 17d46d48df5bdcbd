"""Streams written independently, with no lexicon: two stories of one event share only a few words."""

import random
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from networks import best, deciphered, lexicon_of, network_of

from coburst.decipher.linking.delays import lead_of_near_days
from coburst.decipher.linking.loose import LooseLinks
from coburst.decipher.linking.seeds import same_spelling
from coburst.decipher.linking.side import pair_table, side_of
from coburst.evaluation.translations import in_memory
from coburst.settings import Settings

LATIN, GEORGIAN = "bdgklmnprstvzaeiou", "ბდგკლმნპრსტვზაეიოუ"
TO_GEORGIAN = str.maketrans(LATIN, GEORGIAN)


@pytest.fixture(scope="module")
def news():
    """Names sound alike. Words do not, but for false friends: local words that sound like a foreign name."""
    chance = random.Random(1)

    def word(syllables=4):
        return "".join(chance.choice(LATIN[:13]) + chance.choice(LATIN[13:]) for _ in range(syllables))

    words = [(word().translate(TO_GEORGIAN), word()) for _ in range(100)]
    filler = [(word().translate(TO_GEORGIAN), word()) for _ in range(3000)]
    names = [(name.translate(TO_GEORGIAN), name.title()) for name in (word() for _ in range(300))]
    foreign = [word(2) for _ in range(30)]
    friends = [name.translate(TO_GEORGIAN) for name in foreign]
    stories = [], []
    for number, name in enumerate(names):
        event = chance.sample(words, 3)
        for side in (0, 1):
            for _ in range(2):
                chosen = [each[side] for each in (name, *chance.sample(event, 2), *chance.sample(filler, 5))]
                stories[side].append((number // 2, " , ".join(["-", *chosen])))
            for _ in range(3):
                local = chance.choice(foreign).title() if side else chance.choice(friends)
                chosen = [local, *(each[side] for each in chance.sample(filler, 7))]
                stories[side].append((chance.randrange(150), " , ".join(["-", *chosen])))
    streams = in_memory(network_of("xx", stories[0]), network_of("yy", stories[1]))
    return streams, dict(words), dict(names), friends


def test_common_words_are_learned_from_loose_links(news):
    streams, words, names, _ = news
    found = best(deciphered(streams, lexicon_of([]), Settings()))
    likely = {term: answer for term, (answer, score) in found.items() if score >= 0.5}
    assert len(likely.items() & words.items()) >= 0.8 * len(words)
    assert len(likely.items() & names.items()) >= 0.9 * len(names)
    assert len(likely.keys() - words.keys() - names.keys() - set(news[3])) <= 0.1 * len(likely)


def test_a_pair_gets_no_credit_from_links_that_it_made_itself(news):
    streams, words, _, _ = news
    source, target = side_of(streams.source.terms), side_of(streams.target.terms)
    wrong = (
        [source.texts.index(own) for own in words],
        [target.texts.index(other) for other in words.values()],
    )
    table = pair_table(source, target, np.array(wrong[0][:10]), np.array(wrong[1][10:20]))
    links = LooseLinks(source, target, table, streams.windows(2))
    induced = links.words(same_spelling(source, target), lambda own, _: np.zeros(len(own), np.float32))
    assert len(links.evidence.weights) > 20
    assert induced.filter(table[induced["source"], induced["target"]].A1 > 0)["score"].sum() < 0.5


@pytest.mark.parametrize(("shift", "related"), [(0, True), (40, False)])
def test_stories_match_those_of_their_own_days_only_if_the_dates_are_true(news, shift, related):
    streams, _, names, _ = news
    terms = streams.source.terms
    source = side_of(replace(terms, corpus=replace(terms.corpus, days=terms.corpus.days + shift)))
    target = side_of(streams.target.terms)
    known = pl.Series(list(names)), pl.Series(list(names.values())).str.to_lowercase()
    table = pair_table(source, target, source.numbers(known[0]), target.numbers(known[1]))
    assert (lead_of_near_days(source, target, table, 2) > 3) == related
