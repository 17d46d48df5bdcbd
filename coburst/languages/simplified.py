"""Folding Chinese to simplified script, from the traditional forms of Taiwan, Hong Kong or anywhere else."""

import re
from collections.abc import Callable
from functools import cache, partial

from coburst.caches import kept
from coburst.languages.cedict import cedict_text

#: Taiwan writes the first for the second (隨著, 随着), but some words have it everywhere (著名).
_ZHU, _ZHE = "著", "着"


def simplify(text: str) -> str:
    """Simplified script, character for character."""
    return _regional_folder()(converter("t2s")(text))


@cache
def converter(name: str) -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC(name).convert
    return convert


@cache
def _regional_folder() -> Callable[[str], str]:
    """Folds the forms that OpenCC's general conversion leaves, such as 衞, 砲 and 著.

    Its conversions for Taiwan and Hong Kong cannot simply follow: they spoil simplified text (显著, 么).
    """
    variants, keeping_zhu = _variants_and_words_with_zhu()

    def fold(match: re.Match[str]) -> str:
        text, place = match.string, match.start()
        if match[0] == _ZHU and any(text.startswith(word, place - word.index(_ZHU)) for word in keeping_zhu):
            return _ZHU
        return variants[match[0]]

    return partial(re.compile(f"[{''.join(variants)}]").sub, fold)


@kept
def _variants_and_words_with_zhu() -> tuple[dict[str, str], list[str]]:
    entries = cedict_text()
    words = set(re.findall(r"\n\S+ (\S+) \[", entries))
    variants = _listed_variants(entries, set("".join(words))) | _regional_variants()
    return variants, [word for word in words if _ZHU in word and word.replace(_ZHU, _ZHE) not in words]


def _regional_variants() -> dict[str, str]:
    """The characters that OpenCC changes only when it is told that a text is from Taiwan or Hong Kong."""
    characters = "\n".join(map(chr, range(0x4E00, 0xA000)))
    general, taiwan, hong_kong = (converter(name)(characters)[::2] for name in ("t2s", "tw2s", "hk2s"))
    # 么 is a variant in Taiwan, but first of all the simplified form of 麼.
    simplified = {new for old, new in zip(characters[::2], general, strict=True) if old != new}
    return {
        old: new
        for region in (taiwan, hong_kong)
        for old, usual, new in zip(characters[::2], general, region, strict=True)
        if old == usual != new and old not in simplified
    }


def _listed_variants(entries: str, in_simplified_words: set[str]) -> dict[str, str]:
    """The characters that CC-CEDICT always writes otherwise in simplified script."""
    pairs = re.findall(r"\n([\u3400-\u9fff]) (\S) \[", entries)
    general = converter("t2s")
    return {
        old: general(new)
        for old, new in reversed(pairs)
        if old not in in_simplified_words and general(old) == old
    }
