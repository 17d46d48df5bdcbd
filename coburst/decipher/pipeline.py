"""One decipherment, from two networks and a lexicon to everything that is stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import polars as pl
from threadpoolctl import threadpool_limits

from coburst.decipher import derived
from coburst.decipher.learned import decipher_by_learning
from coburst.decipher.lexicon import SCHEMA
from coburst.decipher.linking.nearest import Window
from coburst.decipher.pairs import Pairs
from coburst.decipher.scored import Period, best_few
from coburst.decipher.seeds import Seeds, as_entries, find_seeds
from coburst.loader.network import Network
from coburst.papers.ge import decipher_by_paper
from coburst.progress import stage
from coburst.settings import Settings


@dataclass(frozen=True)
class Streams:
    """Two networks, and which of their bursts and stories are close enough in time to compare."""

    source: Network
    target: Network
    #: Asked for late, so that the server may still be writing the bursts meanwhile.
    periods: Callable[[], Sequence[Period]]
    windows: Sequence[Window]


@dataclass(frozen=True)
class Decipherment:
    """Frames of term numbers, or burst numbers for `alignments`."""

    source: Network
    target: Network
    translations: pl.DataFrame
    alignments: pl.DataFrame
    outcome: str


def prior_knowledge(
    streams: Streams, lexicon: pl.DataFrame, size: int | None, corrections: pl.DataFrame
) -> tuple[Seeds, Pairs]:
    """The seeds, with the pairs that the user accepted; and the pairs that the user rejected."""
    source, target = streams.source.terms, streams.target.terms
    with stage("Finding seeds"):
        seeds = find_seeds(source, target, lexicon.select(*SCHEMA))
    if size is not None:
        seeds = seeds.of_commonest(source, size)
    own, other = source.numbers(corrections["source"]), target.numbers(corrections["target"])
    verdict, present = corrections["accepted"].to_numpy(), (own >= 0) & (other >= 0)
    accepted, rejected = (
        Pairs.of(own[present & each], other[present & each]) for each in (verdict, ~verdict)
    )
    entries = seeds.entries
    entries = entries.filter(
        ~rejected.holds(Pairs(entries["source_term"].to_numpy(), entries["target_term"].to_numpy()))
    )
    identical = seeds.identical[~rejected.holds(seeds.identical)]
    return Seeds(pl.concat([entries, as_entries(source, target, accepted)]), identical), rejected


def decipher_streams(streams: Streams, seeds: Seeds, rejected: Pairs, settings: Settings) -> Decipherment:
    source, target = streams.source, streams.target
    if settings.method == "paper":
        with stage("Propagating"):
            scored = decipher_by_paper(source, target, seeds, rejected, streams.periods(), settings)
    else:
        # More threads would add up in another order, and training magnifies the last digit.
        with threadpool_limits(1, "blas"):
            scored = decipher_by_learning(
                source, target, seeds, rejected, streams.periods, streams.windows, settings
            )
    alignments = derived.senses(best_few(scored.alignments), source, target)
    return Decipherment(source, target, best_few(scored.translations), alignments, scored.outcome)


def with_induced(result: Decipherment, induced: pl.DataFrame) -> Decipherment:
    """Seeds that were induced from the streams are finds too, at their `score` in that lexicon."""
    entries = find_seeds(result.source.terms, result.target.terms, induced).entries
    # The user's own entries have no score, and stay seeds.
    entries = entries.filter(~pl.col("score").has_nulls().over("source_term", "target_term"))
    scores = entries.group_by(source="source_term", target="target_term").agg(
        pl.col("score").max().cast(pl.Float32)
    )
    marked = result.translations.drop("rank").update(scores.with_columns(seed=False), on=["source", "target"])
    return replace(result, translations=best_few(marked))
