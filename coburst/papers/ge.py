"""Ge et al.'s method: four clues over bursts that overlap in time, propagated by their Algorithm 1."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from coburst.arrays import Flags, Floats, Ints, ranges, slices
from coburst.cluster import partitioned
from coburst.decipher.clues.burst import burst_correlation, burst_days, common_axis
from coburst.decipher.clues.neighbour import NeighbourClue, adjacency
from coburst.decipher.clues.pronunciation import spelling_similarity
from coburst.decipher.clues.translation import literal_similarity, literal_translations
from coburst.decipher.pairs import Features, Pairs
from coburst.decipher.scored import Period, Scored, best_few, scored_table
from coburst.decipher.seeds import Seeds
from coburst.decipher.streams import Streams
from coburst.loader.network import Network
from coburst.scores import LIKELY, LOWEST_SCORE
from coburst.settings import PAPER_CLUES, Settings
from coburst.threads import in_threads

TOLERANCE = 1e-4
MOST_ITERATIONS = 50
#: Nearly every burst has candidates above the lowest score, so only the best and its runner-up are stored.
_KEPT = 2
_CELLS_PER_BATCH = 500_000


@dataclass(frozen=True)
class Problem:
    """Candidate pairs of bursts. A burst that prior knowledge deciphers has only its seeds."""

    pairs: Pairs
    seed: Flags
    clues: Features  # all but the neighbour clue, which changes with the scores
    neighbours: NeighbourClue
    shape: tuple[int, int]


@dataclass(frozen=True)
class Propagated:
    score: Floats
    neighbour: Floats
    iterations: int
    converged: bool


def decipher(streams: Streams, seeds: Seeds, rejected: Pairs, settings: Settings) -> Scored:
    source, target = streams.source, streams.target
    problem = pose(source, target, seeds, rejected, streams.periods())
    result = propagate(problem, weights_of(settings))
    kept = (result.score >= LOWEST_SCORE) & (problem.pairs.places(result.score, _KEPT) < _KEPT)
    clues = problem.clues | {"neighbour": result.neighbour}
    alignments = scored_table(
        problem.pairs[kept],
        result.score[kept],
        problem.seed[kept],
        {name: clues[name][kept] for name in settings.clues},
    )
    translations = best_few(alignments).with_columns(
        source=pl.lit(pl.Series(source.bursts.term, dtype=pl.Int32)).gather("source"),
        target=pl.lit(pl.Series(target.bursts.term, dtype=pl.Int32)).gather("target"),
    )
    translations = translations.sort("score", descending=True, maintain_order=True).unique(
        ["source", "target"], keep="first"
    )
    ending = "Converged after" if result.converged else "Stopped without converging at the cap of"
    return Scored(
        translations.drop("rank"),
        alignments.with_columns(sense=pl.col("score") >= LIKELY),
        f"{ending} {result.iterations} iterations over {len(problem.pairs):,} candidate pairs.",
        merged_phrases(best_few(alignments), source, target),
    )


def merged_phrases(alignments: pl.DataFrame, source: Network, target: Network) -> pl.DataFrame:
    """Adjacent nodes that align with the same name are one phrase (figure 1d), as `derived.phrases` has them.

    A phrase is two words, or three if two bigram edges follow each other, and must be a term.
    """
    names = alignments.filter(pl.col("score") >= LIKELY).select(
        "score", node="source", via=pl.lit(pl.Series(target.bursts.term, dtype=pl.Int32)).gather("target")
    )
    names = names.filter(pl.lit(target.terms.table["name"]).gather("via"))
    edges = pl.DataFrame({"first": source.precedes.first, "node": source.precedes.second}).cast(pl.Int32)
    runs = [names.with_columns(nodes=pl.concat_list("node"))]
    for _ in range(2):
        longer = runs[-1].rename({"node": "first"}).join(edges, on="first").join(names, on=["node", "via"])
        score, nodes = pl.min_horizontal("score", "score_right"), pl.concat_list("nodes", "node")
        runs.append(longer.select(score.alias("score"), "node", "via", nodes=nodes))
    found, terms = pl.concat(runs[1:]), source.terms

    def of_nodes(values: pl.Series) -> pl.Series:
        return found["nodes"].list.eval(pl.element().replace_strict(np.arange(len(values)), values))

    words = of_nodes(pl.Series(source.bursts.term, dtype=pl.Int32))
    texts = terms.language.join(of_nodes(terms.table["text"].gather(source.bursts.term)))
    phrases = found.select("score", "via", target=pl.Series(terms.numbers(texts)), source=words)
    phrases = phrases.filter(pl.col("target") >= 0).sort("score", "via", descending=True)
    parts = phrases.unique("target", keep="first", maintain_order=True).explode("source")
    return parts.with_columns(position=pl.int_range(pl.len()).over("target"))


def weights_of(settings: Settings) -> dict[str, float]:
    return {
        name: weight * (name in settings.clues)
        for name, weight in zip(PAPER_CLUES, settings.weights, strict=True)
    }


def propagate(problem: Problem, weights: dict[str, float]) -> Propagated:
    """Algorithm 1, with equations 3 to 5."""
    pairs = problem.pairs
    fixed = sum(np.float32(weights[name]) * values for name, values in problem.clues.items())
    score = 1 / pairs.total(np.ones(len(pairs), np.float32))
    score[problem.seed] = 1
    confidence, known = _confidence(pairs, score), pairs.matrix(score, problem.shape)
    for iteration in range(1, MOST_ITERATIONS + 1):
        neighbour = problem.neighbours.scores(pairs, known)
        score = np.multiply(neighbour, np.float32(weights["neighbour"]), out=known.data)
        np.minimum(np.add(score, fixed, out=score), 1, out=score)
        score[problem.seed] = 1
        previous, confidence = confidence, _confidence(pairs, score)
        if abs(confidence - previous) <= TOLERANCE:
            return Propagated(score, neighbour, iteration, True)
    return Propagated(score, neighbour, MOST_ITERATIONS, False)


def _confidence(pairs: Pairs, score: Floats) -> float:
    return float(np.maximum.reduceat(score, pairs.starts[:-1]).sum(dtype=np.float64))


def _spellings(network: Network) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
    """Without spaces, each term that bursts: as it is written, and romanised."""
    terms = network.terms
    written, romanised = np.empty((2, len(terms)), object)
    for term in np.unique(network.bursts.term).tolist():
        written[term] = terms.texts[term].replace(" ", "")
        romanised[term] = terms.language.romanise(written[term])
    return written, romanised


def pose(
    source: Network, target: Network, seeds: Seeds, rejected: Pairs, periods: Sequence[Period]
) -> Problem:
    own, other = source.bursts, target.bursts
    known, listed = seeds.pairs(), seeds.covers(len(source.terms))
    (texts, romanised), (_, spelled) = _spellings(source), _spellings(target)
    bursting = np.unique(other.term)
    literal = dict(
        zip(bursting.tolist(), literal_translations(target.terms, bursting, seeds.entries), strict=True)
    )

    def pair_up(period: Period) -> tuple[Ints, Ints, Floats, Floats]:
        rows, columns = period.sources, period.targets
        overlap = (own.start[rows, None] <= other.end[columns]) & (
            own.end[rows, None] >= other.start[columns]
        )
        i, j = np.nonzero(overlap)
        terms = Pairs(own.term[rows][i], other.term[columns][j])
        kept = np.where(listed[terms.source], known.holds(terms), ~rejected.holds(terms))
        i, j = i[kept], j[kept]
        used, j = np.unique(j, return_inverse=True) if listed[own.term[rows]].all() else (slice(None), j)
        own_terms, other_terms = own.term[rows], other.term[columns[used]]
        sound = spelling_similarity(romanised[own_terms].tolist(), spelled[other_terms].tolist())
        meaning = literal_similarity(
            texts[own_terms].tolist(), [literal[term] for term in other_terms.tolist()]
        )
        return rows[i].astype(np.int32), columns[used][j].astype(np.int32), sound[i, j], meaning[i, j]

    batches = [
        Period(rows[batch], period.targets)
        for period in periods
        for rows in (period.sources[listed[own.term[period.sources]] == wanted] for wanted in (True, False))
        for batch in slices(len(rows), _CELLS_PER_BATCH // (len(period.targets) + 1) + 1)
    ]
    nothing = Period(np.empty(0, np.int32), np.empty(0, np.int32))
    first, second, sound, meaning = map(
        np.concatenate, zip(*partitioned(pair_up, [nothing, *batches]), strict=True)
    )
    # Each burst's pairs are already together, and in order.
    starts = Pairs(first, second).starts
    runs = np.argsort(first[starts[:-1]])
    order = ranges(starts[runs], np.diff(starts)[runs])
    pairs = Pairs(first[order], second[order])
    axis = common_axis(source.terms, target.terms)
    days = [burst_days(each.bursts, axis, len(each.terms)) for each in (source, target)]
    correlation = in_threads(
        lambda rows: burst_correlation(
            days[0], days[1], own.term[pairs.source[rows]], other.term[pairs.target[rows]]
        ),
        slices(len(pairs), _CELLS_PER_BATCH),
    )
    clues = {"sound": sound[order], "translation": meaning[order], "burst": np.concatenate(correlation)}
    edges = [
        adjacency(each.co_occurs, np.arange(len(each.bursts)), len(each.bursts)) for each in (source, target)
    ]
    return Problem(
        pairs, listed[own.term][pairs.source], clues, NeighbourClue(*edges), (len(own), len(other))
    )
