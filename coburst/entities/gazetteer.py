"""All that a decipherment knows of names, as tables that can be stored, and merged with another volume's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

import polars as pl

from coburst.languages.naming import TYPES

__all__ = ["TYPES", "UNDATED", "Gazetteer", "merged"]

#: The day of a text that has no date.
UNDATED = -(2**31)


@dataclass(frozen=True)
class Gazetteer:
    """A form is a name's words run together, as a number: its `key`. It is the same in all inflections.

    One side is the pivot, whose forms are grouped into entities. The other side's forms are matched to those.
    """

    #: `label`, `type`, `name`, `source_name`, `target_name` and `stories`. A label is not lasting.
    entities: pl.DataFrame
    #: `side`, `text`, `display`, `label`, `score` and `stories`.
    spellings: pl.DataFrame
    #: `side`, `key`, `text`, `type` (null if it only looks like a name), and the key of the form
    #: that it `means`, with the `score` of that match. The pivot's have `letters`, by which they are heard.
    forms: pl.DataFrame
    #: For each form that another `means`, the `label` of every entity that it may stand for.
    senses: pl.DataFrame
    #: Each `story` of the pivot, with its `day`, and each `label` in it.
    sightings: pl.DataFrame
    #: What each side's stream taught of its words: see `Text.vocabulary`.
    vocabulary: pl.DataFrame
    #: And of their endings: `Forms.rules`, with the `side`.
    rules: pl.DataFrame
    #: One row: the `pivot`, each side's tagger, and the sound model.
    models: pl.DataFrame

    @property
    def pivot(self) -> str:
        return str(self.models["pivot"][0])

    def tables(self) -> dict[str, pl.DataFrame]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @staticmethod
    def of(tables: Mapping[str, pl.DataFrame]) -> "Gazetteer":
        return Gazetteer(**{field.name: tables[field.name] for field in fields(Gazetteer)})


def merged(gazetteers: Sequence[Gazetteer]) -> Gazetteer:
    """Of spans of days, in their order. What was learned from most stories counts where they differ."""
    whole, *others = sorted(gazetteers, key=lambda each: -each.sightings.height)
    for other in others:
        whole = _with(whole, _relabelled(other, whole))
    return whole


def _relabelled(new: Gazetteer, known: Gazetteer) -> Gazetteer:
    """A few weeks may know only "Biden", where the year has "Joe Biden"."""
    fullest = pl.col("side") + ":" + pl.col("text")
    meant = known.spellings.sort("stories", "label", descending=True).select(old=fullest, new="label")
    meant = meant.unique("old", keep="first").filter(~pl.col("old").is_in(known.entities["label"].implode()))
    label = pl.col("label").replace(meant["old"], meant["new"])
    changed = {name: table.with_columns(label) for name, table in new.tables().items() if "label" in table}
    return replace(new, **changed)


def _with(known: Gazetteer, new: Gazetteer) -> Gazetteer:
    def both(name: str) -> pl.DataFrame:
        return pl.concat([known.tables()[name], new.tables()[name]])

    def once(table: pl.DataFrame, *by: str) -> pl.DataFrame:
        return table.unique(by, keep="first", maintain_order=True)

    def counted(table: pl.DataFrame, *by: str) -> pl.DataFrame:
        rest = pl.exclude(*by, "stories").drop_nulls().first()
        return (
            table.group_by(by, maintain_order=True).agg(rest, pl.col("stories").sum()).select(table.columns)
        )

    forms = once(both("forms").sort(pl.col("means") == pl.col("key"), maintain_order=True), "side", "key")
    return Gazetteer(
        counted(both("entities"), "label"),
        counted(both("spellings"), "side", "text", "label"),
        forms,
        once(both("senses"), "means", "label"),
        once(both("sightings"), "story", "label"),
        once(both("vocabulary"), "side", "plain"),
        known.rules,
        known.models,
    )
