"""The words of a sentence as the dictionary knows them, with the user's terms added to it."""

from collections.abc import Iterable
from functools import cache, cached_property

import polars as pl

from coburst.blocks import tokens
from coburst.blocks.corpus import Side
from coburst.blocks.dictionary import Dictionary
from coburst.blocks.results import Pairs, Sentence
from coburst.blocks.tags import tag_chinese, tag_english
from coburst.decipher.lexicon import cedict, from_pairs


@cache
def _cedict() -> Dictionary:
    return Dictionary(cedict())


class Terms:
    def __init__(self, lexicon: Pairs = ()) -> None:
        added = list(tokens.listed_terms(lexicon))
        self._entries = pl.DataFrame(added, {"source": pl.String, "target": pl.String}, orient="row")
        self._prefixes = tokens.with_prefixes([source for source, _ in added])

    @cached_property
    def dictionary(self) -> Dictionary:
        if self._entries.is_empty():
            return _cedict()
        return Dictionary(pl.concat([cedict(), from_pairs(self._entries)]))

    def words(self, chinese: Sentence) -> list[str]:
        return tokens.respell(folded(chinese), self._prefixes)

    def chinese(self, sentences: Iterable[Sentence]) -> Side:
        words = list(map(self.words, sentences))
        return Side(words, list(map(tag_chinese, words)))

    def english(self, sentences: Iterable[Sentence]) -> Side:
        printed = [sentence.tokens for sentence in sentences]
        return Side(
            [list(map(tokens.fold_english, each)) for each in printed], list(map(tag_english, printed))
        )


def folded(chinese: Sentence) -> list[str]:
    return list(map(tokens.fold_chinese, chinese.tokens))
