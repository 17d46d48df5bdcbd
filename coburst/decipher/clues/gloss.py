"""The gloss clue: a name is followed by its original in brackets, as in 馬沙（Sergio Massa）."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations, takewhile

import numpy as np

from coburst.arrays import Floats, Ints
from coburst.decipher.pairs import Features, Pairs
from coburst.loader.discovery import LONGEST_TERM
from coburst.loader.discovery.punctuation import gloss_places
from coburst.loader.terms import Terms

_GLOSS_ENDS = frozenset("),;、¶¦")


@dataclass(frozen=True)
class GlossClue:
    pairs: Pairs
    whole: Floats  # how often the target was all of the gloss
    part: Floats  # how often it was some of its words
    glossed: Floats  # [source term]: how often it was glossed at all
    stories: Ints  # [source term]

    def features(self, pairs: Pairs) -> Features:
        whole, part = self.pairs.look_up(self.whole, pairs), self.pairs.look_up(self.part, pairs)
        glossed = self.glossed[pairs.source]
        return {
            "gloss": (whole + part) / (glossed + 0.5),
            "whole gloss": whole / (glossed + 0.5),
            "times glossed so": np.log1p(whole + part),
            # The last word of a longer name is often glossed, yet in few of its own stories.
            "stories glossed so": np.sqrt(
                np.minimum(whole / (self.stories[pairs.source] + 1), 1), dtype=np.float32
            ),
            "times glossed": np.log1p(glossed),
        }


def find_glosses(source: Terms, target: Terms) -> GlossClue:
    own, other = ({text: number for number, text in enumerate(each.texts)} for each in (source, target))
    language, counts = source.language, Counter[tuple[int, int, bool]]()
    normal, other_normal = cache(language.normalise), cache(target.language.normalise)

    @cache
    def is_syllable(word: str) -> bool:
        """A lone character that the segmenter could not place is most likely part of the name after it."""
        return language.segmented and len(word) == 1 and word.isalpha() and word not in language.stop_words

    glossed = np.zeros(len(source), np.float32)
    for (before, gloss), times in _brackets(source).items():
        words = list(map(normal, before))
        texts = (
            language.joiner.join(words[i:]) for i in range(1, len(words)) if not is_syllable(words[i - 1])
        )
        terms = [own[text] for text in texts if text in own]
        if not language.knows_words:  # two characters that end a longer term are only its last syllables
            terms = terms[:1] + [term for term in terms[1:] if len(source.texts[term]) > 2]
        words = list(map(other_normal, gloss)) if terms else []
        for term in terms:
            glossed[term] += times
        for start, stop in combinations(range(len(words) + 1), 2):
            if (text := target.language.joiner.join(words[start:stop])) in other:
                for term in terms:
                    counts[term, other[text], stop - start == len(words)] += times
    cells = np.array([(*cell, times) for cell, times in counts.items()], np.int64).reshape(-1, 4)
    pairs = Pairs.of(cells[:, 0], cells[:, 1])
    places = pairs.find(cells[:, 0], cells[:, 1])
    whole, part = (
        np.bincount(places, cells[:, 3] * (cells[:, 2] == is_whole), len(pairs)) for is_whole in (1, 0)
    )
    return GlossClue(
        pairs, whole.astype(np.float32), part.astype(np.float32), glossed, source.column("stories")
    )


def _brackets(terms: Terms) -> Counter[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The tokens before each bracket that opens with a Latin letter, and the tokens in it."""
    tokens, spellings = terms.corpus.tokens, terms.corpus.spellings
    stops, brackets = gloss_places(terms.corpus)
    places = np.hstack(
        [stops[:, None] + np.arange(-LONGEST_TERM - 1, 0), brackets[:, None] + np.arange(1, LONGEST_TERM + 2)]
    )
    found: Counter[tuple[tuple[str, ...], tuple[str, ...]]] = Counter()
    for row in np.take(tokens, places, mode="wrap").tolist():
        around = [spellings[token] for token in row]
        gloss = takewhile(lambda token: token not in _GLOSS_ENDS, around[LONGEST_TERM + 1 :])
        found[tuple(around[: LONGEST_TERM + 1]), tuple(gloss)] += 1
    return found
