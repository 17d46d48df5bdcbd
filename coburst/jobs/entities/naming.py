"""From a gazetteer's labels, which change as stories are added, to ids that last."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from coburst.cypher.entities import ENTITIES, LEDGER
from coburst.cypher.mentions import NAMES
from coburst.entities.gazetteer import Gazetteer
from coburst.jobs.entities.directory import Directory
from coburst.lasting import matched, survivors, with_minted

#: What an entity's label weighs beside its spellings, which weigh their stories. It only decides ties.
_LABEL_WEIGHT = 0.5
_SIDE, _FULLEST = (pl.col("label").str.splitn(":", 2).struct[place] for place in (0, 1))


def identified(
    gazetteer: Gazetteer, ledgers: Mapping[str, pl.DataFrame], languages: Mapping[str, str], taken: pl.Series
) -> tuple[pl.DataFrame, pl.DataFrame, dict[str, pl.DataFrame]]:
    """The `id` of each `label`, the `survivor` of each `id` that was merged, and each side's new ledger.

    The pivot's spellings are asked first, so a name that is translated anew moves, and the id stays.
    """
    labels = gazetteer.entities.select("label")
    members = pl.concat(
        [
            gazetteer.spellings.select("side", group="label", member="text", weight=pl.col("stories") + 0.0),
            labels.select(side=_SIDE, group="label", member="\x1f" + _FULLEST, weight=_LABEL_WEIGHT),
        ]
    )
    ids = pl.DataFrame(schema={"group": pl.String, "id": pl.String})
    for side in sorted(ledgers, key=lambda side: side != gazetteer.pivot):
        groups = members.filter(side=side).join(ids, on="group", how="anti")
        ids = pl.concat([ids, matched(groups, ledgers[side].join(ids, on="id", how="anti"))])
    seeds = labels.select(group="label", seed=_SIDE.replace(languages) + ":" + _FULLEST)
    ids = with_minted(ids, seeds, "E", taken)
    stored = pl.concat(
        ledger.with_columns(member=side + pl.col("member")) for side, ledger in ledgers.items()
    )
    merged = survivors(members.with_columns(member=pl.col("side") + pl.col("member")), stored, ids)
    members = members.join(ids, on="group")
    ledgers = {
        side: pl.concat(
            [ledger.join(ids, on="id", how="anti"), members.filter(side=side).select(LEDGER.names())]
        ).sort("id", "member")
        for side, ledger in ledgers.items()
    }
    return ids.select(label="group", id="id").sort("label"), merged, ledgers


def with_former_labels(gazetteer: Gazetteer, ids: pl.DataFrame) -> pl.DataFrame:
    """A volume's label for an entity may be only one of its spellings once the volumes are merged."""
    spelled = gazetteer.spellings.sort("stories", "label", descending=True).join(
        ids, "label", maintain_order="left"
    )
    spelled = spelled.select(label=pl.col("side") + ":" + pl.col("text"), id="id")
    return pl.concat([ids, spelled]).unique("label", keep="first")


def names_of(gazetteer: Gazetteer, ids: pl.DataFrame, streams: Mapping[str, str]) -> dict[str, pl.DataFrame]:
    """By stream, in the columns of `NAMES`. `streams` has a name for each side."""
    rows = gazetteer.spellings.join(ids, on="label", maintain_order="left").with_columns(
        pl.col("score").cast(pl.Float64).round(2),
        found="id",
        entity="id",
        **{side: pl.lit(stream) for side, stream in streams.items()},
    )
    return {
        stream: rows.filter(side=side).select(NAMES.names()).cast(NAMES) for side, stream in streams.items()
    }


def with_gazetteer(
    directory: Directory,
    gazetteer: Gazetteer,
    ids: pl.DataFrame,
    merged: pl.DataFrame,
    streams: Mapping[str, str],
) -> Directory:
    """With a pair's new entities and spellings in place of its earlier ones."""
    names = dict(directory.names)
    is_own = pl.all_horizontal(pl.col(side) == stream for side, stream in streams.items())
    for stream, rows in names_of(gazetteer, ids, streams).items():
        names[stream] = pl.concat([names.get(stream, rows).filter(~is_own), rows]).sort(
            "source", "target", "text", "found"
        )
    # Another target stream may have an entity of its own for the same person, and that stays.
    elsewhere = pl.concat(rows.filter(pl.col("target") != streams["target"]) for rows in names.values())
    merged = merged.join(elsewhere, left_on="id", right_on="found", how="anti").select(
        "id", found_survivor="survivor"
    )
    found = gazetteer.entities.join(ids, on="label").select(
        "id",
        found_name="name",
        found_type=pl.col("type").cast(pl.String),
        found_survivor=pl.lit(None, pl.String),
    )
    entities = directory.entities.update(merged, on="id").update(
        found, on="id", how="full", include_nulls=True
    )
    return replace(directory, entities=entities.select(ENTITIES.names()), names=names)
