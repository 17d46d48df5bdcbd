"""Finding listed Chinese terms in a sentence, however the segmenter cut it."""

from collections.abc import Collection, Sequence

from coburst.spans import Span


class Matcher:
    def __init__(self, terms: Collection[str]) -> None:
        starts = {term[:n]: False for term in terms for n in range(1, len(term))}
        self._is_whole = starts | dict.fromkeys(terms, True)

    def find(self, words: Sequence[str]) -> list[tuple[Span, str]]:
        """Every run of words or characters that spells a term, longest first."""
        found = []
        for start, text in enumerate(words):
            end = start + 1
            while text in self._is_whole:
                if self._is_whole[text]:
                    found.append(((start, end), text))
                if end == len(words):
                    break
                text, end = text + words[end], end + 1
        return sorted(found, key=lambda run: -len(run[1]))
