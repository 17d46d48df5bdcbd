"""Evaluating: decipher in memory, and mark the result. Stored results stay as they are."""

from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from coburst.cypher.results import CORRECTIONS
from coburst.decipher.loop import Loop
from coburst.decipher.pairs import Pairs
from coburst.decipher.seeds import Seeds, find_seeds, prior_knowledge
from coburst.decipher.streams import Streams
from coburst.errors import InputError
from coburst.evaluation.translations import (
    Accuracy,
    Key,
    accuracy,
    grid_search,
    held_out_key,
    in_key,
    key_from,
    until,
)
from coburst.jobs.decipher import Decipherer
from coburst.jobs.lexicon import OwnLexicon
from coburst.jobs.load import Loader
from coburst.jobs.methods import decipher_streams
from coburst.settings import EXPERIMENTS, Settings

_LEXICON_SIZES = (250, 1000, 4000, 16_000)
_SPANS = 4
_PAPER_ABLATIONS = ("pv", "tv", "nv", "cv", "pv+tv", "pv+tv+nv")


@dataclass(frozen=True)
class Evaluation:
    settings: Settings
    #: A run for each value of the experiment, by label; the last is the one with these settings.
    runs: dict[str, Accuracy] = field(default_factory=dict)


def evaluate(
    loader: Loader,
    source: str,
    target: str,
    settings: Settings,
    lexicon: OwnLexicon,
    answers: pl.DataFrame | None,
    experiment: str | None,
) -> Evaluation:
    if experiment not in (None, *EXPERIMENTS):
        raise InputError(f"--experiment is one of {', '.join(EXPERIMENTS)}, not {experiment!r}")
    if experiment == "grid" and settings.method != "paper":
        raise InputError("The grid search is for --method paper; the default method learns its own weights")
    runs: dict[str, Accuracy] = {}
    with loader.opening(source, target) as (own, other):
        decipherer = Decipherer(own, other, settings, lexicon, afresh=True)
        decipherer.pair.analyse(decipherer.plan)
        volumes, settings = decipherer.plan.due.values(), decipherer.settings
        for span in volumes:
            streams, entries = decipherer.pair.streams(span), decipherer.pair.lexicon
            key = _key_for(streams, entries, answers)
            if in_key(streams.source.terms, key).any():
                first = np.datetime64(int(own.calendar.within(span.source.own).days[0]), "D")
                heading = f"from {first}: " * (len(volumes) > 1)
                found = _runs(streams, entries, settings, key, experiment)
                runs |= {heading + label: run for label, run in found.items()}
    if not runs:
        cause = (
            "Too few lexicon entries occur in"
            if answers is None
            else "No term in the key's first column occurs in"
        )
        raise InputError(
            f"{cause} '{source}' to evaluate with. --key takes a file of terms and their translations"
        )
    return Evaluation(settings, runs)


def _key_for(streams: Streams, lexicon: pl.DataFrame, answers: pl.DataFrame | None) -> Key:
    source, target = streams.source.terms, streams.target.terms
    if answers is not None:
        return key_from(answers, source)
    seeds = find_seeds(source, target, lexicon)
    if lexicon.is_empty():  # the key is then a part of the induced dictionary
        (loop := Loop(streams, seeds, Pairs.none(), Settings())).grow()
        seeds = loop.known
    return held_out_key(seeds, source)


def _runs(
    streams: Streams, entries: pl.DataFrame, settings: Settings, key: Key, experiment: str | None
) -> dict[str, Accuracy]:
    def run(streams: Streams, settings: Settings) -> Accuracy:
        result = decipher_streams(streams, *_unaided(streams, entries, settings, key), settings)
        return accuracy(result.translations, streams.source.terms, streams.target.terms, key)

    runs = {label: run(streams, each) for label, each in _variations(settings, experiment).items()}
    if experiment == "span":
        first, last = streams.source.terms.corpus.days[[0, -1]].tolist()
        for day in (first + (last - first) * part // _SPANS for part in range(1, _SPANS)):
            if earlier := until(streams, day):
                runs[f"until {np.datetime64(day, 'D')}"] = run(earlier, settings)
    if experiment == "grid":
        best = grid_search(streams, *_unaided(streams, entries, settings, key), settings, key)
        runs[f"weights {','.join(map(str, best))}"] = run(streams, replace(settings, weights=best))
    return runs | {"as set": run(streams, settings)}


def _unaided(streams: Streams, lexicon: pl.DataFrame, settings: Settings, key: Key) -> tuple[Seeds, Pairs]:
    """Prior knowledge without the user's corrections, and without the key's own terms."""
    seeds, rejected = prior_knowledge(
        streams.source.terms,
        streams.target.terms,
        lexicon,
        settings.lexicon_size,
        pl.DataFrame(schema=CORRECTIONS),
    )
    return seeds.without(in_key(streams.source.terms, key)), rejected


def _variations(settings: Settings, experiment: str | None) -> dict[str, Settings]:
    if experiment == "lexicon":
        return {f"{size} words": replace(settings, lexicon_size=size) for size in _LEXICON_SIZES}
    if experiment == "clues" and settings.method == "paper":
        return {clues: replace(settings, clues=tuple(clues.split("+"))) for clues in _PAPER_ABLATIONS}
    if experiment == "clues" and len(settings.clues) > 1:
        return {
            f"without {clue}": replace(settings, clues=tuple(each for each in settings.clues if each != clue))
            for clue in settings.clues
        }
    return {}
