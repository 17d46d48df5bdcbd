"""Which of the pivot's forms are one entity, and which may stand for several, as a surname does."""

import numpy as np
import polars as pl
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist
from scipy.sparse.csgraph import connected_components

from coburst.arrays import Ints, Matrix, matrix, positions_in, row_sums
from coburst.entities.forms import FIRST_WORD, LAST_WORD, LENGTH
from coburst.entities.text import keys_of
from coburst.languages import Language
from coburst.languages.naming import naming
from coburst.loader.acronyms import expansions

#: Two spellings of one long word of a name share this much of their letters: Zelensky, Zelenskiy.
_ALIKE, _LONG_WORD = 0.82, 7
#: A short form has no entity of its own if this share of its stories also give a full name that holds it.
#: Headlines seldom give a person's.
_EXPLAINED, _EXPLAINED_PERSON = 0.15, 0.02


def senses_of(forms: pl.DataFrame, mentions: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Each form's `key`, with the key of the `head` form of each entity that it may stand for.

    `mentions` has `key` and `story`. A form is an entity's `own` if no other form says more about it.
    """
    forms = forms.with_row_index("row")
    rows = positions_in(forms["key"].to_numpy())(mentions["key"].to_numpy())
    stories = mentions["story"].to_numpy()
    held = matrix(rows, stories, 1, (forms.height, stories.max(initial=0) + 1)).sign()
    first, second = np.hstack(
        [_same_names(forms, language), _same_people(forms), _acronyms(forms, held, language)]
    )
    groups = connected_components(matrix(first, second, 1, (forms.height,) * 2), directed=False)[1]
    # An entity is named after its usual form of several words.
    is_full = (LENGTH > 1) & (pl.col("stories") >= 0.02 * pl.col("stories").max().over("group"))
    forms = forms.with_columns(group=groups).with_columns(rank=pl.col("stories") * (1 + 100 * is_full))
    forms = forms.with_columns(head=pl.col("key").get(pl.col("rank").arg_max()).over("group"))
    short = _short_forms(forms, held, list(naming(language).openers))
    own = forms.join(short.filter("explained"), on="key", how="anti").select("key", "head", own=True)
    return pl.concat([own, short.select("key", "head", own=False)]).unique(["key", "head"], keep="first")


def _with_first(forms: pl.DataFrame, by: pl.Expr) -> Ints:
    """[2, pair]: each form with the first of those that have the same value."""
    return forms.select("row", first=pl.col("row").first().over(by)).to_numpy().T.astype(np.int64)


def _same_names(forms: pl.DataFrame, language: Language) -> Ints:
    """The Justice Department is the Department of Justice, and Tesla Inc is Tesla."""
    words, others = pl.col("words"), forms.filter(pl.col("type") != "person")
    optional = LAST_WORD.is_in(list(naming(language).optional_ends)) & (LENGTH > 1)
    bare = pl.when(optional).then(words.list.head(LENGTH - 1)).otherwise(words).list.join(" ")
    turned = bare.str.replace(r"^(\S+) (?:of|for) (?:the )?(.+)$", "$2 $1").str.replace_all("ce\\b", "se")
    others = others.with_columns(bare=pl.when(type="organisation").then(turned).otherwise(bare))
    return _with_first(others, pl.concat_str("type", "bare"))


def _same_people(forms: pl.DataFrame) -> Ints:
    """With or without a middle initial, or with one long word spelled a little otherwise."""
    people = forms.filter(LENGTH > 1, type="person")
    people = people.with_columns(pl.col("words").list.filter(pl.element().str.len_chars() > 1)).filter(
        LENGTH > 1
    )
    people = people.select(
        "row", "words", given=FIRST_WORD, family=pl.col("words").list.slice(1).list.join("")
    )
    found = [_with_first(people, pl.col("given") + pl.col("family"))]
    for same, other in (("given", "family"), ("family", "given")):
        long = people.filter(pl.col(other).str.len_chars() >= _LONG_WORD).with_columns(
            initial=pl.col(other).str.head(2)
        )
        pairs = long.join(long, on=[same, "initial"]).filter(pl.col("row") < pl.col("row_right"))
        likeness = cpdist(pairs[other], pairs[f"{other}_right"], scorer=Indel.normalized_similarity)
        found.append(
            pairs.filter(likeness >= _ALIKE).select("row", "row_right").to_numpy().T.astype(np.int64)
        )
    return np.hstack(found)


def _acronyms(forms: pl.DataFrame, held: Matrix, language: Language) -> Ints:
    full = expansions(forms.with_columns(name=pl.col("type") != "person"), held, language)
    return np.stack([np.flatnonzero(full >= 0), full[full >= 0]])


def _short_forms(forms: pl.DataFrame, held: Matrix, openers: list[str]) -> pl.DataFrame:
    """The `key` of a part of a person's name, the person's `head`, and whether persons `explained` it."""
    people, words = (
        forms.filter(LENGTH > 1, (pl.col("type") == "person") | FIRST_WORD.is_in(openers)),
        pl.col("words"),
    )
    people = people.filter(~pl.col("display").str.contains(r"\d|\p{Lu}{2}\S*$"))  # Sony PS5
    parts = pl.concat(
        people.filter(max(size, 1) < LENGTH).select(
            "head", full="row", full_type="type", full_stories="stories", words=part, is_family=is_family
        )
        for size, part, is_family in (
            (1, words.list.head(1), False),
            (2, words.list.slice(1, 1), False),
            (2, words.list.slice(2, 1), False),
            *((size, words.list.tail(size), True) for size in (1, 2, 3)),
        )
    )
    parts = parts.with_columns(key=keys_of(parts["words"].list.join(""))).drop("words")
    pairs = parts.join(forms.select("key", "row", "stories", "type", length=LENGTH), on="key")
    pairs = pairs.filter((pl.col("length") == 1) | (pl.col("stories") < pl.col("full_stories")))
    shared = row_sums(held[pairs["row"].to_numpy()].multiply(held[pairs["full"].to_numpy()]))
    is_surname = pl.col("is_family") & (pl.col("type") == "person") & (pl.col("full_type") == "person")
    pairs = pairs.with_columns(shared=shared)
    pairs = pairs.filter(
        (pl.col("shared") > 0) & (pl.col("is_family") | (pl.col("type") == "person")) | is_surname
    )
    # One story of an "ACC Liverpool" does not make Liverpool a surname.
    pairs = pairs.filter((pl.col("type") == "person") | (pl.col("shared") > (pl.col("stories") > 10)))
    support = pl.max_horizontal("shared", is_surname * pl.col("full_stories"))
    pairs = pairs.group_by("key", "head", "full").agg(
        pl.col("stories", "type").first(), support=support.max()
    )
    support, stories = pl.col("support"), pl.col("stories")
    is_one_person = (pl.col("type") == "person") & (support.max() >= 2 + _EXPLAINED_PERSON * stories)
    return pairs.with_columns(explained=(is_one_person | (support.sum() >= _EXPLAINED * stories)).over("key"))
