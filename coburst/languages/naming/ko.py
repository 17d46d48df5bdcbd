"""The signs of a name in Korean."""

from coburst.languages.naming.base import Naming


class KoreanNaming(Naming):
    optional_ends = frozenset({"주", "현", "성", "시", "섬", "대", "지구"})


NAMING = KoreanNaming
