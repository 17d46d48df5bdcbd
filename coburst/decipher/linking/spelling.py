"""How alike two words sound, under spelling correspondences learned from the pairs found so far."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from coburst.arrays import Floats, Ints, slices
from coburst.decipher.linking.side import Side
from coburst.decipher.sound import SoundModel, Strings, learn_sounds, letters_of
from coburst.threads import in_threads

_MOST_EXAMPLES = 4000

Item = TypeVar("Item")


@dataclass(frozen=True)
class Speller:
    """The sound model spells any script in Latin letters, so it reads whichever side is not Latin."""

    source: Side
    target: Side

    def learn(self, sources: Ints, targets: Ints) -> SoundModel:
        """From pairs of words, many of which may be translated by meaning."""
        step = len(sources) // _MOST_EXAMPLES + 1
        read, spelled = self._ordered(sources[::step], targets[::step])
        reader, speller = self._sides
        return learn_sounds(
            [reader.texts[word] for word in read],
            [speller.romanised[word] for word in spelled],
            reader.language.readings,
        )

    def score(self, model: SoundModel, sources: Ints, targets: Ints) -> Floats:
        """Log likelihood ratios: above 0, a pair sounds alike."""
        read, spelled = self._ordered(sources, targets)
        units, letters = model.units_of(self._sides[0].texts), self._letters

        def batch(part: slice) -> Floats:
            return model.score_pairs(units, letters, read[part], spelled[part])

        return np.concatenate(in_threads(batch, slices(len(read), 50_000)))

    def score_texts(self, model: SoundModel, sources: list[str], targets: list[str]) -> Floats:
        """As `score`, for phrases."""
        read, spelled = self._ordered(sources, targets)
        return model.score(read, [self._sides[1].language.romanise(text) for text in spelled])

    @property
    def _sides(self) -> tuple[Side, Side]:
        return self._ordered(self.source, self.target)

    @cached_property
    def _letters(self) -> Strings:
        return letters_of(self._sides[1].romanised)

    def _ordered(self, source: Item, target: Item) -> tuple[Item, Item]:
        """What belongs to the side that is read, then to the side that is spelled."""
        return (target, source) if self.source.is_latin and not self.target.is_latin else (source, target)
