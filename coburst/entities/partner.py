"""The names of the side that is not the pivot: those that match one of the pivot's, and its own."""

import polars as pl

from coburst.decipher.sound import SoundModel, learn_sounds, names_of
from coburst.entities.company import company_odds, neighbours_of
from coburst.entities.forms import LENGTH, forms_of, mean_odds, one_hot, sampled, type_of
from coburst.entities.matching import Known, term_keys
from coburst.entities.resolver import Resolver
from coburst.entities.sound_search import letters_in, sound_alike
from coburst.entities.spans import KnownForms
from coburst.entities.tagger import Tagger, name_chance
from coburst.entities.teaching import head_pattern, taught_tagger
from coburst.entities.text import Text, keys_of
from coburst.languages import Language
from coburst.languages.naming import naming
from coburst.loader.terms import Terms
from coburst.scores import LIKELY

#: The tagger's mean chance from which a form is a name: one that is listed or a term, and any other.
_LISTED, _TERM, _ANY = 0.15, 0.4, 0.75
#: The chance from which a recurring form is listened to, and at so many of its spans.
_WORTH_HEARING, _HEARD_AT = 0.1, 6
#: What a form's last word adds to the log odds of the type that it marks.
_HEAD = 8.0


def partner_forms(text: Text, terms: Terms, known: Known) -> tuple[pl.DataFrame, pl.DataFrame, Tagger]:
    """The forms that may be names, their spans, and the tagger.

    Forms are as `forms_of` gives them, with a `type`, their `chance` of being a name, whether each `is_name`,
    and for those that are matched already, `means` and `score`.
    """
    table = terms.table.with_columns(term_keys(terms))
    table = table.filter(~pl.col("key").is_in(known.words.implode()))
    marked = table.select("key", type=_marked_type(text, table, known.words)).drop_nulls()
    listed = known.names.to_frame().with_columns(type=pl.lit(None, pl.String))
    names = pl.concat([known.matched.select("key", "type"), marked, listed])
    names = names.unique("key", keep="first", maintain_order=True)
    tagger = taught_tagger(text, names, known.matched["key"], known.words, table.filter("name")["key"])

    proposed = tagger.proposals(-1.0)["key"]
    spans = KnownForms(
        pl.concat([proposed.filter(proposed.is_duplicated()), names["key"]]).unique().to_numpy()
    ).find(text)
    spans = spans.with_columns(story=text.stories(spans["start"].to_numpy()))
    forms = forms_of(text, spans).join(
        known.matched.rename({"type": "matched"}), on="key", how="left", maintain_order="left"
    )
    odds = mean_odds(tagger, spans, forms["key"])
    least = (
        pl.when(pl.col("key").is_in(names["key"].implode()))
        .then(_LISTED)
        .when(pl.col("key").is_in(table["key"].implode()))
        .then(_TERM)
        .when(~pl.col("key").is_in(known.words.implode()))
        .then(_ANY)
    )
    forms = forms.with_columns(chance=name_chance(odds), is_word=least.is_null())
    forms = forms.with_columns(
        is_name=(pl.col("chance") >= least).fill_null(False) | pl.col("means").is_not_null()
    )
    odds += _HEAD * one_hot(_head_type(text, forms)) + 3 * _HEAD * one_hot(forms["matched"])
    rows = forms["is_name"].to_numpy()
    neighbours = neighbours_of(text, spans, forms["key"].filter(rows))
    odds[rows] += 0.5 * company_odds(neighbours, odds[rows], forms["matched"].is_not_null().to_numpy()[rows])
    return forms.with_columns(type_of(odds)).drop("matched"), spans, tagger


def with_heard(text: Text, forms: pl.DataFrame, spans: pl.DataFrame, resolver: Resolver) -> pl.DataFrame:
    """A recurring form is judged by all its stories together. The others are heard where they stand."""
    company = resolver.company(spans.join(forms.drop_nulls("means").select("key", "means"), on="key"))
    unknown = forms.filter(
        pl.col("means").is_null(),
        pl.col("stories") > 1,
        pl.col("chance") > _WORTH_HEARING,
        ~pl.col("is_word"),
    )
    asked = sampled(spans, _HEARD_AT).join(
        unknown.select("key", chance=pl.col("chance") / pl.col("stories") ** 1.5, group="key"),
        on="key",
    )
    heard = resolver.heard(text, asked, company).unique("group", keep="first")
    heard = heard.filter(pl.col("score") >= LIKELY).rename({"group": "key"})
    return forms.update(heard.with_columns(is_name=True), on="key")


def sound_model(text: Text, pivot: Language, pairs: pl.DataFrame) -> SoundModel:
    """From `source` and `target` names. Those translated by meaning would teach that 日 is "Sun"."""
    pairs = names_of(pairs)
    alike = sound_alike(letters_in(text.language, pairs["source"]), letters_in(pivot, pairs["target"]))
    return learn_sounds(pairs.filter(alike), text.language, pivot, text.table["word"].unique().to_list())


def _head_type(text: Text, forms: pl.DataFrame) -> pl.Series:
    """The type that a form's end gives away. Without spaces the end need not be a word of its own."""
    heads = naming(text.language).heads
    pattern = (" " if text.language.spaced else "..") + head_pattern(text.language)
    return forms["text"].str.extract(pattern).replace_strict(heads, default=None, return_dtype=pl.String)


def _marked_type(text: Text, terms: pl.DataFrame, words: pl.Series) -> pl.Series:
    """The type of each term that the language's dictionary, or its last word, marks as a name."""
    signs = naming(text.language)
    grammar = text.table.filter(pl.col("word_class").is_in(list(signs.grammar_classes)))["word"]
    has_grammar = pl.col("words").list.eval(pl.element().is_in(grammar.implode())).list.any() & (LENGTH > 1)
    # One character says what a name is only if it is not the end of an ordinary word: 市 in 股市, shares.
    last = terms["words"].list.last()
    has_grammar |= (
        pl.Series(keys_of(last)).is_in(words.implode())
        & ~last.is_in(list(signs.heads))
        & (last.str.len_chars() < 3)
    )
    asked = (terms["name"] | (terms["words"].list.len() == 1)).arg_true()
    listed = pl.Series(signs.listed_types(terms["text"].gather(asked).to_list()), dtype=pl.String)
    listed = pl.repeat(None, terms.height, dtype=pl.String, eager=True).scatter(asked, listed)
    return terms.select(pl.coalesce(pl.when(~has_grammar).then(_head_type(text, terms)), listed)).to_series()
