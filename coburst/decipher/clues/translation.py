"""The translation clue: a term's parts translate into its counterpart's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, product

import numpy as np
import polars as pl
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from coburst.arrays import Floats, Ints, Matrix, kernel, matrix, offsets_of
from coburst.decipher.pairs import Features, Pairs
from coburst.decipher.parts import Parts, units_of
from coburst.loader.terms import Terms

#: Words that begin alike count as one: Russia and Russian, invade and invading.
_STEM = 5
_LITERAL = 4


def literal_translations(target: Terms, entries: pl.DataFrame) -> list[list[str]]:
    """The paper's C(e): each target term's entries, and those of its words put end to end."""
    by_target = entries.group_by(pl.col("target_words").list.join(" "), maintain_order=True).agg(
        # The stream's own words first.
        pl.col("source_words")
        .list.join("")
        .sort_by(pl.col("source_term") < 0, maintain_order=True)
        .head(_LITERAL)
    )
    back = dict(by_target.iter_rows())
    literal = []
    for words in units_of(target).to_list():
        choices = [back[word] for word in words if word in back] if len(words) > 1 else []
        joined = map("".join, islice(product(*(each[:2] for each in choices)), _LITERAL if choices else 0))
        literal.append([*back.get(" ".join(words), ()), *joined] or [""])
    return literal


def literal_similarity(sources: Sequence[str], literal: Sequence[Sequence[str]]) -> Floats:
    """The paper's St, [source, target]: the longest common subsequence with a literal translation.

    It is scaled by the longer of the two, and a single shared character counts for nothing.
    """
    if not literal:
        return np.zeros((len(sources), 0), np.float32)
    flat = list(chain.from_iterable(literal))
    common = cdist(sources, flat, scorer=LCSseq.similarity, dtype=np.float32)
    longer = np.maximum.outer(
        *(np.array([len(text) for text in texts], np.float32) for texts in (sources, flat))
    )
    starts = offsets_of(np.array([len(each) for each in literal]))[:-1]
    return np.maximum.reduceat(np.where(common > 1, common / longer, 0), starts, axis=1)


@dataclass(frozen=True)
class Composition:
    """Per pair: how much of each side the other's parts account for, and which units and words those are."""

    source_share: Floats
    target_share: Floats
    weakest_word: Floats
    source_mask: Ints
    target_mask: Ints

    def features(self, pairs: Pairs, sizes: Ints) -> Features:
        both = self.source_share * self.target_share
        return {
            "translation": np.sqrt(both),
            "source translated": self.source_share,
            "target translated": self.target_share,
            "units left": np.minimum(sizes * (1 - self.source_share), 4) * (self.source_share > 0),
            "weakest word": self.weakest_word,
            "best translated": pairs.best(both),
            "against best translated": both - pairs.best(both),
        }


class Composer:
    """Knows every proper part of every source term, and the stem of every word of every target term."""

    def __init__(self, source: Terms, parts: Parts, target: Terms) -> None:
        self._joiner, self._stop_words = source.language.joiner, list(target.language.stop_words)
        self._sizes, self._parts = parts.sizes, parts.runs
        words = units_of(target)
        # An acronym is composed of the words that it stands for.
        expansion = target.column("expansion")
        words = words.gather(np.where(expansion >= 0, expansion, np.arange(len(target))))
        stems = self._stem(words.explode())
        self._stems = stems.drop_nulls().unique().sort()
        self._word_stems, self._word_offsets = self._numbered(stems), offsets_of(words.list.len().to_numpy())

    def _stem(self, words: pl.Series) -> pl.Series:
        word = pl.first()
        return (
            words.to_frame()
            .select(pl.when(~word.is_in(self._stop_words)).then(word.str.head(_STEM)))
            .to_series()
        )

    def _numbered(self, stems: pl.Series) -> Ints:
        numbered = stems.cast(pl.Enum(self._stems), strict=False).to_physical()
        return numbered.cast(pl.Int32).fill_null(-1).to_numpy(writable=True)

    def knowing(self, entries: pl.DataFrame) -> "TranslationClue":
        """The clue under a lexicon in the columns of `Seeds.entries`."""
        words = entries.select(
            "source_words",
            part=pl.col("source_words").list.join(self._joiner),
            word="target_words",
            # One word of a long gloss says less.
            weight=1 / pl.col("target_words").list.len().cast(pl.Float32) ** 0.3,
        ).explode("word")
        words = words.with_columns(stem=self._numbered(self._stem(words["word"]))).filter(pl.col("stem") >= 0)
        # A character also hints at whatever the words that hold it tend to mean.
        hints = (
            words.filter(pl.col("source_words").list.len() <= 4)
            .unique(["part", "stem"])
            .select("stem", part="source_words", entries=pl.len().over("stem"))
            .explode("part")
            .group_by("part", "stem")
            .agg(weight=(0.8 * (pl.len() - 0.5) / (pl.col("entries").first() + 1)).cast(pl.Float32))
            .filter(pl.col("weight") > 0.12)
        )
        meanings = pl.concat([words.select(hints.columns), hints]).group_by("part", "stem").max()
        names = meanings["part"].unique()
        number = pl.col("part").cast(pl.Enum(names), strict=False).to_physical().cast(pl.Int32)
        parts = self._parts.with_columns(number).drop_nulls()
        return TranslationClue(
            self,
            np.searchsorted(parts["term"].to_numpy(), np.arange(len(self._sizes) + 1)),
            parts["part"].to_numpy(writable=True),
            parts["mask"].to_numpy(writable=True),
            matrix(
                meanings.select(number).to_series().to_numpy(),
                meanings["stem"].to_numpy(),
                meanings["weight"].to_numpy(),
                (len(names), len(self._stems)),
            ),
        )


@dataclass(frozen=True)
class TranslationClue:
    composer: Composer
    part_offsets: Ints  # [source term]
    parts: Ints
    masks: Ints  # which of its term's units a part covers
    meanings: Matrix  # [part, stem]

    def compose(self, pairs: Pairs) -> Composition:
        own, meanings = self.composer, self.meanings
        return Composition(
            *_compose(
                pairs.source,
                pairs.target,
                pairs.starts,
                own._sizes,
                self.part_offsets,
                self.parts,
                self.masks,
                meanings.indptr,
                meanings.indices,
                meanings.data,
                meanings.shape[1],
                own._word_offsets,
                own._word_stems,
            )
        )


@kernel
def _compose(
    sources: Ints,
    targets: Ints,
    starts: Ints,
    sizes: Ints,
    part_offsets: Ints,
    parts: Ints,
    masks: Ints,
    meaning_offsets: Ints,
    meanings: Ints,
    weights: Floats,
    stem_count: int,
    word_offsets: Ints,
    word_stems: Ints,
) -> tuple[Floats, Floats, Floats, Ints, Ints]:
    shares = np.zeros((3, len(sources)), np.float32)
    covered = np.zeros((2, len(sources)), np.int64)
    strength, reach = np.zeros(stem_count, np.float32), np.zeros(stem_count, np.int64)
    owner = np.full(stem_count, -1, np.int32)
    for group in range(len(starts) - 1):
        source = sources[starts[group]]
        for part in range(part_offsets[source], part_offsets[source + 1]):
            for i in range(meaning_offsets[parts[part]], meaning_offsets[parts[part] + 1]):
                stem = meanings[i]
                if owner[stem] != source:
                    owner[stem], strength[stem], reach[stem] = source, 0, 0
                strength[stem] = max(strength[stem], weights[i])
                reach[stem] |= masks[part]
        for pair in range(starts[group], starts[group + 1]):
            first, words, total, weakest = word_offsets[targets[pair]], 0, 0.0, 1.0
            for place in range(word_offsets[targets[pair] + 1] - first):
                stem = word_stems[first + place]
                if stem >= 0:
                    found = strength[stem] if owner[stem] == source else 0.0
                    words, total, weakest = words + 1, total + found, min(weakest, found)
                    if found:
                        covered[0, pair] |= reach[stem]
                        covered[1, pair] |= 1 << place
            if total:
                for unit in range(sizes[source]):
                    shares[0, pair] += (covered[0, pair] >> unit & 1) / sizes[source]
                shares[1, pair], shares[2, pair] = total / words, weakest
    return shares[0], shares[1], shares[2], covered[0], covered[1]
