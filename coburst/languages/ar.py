"""Arabic."""

import re

from coburst.languages.base import Language

_STOP_WORDS = """
    في من إلى على عن مع بين بعد قبل عند حتى منذ خلال ضد نحو حول دون لدى أمام عبر تحت فوق إثر وسط بشأن و أو
    أم ثم لكن بل أن إن أنه إنه أنها إنها لأن إذا إذ لو كي حيث حين بينما فيما كما مما لا لم لن ما ماذا
    لماذا كيف متى أين هل قد لقد ليس غير إلا هو هي هم نحن أنا هذا هذه ذلك تلك هؤلاء هناك الذي التي الذين كل
    بعض أي كان كانت يكون تكون تم يتم به بها له لها لهم فيه فيها منه منها عليه عليها ب ل قال قالت يقول تقول
"""
_CLITICS = "و- ف- ب- ل- ك- وب- ول- لل-ال ولل-ال"
#: Vowel signs and the stretching stroke are optional.
_OPTIONAL = re.compile("[\u064b-\u0652\u0670\u0640]")
#: Writers often leave the hamza off an alif, and keyboards differ.
_VARIANTS = str.maketrans("أإآٱیک", "اااايك")


class Arabic(Language):
    """The article stays with its word: الدوحة is Doha, and دوحة a tree."""

    stop_words = frozenset(
        clitic + word for word in _STOP_WORDS.translate(_VARIANTS).split() for clitic in ("", "و")
    ) - {"ولي", "وام"}
    lists_stop_words = True
    particles = frozenset(_CLITICS.split())
    name_links = frozenset({"بن", "ال"})

    def normalise(self, text: str) -> str:
        return _OPTIONAL.sub("", super().normalise(text)).translate(_VARIANTS)


LANGUAGE = Arabic
