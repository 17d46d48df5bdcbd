"""French."""

from coburst.languages.elision import Eliding, elided, token_with


class French(Eliding):
    stop_words = elided("c d j l m n s t qu jusqu lorsqu puisqu quoiqu")
    token = token_with(stop_words, surname_initials="MN")


LANGUAGE = French
