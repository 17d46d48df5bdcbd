"""Which of the pivot's forms the other side's stand for, by the translations found and by the lexicon."""

from dataclasses import dataclass

import polars as pl

from coburst.entities.spans import capital_runs, ends_of
from coburst.entities.text import Text, keys_of
from coburst.languages.naming import naming
from coburst.languages.places import place_names
from coburst.loader.terms import Terms
from coburst.scores import LIKELY

#: The score of a lexicon's name that no linked story bears out.
_LISTED = 0.9
#: From this story clue up, the news says that a word which may be an ordinary one is a name.
_BORNE_OUT = 0.1
#: Every word but the small ones has a capital: "Bank of Japan".
_IN_CAPITALS = r"^\p{Lu}\S*( (\p{Ll}{1,3} )*\p{Lu}\S*)*$"


@dataclass(frozen=True)
class Known:
    """What is known of the other side's forms, before its own names are looked for."""

    #: `key`, the `means` of the pivot, and a `score`.
    matched: pl.DataFrame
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

    `pivot` has each of its forms as `means`, with its `type`, and the `stories` of its commonest entity.
    """
    (own, other), (own_keys, other_keys) = texts, map(term_keys, terms)
    targets = terms[1].table[pairs["target"]]
    found = pairs.select(
        "score",
        "seed",
        pl.col("story").fill_null(0),
        key=own_keys.gather(pairs["source"]),
        means=other_keys.gather(pairs["target"]),
        translation=targets["display"],
        name=targets["display"].str.contains(r"\p{Lu}") | (not other.has_capitals),
    )
    found = found.filter(pl.col("score") >= LIKELY).sort(
        "score", "story", descending=True, maintain_order=True
    )
    best = _first(found)

    entries = pl.concat([lexicon, place_names(own.language, other.language).with_columns(name=True)])
    entries = entries.with_columns(
        pl.col("name") | pl.col("target").str.contains(_IN_CAPITALS),
        key=own.keys_of_phrases(entries["source"]),
    )
    glosses = _glossed_names(entries.filter("name", pl.col("source").str.len_chars() > 1), other)
    glosses = glosses.join(pivot, on="means", how="left", maintain_order="left")
    # "Friday" and "Russian" have capitals, and the pivot knows that they are no names.
    is_no_name = pl.col("stories").is_not_null() & pl.col("type").is_null()
    named = glosses.filter(~is_no_name.any().over("key") | pl.col("type").is_not_null())
    may_be_words = pl.concat([entries.filter(~pl.col("name"))["key"], glosses.filter(is_no_name)["key"]])
    may_be_word = pl.col("key").is_in(may_be_words.implode())

    borne_out = found.filter("name", ~pl.col("seed") | ~may_be_word | (pl.col("story") > _BORNE_OUT))
    borne_out = borne_out.join(best.filter(~pl.col("name"), ~pl.col("seed")), on="key", how="anti")
    listed = named.filter(~may_be_word | (pl.col("words") > 1)).with_columns(score=_LISTED, story=0.0)
    columns = ["key", "means", "score", "story"]
    proposed = pl.concat([borne_out.select(columns), listed.select(columns)], how="vertical_relaxed")
    proposed = proposed.join(pivot.drop_nulls("type"), on="means", maintain_order="left")
    # Of the names that a lexicon offers, the one that the news uses.
    used = pl.col("stories").sqrt() * (pl.col("story") + 0.05) * pl.when("is_acronym").then(0.01).otherwise(1)
    proposed = proposed.filter(~(may_be_word & pl.col("is_word")))
    proposed = proposed.sort(pl.col("score").clip(0, _LISTED), used, descending=True, maintain_order=True)
    kept = pl.col("key", "means", "type"), pl.col("score").cast(pl.Float32)
    matched = _first(pl.concat([_written_alike(own, pivot).select(kept), proposed.select(kept)]))

    titles = "|".join(naming(other.language).titles) or r"\B\b"
    best = best.with_columns(pl.col("name") & ~pl.col("translation").str.contains(rf"(?i)\b({titles})s?\b"))
    translated = best.filter("name", ~pl.col("seed"), pl.col("translation").str.contains(_IN_CAPITALS))
    names = pl.concat([listed["key"], translated["key"]])
    words = pl.concat([may_be_words, best.filter(~pl.col("name"), pl.col("score") > 0.8)["key"]]).unique()
    return Known(
        matched,
        names.unique(maintain_order=True),
        words.filter(~words.is_in(pl.concat([named["key"], matched["key"]]).implode())),
        best.filter("name").select("key", "translation"),
    )


def _written_alike(text: Text, pivot: pl.DataFrame) -> pl.DataFrame:
    """Such as NATO. Not the Polish word "Dom", which is in lower case elsewhere."""
    runs = capital_runs(text).unique("key", keep="first", maintain_order=True)
    starts, stops = ends_of(runs)
    runs = runs.filter((stops - starts > 1) | (text.lower[text.tokens[starts]] < 0.3))
    alike = runs.select("key", means="key", score=_LISTED).join(pivot, on="means", maintain_order="left")
    return alike.filter(pl.col("type").is_not_null(), ~pl.col("is_word"))


def _first(table: pl.DataFrame) -> pl.DataFrame:
    return table.unique("key", keep="first", maintain_order=True)


def _glossed_names(entries: pl.DataFrame, pivot: Text) -> pl.DataFrame:
    """`key`, `means` and its `words`. A gloss may say more than the news does: Shanghai municipality."""
    gloss = pl.col("target").str
    trimmed = [gloss.replace(r"( \p{Ll}+)+$", ""), gloss.replace(r"^(\S+) \p{Lu}\.? (\p{Lu}\S+)$", "$1 $2")]
    proposed = pl.concat(entries.select("key", target=each) for each in (pl.col("target"), *trimmed))
    proposed = proposed.unique(maintain_order=True)
    return proposed.select(
        "key", means=pivot.keys_of_phrases(proposed["target"]), words=gloss.count_matches(" ") + 1
    )
