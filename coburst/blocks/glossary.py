"""What is known before aligning: CC-CEDICT with the user's terms, and the phrases that make fixed blocks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import polars as pl

from coburst.blocks.bitext import Bitext, TaggedText
from coburst.blocks.dictionary import Dictionary, default_dictionary
from coburst.blocks.matcher import Matcher
from coburst.blocks.results import TextPairs
from coburst.decipher.lexicon import cedict, from_pairs
from coburst.languages.grammar import CHINESE, ENGLISH
from coburst.languages.grammar.base import has_han, table_rows
from coburst.spans import Block, Sentence


class Glossary:
    def __init__(self, lexicon: TextPairs = (), phrases: TextPairs = ()) -> None:
        self._added = list(_listed(lexicon))
        self._terms = Matcher([chinese for chinese, _ in self._added])
        built_in = [(zh, en) for zh, choices in table_rows("phrases.tsv") for en in choices.split("|")]
        self._translations = defaultdict[str, set[tuple[str, ...]]](set)
        for chinese, english in _listed((*built_in, *phrases)):
            self._translations[chinese].add(tuple(ENGLISH.words(ENGLISH.cut(english))))
        self._phrases = Matcher(self._translations)

    @cached_property
    def dictionary(self) -> Dictionary:
        if not self._added:
            return default_dictionary()
        added = pl.DataFrame(self._added, ["source", "target"], orient="row")
        return Dictionary(pl.concat([cedict(), from_pairs(added)]))

    def words(self, chinese: Sentence) -> list[str]:
        """Folded. Where the segmenter cut one of the user's terms, each piece stands for the whole term."""
        words = CHINESE.words(chinese)
        spelled = list(words)
        for (start, end), term in self._terms.find(words):
            if spelled[start:end] == words[start:end]:
                spelled[start:end] = [term] * (end - start)
        return spelled

    def bitext(self, chinese: Sequence[Sentence], english: Sequence[Sentence]) -> Bitext:
        words = list(map(self.words, chinese))
        # Capitals help to tag English, so it is tagged as printed.
        english_tags = [ENGLISH.tag(sentence.tokens) for sentence in english]
        return Bitext(
            TaggedText(CHINESE, words, list(map(CHINESE.tag, words))),
            TaggedText(ENGLISH, list(map(ENGLISH.words, english)), english_tags),
        )

    def fixed_blocks(self, chinese: list[str], english: list[str]) -> list[Block]:
        """The longest phrases that both sentences have; repeats pair up in order (Xia et al., 3.2)."""
        blocks: list[Block] = []
        free_chinese, free_english = list(chinese), list(english)
        for (low, high), text in self._phrases.find(chinese):
            places = (
                (start, start + len(phrase))
                for phrase in sorted(self._translations[text], key=lambda phrase: (-len(phrase), phrase))
                for start, word in enumerate(english)
                if word == phrase[0] and tuple(free_english[start : start + len(phrase)]) == phrase
            )
            if all(free_chinese[low:high]) and (place := next(places, None)):
                free_chinese[low:high] = [""] * (high - low)
                free_english[slice(*place)] = [""] * (place[1] - place[0])
                blocks.append(Block("fixed", (low, high), place, 1.0))
        return blocks


def _listed(pairs: TextPairs) -> Iterator[tuple[str, str]]:
    """Each pair's folded Chinese and its English, whichever of them the list has first."""
    for chinese, english, *_ in pairs:
        if has_han(english) and not has_han(chinese):
            chinese, english = english, chinese
        if chinese.strip() and english.strip():
            yield "".join(map(CHINESE.fold, chinese.split())), english
