"""Italian."""

from coburst.languages.elision import Eliding, elided, token_with


class Italian(Eliding):
    stop_words = elided(
        "c d l m n s t v un all coll dall dell nell sull quest quell anch com cos dov senz tutt nessun"
    )
    token = token_with(stop_words, surname_initials="DMN")
    name_links = Eliding.name_links | elided("dall dell")


LANGUAGE = Italian
