"""The signs of a name in Korean."""

import polars as pl

from coburst.languages.naming.base import Naming, any_of
from coburst.languages.places import own_place_names

#: Pro-, anti- and towards; and bound for, from, made in, and the side of.
_PREFIXES, _SUFFIXES = "친반대", ["", "행", "발", "산", "측"]


class KoreanNaming(Naming):
    clips_names = True
    optional_ends = frozenset({"주", "현", "성", "시", "섬", "대", "지구", "지수"})

    def own_words(self, words: pl.Series) -> pl.Series:
        """Headlines leave out the space after a place: 뉴욕증시, New York stocks."""
        places = [name for name in own_place_names(self.language) if name.isalpha() and len(name) > 1]
        parts = words.str.extract_groups(f"^[{_PREFIXES}]?(?<place>{any_of(places)})(?<rest>.*)$").struct
        rest = parts["rest"]
        is_compound = rest.is_in(_SUFFIXES) | rest.is_in(words.implode()) & (rest.str.len_chars() > 1)
        return parts["place"].zip_with(is_compound.fill_null(False), words)


NAMING = KoreanNaming
