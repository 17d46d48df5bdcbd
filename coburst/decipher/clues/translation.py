"""The translation clue: a term's parts translate into its counterpart's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, product

import numpy as np
import polars as pl
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from coburst.arrays import (
    Floats,
    Ints,
    Matrix,
    factorised,
    kernel,
    matrix,
    offsets_of,
    places_of,
    ranges,
    row_numbers,
    top_products,
)
from coburst.decipher.kin import kin_of
from coburst.decipher.pairs import Features, Pairs
from coburst.decipher.parts import MOST_UNITS, Parts, units_of
from coburst.loader.terms import Terms

_LITERAL = 4
_STEMS_TRIED = 40
#: What an entry's very word adds to its stem, when literal translations are sought.
_EXACT = 0.3


def literal_translations(target: Terms, wanted: Ints, entries: pl.DataFrame) -> list[list[str]]:
    """The paper's C(e): each wanted term's entries, and those of its words put end to end."""
    by_target = entries.group_by(pl.col("target_words").list.join(" "), maintain_order=True).agg(
        # The stream's own words first.
        pl.col("source_words")
        .list.join("")
        .sort_by(pl.col("source_term") < 0, maintain_order=True)
        .head(_LITERAL)
    )
    back = dict(by_target.iter_rows())
    literal = []
    for words in units_of(target).gather(wanted).to_list():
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
    #: Like `target_share`, but by the very words of the entries, their first senses counting most.
    exact_share: Floats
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
            "exactly translated": self.exact_share,
            "against best exactly": (exact := self.exact_share * self.source_share) - pairs.best(exact),
            "best translated": pairs.best(both),
            "against best translated": both - pairs.best(both),
        }


class Composer:
    """Knows every shorter run in every source term, and the stem of every word of every target term."""

    def __init__(self, source: Terms, parts: Parts, target: Terms) -> None:
        self.parts, self._joiner, self._language = parts, source.language.joiner, target.language
        self._source = source
        # An acronym is composed of the words that it stands for.
        words = units_of(target).gather(target.expanded)
        flat, self.word_offsets = words.explode(), offsets_of(words.list.len().to_numpy())
        self._stems: dict[str, str | None] = dict.fromkeys(target.language.stop_words)
        #: What a part can mean: a stem, or after an equals sign one very word.
        stems, exact = self._meanings(flat)
        self._known = pl.concat([stems, exact]).drop_nulls().unique(maintain_order=True)
        self.word_stems, self.word_numbers = places_of(stems, self._known), places_of(exact, self._known)
        term = np.repeat(np.arange(len(target)), np.diff(self.word_offsets))
        content = self.word_stems >= 0
        counts = np.bincount(term[content], minlength=len(target))
        weights = (1 + 0.1 * np.log1p(target.column("stories")) + 0.8 * (counts - 1)) / np.maximum(counts, 1)
        #: [meaning, target term]: a longer and a commoner term weighs a little more, as does the very word.
        self.holders = matrix(
            np.append(self.word_stems[content], self.word_numbers[content]),
            np.tile(term[content], 2),
            np.outer([1, _EXACT], weights[term[content]]).ravel(),
            (len(self._known), len(target)),
        )
        ordinary = (
            ~np.append(target.column("name"), True)[target.numbers(flat)]
            & content
            & (flat.str.len_chars() > 2).to_numpy()
        )
        ordinary |= flat.str.contains("^[ivx]{2,5}$").to_numpy()
        bits = 1 << np.minimum(np.arange(len(flat)) - self.word_offsets[term], MOST_UNITS)
        #: [target term]: which of its words are neither names nor stop words.
        self.ordinary_words = np.bincount(term, bits * ordinary, len(target)).astype(np.int64)

    def _meanings(self, words: pl.Series) -> tuple[pl.Series, pl.Series]:
        """Each word's stem, and the word itself as a meaning. Both are null for a stop word."""
        distinct, places = factorised(words)
        self._stems |= {word: self._language.stem(word) for word in distinct if word not in self._stems}
        stems = pl.Series([self._stems[word] for word in distinct], dtype=pl.String)
        return stems.gather(places), ("=" + distinct).set(stems.is_null(), None).gather(places)

    def knowing(self, entries: pl.DataFrame, more: pl.DataFrame) -> "TranslationClue":
        """The clue under a lexicon like `Seeds.entries`, and `more` entries that give no hints."""
        words = (
            pl.concat([entries.with_columns(listed=True), more.with_columns(listed=False)])
            .select(
                "source_words",
                "listed",
                part=pl.col("source_words").list.join(self._joiner),
                word="target_words",
                # One word of a long gloss says less.
                weight=1 / pl.col("target_words").list.len().cast(pl.Float32) ** 0.3,
                sense=pl.int_range(1, pl.len() + 1).over("source"),
            )
            .explode("word")
        )
        stems, exact = (places_of(each, self._known) for each in self._meanings(words["word"]))
        by_sense = (pl.col("weight") / pl.col("sense") ** 0.25).cast(pl.Float32)
        words = pl.concat([words.with_columns(stem=stems), words.with_columns(stem=exact, weight=by_sense)])
        words = words.filter(pl.col("stem") >= 0)
        # A character also hints at whatever the words that hold it tend to mean.
        hints = (
            words.filter("listed", pl.col("source_words").list.len() <= 4)
            .unique(["part", "stem"])
            .select("stem", part="source_words", entries=pl.len().over("stem"))
            .explode("part")
            .group_by("part", "stem")
            .agg(weight=(0.8 * (pl.len() - 0.5) / (pl.col("entries").first() + 1)).cast(pl.Float32))
            .filter(pl.col("weight") > 0.12)
        )
        meanings = pl.concat([words.select(hints.columns), hints]).group_by("part", "stem").max()
        names = meanings["part"].unique().sort()
        number = pl.col("part").cast(pl.Enum(names), strict=False).to_physical().cast(pl.Int32)
        runs = self.parts.runs
        if not self._joiner:
            common = pl.concat([entries, more]).filter(~pl.col("name"))["source_words"].list.join("")
            runs = pl.concat([runs, kin_of(self._source, common)]).sort("term", "mask", "part")
        runs = runs.with_columns(number, listed=pl.col("part").is_in(words["part"].implode()))
        runs, meanings = runs.drop_nulls(), meanings.with_columns(number)
        if not self._joiner:  # in 临时性, 临时 is "temporary", and its 时 no longer "time"
            mask, is_word = pl.col("mask"), pl.col("mask").bitwise_count_ones() > 1
            runs = runs.filter(
                is_word | (mask & (mask * (is_word & pl.col("listed"))).bitwise_or().over("term") == 0)
            )
        part, stem, weight = (meanings[name].to_numpy() for name in ("part", "stem", "weight"))
        return TranslationClue(
            self,
            offsets_of(np.bincount(runs["term"].to_numpy(), minlength=len(self.parts.sizes))),
            runs["part"].to_numpy(writable=True),
            runs["mask"].to_numpy(writable=True),
            matrix(part, stem, weight, (len(names), len(self._known))),
        )


@dataclass(frozen=True)
class TranslationClue:
    composer: Composer
    part_offsets: Ints  # [source term]
    parts: Ints
    masks: Ints  # which of its term's units a part covers
    meanings: Matrix  # [part, stem]

    def literal(self, sources: Ints, keep: int) -> Pairs:
        """The target terms most nearly made of each source's parts' translations, on whatever dates."""
        counts = np.diff(self.part_offsets)[sources]
        runs = ranges(self.part_offsets[sources], counts)
        share = np.bitwise_count(self.masks[runs]) / np.repeat(self.composer.parts.sizes[sources], counts)
        parts = Matrix(
            (np.sqrt(share, dtype=np.float32), self.parts[runs], offsets_of(counts)),
            (len(sources), self.meanings.shape[0]),
        )
        stems = top_products(parts, self.meanings, _STEMS_TRIED, 0.2)
        stems.data = np.minimum(stems.data, 0.8)
        found = top_products(stems, self.composer.holders, keep, 0.7)
        return Pairs.of(sources[row_numbers(found)], found.indices)

    def compose(self, pairs: Pairs) -> Composition:
        own, meanings = self.composer, self.meanings
        return Composition(
            *_compose(
                pairs.source,
                pairs.target,
                pairs.starts,
                own.parts.sizes,
                self.part_offsets,
                self.parts,
                self.masks,
                meanings.indptr,
                meanings.indices,
                meanings.data,
                meanings.shape[1],
                own.word_offsets,
                own.word_stems,
                own.word_numbers,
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
    word_numbers: Ints,
) -> tuple[Floats, Floats, Floats, Floats, Ints, Ints]:
    shares = np.zeros((4, len(sources)), np.float32)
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
                        word = word_numbers[first + place]
                        shares[3, pair] += strength[word] if owner[word] == source else 0.0
            if total:
                for unit in range(sizes[source]):
                    shares[0, pair] += (covered[0, pair] >> unit & 1) / sizes[source]
                shares[1, pair], shares[2, pair] = total / words, weakest
                shares[3, pair] /= words
    return shares[0], shares[1], shares[2], shares[3], covered[0], covered[1]
