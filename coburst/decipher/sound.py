"""A sound model, learned by EM from known names: which letters does each character stand for?

Each source character emits up to six Latin letters, one after another, each depending on the one before.
A character that was seldom seen leans on others with the same reading, and those on others with the same
onset and rime. A score is the log of how much likelier the letters are, given the characters, than by chance.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from anyascii import anyascii

from coburst.arrays import Floats, Ints, kernel, matrix, offsets_of, row_sums, scaled, slices
from coburst.languages import Language, base
from coburst.threads import in_threads

EDGE = 26  # before a character's first letter, and after its last
LONGEST_EMISSION = 6
LONGEST_NAME = 40
NO_MATCH = -30.0
_SILENCE = 0.15
#: A path that spells its letters less probably than this each is given up.
_FAINT = 1e-4 * 0.05 ** np.arange(LONGEST_NAME)
_ROUNDS = 5
_FOLDS = 6
#: How many wrong partners each known name is tried with, and the highest score that such a pair counts for.
_DECOYS, _LOUDEST_DECOY = 8, 8
#: A lexicon with this many names teaches sounds well enough by itself.
AMPLE_NAMES = 2000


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
    emissions: Floats  # [fold and character, previous letter or EDGE, next letter or EDGE]
    chance: Floats  # [previous letter or EDGE, next letter or EDGE]
    usage: Floats  # [fold and character]: in how many known names it was heard
    language: Language

    def units_of(self, texts: Sequence[str]) -> Strings:
        """The texts' sound units, mostly their characters, as rows of `emissions`."""
        units, rows = _units(self.alphabet, _sounds(self.language, texts)), len(self.alphabet) + 1
        folds = _folds(texts, len(self.emissions) // rows)
        return Strings(units.codes + np.repeat(folds * rows, np.diff(units.offsets)), units.offsets)

    def score(self, sources: Sequence[str], targets: Sequence[str]) -> Floats:
        """The log likelihood ratio of each pair; above 0 they sound alike."""
        pairs = np.arange(len(sources), dtype=np.int32)
        return self.score_pairs(self.units_of(sources), letters_of(targets), pairs, pairs)

    def score_pairs(self, units: Strings, letters: Strings, sources: Ints, targets: Ints) -> Floats:
        """As `score`, for pairs of indexes into strings that are already encoded."""
        tables = self.emissions, self.chance, units.codes, units.offsets, letters.codes, letters.offsets

        def batch(rows: slice) -> Floats:
            return _score_pairs(*tables, sources[rows].astype(np.int32), targets[rows].astype(np.int32))

        return np.concatenate(in_threads(batch, slices(len(sources), 50_000)))


def names_of(entries: pl.DataFrame) -> pl.DataFrame:
    """The `source` and `target` of those entries of a lexicon that may be spelled by sound."""
    words, letters = pl.col("target").str.count_matches(" ") + 1, pl.col("target").str.len_chars()
    # Longer glosses mostly translate a name, or explain it.
    names = entries.filter("name", words <= 2, letters <= 5 * pl.col("source").str.len_chars())
    return names.select("source", "target")


def learn_sounds(
    listed: pl.DataFrame,
    source: Language,
    target: Language,
    texts: Sequence[str] = (),
    guessed: pl.DataFrame | None = None,
) -> SoundModel:
    """From pairs of `source` and `target` names, of which many may be translated by meaning; or from none.

    A wrong guess would be learned by heart and then confirm itself. So texts are dealt into folds, and each
    fold is scored by tables that never saw its own guesses. `texts` are those that will be scored.
    """
    pairs = listed if guessed is None else pl.concat([listed, guessed])
    sources = pairs["source"].to_list()
    sounds, scored = _sounds(source, sources), _sounds(source, texts)
    # Training needs only the characters of the pairs, which are far fewer.
    heard, alphabet = (np.unique(code_points([*sounds, *more]).codes) for more in ((), set("".join(scored))))
    readings = [[source.readings(chr(point)) for point in each] + [[]] for each in (heard, alphabet)]
    smooth, smooth_all = map(_smoother, readings)
    may_be_silent = np.array(["" in each and any(each) for each in readings[1]])
    units, letters = _units(heard, sounds), letters_of([*map(target.romanise, pairs["target"])])
    strings, chance = (
        (units.codes, units.offsets, letters.codes, letters.offsets),
        _normalised(_bigram_counts(letters) + 1),
    )
    folds = _FOLDS if pairs.height > listed.height else 1
    fold_of = np.where(np.arange(pairs.height) < listed.height, -1, _folds(sources, folds))

    def learn(fold: int) -> tuple[Floats, Floats]:
        counts, all_counts = (
            np.zeros((len(each) + 1, *chance.shape), np.float32) for each in (heard, alphabet)
        )
        for number in range(_ROUNDS):
            # Until the end a character is only its reading, or it would learn to spell out what it means.
            emissions = smooth(counts, chance, number == _ROUNDS - 1)
            counts[:] = 0
            _expect(emissions, chance, *strings, np.flatnonzero(fold_of != fold), counts)
        all_counts[np.searchsorted(alphabet, heard)] = counts[:-1]
        emissions = smooth_all(all_counts, chance, True)
        # A lexicon often drops a name's last character, as in "county". A term with one to spare is no name.
        emissions[~may_be_silent, EDGE, EDGE] *= _SILENCE
        return emissions, all_counts[:, EDGE].sum(axis=1)

    tables, usage = map(np.concatenate, zip(*in_threads(learn, range(folds)), strict=True))
    model = SoundModel(alphabet, tables, chance, usage, source)
    return model if folds == 1 else _against_decoys(model, sources, letters)


def _against_decoys(model: SoundModel, sources: Sequence[str], letters: Strings) -> SoundModel:
    """Where languages have few kinds of syllable, any two words sound alike. Wrong pairs show how much."""
    own = np.tile(np.arange(len(sources)), _DECOYS)
    other = (own + np.repeat(np.linspace(0.2, 0.8, _DECOYS) * len(sources), len(sources)).astype(int)) % len(
        sources
    )
    own, other = own[own != other], other[own != other]
    ratios = np.exp(model.score_pairs(model.units_of(sources), letters, own, other).clip(max=_LOUDEST_DECOY))
    # The likelihood ratios of wrong pairs should average 1. Twice that may be due to namesakes.
    chance = model.chance.copy()
    chance[:, EDGE] *= max(ratios.sum() / (len(ratios) + 1000) / 2, 1)
    return replace(model, chance=chance)


def _folds(texts: Sequence[str], folds: int) -> Ints:
    """By their first two characters, so that a name and its inflected forms stay together."""
    if folds == 1:
        return np.zeros(len(texts), np.int32)
    starts = "".join(pl.Series(texts, dtype=pl.String).str.head(2).str.pad_end(2))
    return np.asarray(base.code_points(starts).reshape(-1, 2).sum(axis=1) % folds, np.int32)


def _sounds(language: Language, texts: Sequence[str]) -> list[str]:
    units = language.sound_units(pl.Series(list(texts), dtype=pl.String))
    return units.str.replace_all(r"[\s·・.'-]", "").to_list()


def _units(alphabet: Ints, sounds: Sequence[str]) -> Strings:
    points = code_points(sounds)
    rows = np.searchsorted(alphabet, points.codes)
    known = np.append(alphabet, -1)[rows] == points.codes
    return Strings(np.where(known, rows, len(alphabet)).astype(np.int32), points.offsets)


def _normalised(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True), np.float32)


def _bigram_counts(letters: Strings) -> Floats:
    chain = np.insert(letters.codes, letters.offsets, EDGE)
    cells = np.bincount(chain[:-1] * (EDGE + 1) + chain[1:], minlength=(EDGE + 1) ** 2)
    return cells.reshape(EDGE + 1, EDGE + 1).astype(np.float32)


def _smoother(readings: list[list[str]]) -> Callable[[Floats, Floats, bool], Floats]:
    """A function from expected counts to emission tables."""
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
    by_onset, by_rime = (
        matrix(groups, np.arange(len(groups)), 1, (groups.max() + 1, len(groups)))
        for groups in (np.unique(part, return_inverse=True)[1] for part in (onsets, rimes))
    )
    spelled = letters_of(syllables.tolist())
    own = np.stack(
        [
            _bigram_counts(Strings(each, np.array([0, len(each)]))) * bool(len(each))
            for each in np.split(spelled.codes, spelled.offsets[1:-1])
        ]
    )
    unread = np.array([not any(each) for each in readings])[:, None, None]
    shape = (-1, EDGE + 1, EDGE + 1)

    def lean(counts: Floats, prior: Floats, weight: float) -> Floats:
        return _normalised(counts.reshape(shape) + np.float32(weight) * prior)

    def smooth(counts: Floats, chance: Floats, by_character: bool) -> Floats:
        anything = chance.copy()
        anything[:EDGE, EDGE], anything[EDGE, EDGE] = 0.8, 0.03
        by_syllable = reads.T @ counts.reshape(len(counts), -1) + 2 * own.reshape(len(own), -1)
        # The onset decides the first letter, and the rime the rest.
        kin = (by_rime.T @ (by_rime @ np.sqrt(by_syllable))).reshape(shape)
        kin[:, EDGE] = by_onset.T @ (by_onset @ np.sqrt(by_syllable.reshape(shape)[:, EDGE]))
        syllable = lean(by_syllable, lean(kin, _normalised(anything), 2), 3)
        return lean(
            counts * (unread | by_character), (reads @ syllable.reshape(len(own), -1)).reshape(shape), 4
        )

    return smooth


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
    pairs: Ints,
    counts: Floats,
) -> None:
    """Add each pair's expected emissions to `counts`, weighted by the odds that it is a transliteration."""
    before, after = np.empty((LONGEST_NAME, LONGEST_NAME)), np.empty((LONGEST_NAME, LONGEST_NAME))
    for pair in pairs:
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
