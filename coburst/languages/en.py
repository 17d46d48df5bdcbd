"""English."""

import re

from anyascii import anyascii

from coburst.languages.base import Language

# Function words only: packaged lists also drop "fire", "state" and "un".
_STOP_WORDS = """
    a about above across after again against ago all almost along already also although always am amid
    among an and another any are aren around as at be because been before behind being below between both
    but by can cannot could couldn did didn do does doesn doing done down during each either else even
    ever every few for from had hadn has hasn have haven having he her here hers herself him himself his
    how however i if in into is isn it its itself just many me might more most mr mrs ms much must my
    myself neither no nor not now of off on once only onto or other our ours out over own per said same
    say says shall she should shouldn since so some still such than that the their theirs them themselves
    then there these they this those though through to too toward towards under until up upon us very via
    was wasn we were weren what when where whether which while who whom whose why will with within without
    would wouldn yet you your yours 's 't 'd 'm 're 've 'll
"""
_ACRONYMS_LIKE_STOP_WORDS = frozenset({"US", "WHO", "IT", "IS"})
#: What Snowball leaves between a country and its people: Russia, Russian; China, Chinese.
_NATIONALITY = re.compile("(?<=.{4})(ian|ean|an|es|ish|ia|[aeiy])$")


class English(Language):
    stop_words = frozenset(_STOP_WORDS.split())
    lists_stop_words = True
    particles = frozenset()
    name_links = Language.name_links | {"and", "for", "of", "on", "the", "'s"}

    def normalise(self, text: str) -> str:
        if text[-1:] == "." and text.isupper():
            text = text.replace(".", "")
        if text.removeprefix("-") in _ACRONYMS_LIKE_STOP_WORDS:
            return text.removeprefix("-")
        word = super().normalise(text).replace("’", "'")
        # Publishers disagree on accents: Erdoğan, Erdogan.
        return anyascii(word) if word.isalpha() and max(word) < "\u0250" else word

    def lemma(self, word: str) -> str:
        return word if word in self.stop_words or word.isupper() else super().lemma(word)

    def stem(self, word: str) -> str:
        return _NATIONALITY.sub("", super().stem(word))


LANGUAGE = English
