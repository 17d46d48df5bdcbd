"""Names that no dictionary lists, matched by sound."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np

from coburst.arrays import Floats, group_max
from coburst.blocks.bitext import Bitext
from coburst.blocks.dictionary import Dictionary, default_dictionary
from coburst.caches import kept
from coburst.decipher.sound import SoundModel, learn_sounds, letters_of
from coburst.languages import language
from coburst.languages.grammar.base import HAN

LONGEST_NAME = 7  # characters
MOST_TRIALS = 300  # In a very long pair, a name tries only this many spellings near its own place.
EVEN_ODDS = 5.0  # The log likelihood ratio at which two words of one pair are as likely a name as not.
LEAST_NAMES = 3  # A character that fewer known names use is more likely part of the next word.
SOUND_MARGIN = 2.0  # A smaller difference between two such ratios means little.

_IS_HAN = re.compile(f"[{HAN}]+").fullmatch


@lru_cache(1)
def _sound_model(dictionary: Dictionary, unheard: frozenset[str]) -> SoundModel:
    known = dictionary.entries.filter("name")
    return learn_sounds(known.select("source", "target"), language("zh"), language("en"), "".join(unheard))


@kept
def _default_sounds() -> dict[str, Any]:
    """A model's tables, for the characters in more than one headword: nearly all that occur."""
    dictionary = default_dictionary()
    counts = Counter("".join(dictionary.rows))
    model = _sound_model(dictionary, frozenset(each for each, count in counts.items() if count > 1))
    return {name: table for name, table in vars(model).items() if name != "language"}


def _model_for(dictionary: Dictionary, texts: Iterable[str]) -> SoundModel:
    characters = frozenset("".join(texts))
    if dictionary.is_default and characters.issubset(map(chr, _default_sounds()["alphabet"].tolist())):
        return SoundModel(**_default_sounds(), language=language("zh"))
    heard = set(dictionary.entries.filter("name")["source"].str.join().item())
    return _sound_model(dictionary, characters - heard)


def _sound_scores(pairs: Sequence[tuple[str, str]], dictionary: Dictionary) -> Floats:
    """For each (Chinese, English) pair, the log likelihood ratio that the two are one name."""
    if not pairs:
        return np.zeros(0, np.float32)
    chinese, english = zip(*pairs, strict=True)
    return _model_for(dictionary, chinese).score(chinese, english)


def transliterations(pairs: Iterable[tuple[str, str]], dictionary: Dictionary) -> set[tuple[str, str]]:
    """The (Chinese, English) pairs that sound alike, with no character to spare: not 海地人 for "Haiti"."""
    model = _model_for(dictionary, ())
    usual = set(map(chr, model.alphabet[model.usage[: len(model.alphabet)] >= LEAST_NAMES]))
    tried = sorted({(zh, en) for zh, en in pairs if _could_be_name(zh) and usual.issuperset(zh)})
    trials = [(text, en) for zh, en in tried for text in (zh, zh[1:], zh[:-1])]
    scores = _sound_scores(trials, dictionary).reshape(-1, 3)
    return set(compress(tried, scores[:, 0] > scores[:, 1:].max(axis=1, initial=EVEN_ODDS)))


def expanded_names(dictionary: Dictionary) -> set[tuple[str, str]]:
    """The entries whose last word is all that the Chinese says, such as 拜登 with "Joe Biden"."""
    names = dictionary.entries.filter("name").select("source", "target").iter_rows()
    full = [(zh, en) for zh, en in names if " " in en and en.istitle() and _could_be_name(zh)]
    trials = [(zh, text) for zh, en in full for text in (en.split()[-1], en)]
    last, whole = _sound_scores(trials, dictionary).reshape(-1, 2).T
    # The model has learned these very entries, so it may hear a given name that is not there.
    surnames = transliterations(trials[::2], dictionary)
    is_surname = np.array([trial in surnames for trial in trials[::2]])
    return set(compress(full, is_surname | (last > np.maximum(whole - SOUND_MARGIN, SOUND_MARGIN))))


def _could_be_name(chinese: str) -> bool:
    return 1 < len(chinese) <= LONGEST_NAME and bool(_IS_HAN(chinese))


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


def add_names(bitext: Bitext, affinity: Floats, dictionary: Dictionary, strength: float) -> None:
    """Raise the cells between each unexplained English name and the Chinese that sounds like it."""
    source, target = bitext.source, bitext.target
    texts: dict[str, int] = {}
    trials: list[tuple[int, ...]] = []
    for pair, tags in enumerate(target.tags):
        if "R" in tags:
            best = bitext.matrix(affinity, pair).max(axis=0).tolist()
            names = [j for j, tag in enumerate(tags) if tag == "R" and best[j] < strength]
            spellings = _spellings(source.sentences[pair], source.tags[pair], dictionary) if names else []
            numbered = [(texts.setdefault(text, len(texts)), start, end) for text, start, end in spellings]
            for j in names:
                first = max(len(numbered) - MOST_TRIALS, 0) * j // len(tags)
                nearest = numbered[first : first + MOST_TRIALS]
                trials += [(spelling, pair, j, start, end) for spelling, start, end in nearest]
    if not trials:
        return
    model = _model_for(dictionary, texts)
    table = np.array(trials)
    tokens = target.starts[table[:, 1]] + table[:, 2]
    units, letters = model.units_of(list(texts)), letters_of(list(target.vocabulary))
    scores = model.score_pairs(units, letters, table[:, 0], target.ids[tokens])
    best_score = group_max(tokens, scores, len(target.ids))
    # A run with a character too many or too few sounds alike too, but less so than the name itself.
    close = (scores > 0) & (scores > best_score[tokens] - 1)
    for (_, pair, j, start, end), score in zip(table[close].tolist(), scores[close].tolist(), strict=True):
        cells = bitext.matrix(affinity, pair)[start:end, j]
        np.maximum(cells, strength / (1 + np.exp(EVEN_ODDS - score)), out=cells)
