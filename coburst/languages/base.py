"""The interface of a language. As it stands, it serves any language written with spaces."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from threading import get_ident
from typing import Any, ClassVar

import numpy as np
import polars as pl
import Stemmer
from anyascii import anyascii
from numpy.typing import NDArray

from coburst.languages.abjads import abjad_readings, is_abjad

# A hyphen stays with the word after it, so that "Jong-un" and "Jong Un" are the same two words.
_LETTER = r"[\p{L}\p{M}\u200c\u200d--\p{Han}]"
TOKEN = "|".join(
    [
        r"https?://[!-~]*[A-Za-z0-9/]",
        r"[:;]-?[()]\B",
        r"[\p{Han}〇]+",
        r"(?:[A-Z]\.){2,}",
        rf"-?{_LETTER}+(?:-?\d+{_LETTER}*|&{_LETTER}+|['’]{_LETTER}{{3,}})*",
        r"['’](?:s|t|d|m|re|ve|ll)\b",
        r"\d+(?:[.,:/-]\d+)*",
        r"\S",
    ]
)

#: Soft hyphens, zero-width spaces and joiners, direction marks, variation selectors and their like.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]+"
)
#: In these scripts a joiner changes how the letter before it looks, as in Persian می‌شود.
_SHAPED = "".join(
    rf"\p{{scx={script}}}"
    for script in ("Arabic", "Syriac", "Mongolian", "Bengali", "Kannada", "Malayalam", "Sinhala", "Telugu")
)
#: Marathi and Nepali write a special r with a joiner. Elsewhere in Devanagari, joiners are litter.
_SHAPING_JOINER = rf"[[{_SHAPED}]&&[\p{{L}}\p{{M}}]][\u200c\u200d]|र्\u200d"


def changed_where(texts: pl.Series, pattern: str, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Make a slow change only in the few texts that hold a pattern."""
    places = texts.str.contains(pattern).arg_true()
    return texts.clone().scatter(places, change(texts[places])) if len(places) else texts


def _visible(texts: pl.Series) -> pl.Series:
    shaped = texts.str.replace_all(f"({_SHAPING_JOINER})(?:{_INVISIBLE.pattern})?|{_INVISIBLE.pattern}", "$1")
    return shaped.str.replace_all(r"\u200c([^\p{L}\p{M}]|$)", "$1")


def without_spaces(phrases: pl.Series) -> pl.Series:
    """Only Latin words keep the space after them, and only before another or a number."""
    return phrases.str.replace_all("([^A-Za-z]) ", "$1").str.replace_all(" ([^0-9A-Za-z])", "$1")


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


@lru_cache(64)
def _stemmer(code: str, _thread: int) -> Any:
    """Snowball's, if it has the language. Threads may not share one."""
    try:
        return Stemmer.Stemmer(code, 0)
    except KeyError:
        return None


class Kind(IntEnum):
    """What a token can be within a term, in a language written without spaces."""

    OTHER = 0
    PIECE = 1  # a lone character: often what the segmenter left of a word that it does not know
    NAME = 2
    NOUN = 3
    CATEGORY = 4  # ends a name and says what it is: province, committee
    NEVER = 5


class Language:
    """How text is cut into tokens, and which tokens are one word."""

    #: The pattern of a token in a prepared text.
    token: ClassVar[str] = TOKEN
    #: The pattern of a word that was broken off. Without spaces its start is unknown, so it is the whole run.
    broken_word: ClassVar[str] = r"\p{Han}+|[^\s\p{Han}]*"
    #: Whether a term is made of words. If not, it is made of characters, as in Chinese and Japanese.
    spaced: ClassVar[bool] = True
    #: What stands between the words of a phrase. To choose between two ways of working, ask `spaced`.
    joiner: ClassVar[str] = " "
    #: Whether a dictionary decides where its words end.
    segmented: ClassVar[bool] = False
    #: Words that are no terms, and that neither start nor end one.
    stop_words: ClassVar[frozenset[str]] = frozenset()
    #: Whether those are all. If not, a stream shows the rest.
    lists_stop_words: ClassVar[bool] = False
    #: Small words that are written together with a name, such as "-와" or "ب-". One that hides letters of the
    #: name gives them too: "لل-ال". None if a stream must show its affixes, and empty if names have none.
    particles: ClassVar[frozenset[str] | None] = None
    #: Lower-case words that may stand inside a name.
    name_links: ClassVar[frozenset[str]] = frozenset(
        {"al", "bin", "da", "de", "del", "der", "di", "do", "du", "el", "la", "le", "van", "von"}
    )
    #: Where every noun has a capital, the words that stand before nouns and seldom before names.
    noun_markers: ClassVar[frozenset[str]] = frozenset()
    #: Characters that follow a name to say what it is, and that a translation often leaves out.
    categories: ClassVar[frozenset[str]] = frozenset()
    #: Without spaces: the words that count things, and the mark between the parts of a foreign name.
    numerals: ClassVar[frozenset[str]] = frozenset()
    name_dot: ClassVar[str] = "·"
    #: The code of the language with which its sentences can be aligned block by block, its own coming first.
    blocks_with: ClassVar[str | None] = None
    #: The extra of coburst that brings its segmenter, and the modules that show it is installed.
    extra: ClassVar[tuple[str, list[str]]] = ("", [])
    sentence_ends: ClassVar[frozenset[str]] = frozenset(".!?؟۔։")

    def __init__(self, code: str) -> None:
        self.code = code

    @property
    def knows_words(self) -> bool:
        """Whether its tokens are words, by spaces or a segmenter. If not, they are single characters."""
        return self.spaced or self.segmented

    def prepare(self, texts: pl.Series) -> pl.Series:
        """The texts as printed, in the form in which they are cut."""
        return changed_where(texts, _INVISIBLE.pattern, _visible).str.normalize("NFKC")

    def word_starts(self, text: str) -> NDArray[np.intp]:
        """The places in a prepared text where two words touch, with no white space between them."""
        return np.empty(0, np.intp)

    def space(self, texts: pl.Series) -> pl.Series:
        """The texts as printed, with white space wherever two words would otherwise touch."""
        prepared = self.prepare(texts)
        if (self.spaced and not self.segmented) or texts.is_empty():
            return prepared
        # One long string, because a call per text costs more than the cutting.
        printed = "\x1e".join(prepared)
        spaced = np.insert(code_points(printed), self.word_starts(printed), ord(" "))
        return pl.Series(spaced.tobytes().decode("utf-32-le").split("\x1e"), dtype=pl.String)

    def cut(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's tokens as printed, punctuation included."""
        spaced = self.space(pl.Series(texts, dtype=pl.String))
        tokens: list[list[str]] = spaced.str.extract_all(self.token).to_list()
        return tokens

    def normalise(self, text: str) -> str:
        """The form shared by all ways of writing a token: letter case, digits, invisible marks."""
        text = unicodedata.normalize("NFKC", text)
        if len(text) > 1:
            text = _INVISIBLE.sub("", text.removeprefix("-"))
        if text[:1].isdecimal():
            text = "".join(anyascii(each) if each.isdecimal() else each for each in text if each != ",")
        return text.lower()

    def lemma(self, word: str) -> str:
        """The dictionary form of a normalised word that is not a name."""
        if not self.has_lemmas or not word.isalpha():
            return word
        import simplemma

        return simplemma.lemmatize(word, self.code).lower()

    def name_lemma(self, word: str) -> str:
        """The base form of a normalised name, if a dictionary has it as a name: wiednia gives wiedeń."""
        if not self.has_lemmas or not word.isalpha():
            return word
        import simplemma

        lemma = simplemma.lemmatize(word.capitalize(), self.code)
        # A foreign name may look like a form of a short native one, as Lee does of Lea.
        return lemma.lower() if lemma.istitle() and lemma[:3].lower() == word[:3] else word

    def stem(self, word: str) -> str:
        """What related words have in common, such as a noun and its adjective."""
        stemmer = _stemmer(self.code, get_ident())
        return str(stemmer.stemWord(word)) if stemmer else word

    def kinds(self, words: Sequence[str]) -> list[Kind]:
        """Only a language that is not `spaced` needs to tell these apart."""
        return [Kind.OTHER] * len(words)

    def name_types(self, words: Sequence[str]) -> list[str | None]:
        """Where a dictionary lists a word as a name: "person", "place", "organisation" or "other"."""
        return [None] * len(words)

    def sound_units(self, texts: pl.Series) -> pl.Series:
        """Normalised texts, rewritten so that each character stands for one sound or syllable."""
        return texts

    def romanise(self, text: str) -> str:
        """The text in lower-case ASCII."""
        return anyascii(text).lower()

    def readings(self, character: str) -> list[str]:
        """The ways in which one character is romanised, commonest first."""
        return abjad_readings(character) if is_abjad(character) else [self.romanise(character)]

    def variants(self, letters: set[str]) -> dict[str, str]:
        """Other scripts' forms of these normalised letters, each with the letter that it stands for."""
        return {}

    def lexicon(self, target_code: str) -> pl.DataFrame | None:
        """Its default lexicon into another language, if it has one: `source`, `target` and `name`."""
        return None

    def cognates(self, target_code: str) -> pl.DataFrame | None:
        """A related language's lexicon in this one's spelling: 中東 is the Middle East in Japanese, too."""
        return None

    def join(self, phrases: pl.Series) -> pl.Series:
        """Each list of tokens as one printed phrase."""
        return phrases.list.join(" ").str.replace_all(" ([-’'])", "$1").str.replace("^-(.)", "$1")

    def term_texts(self, phrases: Sequence[str]) -> list[tuple[str, str]]:
        """The two texts that a term typed by someone may have: as a name, and as common words."""
        plain = [" ".join(map(self.normalise, tokens)) for tokens in self.cut(phrases)]
        lemmas = [" ".join(map(self.lemma, words.split(" "))) for words in plain]
        as_names, as_words = (
            self.join(pl.Series(each, dtype=pl.String).str.split(" ")) for each in (plain, lemmas)
        )
        return list(zip(as_names, as_words, strict=True))

    @cached_property
    def has_lemmas(self) -> bool:
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        return self.code in SUPPORTED_LANGUAGES
