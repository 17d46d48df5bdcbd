"""The terms of a language that writes no spaces between its words."""

import numpy as np

from coburst.arrays import Flags, Floats, Ints
from coburst.languages.base import Kind, code_points
from coburst.loader.corpus import Corpus
from coburst.loader.discovery.shared import LONGEST_TERM, VOTES, Discovery, commonest_spellings, scaled
from coburst.loader.grams import Grams, find_grams
from coburst.loader.words import Words

_LONGEST_UNSPACED_TERM = 16  # characters


def discover_unspaced(
    corpus: Corpus, words: Words, running: Ints, originals: Flags, fewest: int
) -> Discovery:
    """Join what the segmenter cut apart.

    A new word is a run of lone characters that keep together, as 泽/连/斯/基 do. A compound, such as
    欧盟/委员会, ends in a noun and must be more frequent.
    """
    kinds = np.array(corpus.language.kinds(words.texts), np.int8)
    grams = find_grams(running, corpus.offsets, originals, kinds == Kind.NEVER, LONGEST_TERM, fewest)
    word_sizes = np.array([len(text) for text in words.texts])
    dot = np.array([text == corpus.language.name_dot for text in words.texts])
    lone, category = (word_sizes == 1) & (kinds != Kind.NEVER), kinds == Kind.CATEGORY
    foreign_characters = _foreign_characters(words, grams, dot, lone | (kinds == Kind.NAME))
    foreign = foreign_characters == word_sizes
    sizes, pieces = grams.total(word_sizes), grams.total(lone)
    ordinary_words = grams.total(~(lone | foreign | (kinds == Kind.NAME)))
    foreign_share = grams.total(np.where(dot, 1, foreign_characters)) / sizes
    transliterated = foreign_share == 1
    cohesion, stories = grams.cohesion(), np.maximum(grams.stories, 1)
    # A story that mentions a term tends to mention it again; a chance phrase comes once.
    strength = (
        cohesion + 1.5 * np.log(stories) + 3 * np.minimum(np.log(np.maximum(grams.count, 1) / stories), 1)
    )

    # A name's syllables may happen to spell one ordinary word.
    new_word = (ordinary_words == 0) | (ordinary_words == 1) & (pieces > 0) & (sizes <= 5) & (
        cohesion > scaled(7.5, grams)
    )
    new_word |= (foreign_share > 0.7) & (pieces > 0)
    new_word &= (sizes <= 5) | (foreign_share > 0.6) | (grams.total(dot) > 0) | (pieces <= 1)
    new_word &= (cohesion > 1) & (strength + 3 * transliterated > scaled(8, grams) + 2 * (pieces > 2))
    named = (kinds == Kind.NAME)[grams.first]
    compound = np.isin(kinds, (Kind.NOUN, Kind.NAME))[grams.last] & (grams.length <= 3) & (pieces <= 1)
    compound &= grams.total(words.is_stop) == 0
    compound |= category[grams.last] & (pieces <= 2) & (grams.total(words.is_stop) <= (grams.length > 3))
    compound &= (grams.stories >= 2 * fewest - 2) & (cohesion > 1.5)
    compound &= strength + 2.5 * named + 2 * category[grams.last] > scaled(10.5, grams)

    edge = ~words.is_stop & ~words.is_mark
    joins = lone & edge & ~category
    inside = np.stack(grams.extension_shares(joins[grams.first], joins[grams.last]), axis=1)
    anything = np.stack(grams.extension_shares(edge[grams.first], edge[grams.last]), axis=1)
    cut_short = grams.extension_shares(
        (edge & (kinds != Kind.NAME))[grams.first], (edge & ~category)[grams.last]
    )
    fragment = np.where(new_word, inside.max(axis=1), np.maximum(*cut_short)) > 0.93
    whole = np.where(grams.length == 1, ~lone[grams.last], (new_word | compound) & ~fragment)
    whole &= (
        edge[grams.first]
        & edge[grams.last]
        & (grams.stories >= fewest)
        & ((sizes <= _LONGEST_UNSPACED_TERM) | (grams.length == 1))
    )
    # What the segmenter takes for a word may be only ever a piece of a name.
    piece_of = grams.extension_shares(new_word & joins[grams.first], new_word & joins[grams.last])
    chosen = np.flatnonzero(whole & ~((np.maximum(*piece_of) > 0.95) & (grams.length == 1) & (sizes <= 3)))
    syllable = (foreign & edge & ~category & (lone | (kinds == Kind.NAME)))[words.of_spelling]
    # Two syllables of many different names can be frequent, and held by none of them.
    torn = np.maximum(*_flanked(corpus, grams, chosen, syllable)) >= np.where(sizes[chosen] <= 2, 0.55, 0.75)
    numerals = corpus.language.numerals
    numeral = np.array([text[0].isdigit() or text in numerals for text in words.texts])[words.of_spelling]
    # A measure word belongs to the number before it.
    counted = (_flanked(corpus, grams, chosen, numeral)[0] >= 0.6) & (lone & ~foreign)[grams.first[chosen]]
    chosen = chosen[~(torn & (foreign_share[chosen] >= 0.5)) & ~counted]
    printed = commonest_spellings(corpus, grams, chosen)
    joined = (ordinary_words == 0) | category[grams.last] | new_word & (sizes <= 3)
    is_name = transliterated | np.where(grams.length == 1, named, joined)
    return Discovery(grams, chosen, printed, is_name[chosen], anything[chosen])


def _foreign_characters(words: Words, grams: Grams, dot: Flags, of_names: Flags) -> Ints:
    """How many of each word's characters are usual in transliterations: often near a name's dot."""
    pairs = np.flatnonzero((grams.length == 2) & (dot[grams.first] | dot[grams.last]))
    beside = np.where(dot[grams.first[pairs]], grams.last[pairs], grams.first[pairs])
    triples = np.flatnonzero((grams.length == 3) & (dot[grams.first] | dot[grams.last]))
    further = np.where(dot[grams.first[triples]], grams.last[triples], grams.first[triples])
    dotted = np.bincount(beside, grams.count[pairs], len(dot)) + 0.3 * np.bincount(
        further, grams.count[triples], len(dot)
    )
    characters = code_points("".join(words.texts))
    word = np.repeat(np.arange(len(dot)), [len(text) for text in words.texts])
    near, anywhere = (
        np.bincount(characters, (dotted * of_names)[word]),
        np.bincount(characters, grams.count[word]),
    )
    usual = near * anywhere.sum() > 1.5 * anywhere * near.sum()
    return np.bincount(word[usual[characters]], minlength=len(dot))


def _flanked(corpus: Corpus, grams: Grams, wanted: Ints, flags: Flags) -> list[Floats]:
    """How often a flagged spelling precedes each gram, and how often one follows it."""
    offsets, positions = grams.occurrences(wanted, VOTES)
    counts = np.diff(offsets)
    sides = (positions - 1, positions + np.repeat(grams.length[wanted], counts))
    return [
        np.add.reduceat(flags[corpus.tokens[side]], offsets[:-1], dtype=np.int32) / counts for side in sides
    ]
