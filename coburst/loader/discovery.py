"""Which recurring runs of words are terms. Parts and wholes are both kept: deciphering picks between them."""

from dataclasses import dataclass

import numpy as np

from coburst.arrays import Flags, Floats, Ints, kernel
from coburst.languages.base import Kind, code_points
from coburst.loader.corpus import Corpus
from coburst.loader.grams import Grams, find_grams
from coburst.loader.words import Words

LONGEST_TERM = 7  # words
_LONGEST_UNSPACED_TERM = 16  # characters
_SMALL_STREAM = 5000  # stories; below it, a term needs only two
_VOTES = 12  # occurrences of a term that are sampled to see how it is printed, and what stands beside it


@dataclass(frozen=True)
class Discovery:
    grams: Grams
    chosen: Ints  # ascending grams
    printed: Ints  # [chosen, LONGEST_TERM]: the commonest spellings, then -1
    is_name: Flags  # [chosen]
    inside: Floats  # [chosen, 2]: how often the commonest word that could belong to it precedes, and follows


def discover(corpus: Corpus, words: Words, running: Ints, originals: Flags) -> Discovery:
    """`running` is the corpus's tokens as words."""
    fewest = 2 if len(corpus) < _SMALL_STREAM else 3
    if corpus.language.spaced:
        grams = find_grams(running, corpus.offsets, originals, words.is_mark, LONGEST_TERM, 2)
        return _spaced(corpus, words, grams, fewest)
    kinds = np.array(corpus.language.kinds(words.texts), np.int8)
    grams = find_grams(running, corpus.offsets, originals, kinds == Kind.NEVER, LONGEST_TERM, fewest)
    return _unspaced(corpus, words, grams, kinds, fewest)


def _spaced(corpus: Corpus, words: Words, grams: Grams, fewest: int) -> Discovery:
    """Names are runs of capitals; other phrases must be short and cohesive."""
    numeral = np.array([text[0].isdigit() for text in words.texts])
    edge = ~words.is_stop & ~words.is_mark
    single = grams.length == 1
    possible = edge[grams.first] & edge[grams.last] & (single | ~numeral[grams.first]) & (grams.stories >= 2)
    tried = np.flatnonzero(possible)
    printed = _commonest_spellings(corpus, grams, tried)
    link = np.array([text in corpus.language.name_links for text in words.texts])
    capital = np.array(
        [not spelling.islower() and spelling.lower() != spelling for spelling in corpus.spellings]
    )
    hyphened = np.array([spelling[0] == "-" for spelling in corpus.spellings])
    ends_name = capital | hyphened | numeral[words.of_spelling]
    in_name = np.append(ends_name | link[words.of_spelling], True)
    last = printed[np.arange(len(tried)), grams.length[tried] - 1]
    is_name = np.zeros(len(single), bool)
    is_name[tried] = (capital | link[words.of_spelling])[printed[:, 0]] & in_name[printed].all(axis=1)
    is_name[tried] &= ends_name[last]

    cohesion = grams.cohesion()
    links, stops = grams.total(link & words.is_stop), grams.total(words.is_stop)
    name = is_name & (cohesion > np.where(links, 3, 1))
    phrase = (grams.stories >= fewest) & (grams.length - links <= 3) & (stops == links) & (links <= 1)
    phrase &= cohesion + np.log(np.maximum(grams.stories, 1)) > _scaled(6.5, grams) + 2 * links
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


def _unspaced(corpus: Corpus, words: Words, grams: Grams, kinds: Ints, fewest: int) -> Discovery:
    """Join what the segmenter cut apart.

    A new word is a run of lone characters that keep together, as 泽/连/斯/基 do. A compound, such as
    欧盟/委员会, ends in a noun and must be more frequent.
    """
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
        cohesion > _scaled(7.5, grams)
    )
    new_word |= (foreign_share > 0.7) & (pieces > 0)
    new_word &= (sizes <= 5) | (foreign_share > 0.6) | (grams.total(dot) > 0) | (pieces <= 1)
    new_word &= (cohesion > 1) & (strength + 3 * transliterated > _scaled(8, grams) + 2 * (pieces > 2))
    named = (kinds == Kind.NAME)[grams.first]
    compound = np.isin(kinds, (Kind.NOUN, Kind.NAME))[grams.last] & (grams.length <= 3) & (pieces <= 1)
    compound &= grams.total(words.is_stop) == 0
    compound |= category[grams.last] & (pieces <= 2) & (grams.total(words.is_stop) <= (grams.length > 3))
    compound &= (grams.stories >= 2 * fewest - 2) & (cohesion > 1.5)
    compound &= strength + 2.5 * named + 2 * category[grams.last] > _scaled(10.5, grams)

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
    printed = _commonest_spellings(corpus, grams, chosen)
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
    offsets, positions = grams.occurrences(wanted, _VOTES)
    counts = np.diff(offsets)
    sides = (positions - 1, positions + np.repeat(grams.length[wanted], counts))
    return [
        np.add.reduceat(flags[corpus.tokens[side]], offsets[:-1], dtype=np.int32) / counts for side in sides
    ]


def _scaled(threshold: float, grams: Grams) -> float:
    """Mutual information cannot exceed the log of the text's length, so short texts get lower thresholds."""
    return float(threshold * min(1, np.log(len(grams.positions[0]) + 1) / 15))


def _commonest_spellings(corpus: Corpus, grams: Grams, wanted: Ints) -> Ints:
    """How each gram is usually printed. Titles and the first words of sentences get little say."""
    offsets, positions = grams.occurrences(wanted, _VOTES)
    lengths = grams.length[wanted]
    weight = np.ones(len(positions), np.float32)
    if corpus.language.spaced:
        opens = np.array(
            [each in corpus.language.sentence_ends or each in '¶¦:“‘"' for each in corpus.spellings]
        )
        in_title = np.logical_xor.accumulate(corpus.tokens == 0)[positions] == 0
        weight[in_title] = 0.2
        weight[opens[corpus.tokens[positions - 1]]] = 0.05
    winners = _elect(corpus.tokens, offsets, positions, lengths, weight)
    places = np.arange(LONGEST_TERM)
    spellings = corpus.tokens[np.minimum(winners[:, None] + places, len(corpus.tokens) - 1)]
    return np.where(places < lengths[:, None], spellings, -1)


@kernel
def _elect(tokens: Ints, offsets: Ints, positions: Ints, lengths: Ints, weights: Floats) -> Ints:
    """For each gram, the first of its positions whose spelling has the most weight."""
    winners, spelled = np.empty(len(lengths), np.int64), np.empty(_VOTES, np.int64)
    for gram in range(len(lengths)):
        first, voters, most = offsets[gram], offsets[gram + 1] - offsets[gram], -1.0
        for i in range(voters):
            spelled[i] = 0
            for token in tokens[positions[first + i] : positions[first + i] + lengths[gram]]:
                spelled[i] = spelled[i] * 1_000_003 + token
        for i in range(voters):
            votes = 0.0
            for j in range(voters):
                votes += weights[first + j] * (spelled[j] == spelled[i])
            if votes > most:
                winners[gram], most = positions[first + i], votes
    return winners
