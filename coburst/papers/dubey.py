"""The method of Dubey et al. (2014): names as queries, then the commonest pairs of words."""

import numpy as np
import polars as pl

from coburst.arrays import Flags, Matrix, ranks, row_numbers, scaled, top_products
from coburst.decipher.linking.links import Links, above_chance
from coburst.decipher.linking.nearest import nearest_stories, unit_rows
from coburst.decipher.linking.results import MOST_LINKS, Linking, best_entries, best_links
from coburst.decipher.linking.seeds import lexicon_words, same_spelling
from coburst.decipher.linking.side import Side, entries, pair_table, side_of
from coburst.decipher.seeds import Seeds
from coburst.decipher.streams import Streams
from coburst.papers.editex import neighbours

# The paper gives none of these values.
WINDOW = 10
_NEIGHBOURS, _LEAST_SIMILARITY = 3, 0.7
_SCORE_FILTER = 0.04
_MINIMUM_COUNT = 3
#: A language without stop words gets some: of this many commonest words, the short and the ubiquitous.
_ASSUMED_STOP_WORDS = 50


def link(streams: Streams, seeds: Seeds, window: int, keep: int | None) -> Linking:
    source, target = side_of(streams.source.terms), side_of(streams.target.terms)
    known = lexicon_words(source, target, seeds.entries).maximum(same_spelling(source, target))
    # The queries come from the side whose capitals show its names.
    if source.is_latin and not target.is_latin:
        vectors = _queries(source, target, known), _index(target)
    else:
        vectors = _index(source), _queries(target, source, known.T.tocsr())
    scores = nearest_stories(*vectors, streams.windows(window), keep or MOST_LINKS, 1, _SCORE_FILTER)
    bar = max(_SCORE_FILTER, above_chance(row_numbers(scores), scores.data))
    links = Links(
        row_numbers(scores), scores.indices, scores.data, scores.data, 1 + 3 * np.log(scores.data / bar)
    )
    best = links.where(ranks(links.sources, links.similarity) == 0)
    found = entries(source.table, target.table, _commonest_pairs(source, target, best))
    return Linking(best_links(links, keep), best_entries(source, target, found, seeds))


def _index(side: Side) -> Matrix:
    """[story, word]: title and body are weighed as separate fields, and their scores averaged."""
    titles, bodies = (unit_rows(scaled(field, columns=side.rarity)) for field in (side.titles, side.bodies))
    fields = np.sign(np.diff(titles.indptr)) + np.sign(np.diff(bodies.indptr))
    return scaled(titles + bodies, rows=1 / np.maximum(fields, 1))


def _queries(asking: Side, indexed: Side, known: Matrix) -> Matrix:
    """[asking story, indexed word]: the story's numbers, and the words that sound like its names."""
    names = np.flatnonzero(asking.is_name if asking.is_name.any() else np.ones(len(asking), bool))
    left, right, similarity = neighbours(
        [asking.romanised[name] for name in names], indexed.romanised, _NEIGHBOURS, _LEAST_SIMILARITY
    )
    asked = np.isin(np.arange(len(asking)), names) | asking.table["text"].str.contains(r"\d").to_numpy()
    expansion = pair_table(asking, indexed, names[left], right, similarity).maximum(scaled(known, rows=asked))
    return unit_rows(scaled((asking.stories @ expansion).minimum(1), columns=indexed.rarity))


def _commonest_pairs(source: Side, target: Side, links: Links) -> pl.DataFrame:
    """Take the pair of words in the most links, discard every other pair with either word, and repeat."""
    own = scaled(source.stories[links.sources], columns=1.0 - _assumed_stop_words(source))
    other = scaled(target.stories[links.targets], columns=1.0 - _assumed_stop_words(target))
    counts = (
        top_products(own.T.tocsr(), other, min(len(target), 500), _MINIMUM_COUNT - 0.5)
        .sorted_indices()
        .tocoo()
    )
    order = np.argsort(-counts.data, kind="stable")
    chosen: dict[int, tuple[int, int, float]] = {}
    used: set[int] = set()
    for word, translation, count in zip(
        *(part[order].tolist() for part in (counts.row, counts.col, counts.data)), strict=True
    ):
        if word not in chosen and translation not in used:
            chosen[word] = (word, translation, count)
            used.add(translation)
    schema = {"source": pl.Int32, "target": pl.Int32, "stories": pl.Float64}
    pairs = pl.DataFrame(list(chosen.values()), schema, orient="row")
    return pairs.with_columns(score=pl.col("stories") / (pl.col("stories") + _MINIMUM_COUNT + 1))


def _assumed_stop_words(side: Side) -> Flags:
    if side.language.stop_words:
        return np.zeros(len(side), bool)
    counts = np.bincount(side.stories.indices, minlength=len(side))
    among_commonest = ranks(np.zeros(len(side), np.int32), counts.astype(np.float32)) < _ASSUMED_STOP_WORDS
    short = side.table["text"].str.len_chars().to_numpy() <= 3
    return np.asarray(
        among_commonest & ~side.is_name & (counts > np.where(short, 0.02, 0.3) * len(side.days))
    )
