"""A dictionary from loose links, for news that is written independently and has few sure ones.

Two stories of the same days that share a name or two are weak evidence, but there are thousands of them.
A pair of words gets no credit from a link that exists only because the two were taken for translations.
"""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from scipy.special import expit

from coburst.arrays import Cells, Floats, Ints, Matrix, cells_of, kernel, row_numbers, row_sums, scaled
from coburst.decipher.linking.dictionary import EVENT_DAYS, Evidence, cells_at, companions
from coburst.decipher.linking.links import Links
from coburst.decipher.linking.nearest import Window, nearest_stories, unit_rows
from coburst.decipher.linking.side import Side

#: How many links each story has, and how many candidates each word.
_NEAREST, _CANDIDATES = 2, 24
#: A link counts fully from this cosine, and below it by the square. Under the second it is left out.
_CLOSE, _FAINT = 0.25, 0.07
#: Words in more stories than this share say little about a link, and cost most of the time.
_TOO_COMMON = 0.1
#: How often a link's words are shared out among their rivals.
_PASSES = 3
#: Rivals this weak leave a word unexplained.
_NO_RIVAL = 0.003


def induce_loosely(
    source: Side,
    target: Side,
    table: Matrix,
    listed: Matrix,
    windows: Sequence[Window],
    sound_of: Callable[[Ints, Ints], Floats],
) -> tuple[Evidence, pl.DataFrame]:
    """The links that `table` gives, and word pairs as `induce_words` gives them."""
    table = scaled(table, columns=target.rarity * (target.rarity > -np.log(_TOO_COMMON)))
    table.eliminate_zeros()
    translated = source.stories @ table
    translated.data = np.minimum(translated.data, target.rarity[translated.indices])
    # Untranslated words count towards a story's length too, or one known word would make a perfect match.
    squares = row_sums(translated.power(2)) + row_sums(source.weighted.power(2))
    shrink = source.terms.originals / np.sqrt(squares / 2 + 1e-6, dtype=np.float32)
    others = scaled(unit_rows(target.weighted), rows=target.terms.originals)
    near = nearest_stories(scaled(translated, rows=shrink), others, windows, _NEAREST, _NEAREST, _FAINT)
    links = Links(row_numbers(near), near.indices, near.data, near.data, np.zeros_like(near.data))
    closeness = np.minimum(near.data / _CLOSE, 1) ** 2
    # A story with many links has no more say than one with a single close link.
    own_say, other_say = (np.bincount(end, closeness)[end].clip(1) for end in (links.sources, links.targets))
    say = (1 / np.sqrt(own_say * other_say)).astype(np.float32)
    evidence = Evidence(source, target, links, say * closeness)

    pairs = companions(evidence.own, evidence.other, evidence.weights, _CANDIDATES)
    sources, targets = row_numbers(pairs), pairs.indices
    seen = (evidence.own.T @ evidence.weights)[sources]
    seen_other = (evidence.other.T @ evidence.weights)[targets]
    chance = seen * seen_other / max(evidence.weights.sum(), 1)
    sound, is_listed = sound_of(sources, targets), cells_at(listed, sources, targets)
    favour = (1 + 4 * expit(sound - 3) + 8 * is_listed) / (seen + 1) / (seen_other + 1) ** 0.7
    counts = np.maximum(pairs.data - chance, 0.01 * pairs.data)
    weeks = (source.days[links.sources] // EVENT_DAYS).astype(np.int32)
    stories = cells_of(evidence.own), cells_of(others[links.targets])
    credit = _credits(
        *stories,
        cells_of(pairs),
        len(target),
        cells_at(table, sources, targets),
        shrink[links.sources],
        near.data,
        say,
    )
    for _ in range(_PASSES):
        strength = (counts**1.7 * favour).astype(np.float32)
        joined, together, events = _share_out(*credit, strength, weeks, len(source), len(target))
        counts = joined + 0.1 * counts

    some = joined + 1e-6
    own_share, other_share = (some / np.bincount(end, some)[end] for end in (sources, targets))
    heard = (sound - 1).clip(0, 8)
    odds = (
        1.0 * np.log(events.clip(1e-6, 15))  # seen in separate weeks
        + 1.3 * np.log(own_share)  # the word has no other counterpart
        + 0.4 * np.log(other_share)  # nor has the counterpart
        + 0.7 * np.log((together + 0.3) / (chance + 0.3)).clip(max=3)  # together more often than by chance
        + 0.35 * heard
        - 0.4 * abs(source.rarity[sources] - target.rarity[targets])  # about as common as each other
        - 1.0 * (target.is_name[targets] & ~source.is_name[sources] & (sound < 2))  # a name is no mere word
        - 1.5 * (source.is_bound[sources] & (sound < 2))  # half of a set phrase means nothing by itself
        + 2.5 * is_listed**2
        - 0.7
    )
    found = {"source": sources, "target": targets, "stories": joined, "sound": sound, "score": expit(odds)}
    words = pl.DataFrame(found).filter(pl.col("stories") > 0.01)
    return evidence, words.cast({"stories": pl.Float64, "score": pl.Float64})


@kernel
def _credits(
    own: Cells,
    other: Cells,
    pairs: Cells,
    width: int,
    trust: Floats,
    shrink: Floats,
    cosines: Floats,
    say: Floats,
) -> tuple[Ints, Ints, Ints, Ints, Floats]:
    """The candidate pairs in each link, with the weight that the link would have without that pair.

    Returns where each link's begin; and their cells in `pairs`, source words, target words and weights.
    """
    (own_rows, own_words, _), (other_rows, other_words, other_weights) = own, other
    pair_rows, translations, _ = pairs
    holder, weight = np.full(width, -1, np.int32), np.zeros(width, np.float32)
    starts, size, count = np.zeros(len(cosines) + 1, np.int64), 1024, 0
    cells, words, credits = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.float32)
    for link in range(len(cosines)):
        for j in range(other_rows[link], other_rows[link + 1]):
            holder[other_words[j]], weight[other_words[j]] = link, other_weights[j]
        while size < count + (own_rows[link + 1] - own_rows[link]) * _CANDIDATES:
            cells, words, size = np.concatenate((cells, cells)), np.concatenate((words, words)), 2 * size
            credits = np.concatenate((credits, credits))
        for i in range(own_rows[link], own_rows[link + 1]):
            for cell in range(pair_rows[own_words[i]], pair_rows[own_words[i] + 1]):
                if holder[translations[cell]] == link:
                    rest = cosines[link] - trust[cell] * shrink[link] * weight[translations[cell]]
                    cells[count], words[count] = cell, own_words[i]
                    credits[count] = say[link] * min(max(rest, 0) / _CLOSE, 1) ** 2
                    count += 1
        starts[link + 1] = count
    return starts, cells[:count], words[:count], translations[cells[:count]], credits[:count]


@kernel
def _share_out(
    starts: Ints,
    cells: Ints,
    sources: Ints,
    targets: Ints,
    credits: Floats,
    strength: Floats,
    weeks: Ints,
    height: int,
    width: int,
) -> Floats:
    """In each link, a pair shares its credit with the other pairs of its two words, by their strength.

    Returns [3, cell]: the sum of its shares, that of its whole credits, and that of each week's best share.
    """
    tally, latest = np.zeros((3, len(strength)), np.float32), np.full(len(strength), -(2**31), np.int32)
    best = np.zeros(len(strength), np.float32)
    own, other = np.zeros(height, np.float32), np.zeros(width, np.float32)
    for link, week in enumerate(weeks):
        for i in range(starts[link], starts[link + 1]):
            own[sources[i]] += strength[cells[i]]
            other[targets[i]] += strength[cells[i]]
        for i in range(starts[link], starts[link + 1]):
            cell = cells[i]
            rivals = own[sources[i]] + other[targets[i]] - strength[cell] + _NO_RIVAL
            share = credits[i] * strength[cell] / rivals
            earlier = best[cell] * (latest[cell] == week)
            tally[0, cell] += share
            tally[1, cell] += credits[i]
            tally[2, cell] += max(share - earlier, 0)
            best[cell], latest[cell] = max(share, earlier), week
        for i in range(starts[link], starts[link + 1]):
            own[sources[i]] = other[targets[i]] = 0
    return tally
