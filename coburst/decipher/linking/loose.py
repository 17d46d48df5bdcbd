"""A dictionary from loose links, for news that is written independently and has few sure ones.

Two stories of the same days that share a name or two are weak evidence, but there are thousands of them.
A pair of words gets no credit from a link that exists only because the two were taken for translations.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import expit

from coburst.arrays import (
    Cells,
    Flags,
    Floats,
    Ints,
    Matrix,
    cells_of,
    group_max,
    kernel,
    row_numbers,
    row_sums,
    scaled,
)
from coburst.decipher.linking.dictionary import EVENT_DAYS, Evidence, cells_at, companions
from coburst.decipher.linking.links import Links
from coburst.decipher.linking.matching import explained
from coburst.decipher.linking.nearest import Window, inverse_frequency, nearest_stories
from coburst.decipher.linking.side import Side, entries, pair_table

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
#: A phrase is set if it is in this share of the stories of its rarest word.
_SET = 0.3
#: From the first score a word's translation is known; from the second, a translation is a possible one.
_KNOWN = (0.75, 0.1)


@dataclass(frozen=True)
class Units:
    """The words of a side, or its words and then its phrases."""

    stories: Matrix  # [story, unit], ones
    parts: Matrix  # [unit, word], ones
    is_name: Flags
    is_bound: Flags

    @staticmethod
    def of(side: Side, with_phrases: bool) -> "Units":
        if not with_phrases:
            return Units(
                side.stories, sparse.identity(len(side), np.float32, "csr"), side.is_name, side.is_bound
            )
        phrases = side.phrases
        uses, phrase_uses = (row_sums(each.T) for each in (side.stories, phrases.stories))
        rarest = -group_max(
            row_numbers(phrases.parts), -uses[phrases.parts.indices], len(phrase_uses), -np.inf
        )
        held = scaled(phrases.stories, columns=phrase_uses >= _SET * rarest)
        # In a story that has a set phrase, its words are nothing apart from it.
        stories = sparse.hstack(
            [side.stories - side.stories.multiply((held @ phrases.parts) > 0), held], "csr"
        )
        stories.eliminate_zeros()
        return Units(
            stories,
            _parts(side),
            np.append(side.is_name, phrases.table["name"].to_numpy()),
            np.append(side.is_bound, np.zeros(phrases.table.height, bool)),
        )


def _parts(side: Side) -> Matrix:
    """[word and then phrase, word], ones."""
    return sparse.vstack([sparse.identity(len(side), np.float32), side.phrases.parts], "csr")


class LooseLinks:
    """Each story's nearest under a table of word translations, however far they are."""

    def __init__(self, source: Side, target: Side, table: Matrix, windows: Sequence[Window]) -> None:
        self._table = scaled(table, columns=target.rarity * (target.rarity > -np.log(_TOO_COMMON)))
        self._table.eliminate_zeros()
        translated = source.stories @ self._table
        translated.data = np.minimum(translated.data, target.rarity[translated.indices])
        # Untranslated words count towards a story's length too, or one known word would make a perfect match.
        own = (row_sums(translated.power(2)) + row_sums(source.weighted.power(2))) / 2
        own, other = (
            side.terms.originals / np.sqrt(squares + 1e-6)
            for side, squares in ((source, own), (target, row_sums(target.weighted.power(2))))
        )
        vectors = scaled(translated, rows=own), scaled(target.weighted, rows=other)
        near = nearest_stories(*vectors, windows, _NEAREST, _NEAREST, _FAINT)
        sources, targets, closeness = row_numbers(near), near.indices, np.minimum(near.data / _CLOSE, 1) ** 2
        #: [link]: what a product of two words' weights adds to its cosine.
        self._shrink = (own[sources] * other[targets] * (1 + 0.25 * target.headed[targets])).astype(
            np.float32
        )
        # A story with many links has no more say than one with a single close link.
        rivals = [np.bincount(end, closeness)[end].clip(1) for end in (sources, targets)]
        self._say = (1 / np.sqrt(rivals[0] * rivals[1])).astype(np.float32)
        links = Links(sources, targets, near.data, near.data, np.zeros_like(near.data))
        self.evidence = Evidence(source, target, links, self._say * closeness)

    def words(self, listed: Matrix, sound_of: Callable[[Ints, Ints], Floats]) -> pl.DataFrame:
        """As `induce_words` gives them."""
        return self._induce(listed, sound_of, with_phrases=False)

    def phrases(
        self, words: pl.DataFrame, listed: Matrix, sound_of: Callable[[Ints, Ints], Floats]
    ) -> pl.DataFrame:
        """Entries with several words on a side: البيت الأبيض and 백악관 are the White House."""
        source, target = self.evidence.source, self.evidence.target
        found = self._induce(listed, sound_of, with_phrases=True)
        found = found.filter((pl.col("source") >= len(source)) | (pl.col("target") >= len(target)))
        # Two people who are always in one story are not each other: a known word must meet its translation.
        sure, likely = (
            pair_table(source, target, *words.filter(pl.col("score") > bar)[:, :2].to_numpy().T)
            for bar in _KNOWN
        )
        pairs = found["source"].to_numpy(), found["target"].to_numpy()
        own_known = scaled(_parts(source), columns=row_sums(sure) > 0)
        other_known = scaled(_parts(target), columns=row_sums(sure.T) > 0)
        met = explained(own_known, other_known, likely, *pairs)
        whole = (met[:, 0] >= row_sums(own_known)[pairs[0]]) & (met[:, 1] >= row_sums(other_known)[pairs[1]])
        own, other = (pl.concat([side.table, side.phrases.table]) for side in (source, target))
        return entries(own, other, found.filter(whole))

    def _induce(
        self, listed: Matrix, sound_of: Callable[[Ints, Ints], Floats], with_phrases: bool
    ) -> pl.DataFrame:
        source, target, links, weights = (getattr(self.evidence, each.name) for each in fields(Evidence))
        own_units, other_units = Units.of(source, with_phrases), Units.of(target, with_phrases)
        own, other = own_units.stories[links.sources], other_units.stories[links.targets]
        pairs = companions(own, other, weights, _CANDIDATES)
        sources, targets = row_numbers(pairs), pairs.indices
        seen, seen_other = (own.T @ weights)[sources], (other.T @ weights)[targets]
        chance = seen * seen_other / max(weights.sum(), 1)
        of_words = (sources < len(source)) & (targets < len(target))
        sound, is_listed = np.zeros((2, len(sources)), np.float32)
        sound[of_words] = sound_of(sources[of_words], targets[of_words])
        is_listed[of_words] = cells_at(listed, sources[of_words], targets[of_words])

        products = own_units.parts @ scaled(self._table, columns=target.rarity) @ other_units.parts.T
        stories, trust = (cells_of(own), cells_of(other)), cells_at(products, sources, targets)
        credits = _credits(
            *stories, cells_of(pairs), other.shape[1], trust, self._shrink, links.cosine, self._say
        )
        favour = (1 + 4 * expit(sound - 3) + 8 * is_listed) / (seen + 1) / (seen_other + 1) ** 0.7
        counts = np.maximum(pairs.data - chance, 0.01 * pairs.data)
        weeks = (source.days[links.sources] // EVENT_DAYS).astype(np.int32)
        for _ in range(_PASSES):
            strength = (counts**1.7 * favour).astype(np.float32)
            joined, together, events = _share_out(*credits, strength, weeks, *pairs.shape)
            counts = joined + 0.1 * counts

        some, is_heard = joined + 1e-6, sound > 2
        own_share, other_share = (some / np.bincount(end, some)[end] for end in (sources, targets))
        own_rarity, other_rarity = (inverse_frequency(each.stories) for each in (own_units, other_units))
        is_no_name = other_units.is_name[targets] & ~own_units.is_name[sources]
        odds = (
            np.log(events.clip(1e-6, 15))  # seen in separate weeks
            + 1.3 * np.log(own_share)  # the word has no other counterpart
            + 0.4 * np.log(other_share)  # nor has the counterpart
            + 0.7 * np.log((together + 0.3) / (chance + 0.3)).clip(max=3)  # together more than by chance
            + 0.35 * (sound - 1).clip(0, 8)
            - 0.4 * abs(own_rarity[sources] - other_rarity[targets])  # about as common as each other
            - 1.0 * (is_no_name & ~is_heard)  # a word that goes with a name mostly describes it
            - 1.5 * (own_units.is_bound[sources] & ~is_heard)  # half of a set phrase means nothing by itself
            + 2.5 * is_listed**2
            - 0.7
        )
        found = {
            "source": sources,
            "target": targets,
            "stories": joined,
            "sound": sound,
            "score": expit(odds),
        }
        return pl.DataFrame(found).filter(joined > 0.01).cast({"stories": pl.Float64, "score": pl.Float64})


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
    (own_rows, own_words, _), (other_rows, other_words, _) = own, other
    pair_rows, translations, _ = pairs
    holder = np.full(width, -1, np.int32)
    starts, size, count = np.zeros(len(cosines) + 1, np.int64), 1024, 0
    cells, words, credits = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.float32)
    for link in range(len(cosines)):
        for j in range(other_rows[link], other_rows[link + 1]):
            holder[other_words[j]] = link
        while size < count + (own_rows[link + 1] - own_rows[link]) * _CANDIDATES:
            cells, words, size = np.concatenate((cells, cells)), np.concatenate((words, words)), 2 * size
            credits = np.concatenate((credits, credits))
        for i in range(own_rows[link], own_rows[link + 1]):
            for cell in range(pair_rows[own_words[i]], pair_rows[own_words[i] + 1]):
                if holder[translations[cell]] == link:
                    rest = cosines[link] - trust[cell] * shrink[link]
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
