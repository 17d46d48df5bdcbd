"""Terms that say more or less than their candidate: 总统阿萨德 is not Assad, nor is 尔穆 Murmu."""

import numpy as np
import polars as pl

from coburst.arrays import Floats, Ints
from coburst.decipher.clues.pronunciation import PronunciationClue
from coburst.decipher.clues.translation import Composer, Composition
from coburst.decipher.pairs import Features, Pairs
from coburst.decipher.parts import MOST_UNITS, Parts, ends_in_category, units_of
from coburst.loader.terms import Terms

#: How sure a surplus is, by whether several target words are translated, and all its common words.
_SURE = np.array([[0.4, 1.0], [0.12, 0.3]])
#: The same for an untranslated common word alone, and for a longer source that sounds better.
_TITLED, _PIECE = 0.15, 0.6


class Surplus:
    def __init__(self, source: Terms, parts: Parts, composer: Composer) -> None:
        self.ordinary, self.cores = _ordinary_units(source, parts)
        self._telling, self._ordinary_words = _telling_units(source, parts), composer.ordinary_words
        self._name_like = source.column("name")
        self._shortest_word = 1 if source.language.spaced else 2

    def of(self, pairs: Pairs, composed: Composition, clue: PronunciationClue, sound: Features) -> Floats:
        """From 0 to 1: a part of the source accounts for the target, and the rest says something more."""
        untranslated = ~composed.source_mask
        left_over = np.bitwise_count(self._telling[pairs.source] & untranslated)
        a_part = np.bitwise_count(composed.source_mask) >= self._shortest_word
        a_part &= composed.target_share > 0.25
        one_name = (sound["sound of the rest"] > 1) | (sound["sound odds"] > 3) & (
            sound["part sounds better"] <= 0
        )
        one_name &= self._name_like[pairs.source] & (sound["part is a seed"] == 0)
        surplus = (left_over > 0) & a_part & ~one_name
        titled = np.flatnonzero(self.ordinary[pairs.source] & untranslated)
        surplus[titled] |= a_part[titled] | (clue.of_cores(pairs[titled]) > -1)

        several = np.bitwise_count(composed.target_mask) > 1
        accounted = self._ordinary_words[pairs.target] & ~composed.target_mask == 0
        # Where a name has something left over on both sides, one rest may be the other: 坂本 + 龙一.
        is_plain = self._name_like[pairs.source] & (self.ordinary[pairs.source] == 0)
        accounted &= ~(is_plain & (composed.weakest_word == 0) & (sound["part is a seed"] == 0))
        surplus &= ~several | (left_over >= self._shortest_word)
        penalty = surplus * _SURE[several.astype(int), accounted.astype(int)]
        penalty[titled] = np.maximum(penalty[titled], _TITLED * (accounted & ~several)[titled])
        gain = sound["whole sounds better"]
        return np.asarray(np.maximum(penalty, _PIECE * ((gain > 1) & (gain + sound["sound odds"] > 3))))


def _telling_units(terms: Terms, parts: Parts) -> Ints:
    """For each term, a mask of the units that a translation cannot leave out.

    It may leave out a name's dots and the category at its end. A short word of the segmenter's is one idea.
    """
    language, unit = terms.language, pl.element()
    optional = unit.is_in([language.name_dot, *(language.stop_words if language.spaced else ())])
    bit = 2 ** pl.int_range(pl.len(), dtype=pl.Int64).clip(0, MOST_UNITS)
    masks = units_of(terms).list.eval(bit * ~optional).list.sum().to_numpy()
    category = ends_in_category(terms)
    one_word = (terms.table["words"].list.len() == 1).to_numpy() & (parts.sizes <= 3)
    return np.where(one_word, 0, masks & ((1 << (parts.sizes.astype(np.int64) - category)) - 1))


def _ordinary_units(terms: Terms, parts: Parts) -> tuple[Ints, list[str]]:
    """For each term, a mask of the common words at its ends that are no names; and the rest of its text."""
    common = terms.table.filter(~pl.col("name"), pl.col("words").list.len() == 1).select(
        part="text", theirs="stories"
    )
    own = pl.lit(pl.Series(parts.sizes, dtype=pl.Int64)).gather("term")
    mask, stories = pl.col("mask"), pl.lit(terms.table["stories"]).gather("term")
    runs = parts.runs.filter((mask % 2 == 1) | (mask >= 2 ** (own - 1)), (own > 3) | terms.language.spaced)
    found = (
        runs.join(common, on="part")
        .filter(pl.col("theirs") >= 2 * stories)
        .group_by("term")
        .agg(mask.bitwise_or())
    )
    masks = np.zeros(len(terms), np.int64)
    masks[found["term"].to_numpy()] = found["mask"].to_numpy()
    units, rest = units_of(terms).gather(found["term"]).to_list(), [""] * len(terms)
    for (term, bits), own_units in zip(found.iter_rows(), units, strict=True):
        rest[term] = "".join(unit for place, unit in enumerate(own_units) if not bits >> place & 1)
    return masks, rest
