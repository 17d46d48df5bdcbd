"""Hindi."""

import re
import unicodedata

from coburst.languages.base import Language

# कर is left out: it is also the word for a tax.
_STOP_WORDS = """
    का की के को में से ने पर तक लिए लिये द्वारा और एवं तथा व या अथवा कि भी ही तो है हैं था थी थे थीं हो हूं होगा होगी होंगे
    हुआ हुई हुए हुये होता होती होते होने किया किए किये करने करते करता करती करें करेंगे करेगा करेगी करेंगी गया गई गए गयी गये
    दिया दी दिए दिये रहा रही रहे जा जाता जाती जाते जाने जाएगा जाएगी जाएंगे सकता सकती सकते यह वह ये वे इस उस इन उन इसे उसे
    इसके इसकी इसका इसमें इससे उसके उसकी उसका उनके उनकी उनका उन्हें उन्होंने जो जिस जिसमें जिसके जब अपने अपनी अपना मैं हम आप
    वाला वाली वाले नहीं न लेकिन कहा कुछ कोई किसी
"""
# A nasal before a stop of its own class is also written as a dot: हिन्दी, हिंदी.
_HALF_NASAL = re.compile("(?<=.)(?:[ङञणन]्(?=[क-घच-झट-ढत-ध])|म्(?=[प-भ]))")
# Most publishers leave the dot off borrowed sounds (ज़, फ़), but keep it under ड़ and ढ़.
_OPTIONAL_NUKTA = re.compile("(?<![डढ])\u093c")
_VARIANTS = str.maketrans("०१२३४५६७८९ँ|॥", "0123456789ं।।")

_CONSONANTS = dict(
    zip(
        "कखगघङचछजझञटठडढणतथदधनपफबभमयरलळवशषसह",
        "k kh g gh n ch chh j jh n t th d dh n t th d dh n p ph b bh m y r l l v sh sh s h".split(),  # noqa: SIM905
        strict=True,
    )
)
_VOWEL_SOUNDS = ["a", "i", "i", "u", "u", "ri", "e", "e", "ai", "o", "o", "au"]
_VOWEL_SIGNS = dict(zip("ािीुूृॅेैॉोौ", _VOWEL_SOUNDS, strict=True)) | {"्": ""}
_VOWELS = dict(zip("आइईउऊऋऍएऐऑओऔ", _VOWEL_SOUNDS, strict=True)) | {"अ": "a"}
_LATIN = str.maketrans(_CONSONANTS | _VOWEL_SIGNS | _VOWELS | {"ं": "n", "ः": "h"})
# A consonant with no sign carries an "a", which is silent at the end of a word.
_INHERENT_VOWEL = re.compile(f"(?<=[{''.join(_CONSONANTS)}])(?=[{''.join([*_CONSONANTS, *_VOWELS])}ंः])")


class Hindi(Language):
    stop_words = frozenset(_STOP_WORDS.split())
    lists_stop_words = True
    particles = frozenset()
    name_links = frozenset({"और", "एवं", "तथा", "का", "की", "के"})
    sentence_ends = frozenset("।॥|.!?")

    def normalise(self, text: str) -> str:
        word = unicodedata.normalize("NFKC", text).translate(_VARIANTS)
        if word[:1].isdecimal():
            return super().normalise(word)
        return _HALF_NASAL.sub("ं", _OPTIONAL_NUKTA.sub("", super().normalise(word)))

    def lemma(self, word: str) -> str:
        """Inflected forms stay apart, and each gets a dictionary entry of its own."""
        return word

    def romanise(self, text: str) -> str:
        plain = re.sub("[\u093c\u200c\u200d]", "", unicodedata.normalize("NFKD", text)).translate(_VARIANTS)
        spelled = _INHERENT_VOWEL.sub("a", re.sub("ं(?=[प-म])", "म्", plain))
        return super().romanise(spelled.translate(_LATIN))

    def readings(self, character: str) -> list[str]:
        sound = self.romanise(character)
        return [sound, sound + "a"] if character in _CONSONANTS else [sound]


LANGUAGE = Hindi
