"""The terms of a language that writes no spaces between its words."""

import numpy as np

from coburst.arrays import Flags, Floats, Ints
from coburst.languages.base import Kind, code_points
from coburst.loader.corpus import Corpus
from coburst.loader.discovery.punctuation import set_off
from coburst.loader.discovery.shared import LONGEST_TERM, VOTES, Discovery, commonest_spellings, scaled
from coburst.loader.grams import Grams, find_grams
from coburst.loader.words import Words

_LONGEST_UNSPACED_TERM = 16  # characters
#: A run that has one same neighbour more often than this is only a piece of a term.
_ALWAYS = 0.93
#: From so many stories, it is no accident if they repeat a run.
_COMMON = 30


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
    ordinary = ~(lone | foreign | (kinds == Kind.NAME))
    ordinary_words = grams.total(ordinary)
    foreign_share = grams.total(np.where(dot, 1, foreign_characters)) / sizes
    transliterated, dotted = foreign_share == 1, grams.total(dot) > 0
    cohesion, stories = grams.cohesion(), np.maximum(grams.stories, 1)
    # A story that mentions a term tends to mention it again; a chance phrase comes once.
    repeats = 3 * np.minimum(np.log(np.maximum(grams.count, 1) / stories), 1)
    strength = cohesion + 1.5 * np.log(stories) + repeats

    # A name's syllables may happen to spell one ordinary word, and 处理/水 adds a character to one.
    cohesive = cohesion + (stories >= _COMMON) * np.maximum(repeats - 1, 0) > scaled(7.5, grams)
    new_word = (ordinary_words == 0) | (ordinary_words == 1) & (pieces > 0) & (sizes <= 5) & cohesive
    new_word |= (foreign_share > 0.7) & (pieces > 0)
    new_word &= (sizes <= 5) | (foreign_share > 0.6) | dotted | (pieces <= 1)
    new_word &= (cohesion > 1) & (strength + 3 * transliterated > scaled(8, grams) + 2 * (pieces > 2))
    # Two names with "and" between them are no third.
    stops = grams.total(words.is_stop)
    new_word &= (stops == 0) | (stops < pieces) | category[grams.last]
    # Nor is a title part of a dotted name.
    new_word &= ~dotted | (grams.total((kinds == Kind.NOUN) & (2 * foreign_characters <= word_sizes)) == 0)
    named = (kinds == Kind.NAME)[grams.first]
    compound = np.isin(kinds, (Kind.NOUN, Kind.NAME))[grams.last] & (grams.length <= 3) & (pieces <= 1)
    compound &= stops == 0
    compound |= category[grams.last] & (pieces <= 2) & (stops <= (grams.length > 3))
    compound &= (grams.stories >= 2 * fewest - 2) & (cohesion > 1.5)
    compound &= strength + 2.5 * named + 2 * category[grams.last] > scaled(10.5, grams)

    edge = ~words.is_stop & ~words.is_mark
    joins = lone & edge & ~category
    inside = np.stack(grams.extension_shares(joins[grams.first], joins[grams.last]), axis=1)
    anything = np.stack(grams.extension_shares(edge[grams.first], edge[grams.last]), axis=1)
    cut_short = grams.extension_shares(
        (edge & (kinds != Kind.NAME))[grams.first], (edge & ~category)[grams.last]
    )
    fragment = np.where(new_word, inside.max(axis=1), np.maximum(*cut_short)) > _ALWAYS
    whole = np.where(grams.length == 1, ~lone[grams.last], (new_word | compound) & ~fragment)
    quoted, glossed = set_off(corpus, grams, running, originals, fewest)
    # After a title, a bracket glosses only the name.
    glossed &= (
        (ordinary_words == 0)
        | (ordinary | category)[grams.last]
        | ordinary[grams.last[grams.prefix]] & lone[grams.last]
    )
    glossed &= ~whole & (np.maximum(cut_short[0], inside[:, 0]) <= _ALWAYS)
    whole |= quoted | glossed
    whole &= edge[grams.first] & edge[grams.last] & ((sizes <= _LONGEST_UNSPACED_TERM) | (grams.length == 1))
    whole &= grams.stories >= np.where(named & transliterated & (sizes > 2), 2, fewest)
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
    # A long name is spelled in so many ways that no one neighbour shows where it was cut.
    names, of_name = chosen[(dotted | glossed)[chosen]], (joins | foreign & edge | dot)[words.of_spelling]
    before = _flanked(corpus, grams, names, of_name)[0]
    after = _flanked(corpus, grams, names, of_name | (kinds == Kind.NAME)[words.of_spelling])[1]
    cut = np.where(glossed[names], before >= 0.5, np.maximum(before, after) >= 0.75)
    chosen = np.setdiff1d(chosen, names[cut], assume_unique=True)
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
