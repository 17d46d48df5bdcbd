"""Where each arriving story goes: onto the stored story that it is a version of, or under a free key."""

from collections.abc import Callable

import polars as pl

from coburst.cypher.keys import key
from coburst.loader.calendar import Ranges
from coburst.readers.identity import Shelf, lack_ids, versions, with_stock
from coburst.readers.likeness import NEAR_DAYS, Version, is_cut_short, is_same_story

_STORIES_AT_ONCE = 20_000

#: Reads the stored stories that have one of some keys; and of some days, those with one of some ids or,
#: if it is asked for, with none of their own.
ReadRivals = Callable[[list[int], Ranges, list[str], bool], pl.DataFrame]


def placed(
    stream: str, stories: pl.DataFrame, known: pl.DataFrame, days: Ranges, read: ReadRivals, trust_ids: bool
) -> pl.DataFrame:
    """The stories with their final `key`, which is null for one that a stored story makes needless.

    They come with a `digest` and the `key` of their id, which belongs to the first story with that id.
    `known` holds the stored stories under those keys, and `days` are those that the stream had before.
    """
    is_stored = pl.struct("key", "digest").is_in(
        known.select(pl.struct("key", "digest")).to_series().implode()
    )
    is_taken = pl.col("key").is_in(known["key"].implode()) | ~pl.col("key").is_first_distinct()
    day = stories["date"].to_physical().to_numpy()
    has_neighbours = pl.Series(days.meet(day - NEAR_DAYS, day + NEAR_DAYS))
    has_id = ~lack_ids(stories) if has_neighbours.any() or known.height else pl.lit(True)
    stories = stories.with_columns(has_id=has_id).with_row_index()
    stories = stories.with_columns(doubtful=~is_stored & (is_taken | ~pl.col("has_id") & has_neighbours))
    if not stories["doubtful"].any():
        return stories
    claimed = set(stories.filter(~pl.col("doubtful"))["key"])
    doubtful = with_stock(stories, pl.col("index")).filter("doubtful").sort("date", maintain_order=True)
    parts = doubtful.iter_slices(_STORIES_AT_ONCE)
    keys = [each for part in parts for each in _keys(stream, part, claimed, read, trust_ids)]
    return stories.with_columns(stories["key"].scatter(doubtful["index"], pl.Series(keys, dtype=pl.Int64)))


def _keys(
    stream: str, rows: pl.DataFrame, claimed: set[int], read: ReadRivals, trust_ids: bool
) -> list[int | None]:
    """No two rows get one key: `claimed` holds those that are given out."""
    arriving = list(zip(versions(rows), rows["digest"], strict=True))
    homes = [_possible_keys(stream, story, digest) for story, digest in arriving]
    day = rows["date"].to_physical().to_numpy()
    rivals = read(
        list({each for possible in homes for each in possible}),
        Ranges.of(day - NEAR_DAYS, day + NEAR_DAYS),
        rows.filter("has_id")["id"].unique().to_list(),
        not rows["has_id"].all(),
    )
    stored = dict(zip(rivals["key"], versions(rivals.with_columns(stock=[])), strict=True))
    by_content = {
        (story.has_id and story.id, digest): place
        for (place, story), digest in zip(stored.items(), rivals["digest"], strict=True)
    }
    copies = [by_content.get((story.has_id and story.id, digest)) for story, digest in arriving]
    unchanged = [place if place not in claimed else None for place in copies]
    claimed.update(filter(None, unchanged))
    shelf = Shelf()
    for place in sorted(stored.keys() - claimed):
        shelf.add(place, stored[place])

    def key_of(story: Version, possible: list[int]) -> int | None:
        same = (place for place, earlier in shelf.candidates(story) if is_same_story(earlier, story))
        place = next(same, None)
        # A made id stands for content, so the story under it is a later version of this one.
        if place is None and (trust_ids or not story.has_id) and possible[0] not in claimed:
            place = possible[0]
        if place is None:
            free = (each for each in possible if each not in stored and each not in claimed)
            place = next(free, possible[-1])
        if place in claimed or (place in stored and not story.has_id and is_cut_short(story, stored[place])):
            return None
        claimed.add(place)
        if place in stored:
            shelf.remove(place, stored[place])
        return place

    return [
        place or key_of(story, possible)
        for place, (story, _), possible in zip(unchanged, arriving, homes, strict=True)
    ]


def _possible_keys(stream: str, story: Version, digest: int) -> list[int]:
    """A story takes the first that is free. By its address, a correction of any date finds it again."""
    tails = [(), *[(story.address,)] * bool(story.address), (digest,)]
    return [key("story", stream, story.id, *tail) for tail in tails]
