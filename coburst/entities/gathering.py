"""From two streams and their translations to the gazetteer, and to every mention in both."""

from dataclasses import replace
from functools import partial

import polars as pl

from coburst.entities.annotator import Annotator
from coburst.entities.forms import forms_of
from coburst.entities.gazetteer import Gazetteer, merged
from coburst.entities.matching import known_forms
from coburst.entities.sides import OTHER, meanings_of, of_pivot, with_partner
from coburst.entities.text import Text
from coburst.findings import SIDES
from coburst.loader.terms import Terms
from coburst.threads import side_by_side


def gather(
    source: Terms,
    target: Terms,
    translations: pl.DataFrame,
    lexicon: pl.DataFrame,
    earlier: Gazetteer | None = None,
) -> tuple[Gazetteer, dict[str, pl.DataFrame]]:
    """The gazetteer, and each side's mentions as `Annotator.mentions` gives them.

    `translations` are pairs of terms. `earlier` is what all other days gave.
    """
    terms = {"source": source, "target": target}
    read = side_by_side([partial(Text.learned, each.corpus, each.words) for each in terms.values()])
    texts = dict(zip(SIDES, read, strict=True))
    is_turned = texts["source"].has_capitals and not texts["target"].has_capitals
    pivot = earlier.pivot if earlier else "source" if is_turned else "target"
    side = OTHER[pivot]
    if pivot == "source":
        translations, lexicon = translations.rename(OTHER), lexicon.rename(OTHER).select(lexicon.columns)

    gazetteer, spans = of_pivot(pivot, texts[pivot], terms[pivot])
    both = (texts[side], texts[pivot]), (terms[side], terms[pivot])
    meanings = meanings_of(gazetteer, texts[pivot])
    known = known_forms(*both, translations, lexicon, meanings)
    gazetteer = with_partner(gazetteer, texts, terms[side], known, lexicon, meanings)
    annotator = Annotator(gazetteer, source.language, target.language)
    mentions = {
        pivot: annotator.resolved(texts[pivot], spans),
        side: annotator.resolved(texts[side], annotator.spotted(side, texts[side])),
    }
    gazetteer = _counted(gazetteer, texts, mentions)
    if earlier:
        gazetteer = merged([earlier, gazetteer])
        annotator = Annotator(gazetteer, source.language, target.language)
        return gazetteer, {side: annotator.mentions(side, terms[side].corpus) for side in SIDES}
    label = pl.when(pl.col("label").is_in(gazetteer.entities["label"].implode())).then("label")
    return gazetteer, {side: mentions[side].drop("key").with_columns(label) for side in SIDES}


def _counted(gazetteer: Gazetteer, texts: dict[str, Text], mentions: dict[str, pl.DataFrame]) -> Gazetteer:
    """With the spellings, and without the entities that turned out to be in no story, or in only one."""
    stories = pl.col("story").n_unique().cast(pl.Int32).alias("stories")
    tables, counts = [], []
    for side, found in mentions.items():
        found = found.drop_nulls("label")
        score = pl.col("score").cast(pl.Float64).mean().round(4)
        table = found.group_by("key", "label").agg(pl.col("text").first(), score, stories)
        shown = forms_of(texts[side], found).select("key", "display")
        tables.append(table.join(shown, on="key").with_columns(side=pl.lit(side)))
        counts.append(found.group_by("label").agg(stories))
    spellings = pl.concat(tables).select("side", "text", "display", "label", "score", "stories")
    spellings = spellings.sort(-pl.col("stories"), "side", "text", "label", "display")
    spellings = spellings.unique(["side", "text", "label"], keep="first", maintain_order=True)
    side = OTHER[gazetteer.pivot]
    usual = spellings.filter(side=side).unique("label", keep="first")
    entities = gazetteer.entities.drop("stories").join(pl.concat(counts).group_by("label").sum(), on="label")
    entities = entities.update(usual.select("label", pl.col("display").alias(f"{side}_name")), on="label")
    entities = entities.filter(pl.col("label").str.starts_with(gazetteer.pivot) | (pl.col("stories") > 1))
    labelled = {"spellings": spellings, "senses": gazetteer.senses, "sightings": gazetteer.sightings}
    kept = {
        name: table.filter(pl.col("label").is_in(entities["label"].implode()))
        for name, table in labelled.items()
    }
    return replace(gazetteer, entities=entities.sort("label"), **kept)
