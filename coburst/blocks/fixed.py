"""Fixed blocks: listed phrases, found in both sentences at once (Xia et al., section 3.2)."""

from collections import defaultdict

from coburst.blocks import wordlists
from coburst.blocks.results import Block, Pairs
from coburst.blocks.tokens import cut_english, fold_english, listed_terms, runs, with_prefixes


class PhraseList:
    """The built-in phrases and the user's."""

    def __init__(self, phrases: Pairs = ()) -> None:
        built_in = [(zh, en) for zh, choices in wordlists.rows("phrases.tsv") for en in choices.split("|")]
        self.translations: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for chinese, english in listed_terms((*built_in, *phrases)):
            self.translations[chinese].add(tuple(map(fold_english, cut_english(english).tokens)))
        self.prefixes = with_prefixes(self.translations)

    def find(self, chinese: list[str], english: list[str]) -> list[Block]:
        """The longest phrases that do not overlap; repeats pair up in order."""
        blocks: list[Block] = []
        free_chinese, free_english = list(chinese), list(english)
        for (low, high), text in runs(chinese, self.prefixes):
            places = (
                (start, start + len(phrase))
                for phrase in sorted(self.translations[text], key=lambda phrase: (-len(phrase), phrase))
                for start, word in enumerate(english)
                if word == phrase[0] and tuple(free_english[start : start + len(phrase)]) == phrase
            )
            if all(free_chinese[low:high]) and (place := next(places, None)):
                free_chinese[low:high] = [""] * (high - low)
                free_english[slice(*place)] = [""] * (place[1] - place[0])
                blocks.append(Block("fixed", (low, high), place, 1.0))
        return blocks
