"""Ids that last: a group that is found afresh takes the id of the stored group that it continues.

A group is an entity with its spellings as members, or an event with its stories. New groups are given as
rows of `group` and `member`, and stored ones as `id` and `member`. A `weight` is optional.
"""

import polars as pl
from xxhash import xxh3_64_intdigest

#: The share of the smaller group's weight that two must exceed in common to be one.
_MOSTLY = 0.5
_ID_DIGITS = 11


def lasting_ids(
    groups: pl.DataFrame, stored: pl.DataFrame, seeds: pl.DataFrame, prefix: str, taken: pl.Series
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each `group` with its `id`, and the `survivors`. `seeds` has a `seed` for each `group`."""
    ids = with_minted(matched(groups, stored), seeds, prefix, pl.concat([taken, stored["id"]]))
    return ids, survivors(groups, stored, ids)


def matched(groups: pl.DataFrame, stored: pl.DataFrame) -> pl.DataFrame:
    """The `group` and `id` of those that continue a stored group. The largest overlaps are served first."""
    overlaps = _overlaps(groups, stored)
    left = overlaps.filter(pl.col("shared") > _MOSTLY * pl.min_horizontal("new", "old")).select("group", "id")
    pairs = [left.clear()]
    while left.height:
        pairs.append(left.filter(pl.col("group").is_first_distinct(), pl.col("id").is_first_distinct()))
        for column in ("group", "id"):
            left = left.join(pairs[-1], on=column, how="anti", maintain_order="left")
    return pl.concat(pairs)


def survivors(groups: pl.DataFrame, stored: pl.DataFrame, ids: pl.DataFrame) -> pl.DataFrame:
    """Each stored `id` that no group has kept, with the id of the `survivor` that took in most of it."""
    overlaps = _overlaps(groups, stored.join(ids, on="id", how="anti"))
    best = overlaps.filter(pl.col("shared") > _MOSTLY * pl.col("old")).unique("id", keep="first")
    return best.join(ids.select("group", survivor="id"), on="group").select("id", "survivor").sort("id")


def with_minted(ids: pl.DataFrame, seeds: pl.DataFrame, prefix: str, taken: pl.Series) -> pl.DataFrame:
    """`ids`, and a new `id` for each other `group` of `seeds`."""
    new = seeds.join(ids, on="group", how="anti").sort("seed", "group")
    return pl.concat([ids, new.select("group", id=minted(prefix, new["seed"], taken))])


def minted(prefix: str, seeds: pl.Series, taken: pl.Series) -> pl.Series:
    """A new id for each seed. It is a hash and not a count, so a graph that is built again has the same."""
    used, ids = set(taken) if len(seeds) else set(), []
    for seed in seeds:
        attempt = 0
        while (new := prefix + f"{xxh3_64_intdigest(seed.encode(), attempt):016x}"[:_ID_DIGITS]) in used:
            attempt += 1
        used.add(new)
        ids.append(new)
    return pl.Series("id", ids, pl.String)


def _overlaps(groups: pl.DataFrame, stored: pl.DataFrame) -> pl.DataFrame:
    """The weight that a `group` and an `id` have `shared`, and each one's own: `new` and `old`.

    Best first: the most shared, and then the least left over, so that an unchanged group keeps its id.
    """

    def weighed(members: pl.DataFrame, owner: str, total: str) -> pl.DataFrame:
        # Whole numbers add up the same in any order.
        weight = (pl.col("weight") * 1000).ceil() if "weight" in members.columns else pl.lit(1)
        members = members.select(owner, "member", weight=weight.cast(pl.Int64))
        return members.with_columns(pl.col("weight").sum().over(owner).alias(total))

    both = weighed(groups, "group", "new").join(weighed(stored, "id", "old"), on="member")
    overlaps = both.group_by("group", "id").agg(
        pl.col("new", "old").first(), shared=pl.min_horizontal("weight", "weight_right").sum()
    )
    return overlaps.sort(-pl.col("shared"), pl.col("new") + pl.col("old"), "id", "group")
