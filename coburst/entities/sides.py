"""Each side's part of a gazetteer: the pivot's, and then the other's."""

from dataclasses import replace

import numpy as np
import polars as pl

from coburst.entities.forms import LENGTH, forms_of
from coburst.entities.gazetteer import Gazetteer
from coburst.entities.grouping import senses_of
from coburst.entities.matching import Known
from coburst.entities.partner import PartnerFinder
from coburst.entities.pivot import lone_surnames, pivot_forms
from coburst.entities.resolver import Resolver
from coburst.entities.sound_search import letters_in, packed
from coburst.entities.spotter import Spotter, chosen
from coburst.entities.tagger import Tagger
from coburst.entities.text import Shape, Text, keys_of
from coburst.languages.naming import naming
from coburst.loader.terms import Terms

OTHER = {"source": "target", "target": "source"}
_FORM = ("side", "key", "text", "type", "means", "score", "chance", "letters", "stories", "display")
_ENTITY = ("label", "type", "name", "source_name", "target_name", "stories")
#: In a stream of more stories than this, a name that is in only one is no entity, unless it is a person's.
_SMALL_STREAM = 5000
#: A form that the tagger doubted in so many stories is no name, whatever it thinks of one sentence.
_DOUBTED_IN = 5


def of_pivot(side: str, text: Text, terms: Terms) -> tuple[Gazetteer, pl.DataFrame]:
    """A gazetteer of the pivot alone, and the spans of its names."""
    seen, tagger = pivot_forms(text, terms)
    is_person = (pl.col("type") == "person") & (LENGTH > 1)
    seen = seen.filter((pl.col("stories") > 1) | (len(text.corpus) < _SMALL_STREAM) | is_person)
    own = {
        "side": pl.lit(side),
        "means": pl.col("key"),
        "score": pl.lit(1, pl.Float32),
        "chance": pl.lit(0.9, pl.Float32),
    }
    seen = seen.with_columns(**own)
    spans = chosen(
        text, Spotter(seen, tagger.weights, capitals=True, proposes=False, is_pivot=True).candidates(text)
    )
    known = spans.drop_nulls("means")
    forms = forms_of(text, known).join(seen.select("key", "type"), on="key", maintain_order="left")
    unprinted = lone_surnames(text, forms, seen["key"])
    forms = pl.concat([forms, unprinted])
    seen = pl.concat([seen, unprinted.with_columns(**own)], how="diagonal")
    entities, senses = _entities(side, forms, senses_of(forms, known, text.language))
    entities = entities.with_columns(
        pl.col("name", f"{side}_name").str.replace(naming(text.language).kind_before, "")
    )
    forms = forms.select("key", letters=letters_in(text.language, forms["display"]))
    forms = seen.join(forms, on="key", how="left", maintain_order="left").select(_FORM)
    models = pl.DataFrame({"pivot": side, **_stored(side, tagger, capitals=True, proposes=False)})
    sightings = _sightings(text, known.join(senses.filter("own"), on="means"))
    gazetteer = Gazetteer(
        entities, pl.DataFrame(), forms, senses, sightings, models=models, **_words(side, text)
    )
    # Surnames are given to people by the days of their full names, and then count as sightings too.
    best = Resolver(gazetteer).likeliest(known, text.corpus.days)
    resolved = known[best["span"]].with_columns(entities["label"].gather(best["entity"]))
    return replace(gazetteer, sightings=_sightings(text, resolved)), spans


def meanings_of(pivot: Gazetteer, text: Text) -> pl.DataFrame:
    """Each form as `means`, with the `type` and `stories` of its commonest entity, if it is a name."""
    names = pivot.senses.join(pivot.entities, on="label").sort("stories", "label", descending=True)
    names = names.unique("means", keep="first").select("means", "type", "stories")
    others = pivot.forms.filter(pl.col("type").is_null()).select("means", "type", stories=0)
    words = text.table.filter(pl.col("lower") > 0.3)["word"]
    acronyms = text.table.filter(text.shapes == Shape.UPPER).join(
        text.table.filter(text.shapes == Shape.CAPITAL), "word", "anti"
    )["word"]
    flags = {"is_word": words, "is_acronym": acronyms}
    meanings = pl.concat([names, others], how="vertical_relaxed").join(
        _adjectives(pivot, text), "means", "left"
    )
    return meanings.with_columns(
        pl.col("means").is_in(pl.Series(keys_of(each)).implode()).alias(name) for name, each in flags.items()
    )


def _adjectives(pivot: Gazetteer, text: Text) -> pl.DataFrame:
    """Each form that `means` no name but has the stem of one place, and that place's form: `of_place`."""
    forms = pivot.forms.filter(pl.col("type").is_null() | (pl.col("type") == "place"), pl.col("stories") > 2)
    forms = forms.with_columns(stem=pl.Series(map(text.language.stem, forms["text"]), dtype=pl.String))
    places = forms.drop_nulls("type").sort("stories", "key").unique("stem", keep="last")
    return forms.filter(pl.col("type").is_null()).join(places, "stem").select("means", of_place="key_right")


def with_partner(
    gazetteer: Gazetteer,
    texts: dict[str, Text],
    terms: Terms,
    known: Known,
    lexicon: pl.DataFrame,
    meanings: pl.DataFrame,
) -> Gazetteer:
    pivot, side = gazetteer.pivot, OTHER[gazetteer.pivot]
    text = texts[side]
    names = gazetteer.forms.select("key", "letters").join(meanings, left_on="key", right_on="means")
    names = names.drop_nulls("type").select("key", "letters", "type").sort("key")
    finder = PartnerFinder(text, terms, known, lexicon, texts[pivot].language, names, Resolver(gazetteer))
    partner = finder.find()
    forms, spans = partner.forms, partner.spans
    models = _stored(side, partner.tagger, not text.nouns_have_capitals, proposes=not text.has_capitals)
    models["sounds"] = packed(partner.sounds)
    gazetteer = replace(gazetteer, models=gazetteer.models.hstack(pl.DataFrame(models)))

    own = forms.filter("is_name", pl.col("means").is_null(), pl.col("stories") > 1)
    senses = own.select("key", head="key", own=True)
    if text.language.spaced:
        senses = senses_of(own, spans.join(own, on="key", how="semi"), text.language)
    entities, senses = _entities(side, own, senses)
    # "The Israeli military" is a name, and "a US official" none.
    is_body = naming(text.language).head_types(own["text"]) == "organisation"
    translated = own.with_columns(is_body=is_body).join(known.translations, on="key")
    translated = translated.filter(pl.col("in_capitals") | pl.col("is_body")).select(
        _label(side), "translation"
    )
    entities = entities.update(translated.rename({"translation": f"{pivot}_name"}), on="label")
    is_settled = pl.col("is_word") | pl.col("means").is_not_null()
    is_settled |= pl.col("stories") >= pl.when("is_name").then(2).otherwise(_DOUBTED_IN)
    forms = forms.filter(is_settled).with_columns(
        pl.when("is_name").then("type"),
        pl.col("means").fill_null(pl.col("key")),
        pl.col("score").fill_null(1),
        chance=pl.when(pl.col("means").is_null()).then(pl.col("chance").clip(0.55, 0.8)).otherwise(1),
        side=pl.lit(side),
        letters=pl.lit(None, pl.String),
    )
    added = {
        "entities": entities,
        "senses": senses,
        "forms": forms.select(_FORM),
        **_words(side, text),
    }
    return replace(
        gazetteer, **{name: pl.concat([getattr(gazetteer, name), more]) for name, more in added.items()}
    )


def _label(side: str) -> pl.Expr:
    return (f"{side}:" + pl.col("text")).alias("label")


def _entities(side: str, forms: pl.DataFrame, senses: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """From what `senses_of` gives to the gazetteer's entities and senses."""
    heads = forms.select("type", _label(side), head="key", name="display")
    senses = senses.join(heads, on="head").join(forms.select("key", "stories"), on="key").sort("label", "key")
    entities = senses.group_by("label", maintain_order=True).agg(
        pl.col("type", "name").first(), stories=(pl.col("stories") * pl.col("own")).sum().clip(1)
    )
    names = {f"{side}_name": pl.col("name"), f"{OTHER[side]}_name": pl.lit(None, pl.String)}
    return entities.with_columns(**names).select(_ENTITY), senses.select("own", "label", means="key")


def _sightings(text: Text, mentions: pl.DataFrame) -> pl.DataFrame:
    seen = mentions.select("story", "label").unique().sort("story", "label")
    story = seen["story"].to_numpy()
    return seen.select("label", story=text.corpus.digests[story], day=text.corpus.days[story])


def _words(side: str, text: Text) -> dict[str, pl.DataFrame]:
    tables = {"vocabulary": text.vocabulary(), "rules": text.forms.rules}
    return {name: table.with_columns(side=pl.lit(side)) for name, table in tables.items()}


def _stored(side: str, tagger: Tagger, capitals: bool, proposes: bool) -> dict[str, object]:
    weights = tagger.weights.astype(np.float16).tobytes()
    return {f"{side}_tagger": weights, f"{side}_capitals": capitals, f"{side}_proposes": proposes}
