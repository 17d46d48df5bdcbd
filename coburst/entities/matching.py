"""What the lexicon and the translations say of the other side's forms: which are names, and of what."""

from dataclasses import dataclass

import polars as pl

from coburst.entities.listed import IN_CAPITALS, IS_BORNE_OUT, listed_forms
from coburst.entities.spans import capital_runs, ends_of, foreign_runs
from coburst.entities.text import Text, keys_of
from coburst.languages.naming import any_of, naming
from coburst.loader.terms import Terms
from coburst.scores import LIKELY

#: The score of a name that is listed, or written alike, and needs no more evidence.
_LISTED = 0.9
#: The strength of an offer, as `Hearing` counts it, that is a translation of even odds.
_TRANSLATED = 14.0
#: What it takes from that, if the name is a common word too.
_COMMON = 3.0
#: A translation is offered from the first score up, and needs no more evidence from the second.
_OFFERED, _BELIEVED = 0.1, 0.7
#: A phrase that is mostly in lower case, as "supreme court" may be, is a name if it has capitals this often.
_OFTEN_NAMED = 0.3
#: From this score up, a translation in lower case shows an ordinary word.
_SURE_WORD = 0.8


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
    possible = _translations(terms, pairs, other)
    found = possible.filter(pl.col("score") >= LIKELY)
    listed = listed_forms(texts, lexicon, term_keys(terms[0]), found, pivot)
    best, guessed = _first(found), _named(possible, other, pivot)
    common = best.filter(~pl.col("name"), ~pl.col("seed")).join(guessed, ["key", "score"], "anti")
    guessed = guessed.join(common, "key", "anti", maintain_order="left")

    # That a word is "Port" in some story does not make it a name.
    mined = guessed.filter(pl.col("score") >= _BELIEVED, "is_plain", ~pl.col("is_word"))
    surest_first = [
        listed.matches.filter("place").with_columns(score=_LISTED),
        _written_alike(own, pivot.drop_nulls("type")).with_columns(score=_LISTED),
        mined.filter(~pl.col("seed") | IS_BORNE_OUT),
        listed.matches.with_columns(score=_LISTED),
    ]
    kept = pl.col("key", "means"), pl.col("score").cast(pl.Float32)
    matched = _first(pl.concat(each.select(kept) for each in surest_first))

    titles = any_of(naming(other.language).titles)
    best = best.with_columns(pl.col("name") & ~pl.col("translation").str.contains(rf"(?i)\b({titles})s?\b"))
    words = pl.concat([listed.words, best.filter(~pl.col("name"), pl.col("score") > _SURE_WORD)["key"]])
    translated = best.filter("name", ~pl.col("seed")).join(pivot, on="means", how="anti")
    return Known(
        matched,
        pl.concat([listed.offers, _offers(guessed, matched)]),
        listed.names,
        words.filter(~words.is_in(matched["key"].implode())),
        translated.select("key", "translation", in_capitals=pl.col("translation").str.contains(IN_CAPITALS)),
    )


def _offers(guessed: pl.DataFrame, matched: pl.DataFrame) -> pl.DataFrame:
    # Beside a name that has its spelling, a doubtful translation is mostly a phrase that holds it.
    is_taken = pl.col("means").is_in(matched["means"].implode()) & (pl.col("score") < _BELIEVED)
    is_only_listed = pl.col("seed") & (pl.col("story") == 0) & pl.col("is_plain")
    score = pl.col("score").cast(pl.Float64).clip(0, 0.99)
    strength = _TRANSLATED + (score / (1 - score)).log() - _COMMON * pl.col("is_word")
    return guessed.filter(~is_taken, ~is_only_listed).select("key", "means", strength=strength)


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
