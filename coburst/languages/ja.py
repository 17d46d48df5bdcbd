"""Japanese, through Sudachi."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
import polars as pl
from anyascii import anyascii
from numpy.typing import NDArray

from coburst.languages.base import TOKEN, Kind, Language, code_points, without_spaces
from coburst.languages.cedict import cedict
from coburst.languages.simplified import converter

_STOP_WORDS = """
    の に は を が と で も へ や か な ね よ ば て た だ し さ せ れ い う ん ず ぬ ら お ご から まで
    より など だけ ほど って つつ ながら たり ため こと もの よう そう ところ ほか なか うち これ それ
    あれ この その あの どの ここ そこ どう なぜ する され ある あり あっ いる なる なり なっ ない なく
    なかっ です でし ます まし ませ られ れる られる せる たい いう いい つい おり おい よる よっ でき
    できる べき また しかし そして さらに 氏 さん
"""
_SCRIPT = r"\p{Han}\p{Hiragana}\p{Katakana}ー〆"
_JAPANESE = "々〆ぁ-ヺー-ヿ㐀-鿿\U00020000-\U0003ffff"
_KANJI, _KATAKANA = re.compile("[々㐀-鿿\U00020000-\U0003ffff]"), re.compile("[ァ-ヺー]+")
_IS_JAPANESE = re.compile(f"[{_JAPANESE}]")
#: No word runs on past a space, and Sudachi refuses long texts.
_PASSAGE = re.compile(r"[^\s\x1e]{1,4000}")
_TO_KATAKANA = {hiragana: hiragana + 0x60 for hiragana in range(ord("ぁ"), ord("ゖ") + 1)}
#: The parts of a foreign name are joined in several ways: アブレゴ＝ガルシア.
_NAME_DOTS = str.maketrans("=゠·", "・・・")
_TYPES = {"人名": "person", "地名": "place"}
_INSTITUTIONS = ("大学", "銀行", "委員会", "機構", "機関", "連合", "会社", "裁判所", "議会", "協会")

#: A kana and a small one after it are one syllable. Each such pair gets a private character to stand for it.
_SYLLABLES = [
    kana + small for kana in "イウキギクグシジチツテデトドニヒビピフミリヴ" for small in "ァィゥェォャュョ"
]
_PRIVATE = [chr(0xF0000 + number) for number in range(len(_SYLLABLES))]
_SYLLABLE_OF = dict(zip(_PRIVATE, _SYLLABLES, strict=True))
_SIGNS = {
    "ー": ["", "r"],
    "ッ": ["", "t", "k"],
    "ン": ["n", "m"],
    "ウ": ["u", "w", ""],
    "ヂ": ["ji"],
    "ヅ": ["zu"],
}
#: Japanese has one sound for each of these pairs.
_ALIKE = {"r": "l", "b": "v"}


class Japanese(Language):
    token = rf"[{_SCRIPT}]+|{TOKEN}"
    broken_word = rf"[{_SCRIPT}]+|[^\s{_SCRIPT}]*"
    extra = ("ja", ["sudachipy", "sudachidict_core"])
    spaced = False
    joiner = ""
    segmented = True
    stop_words = frozenset(_STOP_WORDS.split())
    lists_stop_words = True
    particles = frozenset()
    categories = frozenset("省州市県町村区郡府都島山川湖湾港城号症病賞党族寺駅庁局会軍")
    numerals = frozenset("一二三四五六七八九十百千万億兆数")
    name_dot = "・"
    sentence_ends = frozenset("。!?！？")

    def prepare(self, texts: pl.Series) -> pl.Series:
        return super().prepare(texts).str.replace_all(r"[\x00\x1e]", " ")

    def normalise(self, text: str) -> str:
        return super().normalise(text).translate(_NAME_DOTS)

    def word_starts(self, text: str) -> NDArray[np.intp]:
        tokenizer = _tokenizer(frozenset())
        cuts = (
            passage.start() + word.end()
            for passage in _PASSAGE.finditer(text)
            for word in tokenizer.tokenize(passage[0])
        )
        inner = np.fromiter(cuts, np.intp)
        inner, is_japanese = inner[inner < len(text)], code_points(text) >= ord("々")
        # Numbers and Latin words are cut as in every language.
        return inner[is_japanese[inner] | is_japanese[inner - 1]]

    def kinds(self, words: Sequence[str]) -> list[Kind]:
        return [self._kind(word) for word in words]

    def _kind(self, word: str) -> Kind:
        if word == self.name_dot:
            return Kind.PIECE
        if word in self.stop_words or not _IS_JAPANESE.match(word):
            return Kind.NEVER
        if word in self.categories or word.endswith(_INSTITUTIONS):
            return Kind.CATEGORY
        if len(word) == 1:
            return Kind.PIECE if word > "ゖ" else Kind.NEVER
        tags, listed = _entry(word)
        # Katakana that no dictionary has mostly spells a foreign name.
        if tags[1] == "固有名詞" or (not listed and _KATAKANA.fullmatch(word)):
            return Kind.NAME
        return Kind.NOUN if tags[0] in ("名詞", "形状詞", "接尾辞") else Kind.NEVER

    def name_types(self, words: Sequence[str]) -> list[str | None]:
        entries = (_entry(word) if _IS_JAPANESE.match(word) else ((), False) for word in words)
        return [
            _TYPES.get(tags[2], "other") if listed and tags[1] == "固有名詞" else None
            for tags, listed in entries
        ]

    def sound_units(self, texts: pl.Series) -> pl.Series:
        return pl.Series(map(_in_katakana, texts), dtype=pl.String).str.replace_many(_SYLLABLES, _PRIVATE)

    def romanise(self, text: str) -> str:
        syllables = re.findall(".[ァィゥェォャュョ]?", _in_katakana(text))
        return re.sub("(?<=[ou])u", "", "".join(_readings(each)[0] for each in syllables))

    def readings(self, character: str) -> list[str]:
        return _readings(_SYLLABLE_OF.get(character, character))

    def cognates(self, target_code: str) -> pl.DataFrame | None:
        return _from_chinese() if target_code == "en" else None

    def join(self, phrases: pl.Series) -> pl.Series:
        return without_spaces(super().join(phrases))


@cache
def _from_chinese() -> pl.DataFrame:
    entries = cedict().filter(pl.col("source").str.len_chars() > 1)
    kanji = converter("t2jp")(converter("s2t")("\n".join(entries["source"])))
    return entries.with_columns(source=pl.Series(kanji.split("\n")))


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary  # type: ignore[import-untyped]

    return Dictionary()


def _tokenizer(fields: frozenset[str]) -> Any:
    """Threads may not share one. Mode B keeps a surname apart from a given name, but 委員会 whole."""
    return _dictionary().tokenizer("B", fields=set(fields))


@lru_cache(1 << 18)
def _entry(word: str) -> tuple[tuple[str, ...], bool]:
    """The part of speech of a word's last piece, and whether the dictionary has the whole word."""
    pieces = _tokenizer(frozenset({"pos"})).tokenize(word[-1000:], "C")
    return tuple(pieces[-1].part_of_speech()), len(pieces) == 1 and not pieces[0].is_oov()


@lru_cache(1 << 18)
def _in_katakana(text: str) -> str:
    """Kanji are read by the word: 石破 is イシバ, though 破 alone is ハ."""
    if _KANJI.search(text):
        words = _tokenizer(frozenset({"reading_form"})).tokenize(text[:1000])
        text = "".join(
            each.reading_form() if _KANJI.search(each.surface()) else each.surface() for each in words
        )
    return text.translate(_TO_KATAKANA)


@cache
def _readings(syllable: str) -> list[str]:
    """Hepburn's first. In a foreign name the vowel of ス or ト may be only a filler."""
    if syllable in _SIGNS:
        return _SIGNS[syllable]
    sound = anyascii(syllable[0]).lower()
    if syllable[1:]:
        onset, vowel = sound[:-1] or {"i": "y", "u": "w"}.get(sound, ""), anyascii(syllable[1]).lower()
        sound = onset + (vowel[-1] if onset in ("sh", "ch", "j", "y") else vowel)
    sounds = [sound, sound[:-1]] if re.fullmatch(".+u|[td]o|chi|ji", sound) else [sound]
    return sounds + [_ALIKE[each[0]] + each[1:] for each in sounds if each[:1] in _ALIKE]


LANGUAGE = Japanese
