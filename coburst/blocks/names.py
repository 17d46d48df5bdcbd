"""Names that no dictionary lists, matched by sound."""

import re
from functools import lru_cache

import numpy as np

from coburst.arrays import Floats, group_max
from coburst.blocks.corpus import Corpus
from coburst.blocks.dictionary import Dictionary
from coburst.blocks.tokens import HAN
from coburst.decipher.sound import SoundModel, learn_sounds, letters_of
from coburst.languages import language

LONGEST_NAME = 7  # characters
MOST_TRIALS = 300  # In a very long pair, a name tries only this many spellings near its own place.
EVEN_ODDS = 5.0  # The log likelihood ratio at which two words of one pair are as likely a name as not.

_IS_HAN = re.compile(f"[{HAN}]+").fullmatch


@lru_cache(1)
def _sound_model(dictionary: Dictionary, unheard: frozenset[str]) -> SoundModel:
    """Kept, since most calls bring no character that the dictionary's names lack."""
    known = dictionary.entries.filter("name")
    sources, targets = known["source"].to_list(), known["target"].to_list()
    return learn_sounds(sources, targets, language("zh").readings, "".join(unheard))


def _spellings(words: list[str], tags: str, dictionary: Dictionary) -> list[tuple[str, int, int]]:
    """Each (text, start, end) that may be a name: pieces that the segmenter left, alone or in runs."""
    found = []
    loose = [
        tag == "R" or len(w) == 1 or w not in dictionary.rows for w, tag in zip(words, tags, strict=True)
    ]
    for start, word in enumerate(words):
        if "·" in word:
            found += [(part, start, start + 1) for part in word.split("·") if _IS_HAN(part)]
        text = ""
        for end in range(start, len(words)):
            text += words[end]
            if not (loose[end] and len(text) <= LONGEST_NAME and _IS_HAN(words[end])):
                break
            if len(text) > 1 or tags[start] in "RNJV":
                found.append((text, start, end + 1))
    return found


def add_names(corpus: Corpus, affinity: Floats, dictionary: Dictionary, strength: float) -> None:
    """Raise the cells between each unexplained English name and the Chinese that sounds like it."""
    source, target = corpus.source, corpus.target
    texts: dict[str, int] = {}
    trials: list[tuple[int, ...]] = []
    for pair, tags in enumerate(target.tags):
        if "R" in tags:
            best = corpus.matrix(affinity, pair).max(axis=0).tolist()
            names = [j for j, tag in enumerate(tags) if tag == "R" and best[j] < strength]
            spellings = _spellings(source.sentences[pair], source.tags[pair], dictionary) if names else []
            numbered = [(texts.setdefault(text, len(texts)), start, end) for text, start, end in spellings]
            for j in names:
                first = max(len(numbered) - MOST_TRIALS, 0) * j // len(tags)
                nearest = numbered[first : first + MOST_TRIALS]
                trials += [(spelling, pair, j, start, end) for spelling, start, end in nearest]
    if not trials:
        return
    heard = set(dictionary.entries.filter("name")["source"].str.join().item())
    model = _sound_model(dictionary, frozenset("".join(texts)) - heard)
    table = np.array(trials)
    tokens = target.starts[table[:, 1]] + table[:, 2]
    units, letters = model.units_of(list(texts)), letters_of(list(target.vocabulary))
    scores = model.score_pairs(units, letters, table[:, 0], target.ids[tokens])
    best_score = group_max(tokens, scores, len(target.ids))
    # A run with a character too many or too few sounds alike too, but less so than the name itself.
    close = (scores > 0) & (scores > best_score[tokens] - 1)
    for (_, pair, j, start, end), score in zip(table[close].tolist(), scores[close].tolist(), strict=True):
        cells = corpus.matrix(affinity, pair)[start:end, j]
        np.maximum(cells, strength / (1 + np.exp(EVEN_ODDS - score)), out=cells)
