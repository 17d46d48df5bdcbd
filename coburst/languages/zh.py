"""Chinese, in either script."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np
import polars as pl
from numpy.typing import NDArray

from coburst.languages.base import Kind, Language, changed_where, code_points, without_spaces
from coburst.languages.cedict import cedict
from coburst.languages.simplified import simplify

__all__ = ["LANGUAGE", "BareChinese", "Chinese", "simplify"]

_STOP_WORDS = """
    的 了 是 在 和 与 及 或 等 也 被 把 将 对 为 从 而 但 并 就 还 又 已 这 之 其 该 他 她
    它 我 你 们 于 有 说 称 较 着 个 让 向 由 因 我们 你们 他们 她们 它们 自己 这个 那个 这些
    那些 这样 那样 这种 这是 这里 那里 这次 这项 一个 一些 一名 一种 什么 怎么 如何 为何 因为 所以
    因此 由于 但是 不过 然而 虽然 尽管 如果 即使 而且 并且 以及 或者 还是 以便 对于 关于 至于 根据
    按照 通过 除了 其中 其他 已经 曾经 正在 将会 可以 可能 应该 没有 不是 就是 也是 都是 还有 不会
    不能 是否 之后 之前 之间 以来 以后 同时 此外 另外 目前 表示 指出 认为 包括 作为 成为 进行 非常
    仍然 今天 昨天 今日 昨日 有关 相关 一直 随后 此前 当时
"""
_PARTICLES = frozenset("的了是在")
_INSTITUTIONS = re.compile(
    "(公司|集团|委员会|组织|协定|协议|条约|联盟|运动|银行|法院|议会|国会|电视台|大学|战争|冲突|系统"
    "|医院|机场|教堂|广场|通讯社|基金会|协会|电站|电厂)$"
)
#: Short enough for its words to stay in the processor's cache. No word runs on past a space.
_PASSAGE = re.compile(r".{1,4000}[^ ]*", re.DOTALL)
_NAME_DOTS = str.maketrans(dict.fromkeys("・‧•∙⋅", "·"))
#: Some papers print a name's dot as a full stop.
_STOP_AS_DOT = r"(\p{Han})\.(\p{Han})"


class Chinese(Language):
    spaced = False
    joiner = ""
    segmented = True
    stop_words = frozenset(_STOP_WORDS.split())
    lists_stop_words = True
    particles = frozenset()
    categories = frozenset("省州市县镇村区邦郡府岛山河湖湾港城号症病奖党族寺宫站节局会旅礁")
    numerals = frozenset("一二两三四五六七八九十百千万几多数")
    blocks_with = "en"
    sentence_ends = frozenset("。!?！？")

    def prepare(self, texts: pl.Series) -> pl.Series:
        prepared = super().prepare(texts).str.replace_all(r"[\x00\x1e]", " ")
        return changed_where(prepared, _STOP_AS_DOT, _with_name_dots)

    def word_starts(self, text: str) -> NDArray[np.intp]:
        characters, cuts = code_points(text), self._segment(text)
        is_han = (characters >= 0x3400) & (characters < 0xA000) | (characters >= 0x20000)
        return cuts[is_han[cuts] | is_han[cuts - 1]]

    def _segment(self, text: str) -> NDArray[np.intp]:
        import rjieba

        # Without the HMM, which glues unknown names to their neighbours; discovery joins their pieces.
        words = (rjieba.cut(simplify(passage), False) for passage in _PASSAGE.findall(text))
        return np.fromiter(map(len, chain.from_iterable(words)), np.intp).cumsum()[:-1]

    def normalise(self, text: str) -> str:
        text = unicodedata.normalize("NFKC", text).translate(_NAME_DOTS)
        # Twice, as a few names are spared in traditional script only: 蕭乾 gives 萧乾, and that 萧干.
        return super().normalise(text if text.isascii() else simplify(simplify(text)))

    def lemma(self, word: str) -> str:
        return word

    def kinds(self, words: Sequence[str]) -> list[Kind]:
        return [self._kind(word) for word in words]

    def _kind(self, word: str) -> Kind:
        if word == "·":
            return Kind.PIECE
        if word in _PARTICLES or word < "\u3400" or not word.isalpha():
            return Kind.NEVER
        if len(word) == 1:
            return Kind.CATEGORY if word in self.categories else Kind.PIECE
        return Kind.NEVER if word in self.stop_words else self._part_of_speech(word)

    def _part_of_speech(self, word: str) -> Kind:
        import rjieba

        if _INSTITUTIONS.search(word):
            return Kind.CATEGORY
        tag = rjieba.tag(word, False)[-1][1]
        if tag.startswith(("nr", "ns", "nz", "nt")):
            return Kind.NAME
        return Kind.NOUN if "n" in tag or tag in ("j", "l", "s") else Kind.OTHER

    def romanise(self, text: str) -> str:
        return "".join(self.readings(character)[0] for character in text)

    def readings(self, character: str) -> list[str]:
        return _pinyin(character) or [super().romanise(character)]

    def variants(self, letters: set[str]) -> dict[str, str]:
        characters = list(map(chr, range(0x3400, 0xA000)))
        folded = zip(characters, self.normalise(" ".join(characters)).split(" "), strict=True)
        return {old: new for old, new in folded if old != new and new in letters}

    def lexicon(self, target_code: str) -> pl.DataFrame | None:
        return cedict() if target_code == "en" else None

    def join(self, phrases: pl.Series) -> pl.Series:
        return without_spaces(super().join(phrases))


class BareChinese(Chinese):
    """The low-resource setting: no segmenter's dictionary and no pinyin."""

    segmented = False

    def _segment(self, text: str) -> NDArray[np.intp]:
        return np.arange(1, len(text))

    def readings(self, character: str) -> list[str]:
        return [character.lower() if character.isascii() else ""]


def _with_name_dots(texts: pl.Series) -> pl.Series:
    # Twice, as the two dots of 阿里.本.哈马德 share a character.
    return texts.str.replace_all(_STOP_AS_DOT, "$1·$2").str.replace_all(_STOP_AS_DOT, "$1·$2")


@cache
def _pinyin(character: str) -> list[str]:
    from pypinyin.pinyin_dict import pinyin_dict

    toneless = unicodedata.normalize("NFD", pinyin_dict.get(ord(character), "")).encode("ascii", "ignore")
    return list(dict.fromkeys(filter(None, toneless.decode().split(","))))


LANGUAGE = Chinese
