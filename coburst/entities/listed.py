"""What a lexicon and CLDR say of the other side's forms. They propose, and the news decides."""

from dataclasses import dataclass

import polars as pl

from coburst.entities.text import Text
from coburst.languages.naming import any_of, naming
from coburst.languages.places import place_names

#: Every word but the small ones has a capital: "Bank of Japan".
IN_CAPITALS = r"^\p{Lu}\S*( (\p{Ll}{1,3} )*\p{Lu}\S*)*$"
#: Whether linked stories say that a word which may be an ordinary one is a name.
IS_BORNE_OUT = pl.col("story").fill_null(0) > 0.1
#: The strength of an offer, as `Hearing` counts it, and what a gloss in capitals adds.
_OFFERED, _NAMED = 10.0, 2.0


@dataclass(frozen=True)
class Listed:
    #: `key`, `means`, and whether it is a `place` of CLDR's. The one that the news uses comes first.
    matches: pl.DataFrame
    #: `key`, `means` and `strength`.
    offers: pl.DataFrame
    #: The keys of what can only be a name, and of what can only be an ordinary word.
    names: pl.Series
    words: pl.Series


def listed_forms(
    texts: tuple[Text, Text], lexicon: pl.DataFrame, used: pl.Series, found: pl.DataFrame, pivot: pl.DataFrame
) -> Listed:
    """`used` are the keys of terms, and `found` the likely translations. The rest is as for `known_forms`."""
    (own, other), is_used = texts, pl.col("key").is_in(used.implode())
    # CLDR counts "world" among its regions.
    places = place_names(own.language, other.language).filter(~pl.col("target").str.contains(r"^\p{Ll}"))
    entries = pl.concat([lexicon.with_columns(place=False), places.with_columns(name=True, place=True)])
    entries = entries.with_columns(
        pl.col("name") | pl.col("target").str.contains(IN_CAPITALS),
        key=own.keys_of_phrases(entries["source"]),
    )
    glosses = entries.filter(pl.col("name") | is_used, pl.col("source").str.len_chars() > 1)
    glosses = _glossed(glosses, other).join(pivot, on="means", how="left", maintain_order="left")

    # "Friday" and "Russian" have capitals, and the pivot knows that they are no names.
    is_name = pl.col("type").is_not_null()
    is_no_name = pl.col("stories").is_not_null() & ~is_name
    named = glosses.filter("name", ~is_no_name.any().over("key") | is_name)
    named = named.join(found.select("key", "means", "story").unique(), on=["key", "means"], how="left")
    words = pl.concat([entries.filter(~pl.col("name"))["key"], glosses.filter(is_no_name)["key"]]).unique()
    may_be_word = pl.col("key").is_in(words.implode())
    is_sure = ~may_be_word | (pl.col("words") > 1) | pl.col("place") | IS_BORNE_OUT

    usage = pl.col("stories").sqrt() * (pl.col("story").fill_null(0) + 0.05)
    usage *= pl.when("is_acronym").then(0.01).otherwise(1)
    matches = named.filter(is_name).filter(is_sure.any().over("key"))
    unsure = glosses.filter(is_name, pl.col("name") | ~(pl.col("is_word") | pl.col("is_acronym")))
    offers = [
        unsure.with_columns(strength=_OFFERED + _NAMED * pl.col("name")),
        _initials(entries.filter("name", is_used), other, pivot.filter(is_name)).with_columns(
            strength=_OFFERED
        ),
        _parts(places, texts).filter(is_used).with_columns(strength=_OFFERED),
    ]
    return Listed(
        matches.sort("place", usage, "means", descending=True).select("key", "means", "place"),
        pl.concat(each.select("key", "means", "strength") for each in offers),
        named.filter(~may_be_word)["key"].unique().sort(),
        words.filter(~words.is_in(named.filter(is_name)["key"].implode())),
    )


def _glossed(entries: pl.DataFrame, pivot: Text) -> pl.DataFrame:
    """With what each `means`, and its `words`. A gloss may put a name otherwise than the news does."""
    gloss, optional = pl.col("target").str, any_of(naming(pivot.language).optional_ends)
    rewritten = [
        gloss.replace(r"( \p{Ll}+)+$| in .*", ""),  # Shanghai municipality
        gloss.replace(rf"(?i)( ({optional})s?)+( in .*)?$", ""),  # Tencent Holdings Limited
        gloss.replace(r"^(\S+) \p{Lu}\.? (\p{Lu}\S+)$", "$1 $2"),  # John F. Kennedy
        gloss.replace(r"^(\p{Lu}\S+) (\p{Lu}\S+)$", "$2 $1"),  # Abe Shinzo
    ]
    names = entries.filter("name")
    proposed = pl.concat([entries, *(names.with_columns(each) for each in rewritten)])
    proposed = proposed.unique(["key", "target", "name", "place"], maintain_order=True)
    return proposed.select(
        "key",
        "name",
        "place",
        means=pivot.keys_of_phrases(proposed["target"]),
        words=gloss.count_matches(" ") + 1,
    )


def _initials(entries: pl.DataFrame, pivot: Text, names: pl.DataFrame) -> pl.DataFrame:
    """The news may print only the acronym of what a lexicon spells out."""
    initials = pl.col("target").str.extract_all(r"\b\p{Lu}").list.join("")
    entries = entries.select("key", initials).filter(pl.col("target").str.len_chars() > 2)
    entries = entries.with_columns(means=pivot.keys_of_phrases(entries["target"]))
    return entries.join(names.filter("is_acronym"), on="means", how="semi")


def _parts(places: pl.DataFrame, texts: tuple[Text, Text]) -> pl.DataFrame:
    """The news says "the Emirates". Each word that only one of the places' names has, and that place."""
    own, other = texts
    words = pl.Series(own.language.cut(places["source"].to_list()), dtype=pl.List(pl.String))
    parts = places.with_columns(source=words).filter(pl.col("source").list.len() > 1).explode("source")
    parts = parts.filter(pl.col("source").is_unique(), pl.col("source").str.len_chars() > 3)
    return pl.DataFrame(
        {"key": own.keys_of_phrases(parts["source"]), "means": other.keys_of_phrases(parts["target"])}
    )
