"""Korean."""

import unicodedata

import polars as pl

from coburst.languages.base import Language

_CASES = "에 에서 에게 께 와 과 로 으로 까지 부터 보다 처럼 만 마저 조차 한테"
#: These may follow a case particle, too: 서울에서는.
_FINALS = "은 는 도 의 만"
_OTHERS = """
    이 가 을 를 엔 서 선 인 이나 나 이란 이라 라 이라는 라는 이라고 라고 이다 다 이며 며 였다 이었다
    로부터 으로부터 들 들이 들은 들을 들의
"""
_PARTICLES = [
    *f"{_CASES} {_FINALS} {_OTHERS}".split(),
    *(case + final for case in _CASES.split() for final in _FINALS.split()),
]
_STOP_WORDS = """
    그 이 저 및 등 또 또는 더 것 수 중 때 위해 위한 대한 대해 통해 따라 따르면 관련 가운데 그리고 그러나
    하지만 있다 있는 있어 없다 없는 했다 한다 하는 하고 된다 됐다 되는 것으로 것이라고 밝혔다 말했다
    전했다 있습니다 했습니다 밝혔습니다 안 못 왜
"""
_ONSETS = "g,k kk,g,c n d,t tt,t r,l m b,v,p pp,p s,sh,c ss,s - j,z,g jj,z ch,ts k,c t p,f,ph h"
_VOWELS = """
    a,ar ae,a ya,ia yae,a eo,u,er,o e yeo,yu ye,ie o wa,ua wae oe,oi yo,io u,oo,ou wo,wa we,ue wi,ui yu,u
    eu ui i,y,ee,
"""
_CODAS = "k,c,g k k n n n t l l l l l l l l m p,b p t t ng,n t t k t p t"
_READINGS = {
    chr(first + number): sounds.split(",")
    for first, letters in ((0x1100, _ONSETS), (0x1161, _VOWELS), (0x11A8, _CODAS))
    for number, sounds in enumerate(letters.split())
}
#: A consonant with the vowel that only fills its block.
_FILLED = [chr(0x1100 + number) + "\u1173" for number in range(19) if number != 11]
_FILLERS = [unicodedata.normalize("NFC", each) for each in _FILLED]
_READINGS |= {block: _READINGS[letters[0]] for block, letters in zip(_FILLERS, _FILLED, strict=True)}


class Korean(Language):
    stop_words = frozenset([*_STOP_WORDS.split(), *_PARTICLES]) - {"이란"}  # also Iran
    lists_stop_words = True
    particles = frozenset(f"-{particle}" for particle in _PARTICLES) - {"-인"}

    def sound_units(self, texts: pl.Series) -> pl.Series:
        """Letters, without the silent ㅇ. The filler ㅡ stays in its block: 트럼프 is 트, ㄹ, ㅓ, ㅁ, 프."""
        return texts.str.normalize("NFD").str.replace_many(_FILLED, _FILLERS).str.replace_all("\u110b", "")

    def readings(self, character: str) -> list[str]:
        return _READINGS.get(character) or super().readings(character)


LANGUAGE = Korean
