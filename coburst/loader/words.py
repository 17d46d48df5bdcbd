"""From tokens as printed to words: one id for every script, letter case and inflection of a word."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from coburst.arrays import Flags, Ints
from coburst.loader.corpus import Corpus

_EMOTICONS = frozenset({":)", ":(", ";)", ":-)", ":-(", ";-)"})


@dataclass(frozen=True)
class Words:
    texts: list[str]  # sorted, so that ids do not depend on the order of loading
    of_spelling: Ints
    plain: list[str]  # each spelling normalised, but not reduced to its lemma
    is_stop: Flags
    is_mark: Flags  # punctuation


def words_of(corpus: Corpus) -> Words:
    """A capitalised token is a common word only if the stream often prints it in lower case, too.

    So "Forces" becomes "force", while "Pence" does not become "penny".
    """
    language = corpus.language
    counts = np.zeros(len(corpus.spellings), np.int64)
    np.add.at(counts, corpus.tokens, 1)
    # Nothing is left of a stray accent or joiner, which then counts as punctuation.
    normal = [language.normalise(spelling) or spelling for spelling in corpus.spellings]
    plain, of_plain = _numbered(normal)
    in_lower_case = np.array([spelling == spelling.lower() for spelling in corpus.spellings])
    lower = np.bincount(of_plain, counts * in_lower_case)
    common = lower >= 0.2 * np.bincount(of_plain, counts)
    lemmas = [language.lemma(word) if common[number] else word for number, word in enumerate(plain)]
    texts, of_lemma = _numbered(lemmas)
    stop_words = language.stop_words
    return Words(
        texts,
        of_lemma[of_plain],
        normal,
        np.array([text in stop_words for text in texts]),
        np.array([_is_mark(text) for text in texts]),
    )


def _numbered(texts: list[str]) -> tuple[list[str], Ints]:
    distinct = sorted(set(texts))
    numbers = {text: number for number, text in enumerate(distinct)}
    return distinct, np.array([numbers[text] for text in texts], np.int32)


def _is_mark(text: str) -> bool:
    if text.isalnum() or text in _EMOTICONS:
        return False
    # Currency signs and emoji mean the same in every language.
    return not any(
        character.isalnum() or character >= "\U0001f300" or unicodedata.category(character) == "Sc"
        for character in text
    )
