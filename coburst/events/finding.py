"""The events of two streams: their stories, headlines and bursts, and how they follow one another."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from coburst.arrays import (
    Flags,
    Ints,
    Matrix,
    group_max,
    matrix,
    positions_in,
    ranks,
    row_numbers,
    row_sums,
    scaled,
    top_products,
)
from coburst.decipher.linking.nearest import unit_rows
from coburst.events.grouping import group_stories, originals_of
from coburst.events.likeness import story_likeness
from coburst.events.routine import routine_events
from coburst.events.running import running_stories
from coburst.events.vectors import Stream, Vectors, story_vectors

#: A story that is this alike to an earlier one of its event and language is a reprint with small changes.
_NEAR_COPY = 0.8
#: A burst is about an event that has this share of its stories, and at least two.
_ABOUT = 0.3
#: An event is news, and no routine, if each stream has this share of its stories, or if two words burst.
_SHARED = 0.15
_PROFILE_FEATURES = 32
#: A title of fewer words is a poor headline.
_FULL_TITLE = 5


@dataclass(frozen=True)
class Events:
    """Groups are numbered in the order of their first days. Stories and bursts are the source's, and then
    the target's."""

    #: For every story its `group`, if any; whether it is a `reprint`; and whether it is a `headline`.
    stories: pl.DataFrame
    #: `group`, `routine`, and the one that it `follows`, if any.
    groups: pl.DataFrame
    #: `burst` and `group`.
    bursts: pl.DataFrame


def find_events(
    source: Stream, target: Stream, table: Matrix, wanted: Flags, links: pl.DataFrame | None
) -> Events:
    """Of the `wanted` stories. `table` is as `story_vectors` takes it, and `links` as `group_stories`."""
    streams, vectors = (source, target), story_vectors(source, target, table)
    days = np.concatenate([each.side.days for each in streams])
    is_target = np.arange(len(days)) >= len(source.side.days)
    is_reprint = ~np.concatenate([each.side.terms.originals for each in streams])
    # Fifty copies of one wire story would be each other's only neighbours.
    likeness = story_likeness(vectors, days, wanted & ~is_reprint)
    event = _numbered(group_stories(likeness, days, is_target, links), days)
    is_routine, follows = _running(streams, vectors, event, days)

    # A week of market reports is no one happening, but a day's may be.
    of_day = np.where(np.append(is_routine, False)[event], days - days.min(initial=0) + 1, 0)
    whole, event = (
        event,
        _numbered(np.where(event < 0, -1, event * (of_day.max(initial=0) + 1) + of_day), days),
    )
    story = np.flatnonzero(event >= 0)
    cut_from = group_max(event[story], whole[story], event.max(initial=-1) + 1)
    first_part = np.append(np.unique(cut_from, return_index=True)[1], -1)
    is_routine = is_routine[cut_from]
    follows = np.where(is_routine, -1, first_part[follows[cut_from]])
    groups = pl.DataFrame({"group": np.arange(len(follows)), "routine": is_routine, "follows": follows})

    for stream, own, of_story in zip(streams, vectors, np.split(event, [len(source.side.days)]), strict=True):
        reprints, originals = originals_of(own, stream.side.days, ~stream.side.terms.originals)
        of_story[reprints] = of_story[originals]
    is_reprint |= _near_copies(likeness, event, is_target)
    by_side = _by_side(_members(event), source)
    fitness = np.concatenate([*map(_headline_fitness, streams, vectors, by_side)]) - is_reprint
    is_headline = ranks(2 * event + is_target, fitness) == 0
    stories = pl.DataFrame({"group": event, "reprint": is_reprint, "headline": is_headline})
    about = sparse.vstack([*map(_about, streams, by_side)], format="coo")
    return Events(
        stories.with_columns(pl.col("group").replace(-1, None)),
        groups.with_columns(pl.col("follows").replace(-1, None)),
        pl.DataFrame({"burst": about.row, "group": about.col}).cast(pl.Int64),
    )


def _running(
    streams: tuple[Stream, Stream], vectors: tuple[Vectors, Vectors], event: Ints, days: Ints
) -> tuple[Flags, Ints]:
    """Whether each event is routine, and the one that it follows, or -1."""
    members = _members(event)
    by_side, sizes = _by_side(members, streams[0]), np.diff(members.indptr)
    starts = np.minimum.reduceat(days[members.indices], members.indptr[:-1])
    shared = sparse.vstack([each.shared for each in vectors], format="csr")
    story, follows = running_stories(
        unit_rows(top_products(members, shared, _PROFILE_FEATURES)), starts, sizes
    )
    bursts = np.bincount(
        np.concatenate([each.indices for each in map(_about, streams, by_side)]), minlength=len(sizes)
    )
    is_news = (bursts > 1) | (np.minimum(*(np.diff(each.indptr) for each in by_side)) >= _SHARED * sizes)
    return routine_events([each.side for each in streams], members, starts, story, is_news), follows


def _members(event: Ints) -> Matrix:
    """[event, story], ones."""
    story = np.flatnonzero(event >= 0)
    return matrix(event[story], story, 1, (event.max(initial=-1) + 1, len(event)))


def _by_side(members: Matrix, source: Stream) -> tuple[Matrix, Matrix]:
    return members[:, : len(source.side.days)], members[:, len(source.side.days) :]


def _numbered(groups: Ints, days: Ints) -> Ints:
    """By first day, and of one day the largest first, so that the others may follow it."""
    stories = pl.DataFrame({"group": groups, "day": days}).with_row_index().filter(pl.col("group") >= 0)
    found = stories.group_by("group").agg(pl.col("day", "index").min(), pl.len())
    order = found.sort("day", "len", "index", descending=[False, True, False])["group"].to_numpy()
    return positions_in(order)(groups)


def _near_copies(likeness: Matrix, event: Ints, is_target: Flags) -> Flags:
    alike = likeness.data > _NEAR_COPY
    later, earlier = row_numbers(likeness)[alike], likeness.indices[alike]
    copies = (later > earlier) & (event[later] == event[earlier]) & (is_target[later] == is_target[earlier])
    return np.bincount(later[copies], minlength=len(event)) > 0


def _headline_fitness(stream: Stream, vectors: Vectors, members: Matrix) -> np.ndarray:
    """[story], up to 1: how much of what the event's stories say is in its title."""
    side = stream.side
    said = unit_rows(top_products(members, vectors.own, _PROFILE_FEATURES))[:, : len(side)]
    titles = unit_rows(scaled(side.titles, columns=side.rarity))
    fitness = row_sums(titles.multiply(members.T.tocsr() @ said))
    return np.asarray(fitness * np.minimum(np.diff(titles.indptr) / _FULL_TITLE, 1))


def _about(stream: Stream, members: Matrix) -> Matrix:
    """[burst, event]"""
    bursts = stream.bursts
    shared = bursts @ members.T.tocsr()
    shared.data *= shared.data >= np.maximum(2, _ABOUT * np.diff(bursts.indptr))[row_numbers(shared)]
    shared.eliminate_zeros()
    return shared
