"""Catalan."""

from coburst.languages.elision import Eliding, elided, token_with


class Catalan(Eliding):
    stop_words = elided("d l m n s t")
    token = token_with(stop_words, surname_initials="MN")


LANGUAGE = Catalan
