"""Which item of a knowledge base each entity is. A wrong id does more harm than none."""

from string import ascii_lowercase

import polars as pl

from coburst.languages.name_keys import name_keys

#: Names that differ only in such letters, or in doubled ones, are one if another spelling agrees: Sergei
#: and Sergey Lavrov. A mere likeness would take Nelson Mandela for an Anderson Mandela.
_INTERCHANGEABLE = {"y": "i", "j": "i", "w": "v", "c": "k", "q": "k", "z": "s"}
#: A spelling in another script can identify an entity alone only if it scores this much.
SURE = 0.8
#: The best of several namesakes needs this many times the support of the next.
MARGIN = 1.25
#: What is left of an item's support if its type is not the entity's, or is not known.
OTHER_TYPE, NO_TYPE = 0.25, 0.75

_SEVERAL_WORDS = r"\w[\s·・‧•]+\w"


def item_keys(names: pl.DataFrame) -> pl.DataFrame:
    """`kb_id`, `key` and `is_label`, from the `id`, `name` and `is_label` of a base's names."""
    # Catalogues put the surname first: "Biden, Joe".
    turned = names.filter(pl.col("name").str.contains(", ", literal=True))
    names = pl.concat(
        [names, turned.with_columns(pl.col("name").str.replace(r"^([^,]+), ([^,]+)$", "$2 $1"))]
    )
    return names.select("is_label", kb_id="id", key=name_keys(names["name"])).group_by("kb_id", "key").max()


def spelling_keys(entities: pl.DataFrame, spellings: pl.DataFrame) -> pl.DataFrame:
    """What to look for in a base: a row for each `entity` and `key`.

    `entities` has `id`, `name` and `type`; `spellings` has `entity`, `display`, `score` and `stories`.
    """
    entities = entities.select(entity="id", display="name", type="type", name=name_keys(entities["name"]))
    printed = pl.concat(
        [
            entities.select("entity", "display", score=1.0, stories=0),
            spellings.select("entity", "display", "score", "stories"),
        ],
        how="vertical_relaxed",
    ).join(entities.drop("display"), on="entity")
    printed = printed.with_columns(key=name_keys(printed["display"]))
    printed = printed.with_columns(is_name=pl.col("key") == pl.col("name"))
    return (
        printed.filter(pl.col("key") != "")
        .group_by("entity", "type", "name", "key")
        .agg(
            pl.col("score", "is_name").max(),
            pl.col("stories").sum(),
            several_words=pl.col("display").str.contains(_SEVERAL_WORDS).any(),
        )
    )


def linked(spellings: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """`id` and `kb_id` of the entities whose item is clear.

    `spellings` is from `spelling_keys`. `names` has `kb_id`, `kb_type`, `key` and `is_label`, for all the
    names of at least those items that share a key with it.
    """
    candidates = _candidates(spellings, names)
    best = candidates.filter(_stands_out("entity"))
    # An item that one entity has by its very name is not another's by a looser likeness.
    best = best.filter(pl.col("by_name") == pl.col("by_name").max().over("kb_id"))
    return best.filter(_stands_out("kb_id", "name")).select(id="entity", kb_id="kb_id").sort("id")


def _stands_out(*rivals: str) -> pl.Expr:
    support = pl.col("support")
    is_close = support * MARGIN > support.max().over(rivals)
    return is_close & (is_close.sum().over(rivals) == 1)


def _candidates(spellings: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """The items that each entity may be, with the `support` of the spellings that they share."""
    key, name, is_label, is_name = map(pl.col, ("key", "name", "is_label", "is_name"))
    is_person = pl.col("type") == "person"
    # "Biden" does not identify Hunter Biden: it is a part of his name, and is more often another's.
    spellings = spellings.with_columns(
        is_own=(pl.col("stories") == pl.col("stories").max().over("key"))
        & ~name.str.contains(key, literal=True)
        & (pl.col("score") >= SURE),
        is_foreign=_is_latin(key) != _is_latin(name),
    )
    is_whole = is_label | pl.col("several_words")
    shared = (
        spellings.join(names, on="key")
        .group_by("entity", "type", "name", "kb_id", "kb_type")
        .agg(
            support=pl.col("score").sum(),
            by_name=is_name.any(),
            by_label=(is_name & is_label).any(),
            by_long_label=(is_name & is_label & pl.col("several_words")).any(),
            by_other_name=(pl.col("is_own") & ~pl.col("is_foreign") & is_whole).any(),
            by_foreign_name=(pl.col("is_own") & pl.col("is_foreign") & is_label).any(),
        )
    )
    shared = shared.join(_likeness(shared.filter(~pl.col("by_name")), names), ["entity", "kb_id"], "left")
    is_alike = pl.col("is_alike")
    # Many people are 史密斯, so that counts only if the base has no name for them in Latin letters.
    is_identified = (
        pl.col("by_name")
        | pl.col("by_other_name")
        | is_alike.fill_null(False)
        | (pl.col("by_foreign_name") & (is_alike.is_null() | ~is_person))
    )
    own, other = pl.col("type"), pl.col("kb_type")
    # Our types are guesses too. The White House is a place and a body, and "other" may be anything.
    is_easily_mistyped = ~is_person & other.is_in(["place", "organisation"])
    may_differ = pl.col("by_long_label") & (other != "other") | pl.col("by_label") & is_easily_mistyped
    share = pl.when(other.is_null()).then(NO_TYPE).when(own == other).then(1.0).otherwise(OTHER_TYPE)
    return shared.filter(is_identified, other.is_null() | (own == other) | may_differ).with_columns(
        pl.col("support") * share
    )


def _likeness(pairs: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """Whether an item has a name that `is_alike` to the entity's, if it has any in the same letters."""
    both = pairs.select("entity", "name", "kb_id").join(names.select("kb_id", "key"), on="kb_id")
    both = both.filter(_is_latin(pl.col("key")) == _is_latin(pl.col("name")))
    return both.group_by("entity", "kb_id").agg(is_alike=(_loosely("name") == _loosely("key")).any())


def _loosely(keys: str) -> pl.Expr:
    undoubled = {2 * letter: letter for letter in ascii_lowercase}
    return pl.col(keys).str.replace_many(_INTERCHANGEABLE).str.replace_many(undoubled)


def _is_latin(key: pl.Expr) -> pl.Expr:
    return key.str.len_bytes() == key.str.len_chars()
