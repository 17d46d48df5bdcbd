"""The signs of a name in Arabic."""

from coburst.languages.naming.base import Naming


class ArabicNaming(Naming):
    optional_starts = frozenset({"ال"})


NAMING = ArabicNaming
