"""The sentences that translate each other inside pairs of stories."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from coburst.arrays import row_sums
from coburst.blocks import tokens
from coburst.blocks.affinity import spelled_alike
from coburst.blocks.aligner import align_with
from coburst.blocks.dictionary import incidence_of
from coburst.blocks.fixed import PhraseList
from coburst.blocks.results import Alignment, Pairs
from coburst.blocks.tags import closed_classes
from coburst.blocks.terms import Terms

MIN_MATCH = 0.6  # Below this, independent reports of one event outnumber translations.
SHORTEST, LONGEST = 5, 120  # words
CHARACTERS_A_WORD = (0.9, 3.2)  # Chinese characters for each English word, in all but a few translations.
LEAST_COVERED = 0.4  # The share of English content words in the dictionary that makes a pair worth aligning.
MOST_SENTENCES = 300  # of a story
BATCH = 5000  # story pairs

_CHINESE_SENTENCE = re.compile(r"[^。！？!?\n]+[。！？!?]*[”」』）]*")
_ENGLISH_END = re.compile(rf"(\b{tokens.ABBREVIATION}\.)|(\n|[.!?]+[\"”’)]*(?=\s+[\"“‘(]?[A-Z0-9]))")


def chinese_sentences(text: str) -> list[str]:
    return [sentence for part in _CHINESE_SENTENCE.findall(text) if (sentence := part.strip())]


def english_sentences(text: str) -> list[str]:
    marked = _ENGLISH_END.sub(lambda end: end[1] or end[2] + "\n", text)
    return [sentence for part in marked.split("\n") if (sentence := part.strip())]


def mine_sentences(stories: Pairs, *, lexicon: Pairs = (), min_match: float = MIN_MATCH) -> list[Alignment]:
    """The aligned sentence pairs of (Chinese text, English text) stories, best first, each sentence once.

    `min_match` is the least `Alignment.score` at which two sentences count as translations.
    """
    terms, rest = Terms(lexicon), iter(stories)
    candidates: dict[tuple[str, str], None] = {}
    while batch := list(islice(rest, BATCH)):
        candidates |= dict.fromkeys(_covered(list(_similar_lengths(batch)), terms))
    aligned = [each for each in align_with(terms, PhraseList(), candidates) if each.score >= min_match]
    found, used = [], set[str]()
    for each in sorted(aligned, key=lambda each: -each.score):
        if used.isdisjoint(texts := (each.source.text, each.target.text)):
            used.update(texts)
            found.append(each)
    return found


def _similar_lengths(stories: Pairs) -> Iterator[tuple[str, str]]:
    for story in stories:
        chinese = chinese_sentences(story[0])[:MOST_SENTENCES]
        for english in english_sentences(story[1])[:MOST_SENTENCES]:
            if SHORTEST <= (words := len(english.split())) <= LONGEST:
                least, most = (words * ratio for ratio in CHARACTERS_A_WORD)
                yield from ((each, english) for each in chinese if least <= len(each) <= most)


def _numbered(texts: Iterable[str]) -> dict[str, int]:
    return {text: k for k, text in enumerate(dict.fromkeys(texts))}


def _content_words(english: str) -> set[str]:
    words = map(tokens.fold_english, tokens.cut_english(english).tokens)
    return {word for word in words if word[:1].isalnum() and word not in closed_classes("en")}


def _covered(pairs: Sequence[tuple[str, str]], terms: Terms) -> list[tuple[str, str]]:
    """A cheap first pass: the pairs whose English words the Chinese mostly explains, whatever their order."""
    if not pairs:
        return []
    chinese, english = (_numbered(pair[side] for pair in pairs) for side in (0, 1))
    sources = [terms.words(tokens.cut_chinese(text)) for text in chinese]
    targets = list(map(_content_words, english))
    rows, columns = (_numbered(word for words in side for word in words) for side in (sources, targets))
    table = terms.dictionary.listed(list(rows)) @ terms.dictionary.stems_of(list(columns))
    explained = (incidence_of(sources, rows) @ (table + spelled_alike(list(rows), list(columns)))).sign()
    wanted = incidence_of(targets, columns)[[english[pair[1]] for pair in pairs]]
    met = row_sums(explained[[chinese[pair[0]] for pair in pairs]].multiply(wanted))
    return [pairs[k] for k in np.flatnonzero(met >= np.maximum(LEAST_COVERED * row_sums(wanted), 2)).tolist()]
