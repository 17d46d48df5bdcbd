"""The sentences that say the same, wholly or in part, inside pairs of stories."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from coburst.arrays import row_sums
from coburst.blocks.affinity import spelled_alike
from coburst.blocks.aligner import align_with
from coburst.blocks.checking import checked
from coburst.blocks.dictionary import incidence_of, numbered
from coburst.blocks.glossary import Glossary
from coburst.blocks.results import Alignment, Pair, TextPairs
from coburst.languages.grammar import CHINESE, ENGLISH

SentencePair = tuple[str, str]

MIN_MATCH = 0.6  # Below this, two sentences seldom share more than a few phrases.
SHORTEST, LONGEST = 5, 120  # words
CHARACTERS_A_WORD = (0.9, 3.2)  # Chinese characters for each English word, in all but a few translations.
LEAST_COVERED = 0.4  # The share of English content words in the dictionary that makes a pair worth aligning.
MOST_SENTENCES = 300  # of a story
LEAST_MATCHED, MATCHED_SHARE = 6, 0.5  # The sentences that match in a story that was translated.
BATCH = 5000  # story pairs


def mine_sentences(
    stories: TextPairs, *, lexicon: TextPairs = (), min_match: float = MIN_MATCH
) -> list[Alignment]:
    """The aligned sentence pairs of (Chinese text, English text) stories, best first, each sentence once.

    `min_match` is the least `Alignment.score`. Only blocks whose every word is accounted for stay aligned,
    one English for each Chinese phrase, and `is_translation` says whether that holds for the whole pair, or
    the stories themselves are translations.
    """
    glossary, rest = Glossary(lexicon), iter(stories)
    candidates: dict[SentencePair, None] = {}
    long_stories: list[tuple[int, set[SentencePair]]] = []
    while batch := [_sentences(story) for story in islice(rest, BATCH)]:
        plausible = [list(_similar_lengths(*story)) for story in batch]
        candidates |= dict.fromkeys(_covered(list(chain.from_iterable(plausible)), glossary))
        long_stories += [
            (max(map(len, story)), candidates.keys() & pairs)
            for story, pairs in zip(batch, plausible, strict=True)
            if min(map(len, story)) >= LEAST_MATCHED
        ]
    aligned = [each for each in align_with(glossary, candidates) if each.score >= min_match]
    found, used = [], set[str]()
    for each in sorted(aligned, key=lambda each: -each.score):
        if used.isdisjoint(_texts(each)):
            used.update(_texts(each))
            found.append(each)
    translated = _in_translated_stories(found, long_stories)
    return [
        replace(each, is_translation=True) if _texts(each) in translated else each for each in checked(found)
    ]


def _texts(alignment: Alignment) -> SentencePair:
    return alignment.source.text, alignment.target.text


def _in_translated_stories(
    found: list[Alignment], stories: list[tuple[int, set[SentencePair]]]
) -> set[SentencePair]:
    """Where most sentences of two stories match, one story is a translation, however freely it is worded.

    A story is given as its number of sentences and its candidate pairs.
    """
    scores = {_texts(each): each.score for each in found}
    translated = set()
    for length, pairs in stories:
        matched = [pair for pair in pairs if pair in scores]
        if len(matched) >= max(LEAST_MATCHED, MATCHED_SHARE * length):
            translated |= {pair for pair in matched if scores[pair] >= MIN_MATCH}
    return translated


def _sentences(story: Pair | tuple[str, str]) -> tuple[list[str], list[str]]:
    return CHINESE.sentences(story[0])[:MOST_SENTENCES], ENGLISH.sentences(story[1])[:MOST_SENTENCES]


def _similar_lengths(chinese: list[str], english: list[str]) -> Iterator[SentencePair]:
    for sentence in english:
        if SHORTEST <= (words := len(sentence.split())) <= LONGEST:
            least, most = (words * ratio for ratio in CHARACTERS_A_WORD)
            yield from ((each, sentence) for each in chinese if least <= len(each) <= most)


def _content_words(english: str) -> set[str]:
    words = ENGLISH.words(ENGLISH.cut(english))
    return {word for word in words if word[:1].isalnum() and word not in ENGLISH.closed}


def _covered(pairs: Sequence[SentencePair], glossary: Glossary) -> list[SentencePair]:
    """A cheap first pass: the pairs whose English words the Chinese mostly explains, whatever their order."""
    if not pairs:
        return []
    chinese, english = (numbered(pair[side] for pair in pairs) for side in (0, 1))
    sources = [glossary.words(CHINESE.cut(text)) for text in chinese]
    targets = list(map(_content_words, english))
    rows, columns = (numbered(word for words in side for word in words) for side in (sources, targets))
    table = glossary.dictionary.lists(list(rows), list(columns))
    explained = (incidence_of(sources, rows) @ (table + spelled_alike(list(rows), list(columns)))).sign()
    wanted = incidence_of(targets, columns)[[english[pair[1]] for pair in pairs]]
    met = row_sums(explained[[chinese[pair[0]] for pair in pairs]].multiply(wanted))
    return [pairs[k] for k in np.flatnonzero(met >= np.maximum(LEAST_COVERED * row_sums(wanted), 2)).tolist()]
