"""The pronunciation clue: a name sounds like its counterpart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from coburst.arrays import Floats, Ints, kernel, offsets_of
from coburst.decipher.clues.translation import Composition
from coburst.decipher.pairs import Features, Pairs
from coburst.decipher.parts import units_of
from coburst.decipher.sound import (
    LONGEST_NAME,
    NO_MATCH,
    SoundModel,
    Strings,
    letters_of,
    log_ratio,
)
from coburst.loader.terms import Terms

#: The relative edit distances at which the paper's clue is 1, and from which it is 0.
_ALIKE, _UNLIKE = 0.25, 0.7


def spelling_similarity(romanised: Sequence[str], targets: Sequence[str]) -> Floats:
    """The paper's Sp, [source, target]: inverse to the edit distance over the target's length."""
    distance = cdist(romanised, targets, scorer=Levenshtein.distance, dtype=np.float32)
    distance /= np.maximum([len(target) for target in targets], 1)
    return np.where(distance < _UNLIKE, _ALIKE / np.maximum(distance, _ALIKE), 0).astype(np.float32)


class Listener:
    """The terms of both streams, encoded for the sound model, word by word."""

    def __init__(self, source: Terms, cores: list[str], target: Terms) -> None:
        self.source, self.cores = source, cores
        words = target.table["display"].str.split(" ") if target.language.spaced else units_of(target)
        self.word_offsets = offsets_of(words.list.len().to_numpy())
        distinct = words.explode().unique(maintain_order=True)
        spelled = pl.Series([target.language.romanise(word) for word in distinct], dtype=pl.String)
        self.words = letters_of(
            words.explode().replace_strict(distinct, spelled, return_dtype=pl.String).to_list()
        )
        self.letters = Strings(self.words.codes, self.words.offsets[self.word_offsets])
        self.is_name = target.column("name") | (not target.table["name"].any())

    def knowing(self, model: SoundModel) -> "PronunciationClue":
        units = model.units_of(self.source.texts)
        heard = np.log1p(model.usage)[units.codes]
        lengths = np.maximum(np.diff(units.offsets), 1)
        term = np.repeat(np.arange(len(lengths)), np.diff(units.offsets))
        return PronunciationClue(
            self,
            model,
            units,
            model.units_of(self.cores),
            (np.bincount(term, heard, len(lengths)) / lengths).astype(np.float32),
        )


@dataclass(frozen=True)
class PronunciationClue:
    listener: Listener
    model: SoundModel
    units: Strings
    cores: Strings
    familiarity: Floats  # [source term]: how usual its characters are in names

    def scores(self, pairs: Pairs) -> Floats:
        return self.model.score_pairs(self.units, self.listener.letters, pairs.source, pairs.target)

    def _listen(self, units: Strings, pairs: Pairs, source_masks: Ints, target_masks: Ints) -> Floats:
        model, words = self.model, self.listener.words
        return _listen(
            model.emissions,
            model.chance,
            units.codes,
            units.offsets,
            words.codes,
            words.offsets,
            self.listener.word_offsets,
            pairs.source,
            pairs.target,
            source_masks,
            target_masks,
        )

    def of_cores(self, pairs: Pairs) -> Floats:
        """How the source sounds without its ordinary words: against the target, or its first or last word."""
        unmasked = np.zeros(len(pairs), np.int64)
        return np.asarray(self._listen(self.cores, pairs, unmasked, unmasked).max(axis=0))

    def features(self, pairs: Pairs, heard: Floats, composition: Composition) -> Features:
        """`heard` holds the pairs' `scores`."""
        translated = composition.source_mask * (not self.listener.source.language.spaced)
        names = np.flatnonzero(
            self.listener.is_name[pairs.target]
            & ((np.diff(self.listener.word_offsets) > 1)[pairs.target] | (translated > 0))
        )
        whole, part, rest = scores = np.tile(heard, (3, 1))
        scores[:, names] = self._listen(
            self.units, pairs[names], translated[names], composition.target_mask[names]
        )
        whole, part, rest = (np.clip(scores, -15, 20) for scores in (whole, part, rest))
        letters = np.diff(self.listener.letters.offsets)[pairs.target]
        return {
            "sound": 1 / (1 + np.exp(-whole / 3)),
            "sound odds": whole,
            "sound per letter": np.clip(whole / np.maximum(letters, 1), -2, 3),
            "best sound": pairs.best(whole),
            "against best sound": whole - pairs.best(whole),
            "sound of one word": part,
            "sound of the rest": rest,
            "name characters": self.familiarity[pairs.source],
        }


@kernel
def _listen(
    emissions: Floats,
    chance: Floats,
    units: Ints,
    unit_offsets: Ints,
    letters: Ints,
    letter_offsets: Ints,
    word_offsets: Ints,
    sources: Ints,
    targets: Ints,
    source_masks: Ints,
    target_masks: Ints,
) -> Floats:
    """[3, pair]: the sound of the whole, of the target's first or last word, and of the untranslated rest."""
    scores = np.full((3, len(sources)), NO_MATCH, np.float32)
    paths = np.empty((LONGEST_NAME, LONGEST_NAME))
    some_units, some_letters = np.empty(LONGEST_NAME, np.int32), np.empty(LONGEST_NAME, np.int32)
    for pair in range(len(sources)):
        own = units[unit_offsets[sources[pair]] : unit_offsets[sources[pair] + 1]]
        edges = letter_offsets[word_offsets[targets[pair]] : word_offsets[targets[pair] + 1] + 1]
        if len(own) >= LONGEST_NAME or edges[-1] - edges[0] >= LONGEST_NAME:
            continue
        scores[:, pair] = log_ratio(emissions, chance, own, letters[edges[0] : edges[-1]], paths)
        if len(edges) > 2:
            first, last = letters[edges[0] : edges[1]], letters[edges[-2] : edges[-1]]
            scores[1, pair] = max(
                log_ratio(emissions, chance, own, first, paths),
                log_ratio(emissions, chance, own, last, paths),
            )
            if len(edges) == 3:  # the family name may come first
                for i in range(len(first) + len(last)):
                    some_letters[i] = last[i] if i < len(last) else first[i - len(last)]
                swapped = some_letters[: len(first) + len(last)]
                scores[0, pair] = max(scores[0, pair], log_ratio(emissions, chance, own, swapped, paths) - 1)
        if source_masks[pair]:
            unit_count = letter_count = 0
            for i in range(len(own)):
                some_units[unit_count] = own[i]
                unit_count += 1 - (source_masks[pair] >> i & 1)
            for word in range(len(edges) - 1):
                for letter in letters[edges[word] : edges[word + 1]]:
                    some_letters[letter_count] = letter
                    letter_count += 1 - (target_masks[pair] >> word & 1)
            scores[2, pair] = log_ratio(
                emissions, chance, some_units[:unit_count], some_letters[:letter_count], paths
            )
    return scores
