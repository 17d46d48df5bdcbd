"""German."""

from coburst.languages.base import Language

_ARTICLES = """
    der die das den dem des ein eine einen einem einer eines im am zum zur beim vom ins kein keine keinen
    diese dieser dieses diesem diesen seine seiner seinen ihre ihrer ihren viele mehrere alle zwei drei neue
    neuen
"""


class German(Language):
    noun_markers = frozenset(_ARTICLES.split())
    name_links = Language.name_links | {"für", "zu"}


LANGUAGE = German
