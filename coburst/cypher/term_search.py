"""From terms as people type them to their nodes."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from coburst.cypher.graph import Reader
from coburst.cypher.keys import key
from coburst.cypher.streams import Stream
from coburst.escaping import DIRECTIONS, printable

#: No term is longer, so longer text is not worth cutting.
LONGEST_TERM = 200


class Term(NamedTuple):
    key: int
    stream: str
    text: str
    display: str
    stories: int


def tidy(typed: str) -> str:
    """Without stray white space, control characters, or bytes that a terminal could not decode."""
    return " ".join(printable(re.sub(DIRECTIONS, "", typed)).encode(errors="replace").decode().split())


def _as_typed(_stream: Stream, phrases: Sequence[str]) -> Iterable[tuple[str, str]]:
    return ((phrase, phrase.lower()) for phrase in phrases)


def _normalised(stream: Stream, phrases: Sequence[str]) -> Iterable[tuple[str]]:
    from coburst.languages import language

    return zip(map(language(stream.language, stream.low_resource).normalise, phrases))


def term_texts(stream: Stream, phrases: Sequence[str]) -> Iterable[tuple[str, str]]:
    """Each phrase's text as a name, and as common words."""
    from coburst.languages import language

    return language(stream.language, stream.low_resource).term_texts(phrases)


#: Cheapest first: the later ones load libraries and dictionaries, which takes longer than a lookup.
_SPELLERS: tuple[Callable[[Stream, Sequence[str]], Iterable[Sequence[str]]], ...] = (
    _as_typed,
    _normalised,
    term_texts,
)


def find_terms(graph: Reader, streams: Sequence[Stream], phrases: Iterable[str]) -> dict[str, list[Term]]:
    """Each tidy phrase's term in those of the streams that have a node for it."""
    found: dict[str, list[Term]] = {phrase: [] for phrase in phrases}
    wanted = [phrase for phrase in found if 0 < len(phrase) <= LONGEST_TERM]
    for speller in _SPELLERS:
        settled = set()
        for stream in streams:
            lacking = [each for each in wanted if all(term.stream != stream.name for term in found[each])]
            if not lacking:
                continue
            spellings = dict(zip(lacking, speller(stream, lacking), strict=True))
            texts = {text for each in spellings.values() for text in each}
            (row,) = graph.rows("terms_by_key", keys=[key("term", stream.name, text) for text in texts])
            stored = {term[1]: term for term in row["terms"]}
            for phrase, options in spellings.items():
                if not (hit := next((stored[text] for text in options if text in stored), None)):
                    continue
                found_key, text, display, stories, translated = hit
                if speller is term_texts and text != options[0] and not is_common_word(phrase, display):
                    continue
                found[phrase].append(Term(found_key, stream.name, text, display, stories))
                if translated:
                    settled.add(phrase)
        wanted = [phrase for phrase in wanted if phrase not in settled]
    return found


def is_common_word(phrase: str, display: str) -> bool:
    """Whether a phrase may stand for the term that its lemma finds: "Pence" is no penny."""
    return not phrase[0].isupper() or phrase.lower() == display.lower()
