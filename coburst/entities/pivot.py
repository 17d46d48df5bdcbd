"""The names of the pivot: the stream that shows its names best, as English does by its capitals."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from coburst.arrays import Floats, Ints, positions_in
from coburst.entities.company import company_odds, neighbours_of
from coburst.entities.forms import (
    FIRST_WORD,
    LAST_WORD,
    LENGTH,
    forms_of,
    label_of,
    mean_odds,
    one_hot,
    sampled,
    sureness,
    type_of,
)
from coburst.entities.spans import KnownForms, capital_runs, ends_of, joined_runs, spans_of
from coburst.entities.tagger import Tagger
from coburst.entities.text import Shape, Text, keys_of
from coburst.languages.naming import TYPES, naming
from coburst.languages.places import calendar_words, own_place_names
from coburst.loader.acronyms import expansions
from coburst.loader.terms import Terms

#: An adjective ends a phrase in less than this share of its uses, and a name in about half.
_ENDS_PHRASE = 0.15
#: A word in lower case more often than this is no name by itself, though "Apple" and "Labour" are.
_COMMON = 0.9
#: Nor is one that stands inside longer names so many times more often than by itself.
_MOSTLY_INSIDE = 4
#: The tagger learns from so many spans of a form, and again from the forms that it is this sure of.
_EXAMPLES, _SURE = 4, 0.9
#: What a word that marks a type adds to its log odds, and how far the tagger's are believed.
_SEED, _TAGGER = 4.0, 0.6
#: "Other" has no company of its own, and would draw whatever is odd.
_RARER = 2.0
#: With so many examples, what is learned counts half.
_EVEN_SAY = 100
#: A place follows a word such as "in" at least this often, and what less often counts against it.
_LOCATED, _PER_LOCATIVE = 0.08, 8.0


def pivot_forms(text: Text, terms: Terms) -> tuple[pl.DataFrame, Tagger]:
    """As `forms_of` gives them, with a `type`, which is null for what only looks like a name."""
    places = text.keys_of_phrases(pl.Series(own_place_names(text.language), dtype=pl.String))
    if text.has_capitals:
        spans = joined_runs(text, capital_runs(text))
    else:
        named = keys_of(terms.table.filter("name")["words"].list.join(""))
        spans = KnownForms(np.concatenate([named, places])).find(text)
    forms = forms_of(text, spans).join(_neighbours(text, spans), on="key", maintain_order="left")
    forms = forms.with_columns(listed=pl.col("key").is_in(pl.Series(places).implode()))
    forms = forms.filter(~_is_phrase(text, forms, terms))
    forms = forms.with_columns(is_name=_is_name(text, forms, terms), seed=_seed_type(text, forms))
    names = forms.filter("is_name")
    odds, tagger = _type_odds(text, spans, names)
    forms = forms.join(names.select("key", type_of(odds)), on="key", how="left", maintain_order="left")
    return forms.filter(~_is_two_names(text, forms)), tagger


def lone_surnames(text: Text, forms: pl.DataFrame, known: pl.Series) -> pl.DataFrame:
    """As forms in no story, those that it prints only in full names. Another text may print them alone."""
    stops = forms.filter(LENGTH > 1, pl.col("stories") > 1, type="person")["stop"].to_numpy()
    last = text.tokens[stops - 1]
    stops = stops[(text.lower[last] == 0) & (text.shapes[last] == Shape.CAPITAL) & (text.sizes[last] > 3)]
    surnames = forms_of(text, spans_of(text, stops - 1, stops).filter(~pl.col("key").is_in(known.implode())))
    return surnames.with_columns(stories=pl.lit(0, pl.Int32), type=pl.lit("person"))


def _type_odds(text: Text, spans: pl.DataFrame, names: pl.DataFrame) -> tuple[Floats, Tagger]:
    """[name, type]. The tagger and the names' company teach each other, beginning with the seeds."""
    examples, neighbours = sampled(spans, _EXAMPLES), neighbours_of(text, spans, names["key"])
    surnames, full_names = _surnames(text, spans, names)
    given = odds = _SEED * one_hot(names["seed"]) * (1 + 2 * names["listed"].to_numpy()[:, None])
    given = given - _RARER * (np.array(TYPES) == "other").astype(np.float32)
    given += _by_rule_of_thumb(text, names) + _by_what_is_missing(text, names, surnames)
    for _ in range(2):
        is_sure = sureness(odds) > _SURE
        say = is_sure.sum() / (is_sure.sum() + _EVEN_SAY)
        known = names.with_columns(type_of(odds)).filter(is_sure).select("key", label_of(pl.col("type")))
        tagger = Tagger.trained(text, examples.join(known, on="key"))
        odds = given + say * _TAGGER * mean_odds(tagger, spans, names["key"])
        is_person = surnames[odds[full_names].argmax(axis=1) == TYPES.index("person")]
        odds[is_person, TYPES.index("person")] += _SEED
        is_sure[is_person] = True
        odds += say * company_odds(neighbours, odds, is_sure)
    return odds, tagger


def _by_what_is_missing(text: Text, names: pl.DataFrame, surnames: Ints) -> Floats:
    """Whoever is often in the news is sometimes named in full, and things happen in any place that is."""
    given_names = names.filter(LENGTH > 1, seed="person").select(FIRST_WORD).to_series()
    is_nameless = (LENGTH == 1) & (pl.col("person") < 0.02) & ~FIRST_WORD.is_in(given_names.implode())
    is_nameless &= ~pl.int_range(pl.len()).is_in(pl.Series(surnames, dtype=pl.Int64).implode())
    is_unlocated = ~pl.col("listed") & bool(naming(text.language).locatives)
    weight = pl.col("uses").sqrt() - 1
    odds = {
        "person": -2.0 * weight * is_nameless,
        "place": _PER_LOCATIVE * weight * (pl.col("located") - _LOCATED).clip(None, 0) * is_unlocated,
    }
    return (
        names.select(odds.get(kind, 0 * weight).alias(kind) for kind in TYPES).to_numpy().astype(np.float32)
    )


def _by_rule_of_thumb(text: Text, names: pl.DataFrame) -> Floats:
    """Slight log odds, which decide where a stream is too small to learn from."""
    first, last = (text.tokens[names[end].to_numpy() - back] for end, back in (("start", 0), ("stop", 1)))
    is_single = (names["stop"] - names["start"] == 1).to_numpy()
    odds = {
        "person": ~is_single & (text.lower[first] < 0.5) & (text.lower[last] < 0.5),
        "place": 0.3 * is_single + 2 * names["located"].to_numpy(),
        "organisation": 0.2 + (text.shapes[first] == Shape.UPPER),
        "other": np.zeros(len(first)),
    }
    return np.column_stack([odds[kind] for kind in TYPES]).astype(np.float32)


def _surnames(text: Text, spans: pl.DataFrame, names: pl.DataFrame) -> tuple[Ints, Ints]:
    """The rows of words that often stand in a story beside a name that ends with them, and of those names."""
    find, stops = positions_in(names["key"].to_numpy()), spans["stop"].to_numpy()
    rows = pl.DataFrame({"row": find(spans["key"].to_numpy()), "story": text.stories(stops - 1)})
    full = rows.select("story", full="row", row=find(text.keys(stops - 1, stops))).filter(
        pl.col("full") != pl.col("row")
    )
    pairs = (
        rows.unique().join(full.unique(), on=["row", "story"]).filter(pl.min_horizontal("row", "full") >= 0)
    )
    short, long, shared = pairs.group_by("row", "full").len().to_numpy().T
    is_plain = ~names["text"].str.contains("'s | and | of ").to_numpy()
    often = (shared >= 0.1 * names["stories"].to_numpy()[short]) & is_plain[long]
    return short[often], long[often]


def _neighbours(text: Text, spans: pl.DataFrame) -> pl.DataFrame:
    """For each form, the shares of its spans that `end` a phrase, are `told` by their capitals, and so on."""
    (starts, stops), tokens, signs = ends_of(spans), text.tokens, naming(text.language)
    before, after = tokens[starts - 1], tokens[stops]
    title = text.among(signs.titles)
    ending = (text.shapes == Shape.MARK) | text.among(text.language.stop_words - {"and", "or"})
    locative = text.among(signs.locatives)
    located = locative[before] | locative[tokens[starts - 2]] & text.among(text.language.stop_words)[before]
    shares = {"end": ending[after], "located": located, "told": text.telling[stops - 1]}
    for kind in TYPES:
        leads, follows = (
            text.among([word for word, marked in words.items() if marked == kind])
            for words in (signs.before, signs.after)
        )
        # "The town of Belmira".
        is_called = follows[tokens[starts - 2]] & text.among(["of"])[before] & (kind == "place")
        shares[kind] = leads[before] | is_called | follows[after] & (text.shapes[after] == Shape.LOWER)
    # "The president Joe Biden", but not "Police Chief Constable".
    shares["person"] |= title[before] & (text.lower[tokens[stops - 1]] < _COMMON)
    return spans.select("key", **shares).group_by("key").agg(pl.all().mean(), uses=pl.len())


def _is_phrase(text: Text, forms: pl.DataFrame, terms: Terms) -> pl.Series:
    """Words that have capitals only in a Headline Like This One, or seldom, as "US Official" does."""
    common = terms.table.filter(
        pl.col("display").str.contains(r" \p{Ll}+$"), ~LAST_WORD.is_in(list(naming(text.language).heads))
    )
    common = common.select("stories", key=keys_of(common["words"].list.join(""))).group_by("key").sum()
    in_lower_case = (
        forms.select("key").join(common, "key", "left", maintain_order="left")["stories"].fill_null(0)
    )
    is_seldom = (pl.col("told") < 0.1) | (3 * pl.col("stories") < in_lower_case)
    return forms.select(is_seldom & (LENGTH > 1) & ~pl.col("listed") & text.has_capitals).to_series()


def _inside_others(forms: pl.DataFrame) -> pl.DataFrame:
    """For each form, its uses as an `inner` word of longer ones, and as a `leading` word: not their last."""
    parts = forms.filter(LENGTH > 1).select("uses", text="words", last=LAST_WORD).explode("text")
    leading = pl.col("uses").filter(pl.col("text") != pl.col("last"))
    parts = parts.group_by("text").agg(inner=pl.col("uses").sum(), leading=leading.sum())
    return forms.select("text").join(parts, on="text", how="left", maintain_order="left").fill_null(0)


def _common_acronyms(terms: Terms) -> pl.Series:
    """Those that stand for words in lower case, as GDP does."""
    table = terms.table.with_columns(name=True)
    phrases = expansions(table, terms.mentions, terms.language)
    is_common = table["display"].str.contains(r"^\p{Ll}").to_numpy()
    return table["text"].filter((phrases >= 0) & is_common[phrases])


def _is_name(text: Text, forms: pl.DataFrame, terms: Terms) -> pl.Series:
    """Not "Monday", "Russian", "Russians" or "Content"."""
    signs, word = naming(text.language), pl.col("text")
    single, parts = (LENGTH == 1) & ~pl.col("listed"), _inside_others(forms)
    is_adjective = word.str.contains(signs.adjective) & (pl.col("end") < _ENDS_PHRASE) & ~pl.col("listed")
    is_adjective &= (pl.col("uses") >= 5) & (pl.col("display").str.to_uppercase() != pl.col("display"))
    is_adjective &= (pl.col("person") < 0.02) & (parts["inner"] - parts["leading"] < 0.2 * forms["uses"])
    adjectives = forms.filter(is_adjective)["text"]
    of_places = adjectives.filter(
        adjectives.str.head(4).is_in(forms.filter("listed")["text"].str.head(4).implode())
    )
    is_people = word.is_in((of_places + "s").implode()) & ~pl.col("listed")
    lower = pl.lit(pl.Series(text.lower[text.tokens[forms["start"].to_numpy()]]))
    is_word = (lower > _COMMON) | (lower > 0.5) & (pl.col("stories") < 3) | (word.str.len_chars() < 2)
    is_word |= (pl.col("stories") == 1) & pl.Series(~text.telling[forms["start"].to_numpy()])
    dates = [word[:size] for word in calendar_words(text.language) for size in (3, 4, None)]
    is_word |= word.is_in([*dates, *signs.titles, *signs.optional_ends])
    # "University" and "Mark" mostly stand in longer names. So does a surname, but at their end.
    inside = pl.when(lower > 0.05).then(parts["inner"]).otherwise(parts["leading"])
    is_word |= inside > _MOSTLY_INSIDE * pl.col("uses")
    is_word |= word.is_in(_common_acronyms(terms).implode())
    is_post = LAST_WORD.is_in(list(signs.titles)) & (lower > 0.3)
    is_junk = is_post | is_adjective | is_people | single & is_word
    return forms.select(~is_junk).to_series()


def _seed_type(text: Text, forms: pl.DataFrame) -> pl.Series:
    """The type that a form's own words or its neighbours give away, or null."""
    signs, words = naming(text.language), pl.col("words")
    before_of = words.list.join(" ").str.extract(r"(\S+) (?:of|for|on) ")

    def marked(word: pl.Expr, types: Mapping[str, str]) -> pl.Expr:
        return pl.when(LENGTH > 1).then(word.replace_strict(types, default=None, return_dtype=pl.String))

    def often(kind: str, share: float) -> pl.Expr:
        return pl.when(pl.col(kind) >= share, pl.col(kind) == pl.max_horizontal(TYPES)).then(pl.lit(kind))

    listed = signs.listed_types(forms["words"].list.last().to_list())
    seed = pl.coalesce(
        pl.when("listed").then(pl.lit("place")),
        pl.when(pl.col("uses") > 2).then(often("person", 0.3)),
        marked(before_of, signs.heads),
        marked(LAST_WORD, signs.heads),
        marked(FIRST_WORD, signs.openers),
        often("person", 0.2),
        *(often(kind, 0.04) for kind in TYPES[1:]),
        pl.Series(listed, dtype=pl.String),
    )
    return forms.select(seed).to_series()


def _is_two_names(text: Text, forms: pl.DataFrame) -> pl.Series:
    """Such as "Texas Republican" and "Democrat Joe Manchin", whose parts are far commoner by themselves."""
    known = forms.select("key", "stories", "type", length=LENGTH)
    cuts = (
        forms.with_columns(cut=pl.int_ranges(pl.col("start") + 1, "stop")).filter(LENGTH > 1).explode("cut")
    )
    start, cut, stop = (cuts[name].to_numpy() for name in ("start", "cut", "stop"))
    cuts = cuts.select("key", "stories", "seed", left=text.keys(start, cut), right=text.keys(cut, stop))
    cuts = cuts.with_columns(
        after_word=text.lower[text.tokens[cut - 1]] > 0.5,
        is_title=text.among(naming(text.language).titles)[text.tokens[stop - 1]],
    )
    for side in ("left", "right"):
        cuts = cuts.join(
            known.select(pl.all().name.prefix(f"{side}_")), left_on=side, right_on=f"{side}_key", how="left"
        )
    stories, left, right = pl.col("stories"), pl.col("left_stories").fill_null(0), pl.col("right_stories")
    is_given_name = (pl.col("left_type") == "person") & (pl.col("left_length") == 1)
    is_given_name &= pl.min_horizontal(left, right.fill_null(0)) < 30 * stories  # not "Biden Israel"
    ends_whole = (pl.col("right_length") > 1) | pl.col("seed").is_null() & (right > 5 * stories)
    is_person = (pl.col("right_length") > 1) & (pl.col("right_type") == "person") & (right >= stories)
    are_commoner = ends_whole & (right > 2 * stories) & (left > 2 * stories)
    is_described = is_person & ((left > 2 * stories) | pl.col("after_word"))
    is_post = pl.col("is_title") & (left > 2 * stories)  # "House Speaker", but not "Stephen King"
    apart = cuts.filter(~is_given_name.fill_null(False), are_commoner | is_described | is_post)
    return forms["key"].is_in(apart["key"].implode())
