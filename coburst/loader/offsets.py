"""Where a story's tokens stand in its text as it was given, before HTML was stripped and letters folded."""

import unicodedata

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints, kernel, offsets_of
from coburst.languages.base import Language, code_points
from coburst.loader.cutting import BREAK
from coburst.plain_text import blanked_markup

#: How many letters may lie between two tokens, as where a text was broken off with "… [+123 chars]".
_LONGEST_GAP = 1000
#: Line breaks become the first, so neither can be looked for in the text.
_STAND_INS = f"¦{BREAK}"


def token_offsets(
    language: Language, fields: pl.Series, spellings: list[str], tokens: Ints
) -> tuple[Ints, Ints]:
    """Each token's start and end in its field, in characters. In `tokens`, a 0 ends each of the `fields`.

    Both sides are reduced to their bare letters, in which the tokens follow one another.
    """
    text = code_points(blanked_markup(fields).str.join("").item())
    # The hyphen of "anti-Biden" is cut as part of the second word, and is no part of the name.
    printed = pl.Series(spellings, dtype=pl.String).str.replace("^-(.)", "$1")
    spelled = code_points(printed.str.join("").item())
    used = np.zeros(max(text.max(initial=0), spelled.max(initial=0)) + 1, np.int32)
    used[text] = used[spelled] = 1
    distinct = np.flatnonzero(used)
    used[distinct] = np.arange(len(distinct))
    characters = list(map(chr, distinct.tolist()))
    letters = [_letters(each) for each in language.prepare(pl.Series(characters, dtype=pl.String))]
    # An accent belongs to the letter before it, also where that ends a name.
    is_accent = np.array(
        [
            not own and unicodedata.category(each)[0] == "M"
            for each, own in zip(characters, letters, strict=True)
        ],
        bool,
    )
    table = offsets_of(np.array([*map(len, letters)], np.int64)), code_points("".join(letters)).copy()
    bounds, spelling_bounds = (offsets_of(each.str.len_chars().to_numpy()) for each in (fields, printed))
    return _aligned(
        *_reduced(used[text], bounds, *table),
        _reduced(used[spelled], spelling_bounds, *table)[:2],
        tokens.astype(np.int32),
        bounds,
        is_accent[used[text]],
    )


def _letters(prepared: str) -> str:
    return "".join(
        each
        for each in unicodedata.normalize("NFKD", prepared)
        if not (each.isspace() or unicodedata.combining(each) or each in _STAND_INS)
    )


@kernel
def _reduced(text: Ints, bounds: Ints, starts: Ints, letters: Ints) -> tuple[Ints, Ints, Ints]:
    """The letters of some texts, where each text's begin, and the character from which each letter came."""
    size = 0
    for character in text:
        size += starts[character + 1] - starts[character]
    reduced, origins, new_bounds = (
        np.empty(size, np.uint32),
        np.empty(size, np.int64),
        np.zeros(len(bounds), np.int64),
    )
    filled = 0
    for part in range(len(bounds) - 1):
        for place in range(bounds[part], bounds[part + 1]):
            for i in range(starts[text[place]], starts[text[place] + 1]):
                reduced[filled], origins[filled] = letters[i], place
                filled += 1
        new_bounds[part + 1] = filled
    return reduced, new_bounds, origins


@kernel
def _aligned(
    text: Ints,
    ends: Ints,
    origins: Ints,
    spellings: tuple[Ints, Ints],
    tokens: Ints,
    bounds: Ints,
    is_accent: Flags,
) -> tuple[Ints, Ints]:
    """A token that has no letters, or that is not found, is empty and stands where the last one ended."""
    letters, starts = spellings
    first, last = np.zeros(len(tokens), np.int64), np.zeros(len(tokens), np.int64)
    field = cursor = end = 0
    for place, token in enumerate(tokens):
        start, low = end, starts[token]
        size = starts[token + 1] - low
        for at in range(cursor, min(cursor + _LONGEST_GAP, ends[field + 1] - size + 1) if size else 0):
            same = 0
            while same < size and text[at + same] == letters[low + same]:
                same += 1
            if same == size:
                cursor, start, end = at + size, origins[at], origins[at + size - 1] + 1
                while end < bounds[field + 1] and is_accent[end]:
                    end += 1
                break
        first[place], last[place] = start - bounds[field], end - bounds[field]
        if not token:
            field += 1
            cursor, end = ends[field], bounds[field]
    return first, last
