"""Stories as vectors of words and entities: in their own language, and in the target's."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from coburst.arrays import (
    Cells,
    Floats,
    Ints,
    Matrix,
    cells_of,
    keep_largest,
    kernel,
    matrix,
    places_of,
    scaled,
)
from coburst.decipher.findings import Decipherment
from coburst.decipher.linking.nearest import inverse_frequency
from coburst.decipher.linking.seeds import lexicon_words, same_spelling
from coburst.decipher.linking.side import Side, pair_table, side_of
from coburst.decipher.seeds import Seeds
from coburst.findings import SIDES
from coburst.loader.bursts import stories_within
from coburst.loader.network import Network
from coburst.scores import LIKELY

#: A story keeps only its heaviest features. The rest cost time and add noise.
_FEATURES = 44
#: What a word of the title counts for, over and above 1.
_TITLE = 0.75
#: An entity counts for this much beside the words of its name.
_ENTITY = 0.5
#: The lexicon lists every sense of a word, so it counts for less than what linked stories have shown.
_LISTED = 0.3
#: In a stream whose stories have fewer words than this, all of them are to the point.
_LONG_STORY = 50


@dataclass(frozen=True)
class Stream:
    """What is known of one stream's stories."""

    side: Side
    network: Network
    #: `story`, `start`, `type` and `label`, as the entities' annotator gives them.
    mentions: pl.DataFrame

    @cached_property
    def bursts(self) -> Matrix:
        """[burst, story], ones: the stories that mention its term while it lasts, reprints aside."""
        bursts, terms = self.network.bursts, self.network.terms
        periods = bursts.term, bursts.start, bursts.end
        return stories_within(terms.mentions, *periods, self.side.days, terms.originals)


@dataclass(frozen=True)
class Vectors:
    """One stream's stories. The rows of `own` and `shared` have a length of up to 1."""

    #: [story, own word or entity]
    own: Matrix
    #: [story, target word or entity]
    shared: Matrix
    #: [story, entity]: 1 for each that it names, and 2 for a place in its title.
    places: Matrix


def story_vectors(source: Stream, target: Stream, table: Matrix) -> tuple[Vectors, Vectors]:
    """`table` is [source word, target word], as `translation_table` gives it."""
    labels = pl.concat([source.mentions["label"], target.mentions["label"]]).drop_nulls().unique().sort()
    (own_names, own_places), (other_names, other_places) = (_names(each, labels) for each in (source, target))
    rarity = _ENTITY * inverse_frequency(sparse.vstack([own_names, other_names], format="csr"))
    own_names, other_names = scaled(own_names, columns=rarity), scaled(other_names, columns=rarity)
    own, other = _counts(source.side), _counts(target.side)
    # Half of a translated word's weight is its own rarity, and half that of its translation.
    halves = (np.sqrt(each.side.rarity.clip(0)) for each in (source, target))
    translated = _vectors(own, scaled(table, *halves), own_names)

    def weighed(stream: Stream, counts: Matrix, names: Matrix) -> Matrix:
        return _vectors(counts, sparse.diags(stream.side.rarity, format="csr"), names)

    plain = weighed(target, other, other_names)
    own = weighed(source, _focused(source, own) if _is_long(own) else own, own_names)
    other = weighed(target, _focused(target, other), other_names) if _is_long(other) else plain
    return Vectors(own, translated, own_places), Vectors(other, plain, other_places)


def streams_of(
    result: Decipherment, seeds: Seeds, mentions: dict[str, pl.DataFrame]
) -> tuple[Stream, Stream, Matrix]:
    """Both streams of a decipherment, and its translations as [source word, target word]."""
    networks = result.source, result.target
    if result.linker and result.linking:
        own, other = result.linker.source, result.linker.target
        listed, found = result.linker.table, result.linking.dictionary
    else:
        # The paper's method links no stories.
        own, other = (side_of(each.terms) for each in networks)
        listed = lexicon_words(own, other, seeds.entries).maximum(same_spelling(own, other))
        found = result.translations.filter(pl.col("score") >= LIKELY).with_columns(
            pl.lit(each.terms.table["text"]).gather(side).alias(side)
            for side, each in zip(SIDES, networks, strict=True)
        )
    source, target = map(Stream, (own, other), networks, (mentions[side] for side in SIDES))
    return source, target, translation_table(own, other, listed, found)


def translation_table(source: Side, target: Side, listed: Matrix, dictionary: pl.DataFrame) -> Matrix:
    """From the linker's table, and the `source`, `target` and `score` of the induced dictionary."""
    pairs = source.numbers(dictionary["source"]), target.numbers(dictionary["target"])
    return pair_table(source, target, *pairs, np.sqrt(dictionary["score"].to_numpy())).maximum(
        _LISTED * listed
    )


def _vectors(counts: Matrix, weights: Matrix, names: Matrix) -> Matrix:
    """The heaviest features of [`counts` @ `weights`, `names`], as shares of the whole row's length."""
    shape = counts.shape[0], weights.shape[1] + names.shape[1]
    return Matrix(
        _heaviest(cells_of(counts), cells_of(weights), cells_of(names), weights.shape[1], shape[1]), shape
    )


def _counts(side: Side) -> Matrix:
    return side.stories + scaled(side.titles, rows=_TITLE * side.headed)


def _is_long(counts: Matrix) -> bool:
    """A long story wanders. The words that are bursting that day say what its news is."""
    return bool(counts.nnz > _LONG_STORY * counts.shape[0])


def _focused(stream: Stream, counts: Matrix) -> Matrix:
    """With the words that are bursting counted twice."""
    side, network = stream.side, stream.network
    words = side.numbers(network.terms.table["text"])[network.bursts.term]
    of_burst = matrix(np.flatnonzero(words >= 0), words[words >= 0], 1, (len(words), len(side)))
    return counts + counts.multiply((stream.bursts.T.tocsr() @ of_burst).sign())


def _names(stream: Stream, labels: pl.Series) -> tuple[Matrix, Matrix]:
    """[story, entity] twice: counted as words are, and as `Vectors.places`."""
    side, mentions = stream.side, stream.mentions.drop_nulls("label")
    story, entity = mentions["story"].to_numpy(), places_of(mentions["label"], labels)
    in_title = mentions["start"].to_numpy() < side.terms.corpus.title_ends()[story]
    is_place = (mentions["type"] == "place").fill_null(False).to_numpy()
    named, titled, placed = (
        matrix(story[chosen], entity[chosen], 1, (len(side.days), len(labels))).sign()
        for chosen in (slice(None), in_title, in_title & is_place)
    )
    return named + scaled(titled, rows=_TITLE * side.headed), named + placed


@kernel
def _heaviest(
    counts: Cells, weights: Cells, names: Cells, words: int, width: int
) -> tuple[Floats, Ints, Ints]:
    """One pass, because the whole product of a year's stories is too large to be made quickly."""
    stories = len(counts[0]) - 1
    sums, marks, touched = (
        np.zeros(width, np.float32),
        np.full(width, -1, np.int32),
        np.empty(width + 1, np.int32),
    )
    values, columns = np.empty(stories * _FEATURES, np.float32), np.empty(stories * _FEATURES, np.int32)
    ends, row = np.zeros(stories + 1, np.int32), np.empty(width, np.float32)
    for story in range(stories):
        count = 0
        for i in range(counts[0][story], counts[0][story + 1]):
            word, times = counts[1][i], counts[2][i]
            for j in range(np.uint32(weights[0][word]), np.uint32(weights[0][word + 1])):
                column = np.uint32(weights[1][j])
                sums[column] += times * weights[2][j]
                touched[count] = column
                count += marks[column] != story
                marks[column] = story
        for i in range(names[0][story], names[0][story + 1]):
            sums[words + names[1][i]], touched[count] = names[2][i], words + names[1][i]
            count += 1
        squares = 1e-12
        for place in range(count):
            row[place], sums[touched[place]] = sums[touched[place]], 0
            squares += row[place] ** 2
        if count > _FEATURES:
            keep_largest(touched[:count], row[:count], _FEATURES)
        start, count = ends[story], min(count, _FEATURES)
        ends[story + 1] = start + count
        for place in range(count):
            columns[start + place], values[start + place] = touched[place], row[place] / np.sqrt(squares)
    return values[: ends[-1]], columns[: ends[-1]], ends
