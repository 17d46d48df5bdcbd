"""Every run of words that recurs in a stream, with the statistics that tell a term from a coincidence."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from coburst.arrays import Flags, Floats, Ints, Matrix, group_max, incidence, kernel, offsets_of


@dataclass(frozen=True)
class Grams:
    """Gram i is the word i for each word; longer grams follow, shortest first."""

    length: Ints
    prefix: Ints  # the gram without its last word, or -1
    suffix: Ints  # the gram without its first word, or -1
    first: Ints  # word
    last: Ints  # word
    count: Ints  # occurrences
    stories: Ints  # in how many; for several words, reprints aside
    positions: list[Ints]  # per length: where each gram starts, gram after gram
    start: Ints  # where a gram's run begins in the `positions` of its length

    def halves(self, grams: Ints, length: int) -> tuple[Ints, Ints]:
        """Every way to split grams of one length in two: the left and right grams, each [joint, gram]."""
        lefts, rights = [self.prefix[grams]], [self.suffix[grams]]
        for _ in range(length - 2):
            lefts.append(self.prefix[lefts[-1]])
            rights.append(self.suffix[rights[-1]])
        return np.array(lefts), np.array(rights[::-1])

    def longer(self) -> Iterator[tuple[int, Ints]]:
        """Each length from 2, with its grams."""
        for length in range(2, len(self.positions) + 1):
            yield length, np.flatnonzero(self.length == length)

    def cohesion(self) -> Floats:
        """Pointwise mutual information at each gram's weakest joint."""
        log_count = np.log(np.maximum(self.count, 1))
        weakest: Floats = log_count + np.log(max(1, len(self.positions[0])))
        for length, grams in self.longer():
            lefts, rights = self.halves(grams, length)
            weakest[grams] -= np.max(log_count[lefts] + log_count[rights], axis=0)
        return weakest

    def total(self, of_word: Ints | Flags) -> Ints:
        """For each gram, the sum of a value over its words."""
        sums = of_word[self.last].astype(np.int32)
        for _, grams in self.longer():
            sums[grams] += sums[self.prefix[grams]]
        return sums

    def occurrences(self, grams: Ints, at_most: int | None = None) -> tuple[Ints, Ints]:
        """Where ascending `grams` start in the running text, or an even sample: offsets and positions."""
        counts = self.count[grams] if at_most is None else np.minimum(self.count[grams], at_most)
        found = []
        for length, positions in enumerate(self.positions, 1):
            own = self.length[grams] == length
            steps = self.count[grams[own]] // np.maximum(counts[own], 1)
            found.append(_gather(positions, self.start[grams[own]], counts[own], steps))
        return offsets_of(counts), np.concatenate(found)

    def mentions(self, grams: Ints, offsets: Ints) -> Matrix:
        """Ones in a matrix of ascending `grams` by stories."""
        starts, positions = self.occurrences(grams)
        starts, stories = _list_stories(positions, starts, offsets, _story_index(offsets))
        return incidence(starts, stories, len(offsets) - 1)

    def extension_shares(self, left: Flags, right: Flags) -> tuple[Floats, Floats]:
        """The share of each gram's occurrences that its commonest left, and right, extension takes.

        Only the grams flagged in `left` and in `right` count as extensions.
        """
        shares = []
        for shorter, counted in ((self.suffix, left), (self.prefix, right)):
            longer = np.flatnonzero(counted & (shorter >= 0))
            shares.append(
                group_max(shorter[longer], self.count[longer], len(shorter)) / np.maximum(self.count, 1)
            )
        return shares[0], shares[1]


def find_grams(
    words: Ints, offsets: Ints, originals: Flags, breaks: Flags, longest: int, fewest_stories: int
) -> Grams:
    """Grow grams a word at a time. `words` is the stream's running text; no gram spans a word in `breaks`."""
    width = len(breaks)
    story_at = _story_index(offsets)
    count, positions = _index_words(words, width)
    starts = offsets_of(count)
    everything = np.arange(width, dtype=np.int32)
    none = np.full(width, -1, np.int32)
    stories: Ints = np.diff(_list_stories(positions, starts, offsets, story_at)[0]).astype(np.int32)
    levels: list[tuple[Ints, ...]] = [(none, none, everything, everything, count, stories, starts[:-1])]
    all_positions, base, keys = [positions], 0, everything.astype(np.int64)
    growing = ~breaks & (stories >= fewest_stories)
    for length in range(1, longest):
        _, suffix, first, *_ = levels[-1]
        parent, last, count, stories, positions = _extend(
            words, positions, starts, length, growing, breaks, offsets, story_at, originals, fewest_stories
        )
        # The suffix of prefix + word is the prefix's suffix + word, found one level down.
        suffix = last if length == 1 else base + _find(keys, suffix[parent].astype(np.int64) * width + last)
        keys = (base + parent.astype(np.int64)) * width + last
        starts = offsets_of(count)
        levels.append((base + parent, suffix, first[parent], last, count, stories, starts[:-1]))
        all_positions.append(positions)
        base += len(first)
        growing = np.ones(len(parent), bool)
    lengths = np.repeat(np.arange(1, longest + 1, dtype=np.int8), [len(level[0]) for level in levels])
    prefix, suffix, first, last, count, stories, start = map(np.concatenate, zip(*levels, strict=True))
    return Grams(lengths, prefix, suffix, first, last, count, stories, all_positions, start)


def _story_index(offsets: Ints) -> Ints:
    """The story of every 64th position: small enough to stay in the processor's cache."""
    return np.searchsorted(offsets, np.arange(0, offsets[-1] + 1, 64), "right").astype(np.int32) - 1


def _find(keys: Ints, wanted: Ints) -> Ints:
    order = np.argsort(keys)
    return order[np.searchsorted(keys[order], wanted)].astype(np.int32)


@kernel
def _index_words(words: Ints, width: int) -> tuple[Ints, Ints]:
    count = np.zeros(width, np.int32)
    for word in words:
        count[word] += 1
    free = np.cumsum(count) - count
    positions = np.empty(len(words), np.int32)
    for position, word in enumerate(words):
        positions[free[word]] = position
        free[word] += 1
    return count, positions


@kernel
def _story_of(position: int, offsets: Ints, story_at: Ints) -> int:
    story = int(story_at[position >> 6])
    while offsets[story + 1] <= position:
        story += 1
    return story


@kernel
def _list_stories(positions: Ints, starts: Ints, offsets: Ints, story_at: Ints) -> tuple[Ints, Ints]:
    stories, ends, filled = np.empty(len(positions), np.int32), np.zeros(len(starts), np.int64), 0
    for gram in range(len(starts) - 1):
        for position in positions[starts[gram] : starts[gram + 1]]:
            stories[filled] = _story_of(position, offsets, story_at)
            filled += filled == ends[gram] or stories[filled] != stories[filled - 1]
        ends[gram + 1] = filled
    return ends, stories[:filled].copy()


@kernel
def _gather(positions: Ints, starts: Ints, counts: Ints, steps: Ints) -> Ints:
    gathered, filled = np.empty(counts.sum(), np.int32), 0
    for gram in range(len(starts)):
        for i in range(counts[gram]):
            gathered[filled + i] = positions[starts[gram] + i * steps[gram]]
        filled += counts[gram]
    return gathered


@kernel
def _extend(
    words: Ints,
    positions: Ints,
    starts: Ints,
    length: int,
    growing: Flags,
    breaks: Flags,
    offsets: Ints,
    story_at: Ints,
    originals: Flags,
    fewest_stories: int,
) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """The grams one word longer: their prefix, last word, count, stories and positions."""
    found = np.empty((len(positions) // fewest_stories + 1, 4), np.int32)
    longer = np.empty(len(positions), np.int32)
    following, seen = np.empty(len(positions), np.int32), np.empty(len(breaks), np.int32)
    tally = np.zeros((len(breaks), 4), np.int32)  # count, stories, latest story + 1, next free place + 1
    grams = filled = 0
    for gram in range(len(growing)):
        if not growing[gram]:
            continue
        own, distinct = positions[starts[gram] : starts[gram + 1]], 0
        for i in range(len(own)):
            following[i] = words[own[i] + length]
        for i in range(len(own)):
            word, story = following[i], _story_of(own[i], offsets, story_at)
            if tally[word, 0] == 0:
                seen[distinct] = word
                distinct += 1
            tally[word, 0] += 1
            tally[word, 1] += tally[word, 2] != story + 1 and originals[story]
            tally[word, 2] = story + 1
        for word in seen[:distinct]:
            if tally[word, 1] >= fewest_stories and not breaks[word]:
                found[grams, 0], found[grams, 1] = gram, word
                found[grams, 2], found[grams, 3] = tally[word, 0], tally[word, 1]
                tally[word, 3] = filled + 1
                filled += tally[word, 0]
                grams += 1
        for i in range(len(own)):
            if tally[following[i], 3]:
                longer[tally[following[i], 3] - 1] = own[i]
                tally[following[i], 3] += 1
        for word in seen[:distinct]:
            tally[word] = 0
    found = found[:grams]
    return found[:, 0].copy(), found[:, 1].copy(), found[:, 2].copy(), found[:, 3].copy(), longer[:filled]
