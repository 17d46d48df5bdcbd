"""Keys under which names are compared when their language is not known, as those of a knowledge base."""

import polars as pl
from anyascii import anyascii

#: Accents, and the vowel points that Arabic and Hebrew mostly leave out.
_OPTIONAL_MARKS = r"[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670]"
#: "The" in "The Hague", and what tells namesakes apart in "Georgia (country)".
_NO_PART_OF_THE_NAME = r"^the\s+|(.)\s*\([^()]*\)\s*$"


def name_keys(names: pl.Series) -> pl.Series:
    """The same for any letter case, accents, spaces and punctuation, and for either script of Chinese."""
    keys = (
        names.str.normalize("NFKD")
        .str.to_lowercase()
        .str.replace_all(_NO_PART_OF_THE_NAME, "$1")
        .str.replace_all(rf"{_OPTIONAL_MARKS}|[^\p{{L}}\p{{M}}\p{{N}}]+", "")
    )
    foreign = keys.filter(keys.str.len_bytes() > keys.str.len_chars())
    letters = pl.Series(sorted(set(foreign.str.join("").item())), dtype=pl.String)
    plain = {each: anyascii(each).lower() for each in letters.filter(letters.str.contains(r"\p{Latin}"))}
    if len(han := letters.filter(letters.str.contains(r"\p{Han}"))):
        from coburst.languages import language

        plain |= dict(zip(han, language("zh").normalise(" ".join(han)).split(" "), strict=True))
    changed = {old: new for old, new in plain.items() if old != new}
    return keys.str.replace_many(changed) if changed else keys
