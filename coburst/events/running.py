"""Running stories: which events belong to one war or one disaster, and which follows which."""

import numpy as np
from scipy import sparse

from coburst.arrays import Floats, Ints, Matrix, group_max, matrix, ranks, row_numbers, top_products
from coburst.decipher.linking.nearest import nearest_stories, unit_rows
from coburst.events.likeness import day_windows
from coburst.events.merging import merge_groups

#: An event is compared with those that began up to about so many days before it, and keeps so many.
_DAYS, _NEIGHBOURS = 21, 12
#: Events are first joined into threads, in which they are on average this alike.
_THREAD = 0.22
#: Threads are then joined, and those again, while they are this alike and at most so many days apart.
_SAME_STORY, _LONGEST_PAUSE, _ROUNDS = 0.45, 45, 4
_THREAD_FEATURES = 48
#: In its story an event follows the most alike, and by this power the largest, so that there is a main line.
_LARGEST = 0.25


def earlier_events(profiles: Matrix, starts: Ints, floor: float) -> Matrix:
    """[event, earlier event]: cosines above `floor`. Events are in order of their `starts`."""
    events = np.arange(len(starts))
    windows = day_windows(events, events, starts, starts, range(-_DAYS, 1), 7)
    near = nearest_stories(profiles, profiles, windows, _NEIGHBOURS, _NEIGHBOURS, floor)
    return sparse.tril(near.maximum(near.T), -1, "csr")


def running_stories(profiles: Matrix, starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Each event's story, and the event that it follows, or -1. A story is a tree, rooted in its first event.

    Stories are found whole first. A chain of alike events would drift, from one summit to all diplomacy.
    """
    events, earlier = np.arange(len(starts)), earlier_events(profiles, starts, _THREAD)
    story = merge_groups(earlier + earlier.T, np.ones(len(events)), events, _THREAD)
    for _ in range(_ROUNDS):
        story = _joined(story, profiles, starts, sizes)
    # An event that is like no recent one of its story follows the last one.
    follows, in_order = np.full(len(events), -1), np.argsort(story, kind="stable")
    runs_on = story[in_order[1:]] == story[in_order[:-1]]
    follows[in_order[1:][runs_on]] = in_order[:-1][runs_on]
    later, before = row_numbers(earlier), earlier.indices
    fitness: Floats = earlier.data * sizes[before] ** _LARGEST * (story[later] == story[before])
    best = (ranks(later, fitness) == 0) & (fitness > 0)
    follows[later[best]] = before[best]
    return story, follows


def _joined(story: Ints, profiles: Matrix, starts: Ints, sizes: Ints) -> Ints:
    """Each event's story, once those that say much the same have been merged."""
    _, story = np.unique(story, return_inverse=True)
    count = story.max(initial=-1) + 1
    members = matrix(story, np.arange(len(story)), sizes, (count, len(story)))
    said = unit_rows(top_products(members, profiles, _THREAD_FEATURES))
    # Two lone events have been compared already.
    threads = np.flatnonzero(np.diff(members.indptr) > 1)
    alike = top_products(said, said[threads].T.tocsr(), _NEIGHBOURS, _SAME_STORY / 2)
    one, other = row_numbers(alike), threads[alike.indices]
    first, last = (
        starts[members.indices[members.indptr[:-1]]],
        group_max(story, starts, count, starts.min(initial=0)),
    )
    is_near = (one != other) & (
        np.maximum(first[one] - last[other], first[other] - last[one]) <= _LONGEST_PAUSE
    )
    alike = matrix(one[is_near], other[is_near], alike.data[is_near], (count, count))
    return merge_groups(alike.maximum(alike.T), np.ones(count), np.arange(count), _SAME_STORY)[story]
