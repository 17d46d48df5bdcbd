"""The terms of a language that writes spaces between its words."""

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, ranks
from coburst.loader.corpus import Corpus
from coburst.loader.discovery.shared import LONGEST_TERM, Discovery, commonest_spellings, scaled
from coburst.loader.grams import Grams, find_grams
from coburst.loader.words import Words

#: An occurrence's say in a term's spelling, by its place in `Capitals`; and the factor for each base form.
_SAY, _BASE_SAY = np.array([1, 1, 0.05, 0.02], np.float32), 6


def discover_spaced(corpus: Corpus, words: Words, running: Ints, originals: Flags, fewest: int) -> Discovery:
    """Names are runs of capitals; other phrases must be short and cohesive."""
    grams = find_grams(running, corpus.offsets, originals, words.is_mark, LONGEST_TERM, 2)
    numeral = np.array([text[0].isdigit() for text in words.texts])
    edge = ~words.is_stop & ~words.is_mark
    single = grams.length == 1
    possible = edge[grams.first] & edge[grams.last] & (single | ~numeral[grams.first]) & (grams.stories >= 2)
    tried = np.flatnonzero(possible)
    printed = _printed(corpus, words, grams, tried)
    link = np.array([text in corpus.language.name_links for text in words.texts])
    capital = words.capitals.has_capital
    noun = words.capitals.mark_nouns(words.of_spelling) & ~words.is_name
    hyphened = np.array([spelling[0] == "-" for spelling in corpus.spellings])
    ends_name = capital | hyphened | numeral[words.of_spelling]
    in_name = np.append(ends_name | link[words.of_spelling], True)
    last = printed[np.arange(len(tried)), grams.length[tried] - 1]
    is_name = np.zeros(len(single), bool)
    is_name[tried] = (capital | link[words.of_spelling])[printed[:, 0]] & in_name[printed].all(axis=1)
    is_name[tried] &= ends_name[last] & ~noun[grams.first[tried]]

    cohesion = grams.cohesion()
    links, stops = grams.total(link & words.is_stop), grams.total(words.is_stop)
    name = is_name & (cohesion > np.where(links, 3, 1))
    phrase = (grams.stories >= fewest) & (grams.length - links <= 3) & (stops == links) & (links <= 1)
    phrase &= cohesion + np.log(np.maximum(grams.stories, 1)) > scaled(6.5, grams) + 2 * links
    whole = possible & (single | name | phrase)
    by_name, by_phrase = (_held(grams, longer, link) for longer in (whole & name, whole))
    inside = np.where(is_name[:, None], by_name, by_phrase)
    # Nor does a phrase stop in the middle of a set one, as "Cambodian prime" does.
    torn = np.maximum(by_phrase[grams.first, 0], by_phrase[grams.last, 1]) > 0.75
    held = inside.max(axis=1)
    whole_name = ((held < 0.9) | (grams.count < 6)) & ~(torn & (held > 0.5) & (grams.count[grams.first] > 50))
    whole &= single | np.where(is_name, whole_name, (held < 0.85) & ~torn)
    whole[tried] &= ~(hyphened[printed[:, 0]] & (inside[tried, 0] > 0.75))
    chosen = np.flatnonzero(whole)
    return Discovery(grams, chosen, printed[whole[tried]], is_name[chosen], inside[chosen])


def _printed(corpus: Corpus, words: Words, grams: Grams, wanted: Ints) -> Ints:
    """How each gram is printed where capitals mean something; where names inflect, in its base form."""
    inflects, capital = not words.forms.rules.is_empty(), words.capitals.has_capital
    is_base = (pl.Series(words.texts).gather(words.of_spelling) == pl.Series(words.plain)).to_numpy()

    def say(positions: Ints, lengths: Ints) -> Floats:
        weight = _SAY[words.capitals.places[positions]]
        for place in range(LONGEST_TERM * inflects):
            within = np.flatnonzero(lengths > place)
            weight[within[is_base[corpus.tokens[positions[within] + place]]]] *= _BASE_SAY
        return weight

    printed = commonest_spellings(corpus, grams, wanted, say)
    if inflects:
        # The few occurrences that voted may all have been inflected.
        groups, uses = 2 * words.of_spelling + capital, words.capitals.counts.sum(axis=1)
        best = np.flatnonzero(is_base & (ranks(groups, uses * is_base) == 0))
        base_of = np.full(2 * len(words.texts), -1)
        base_of[groups[best]] = best
        base = base_of[groups[printed[:, 0]]]
        printed[:, 0] = np.where((grams.length[wanted] == 1) & (base >= 0), base, printed[:, 0])
    return printed


def _held(grams: Grams, terms: Flags, link: Flags) -> Floats:
    """[gram, 2]: the share of its occurrences in one same term that goes on to the left, or right."""
    shares = []
    for shorter, edge in ((grams.suffix, grams.first), (grams.prefix, grams.last)):
        held = np.zeros(len(terms), grams.count.dtype)
        for _, longer in reversed(list(grams.longer())):
            # "and Exchange Commission" is no term, but passes on what holds it.
            counts = np.maximum(grams.count[longer] * terms[longer], held[longer] * link[edge[longer]])
            np.maximum.at(held, shorter[longer], counts)
        shares.append(held / np.maximum(grams.count, 1))
    return np.stack(shares, axis=1)
