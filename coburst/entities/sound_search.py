"""Which of many names a phrase sounds like. They stand in a tree of letters, so most are never tried."""

import io
from collections.abc import Sequence

import numpy as np
import polars as pl
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from coburst.arrays import Flags, Floats, Ints, kernel, slices, utf8_of
from coburst.decipher.sound import EDGE, LONGEST_NAME, SoundModel
from coburst.languages import Language
from coburst.threads import in_threads

_KEPT = 6
#: The least log likelihood ratio of a find; and of a branch, which must gain this much with each letter.
_LEAST, _BRANCH, _GAIN = 4.0, -3.5, 0.65
#: Letters that one language or another does not tell apart, and the share that a pair must have alike.
_ROUGHLY, _ALIKE = dict(zip("bdgcqrvwzxjyo", "ptkkklffsssiu", strict=True)), 0.5
#: Probabilities are stored as bytes, in steps of this many to a factor of e.
_STEPS = 16


class SoundSearch:
    def __init__(self, model: SoundModel, letters: pl.Series, weeks: Ints) -> None:
        """`letters` are the names, in a to z alone. `weeks` has a bit for each in which a name is news."""
        self._model = model
        names = pl.DataFrame({"letters": letters}).with_row_index("name")
        names = names.filter(pl.col("letters").str.len_bytes().is_between(2, LONGEST_NAME - 1)).sort(
            "letters"
        )
        self._names = names["name"].to_numpy()
        self._tree = _tree(*utf8_of(names["letters"]), weeks[self._names])

    def find(self, phrases: Sequence[str], weeks: Ints) -> pl.DataFrame:
        """For each phrase's `row`, the few names of its weeks that sound most like it: `name` and `sound`."""
        units, model = self._model.units_of(phrases), self._model

        def batch(rows: slice) -> tuple[Ints, Floats]:
            offsets = units.offsets[rows.start : rows.stop + 1]
            return _search(model.emissions, model.chance, units.codes, offsets, weeks[rows], *self._tree)

        names, sounds = map(np.concatenate, zip(*in_threads(batch, slices(len(phrases), 2000)), strict=True))
        rows, places = np.nonzero(names >= 0)
        return pl.DataFrame(
            {"row": rows, "name": self._names[names[rows, places]], "sound": sounds[rows, places]}
        )


def letters_in(language: Language, phrases: pl.Series) -> pl.Series:
    """Romanised, in a to z alone."""
    distinct = phrases.unique()
    letters = pl.Series(map(language.romanise, distinct), dtype=pl.String).str.replace_all("[^a-z]", "")
    return phrases.replace(distinct, letters)


def sound_alike(own: pl.Series, other: pl.Series) -> Flags:
    """A rough check that needs no training, on pairs of letters. It passes what cannot be romanised."""
    own, other = (each.str.replace_many(_ROUGHLY) for each in (own, other))
    return np.asarray(
        (cpdist(own, other, scorer=Indel.normalized_similarity) >= _ALIKE) | (own == "").to_numpy()
    )


def packed(model: SoundModel) -> bytes:
    file, steps = io.BytesIO(), (-_STEPS * np.log(model.emissions + 1e-30)).round().clip(0, 255)
    np.savez(
        file, alphabet=model.alphabet, steps=steps.astype(np.uint8), chance=model.chance, usage=model.usage
    )
    return file.getvalue()


def unpacked(stored: bytes, language: Language) -> SoundModel:
    arrays = np.load(io.BytesIO(stored))
    emissions = np.exp(np.arange(256, dtype=np.float32) / -_STEPS)[arrays["steps"]]
    return SoundModel(arrays["alphabet"], emissions, arrays["chance"], arrays["usage"], language)


@kernel
def _tree(letters: Ints, offsets: Ints, weeks: Ints) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """Of sorted names, depth first.

    Each node has a letter, a depth, the next node not below it, a name, and the weeks of all names below.
    """
    size = len(letters) + 1
    letter, depth = np.zeros(size, np.uint8), np.zeros(size, np.uint8)
    onward, ends = np.zeros(size, np.int32), np.full(size, -1, np.int32)
    below = np.zeros(size, np.int64)
    path, count, length = np.zeros(LONGEST_NAME, np.int32), 0, 0
    for name in range(len(offsets) - 1):
        own, shared = letters[offsets[name] : offsets[name + 1]] - 97, 0
        while shared < min(length, len(own)) and letter[path[shared]] == own[shared]:
            shared += 1
        for place in range(shared, length):
            onward[path[place]] = count
        length = len(own)
        for place in range(shared, length):
            letter[count], depth[count], path[place] = own[place], place + 1, count
            count += 1
        if shared < length:
            ends[count - 1] = name
        for place in range(length):
            below[path[place]] |= weeks[name]
    for place in range(length):
        onward[path[place]] = count
    return letter[:count], depth[:count], onward[:count], ends[:count], below[:count]


@kernel
def _search(
    emissions: Floats,
    chance: Floats,
    codes: Ints,
    offsets: Ints,
    weeks: Ints,
    letter: Ints,
    depth: Ints,
    onward: Ints,
    ends: Ints,
    below: Ints,
) -> tuple[Ints, Floats]:
    """The sound model's sum over paths, a letter at a time, as a ratio to chance."""
    names = np.full((len(offsets) - 1, _KEPT), -1, np.int32)
    sounds = np.full((len(offsets) - 1, _KEPT), _LEAST, np.float32)
    # After so many letters: that so many units are done, and that the next unit is still sounding.
    done, sounding = np.zeros((LONGEST_NAME, LONGEST_NAME + 1)), np.zeros((LONGEST_NAME, LONGEST_NAME + 1))
    last, bar = np.full(LONGEST_NAME, EDGE), np.exp(_BRANCH + _GAIN * np.arange(LONGEST_NAME).clip(0, 14))
    for row in range(len(names)):
        units = codes[offsets[row] : offsets[row + 1]]
        if not 0 < len(units) < LONGEST_NAME:
            continue
        done[0, 0], node = 1, 0
        for i, unit in enumerate(units):
            done[0, i + 1] = done[0, i] * emissions[unit, EDGE, EDGE]
        while node < len(letter):
            if not below[node] & weeks[row]:
                node = onward[node]
                continue
            level, now = depth[node], letter[node]
            before, last[level] = last[level - 1], now
            scale, most = 1 / chance[before, now], 0.0
            for i, unit in enumerate(units):
                heard = done[level - 1, i] * emissions[unit, EDGE, now]
                heard = scale * (heard + sounding[level - 1, i] * emissions[unit, before, now])
                sounding[level, i], most = heard, max(most, heard)
                done[level, i + 1] = (
                    heard * emissions[unit, now, EDGE] + done[level, i] * emissions[unit, EDGE, EDGE]
                )
            if ends[node] >= 0 and most > bar[level]:
                sound, worst = (
                    np.log(done[level, len(units)] / chance[now, EDGE] + 1e-300),
                    sounds[row].argmin(),
                )
                if sound > sounds[row, worst]:
                    names[row, worst], sounds[row, worst] = ends[node], sound
            node = node + 1 if most > bar[level] else onward[node]
    return names, sounds
