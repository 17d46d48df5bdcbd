"""What the lexicon and the translations say of the other side's forms: which are names, and of what."""

from dataclasses import dataclass

import polars as pl

from coburst.entities.spans import capital_runs, ends_of, foreign_runs
from coburst.entities.text import Text, keys_of
from coburst.languages.naming import any_of, naming
from coburst.languages.places import place_names
from coburst.loader.terms import Terms
from coburst.scores import LIKELY

#: The score of a name that is listed, or written alike, and needs no more evidence.
_LISTED = 0.9
#: The strengths of offers, as `Hearing` counts them: a translation of even odds; a gloss that may be a name,
#: or has the initials of one; and one word of a country's official name.
_TRANSLATED, _GLOSSED, _PART = 14.0, 10.0, 10.0
#: What it takes from that, if the name is a common word too.
_COMMON = 3.0
#: A translation is offered from the first score up, and needs no more evidence from the second.
_OFFERED, _BELIEVED = 0.1, 0.7
#: A phrase that is mostly in lower case, as "supreme court" may be, is a name if it has capitals this often.
_OFTEN_NAMED = 0.3
#: From this story clue up, the news says that a word which may be an ordinary one is a name.
_BORNE_OUT = 0.1
#: Every word but the small ones has a capital: "Bank of Japan".
_IN_CAPITALS = r"^\p{Lu}\S*( (\p{Ll}{1,3} )*\p{Lu}\S*)*$"


@dataclass(frozen=True)
class Known:
    """What is known of the other side's forms, before its own names are looked for."""

    #: `key`, the `means` of the pivot, and a `score`.
    matched: pl.DataFrame
    #: `key`, `means` and `strength`: what the news must still bear out.
    offers: pl.DataFrame
    #: The keys of other names.
    names: pl.Series
    #: The keys of ordinary words.
    words: pl.Series
    #: `key`, and its likeliest `translation`, as printed.
    translations: pl.DataFrame


def term_keys(terms: Terms) -> pl.Series:
    return pl.Series("key", keys_of(terms.table["words"].list.join("")))


def known_forms(
    texts: tuple[Text, Text],
    terms: tuple[Terms, Terms],
    pairs: pl.DataFrame,
    lexicon: pl.DataFrame,
    pivot: pl.DataFrame,
) -> Known:
    """In the tuples, the `pairs` of terms and the `lexicon`, the other side is the source.

    `pivot` has each of its forms as `means`, with its `type`, the `stories` of its commonest entity, and
    whether it `is_word` as well, or `is_acronym`. An adjective may be `of_place`, another form.
    """
    own, other = texts
    possible, names = _translations(terms, pairs, other), pivot.drop_nulls("type")
    found = possible.filter(pl.col("score") >= LIKELY)
    best = _first(found)
    # CLDR counts "world" among its regions.
    places = place_names(own.language, other.language).filter(~pl.col("target").str.contains(r"^\p{Ll}"))
    entries = pl.concat([lexicon.with_columns(place=False), places.with_columns(name=True, place=True)])
    entries = entries.with_columns(
        pl.col("name") | pl.col("target").str.contains(_IN_CAPITALS),
        key=own.keys_of_phrases(entries["source"]),
    )
    keys = term_keys(terms[0])
    is_used = pl.col("key").is_in(keys.implode())
    glosses = entries.filter(pl.col("name") | is_used, pl.col("source").str.len_chars() > 1)
    glosses = _glossed(glosses, other).join(pivot, on="means", how="left", maintain_order="left")
    # "Friday" and "Russian" have capitals, and the pivot knows that they are no names.
    is_no_name = pl.col("stories").is_not_null() & pl.col("type").is_null()
    named = glosses.filter("name", ~is_no_name.any().over("key") | pl.col("type").is_not_null())
    may_be_words = pl.concat([entries.filter(~pl.col("name"))["key"], glosses.filter(is_no_name)["key"]])
    may_be_word = pl.col("key").is_in(may_be_words.implode())
    named = named.join(found.select("key", "means", "story").unique(), on=["key", "means"], how="left")
    is_borne_out = pl.col("story").fill_null(0) > _BORNE_OUT
    is_listed = ~may_be_word | (pl.col("words") > 1) | pl.col("place") | is_borne_out
    listed = named.filter((is_listed & pl.col("type").is_not_null()).any().over("key") | is_listed)

    # Of the names that a lexicon offers, the one that the news uses.
    proposed = listed.drop_nulls("type")
    used = pl.col("stories").sqrt() * (pl.col("story").fill_null(0) + 0.05)
    used *= pl.when("is_acronym").then(0.01).otherwise(1)
    proposed = proposed.sort("place", used, "means", descending=True)
    guessed = _named(possible, other, pivot)
    guessed = guessed.join(
        best.filter(~pl.col("name"), ~pl.col("seed")).join(guessed, ["key", "score"], "anti"), "key", "anti"
    )
    # That a word is "Port" in some story does not make it a name.
    mined = guessed.filter(pl.col("score") >= _BELIEVED, "is_plain", ~pl.col("is_word"))
    sure = [
        proposed.filter("place"),
        _written_alike(own, names),
        mined.filter(~pl.col("seed") | is_borne_out),
        proposed,
    ]
    score = pl.coalesce(pl.col("^score$"), _LISTED).cast(pl.Float32).alias("score")
    matched = _first(pl.concat(each.select("key", "means", score) for each in sure))

    # Beside a name that has its spelling, a doubtful translation is mostly a phrase that holds it.
    is_taken = pl.col("means").is_in(matched["means"].implode())
    guessed = guessed.filter(~is_taken | (pl.col("score") >= _BELIEVED))
    odds = pl.col("score").clip(0, 0.99)
    unsure = glosses.drop_nulls("type").filter(pl.col("name") | ~(pl.col("is_word") | pl.col("is_acronym")))
    offers = [
        guessed.filter(~pl.col("seed") | (pl.col("story") > 0) | ~pl.col("is_plain")).with_columns(
            strength=_TRANSLATED + (odds / (1 - odds)).log() - _COMMON * pl.col("is_word")
        ),
        unsure.with_columns(strength=_GLOSSED + 2 * pl.col("name")),
        _initials(entries.filter("name", is_used), other, names).with_columns(strength=_GLOSSED),
        _parts(places, texts).filter(is_used).with_columns(strength=_PART),
    ]
    offers = [each.select("key", "means", pl.col("strength").cast(pl.Float64)) for each in offers]

    titles = any_of(naming(other.language).titles)
    best = best.with_columns(pl.col("name") & ~pl.col("translation").str.contains(rf"(?i)\b({titles})s?\b"))
    translated = best.filter("name", ~pl.col("seed"))
    in_capitals = pl.col("translation").str.contains(_IN_CAPITALS)
    words = pl.concat([may_be_words, best.filter(~pl.col("name"), pl.col("score") > 0.8)["key"]]).unique()
    return Known(
        matched,
        pl.concat(offers),
        listed.filter(~may_be_word)["key"].unique(maintain_order=True),
        words.filter(~words.is_in(pl.concat([named.drop_nulls("type")["key"], matched["key"]]).implode())),
        translated.join(pivot, on="means", how="anti").select("key", "translation", in_capitals=in_capitals),
    )


def _translations(terms: tuple[Terms, Terms], pairs: pl.DataFrame, pivot: Text) -> pl.DataFrame:
    """Best first, with whether each may be a `name`."""
    pairs = pairs.filter(pl.col("score") >= _OFFERED)
    printed = terms[1].table["display"].gather(pairs["target"])
    found = pairs.select(
        "score",
        "seed",
        pl.col("story").fill_null(0),
        key=term_keys(terms[0]).gather(pairs["source"]),
        means=term_keys(terms[1]).gather(pairs["target"]),
        translation=printed,
        term_stories=terms[1].table["stories"].gather(pairs["target"]),
        name=printed.str.contains(r"\p{Lu}") | (not pivot.has_capitals),
    )
    return found.sort("score", "story", descending=True, maintain_order=True)


def _named(translations: pl.DataFrame, text: Text, pivot: pl.DataFrame) -> pl.DataFrame:
    """Those that mean a name: one that `is_plain` to see, or else one that they hold or are derived from."""
    printed = pl.col("translation").str
    inner = translations.filter("name", printed.contains(" "))
    # "Reuters news agency", and "US Federal Reserve".
    cuts = printed.replace(r"( \p{Ll}{3,}){2,}$", ""), printed.replace(r"^[\p{Lu}.]{2,4} (.+ .+)", "$1")
    inner = pl.concat(inner.with_columns(each) for each in cuts).join(inner, ["key", "translation"], "anti")
    inner = inner.with_columns(means=text.keys_of_phrases(inner["translation"]), is_plain=False)
    whole = translations.filter(pl.col("name") | printed.contains(" ")).with_columns(is_plain="name")
    found = pl.concat([whole, inner]).join(pivot, on="means", maintain_order="left")
    # "Australian" may be likelier to stand in a translation than "Australia" is.
    found = found.filter(pl.coalesce("type", pl.col("of_place").cast(pl.String)).is_not_null())
    found = found.filter(pl.col("name") | (pl.col("stories") > _OFTEN_NAMED * pl.col("term_stories")))
    return found.with_columns(
        means=pl.coalesce("of_place", "means"), is_plain=pl.col("is_plain") & pl.col("type").is_not_null()
    )


def _written_alike(text: Text, names: pl.DataFrame) -> pl.DataFrame:
    """Such as NATO. Not the Polish word "Dom", which is in lower case elsewhere."""
    runs = pl.concat([capital_runs(text), foreign_runs(text)]).unique(
        "key", keep="first", maintain_order=True
    )
    starts, stops = ends_of(runs)
    runs = runs.filter((stops - starts > 1) | (text.lower[text.tokens[starts]] < 0.3))
    alike = runs.select("key", means="key").join(names, on="means", maintain_order="left")
    return alike.filter(~pl.col("is_word"))


def _first(table: pl.DataFrame) -> pl.DataFrame:
    return table.unique("key", keep="first", maintain_order=True)


def _glossed(entries: pl.DataFrame, pivot: Text) -> pl.DataFrame:
    """With what each `means`, and its `words`. A gloss may put a name otherwise than the news does."""
    gloss, signs = pl.col("target").str, naming(pivot.language)
    rewritten = [
        gloss.replace(r"( \p{Ll}+)+$| in .*", ""),  # Shanghai municipality
        gloss.replace(
            rf"(?i)( ({any_of(signs.optional_ends)})s?)+( in .*)?$", ""
        ),  # Tencent Holdings Limited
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
