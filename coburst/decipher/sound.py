"""A sound model, learned by EM from known names: which letters does each character stand for?

Each source character emits up to six Latin letters, one after another, each depending on the one before.
A character that was seldom seen leans on others with the same reading, and those on others with the same
onset and rime. A score is the log of how much likelier the letters are, given the characters, than by chance.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from anyascii import anyascii

from coburst.arrays import Floats, Ints, kernel, matrix, offsets_of, row_sums, scaled
from coburst.languages import base

EDGE = 26  # before a character's first letter, and after its last
LONGEST_EMISSION = 6
LONGEST_NAME = 40
NO_MATCH = -30.0
_SILENCE = 0.15
#: A path that spells its letters less probably than this each is given up.
_FAINT = 1e-4 * 0.05 ** np.arange(LONGEST_NAME)
_ROUNDS, _ROUNDS_BY_CHARACTER = 5, 2


@dataclass(frozen=True)
class Strings:
    """Many strings as one array of codes; string i is codes[offsets[i]:offsets[i + 1]]."""

    codes: Ints
    offsets: Ints


def code_points(texts: Sequence[str]) -> Strings:
    codes = base.code_points("".join(texts)).astype(np.int32)
    return Strings(codes, offsets_of(np.fromiter(map(len, texts), np.int64, len(texts))))


def letters_of(texts: Sequence[str]) -> Strings:
    """The texts' Latin letters, as 0 to 25."""
    latin = pl.Series([anyascii(text) for text in texts], dtype=pl.String).str.to_lowercase()
    points = code_points(latin.str.replace_all("[^a-z]", "").to_list())
    return Strings(points.codes - np.int32(ord("a")), points.offsets)


@dataclass(frozen=True)
class SoundModel:
    alphabet: Ints  # sorted code points; one more row below serves every other character
    emissions: Floats  # [character, previous letter or EDGE, next letter or EDGE]
    chance: Floats  # [previous letter or EDGE, next letter or EDGE]
    usage: Floats  # [character]: in how many known names it was heard

    def units_of(self, texts: Sequence[str]) -> Strings:
        """The texts' characters, as rows of `emissions`."""
        return _units(self.alphabet, texts)

    def score(self, sources: Sequence[str], targets: Sequence[str]) -> Floats:
        """The log likelihood ratio of each pair; above 0 they sound alike."""
        pairs = np.arange(len(sources), dtype=np.int32)
        return self.score_pairs(self.units_of(sources), letters_of(targets), pairs, pairs)

    def score_pairs(self, units: Strings, letters: Strings, sources: Ints, targets: Ints) -> Floats:
        """As `score`, for pairs of indexes into strings that are already encoded."""
        return _score_pairs(
            self.emissions,
            self.chance,
            units.codes,
            units.offsets,
            letters.codes,
            letters.offsets,
            sources.astype(np.int32),
            targets.astype(np.int32),
        )


def learn_sounds(
    sources: Sequence[str], targets: Sequence[str], readings: Callable[[str], list[str]], characters: str = ""
) -> SoundModel:
    """Learn from pairs of names, of which many may be translated by meaning; there may also be none.

    `readings` is a language's method of that name. `characters` are those that will be scored later.
    """
    alphabet = np.unique(code_points([*sources, characters]).codes)
    smooth, counts = _smoother([readings(chr(point)) for point in alphabet] + [[]])
    units, letters = _units(alphabet, sources), letters_of(targets)
    chance = _normalised(_bigram_counts(letters) + 1)
    usage = np.zeros(len(counts), np.float32)
    emissions = smooth(counts, chance, False)
    for rounds_left in reversed(range(_ROUNDS if len(sources) else 0)):
        counts[:] = 0
        _expect(emissions, chance, units.codes, units.offsets, letters.codes, letters.offsets, counts)
        usage = counts[:, EDGE].sum(axis=1)
        # Until the end a character is only its reading, or it would learn to spell out what it means.
        emissions = smooth(counts, chance, rounds_left < _ROUNDS_BY_CHARACTER)
    # The lexicon often drops a name's last character, such as "county"; a term with one to spare is no name.
    emissions[:, EDGE, EDGE] *= _SILENCE
    return SoundModel(alphabet, emissions, chance, usage)


def _units(alphabet: Ints, texts: Sequence[str]) -> Strings:
    points = code_points(pl.Series(texts, dtype=pl.String).str.replace_all(r"[\s·.'-]", "").to_list())
    rows = np.searchsorted(alphabet, points.codes)
    known = np.append(alphabet, -1)[rows] == points.codes
    return Strings(np.where(known, rows, len(alphabet)).astype(np.int32), points.offsets)


def _normalised(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True), np.float32)


def _bigram_counts(letters: Strings) -> Floats:
    chain = np.insert(letters.codes, letters.offsets, EDGE)
    cells = np.bincount(chain[:-1] * (EDGE + 1) + chain[1:], minlength=(EDGE + 1) ** 2)
    return cells.reshape(EDGE + 1, EDGE + 1).astype(np.float32)


def _smoother(readings: list[list[str]]) -> tuple[Callable[[Floats, Floats, bool], Floats], Floats]:
    """A function from expected counts to emission tables, and empty counts to start with."""
    heard = [
        (row, place, text) for row, each in enumerate(readings) for place, text in enumerate(each or [""])
    ]
    syllables, syllable_of = np.unique([text for _, _, text in heard], return_inverse=True)
    weights = np.array([1.0 if place == 0 else 0.25 for _, place, _ in heard])
    reads = matrix(
        np.array([row for row, _, _ in heard]), syllable_of, weights, (len(readings), len(syllables))
    )
    reads = scaled(reads, rows=1 / row_sums(reads))
    onsets = [re.split("(?<=[aeiou])|(?=[aeiou])", "-" + text)[0] for text in syllables]
    rimes = [text[len(onset) - 1 :] for text, onset in zip(syllables, onsets, strict=True)]
    onsets = [onset if onset != "-" else text[:1] for text, onset in zip(syllables, onsets, strict=True)]
    same_onset, same_rime = (np.equal.outer(part, part).astype(np.float32) for part in (onsets, rimes))
    own = np.stack([_bigram_counts(letters_of([text])) * bool(text) for text in syllables])
    unread = np.array([not any(each) for each in readings])[:, None, None]
    shape = (-1, EDGE + 1, EDGE + 1)

    def lean(counts: Floats, prior: Floats, weight: float) -> Floats:
        return _normalised(counts.reshape(shape) + np.float32(weight) * prior)

    def smooth(counts: Floats, chance: Floats, by_character: bool) -> Floats:
        anything = chance.copy()
        anything[:EDGE, EDGE], anything[EDGE, EDGE] = 0.8, 0.03
        by_syllable = reads.T @ counts.reshape(len(counts), -1) + 2 * own.reshape(len(own), -1)
        # The onset decides the first letter, and the rime the rest.
        kin = (same_rime @ np.sqrt(by_syllable)).reshape(shape)
        kin[:, EDGE] = same_onset @ np.sqrt(by_syllable.reshape(shape)[:, EDGE])
        syllable = lean(by_syllable, lean(kin, _normalised(anything), 2), 3)
        return lean(
            counts * (unread | by_character), (reads @ syllable.reshape(len(own), -1)).reshape(shape), 4
        )

    return smooth, np.zeros((len(readings), EDGE + 1, EDGE + 1), np.float32)


@kernel
def log_ratio(emissions: Floats, chance: Floats, units: Ints, letters: Ints, paths: Floats) -> float:
    """One pair's score. Leaves in paths[i, j] the probability that i characters emit the first j letters."""
    length = len(letters)
    if not (0 < len(units) < LONGEST_NAME and 0 < length < LONGEST_NAME):
        return NO_MATCH
    paths[: len(units) + 1, : length + 1] = 0
    paths[0, 0] = 1
    for i in range(len(units)):
        table = emissions[units[i]]
        for start in range(max(0, length - (len(units) - i) * LONGEST_EMISSION), length + 1):
            path, previous = paths[i, start], EDGE
            if path < _FAINT[start]:
                continue
            paths[i + 1, start] += path * table[EDGE, EDGE]
            for j in range(start, min(length, start + LONGEST_EMISSION)):
                path *= table[previous, letters[j]]
                previous = letters[j]
                paths[i + 1, j + 1] += path * table[previous, EDGE]
    by_chance, previous = 1.0, EDGE
    for letter in letters:
        by_chance *= chance[previous, letter]
        previous = letter
    ratio = paths[len(units), length] / (by_chance * chance[previous, EDGE])
    return max(float(np.log(ratio + 1e-300)), NO_MATCH)


@kernel
def _score_pairs(
    emissions: Floats,
    chance: Floats,
    units: Ints,
    unit_offsets: Ints,
    letters: Ints,
    letter_offsets: Ints,
    sources: Ints,
    targets: Ints,
) -> Floats:
    scores = np.empty(len(sources), np.float32)
    paths = np.empty((LONGEST_NAME, LONGEST_NAME))
    for pair in range(len(sources)):
        source = units[unit_offsets[sources[pair]] : unit_offsets[sources[pair] + 1]]
        target = letters[letter_offsets[targets[pair]] : letter_offsets[targets[pair] + 1]]
        scores[pair] = log_ratio(emissions, chance, source, target, paths)
    return scores


@kernel
def _expect(
    emissions: Floats,
    chance: Floats,
    units: Ints,
    unit_offsets: Ints,
    letters: Ints,
    letter_offsets: Ints,
    counts: Floats,
) -> None:
    """Add each pair's expected emissions to `counts`, weighted by the odds that it is a transliteration."""
    before, after = np.empty((LONGEST_NAME, LONGEST_NAME)), np.empty((LONGEST_NAME, LONGEST_NAME))
    for pair in range(len(unit_offsets) - 1):
        source = units[unit_offsets[pair] : unit_offsets[pair + 1]]
        target = letters[letter_offsets[pair] : letter_offsets[pair + 1]]
        score, length = log_ratio(emissions, chance, source, target, before), len(target)
        if score < -8:
            continue
        after[: len(source) + 1, : length + 1] = 0
        after[len(source), length] = 1 / (1 + np.exp(-score)) / before[len(source), length]
        for i in range(len(source) - 1, -1, -1):
            table, seen = emissions[source[i]], counts[source[i]]
            for start in range(length + 1):
                path, previous = 1.0, EDGE
                for end in range(start, min(length, start + LONGEST_EMISSION) + 1):
                    onward = path * table[previous, EDGE] * after[i + 1, end]
                    after[i, start] += onward
                    share, last = before[i, start] * onward, EDGE
                    if share > 1e-4:
                        for letter in target[start:end]:
                            seen[last, letter] += share
                            last = letter
                        seen[last, EDGE] += share
                    if end < length:
                        path *= table[previous, target[end]]
                        previous = target[end]
