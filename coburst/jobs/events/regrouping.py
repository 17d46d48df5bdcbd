"""From groups of stories, which are found afresh each time, to changes in the events that are stored."""

from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from coburst.cypher.events import REPORTS, EventChanges, StoredEvents
from coburst.cypher.network import lacking
from coburst.lasting import matched, survivors, with_minted

_ORIGINALS = (~pl.col("reprint")).sum()


@dataclass(frozen=True)
class Groups:
    """What was found in a span of two streams. Stories and bursts go by their keys."""

    #: Each `story` that was read, with its `stream`, `day` and `digest`; whether the day is the span's `own`;
    #: and its `group`, if any, in which it may be a `reprint` or a `headline`.
    stories: pl.DataFrame
    #: `group`, `routine`, and the group that it `follows`.
    groups: pl.DataFrame
    #: `burst` and `group`.
    bursts: pl.DataFrame


def regrouped(
    found: Groups, stored: StoredEvents, shared: Collection[str]
) -> tuple[EventChanges, pl.DataFrame]:
    """The changes, and the events that are news: each `event`, and its `change`, "new" or "crossed".

    A group is stored if it has a story of the span's own days; the other days were read only to find its
    earlier stories. The `shared` streams are also deciphered with a third, whose stories keep their events.
    """
    grouped = found.stories.drop_nulls("group")
    applied = grouped.filter(pl.col("own").any().over("group"))
    ids = _ids(found, applied, stored)
    applied, before = applied.join(ids, on="group"), stored.reports
    is_of_pair = pl.col("stream").is_in(found.stories["stream"].unique().implode())
    merged = survivors(_members(applied, "group"), _members(before.filter(is_of_pair), "id"), ids)

    # A Japanese story may be all that holds an English one in its event, and the Korean ones cannot tell.
    is_held = pl.col("stream").is_in(list(shared)) & (~is_of_pair).any().over("id")
    is_loose = pl.col("story").is_in(found.stories.filter("own")["story"].implode()) & ~is_held
    kept = before.filter(~is_loose).join(applied, on="story", how="anti").unique("story", keep="first")
    kept = kept.with_columns(pl.col("id").replace(merged["id"], merged["survivor"]))
    after = pl.concat([kept, applied.select(REPORTS.names())]).filter(_ORIGINALS.over("id") >= 2)

    retired = stored.events.select("id").join(after, on="id", how="anti").join(merged, on="id", how="left")
    events = after.group_by("id").agg(start=pl.col("day").min(), stories=_ORIGINALS.cast(pl.Int64))
    # Only a group that begins in the span's own days was read with what went before it.
    begun = applied.group_by("group", "id").agg(pl.col("own").sort_by("day").first()).filter("own")
    judged = begun.join(found.groups, on="group").join(
        ids.select(follows="group", earlier="id"), on="follows", how="left"
    )
    changes = EventChanges(
        _described(found, stored, applied, after, events.join(judged.select("id", "routine"), "id", "left")),
        retired.sort("id"),
        _follows(stored, events, judged.select("id", follows="earlier"), retired),
    )
    return changes, _news(stored, after, merged, changes.events)


def _members(stories: pl.DataFrame, owner: str) -> pl.DataFrame:
    return stories.select(owner, member="story")


def _ids(found: Groups, applied: pl.DataFrame, stored: StoredEvents) -> pl.DataFrame:
    """A group takes the id of the event that it continues, or of a former one, or else a new id."""
    read = found.stories.select("story")
    ids = matched(
        _members(found.stories.drop_nulls("group"), "group"),
        _members(stored.reports.join(read, "story"), "id"),
    )
    others = _members(applied.join(ids, on="group", how="anti"), "group")
    ids = pl.concat([ids, matched(others, _members(stored.former, "id"))])
    seeds = applied.group_by("group").agg(
        seed=pl.col("digest").sort_by("day", "digest").first().cast(pl.String)
    )
    return with_minted(ids, seeds, "V", stored.taken)


def _described(
    found: Groups, stored: StoredEvents, applied: pl.DataFrame, after: pl.DataFrame, events: pl.DataFrame
) -> pl.DataFrame:
    old, new = (each.select("id", "story", "reprint") for each in (stored.reports, after))
    come = lacking(new, old)
    lists = {
        "gone": lacking(old, new),
        "come": come,
        "reprints": come.filter("reprint"),
        "headlines": applied.filter("headline"),
        "bursts": found.bursts.join(applied.select("group", "id").unique(), "group").rename(
            {"burst": "story"}
        ),
    }
    for name, rows in lists.items():
        events = events.join(rows.group_by("id").agg(pl.col("story").sort().alias(name)), "id", "left")

    def is_among(table: pl.DataFrame) -> pl.Expr:
        return pl.col("id").is_in(table["id"].unique().implode())

    state = pl.when(is_among(stored.events)).then(pl.lit("stored")).when(is_among(stored.former))
    events = events.filter(is_among(applied) | pl.coalesce("gone", "come").is_not_null()).with_columns(
        pl.col(*lists).fill_null([]),
        regrouped=is_among(applied),
        state=state.then(pl.lit("revived")).otherwise(pl.lit("new")),
    )
    return events.sort("start", "id")


def _follows(
    stored: StoredEvents, events: pl.DataFrame, judged: pl.DataFrame, retired: pl.DataFrame
) -> pl.DataFrame:
    """An event follows only one that began earlier, or on its day and is larger. So there are no circles."""
    old = events.join(stored.events, on="id", how="left")
    # A story runs on past an event that has gone.
    heirs = retired.join(stored.events, on="id").select("id", heir=pl.coalesce("survivor", "follows"))
    new = old.update(judged, on="id", include_nulls=True)
    new = new.with_columns(pl.col("follows").replace(heirs["id"], heirs["heir"]))
    new = new.join(events, left_on="follows", right_on="id", how="left")
    start, size = (pl.col(name) - pl.col(f"{name}_right") for name in ("start", "stories"))
    # One that was not read ended before these days.
    is_later = ((start > 0) | (start == 0) & (size < 0)).fill_null(True)
    is_later &= ~pl.col("follows").is_in(retired["id"].implode())
    return lacking(new.select("id", pl.when(is_later).then("follows")), old).sort("id")


def _news(
    stored: StoredEvents, after: pl.DataFrame, merged: pl.DataFrame, events: pl.DataFrame
) -> pl.DataFrame:
    """An event has crossed if a stream reports it that neither it nor one that it took in had before."""
    had = stored.reports.select(pl.col("id").replace(merged["id"], merged["survivor"]), "stream").unique()
    gained = (
        lacking(after.select("id", "stream").unique(), had)
        .group_by("id")
        .agg(streams=pl.col("stream").sort())
    )
    news = events.filter(pl.col("state") != "revived").join(gained, on="id", maintain_order="left")
    return news.select("streams", event="id", change=pl.col("state").replace("stored", "crossed"))
