"""Deciphering one stored stream against another."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import polars as pl

from coburst.cypher.network import burst_periods
from coburst.cypher.results import read_corrections, write_decipherment
from coburst.cypher.stories import story_windows
from coburst.cypher.streams import Stream, find_stream
from coburst.decipher.lexicon import default_lexicon
from coburst.decipher.pipeline import Streams, decipher_streams, prior_knowledge, with_induced
from coburst.decipher.seeds import oriented
from coburst.decipher.settings import LOW_RESOURCE_LEXICON, Settings
from coburst.errors import InputError
from coburst.jobs.link import induced_lexicon
from coburst.jobs.load import Analysed, Loader
from coburst.progress import stage
from coburst.scores import LIKELY
from coburst.version import __version__


@dataclass(frozen=True)
class Deciphered:
    """What one decipherment did."""

    #: How many mined translations are more likely right than wrong.
    translations: int
    alignments: int
    #: Those of the translations that no earlier run had found: `source`, `target` and `score`.
    new: pl.DataFrame
    outcome: str


def decipher(
    loader: Loader, source: str, target: str, settings: Settings, lexicon: pl.DataFrame | None
) -> Deciphered:
    graph = loader.graph
    check_pair(find_stream(graph, source), find_stream(graph, target))
    with graph.writing(source, target):
        own, other = loader.analysed(source), loader.analysed(target)
        settings = settings_for(own.stream, settings)
        streams = compared(loader, own, other, settings)
        entries = lexicon_for(loader, own, other, lexicon)
        seeds, rejected = prior_knowledge(
            streams, entries, settings.lexicon_size, read_corrections(graph, source, target)
        )
        result = decipher_streams(streams, seeds, rejected, settings)
        if "score" in entries:
            result = with_induced(result, entries)
        run = {
            "version": __version__,
            "method": settings.method,
            "clues": list(settings.clues),
            "window": settings.window,
            "weights": list(settings.weights) if settings.method == "paper" else None,
            "lexiconSize": settings.lexicon_size,
            "lexiconEntries": seeds.entries.height,
            "outcome": result.outcome,
        }
        loader.finish_storing()
        with stage("Writing the results"), graph.transaction() as transaction:
            new = write_decipherment(transaction, source, target, result, run, date.today())
    displays = other.terms.table["display"].gather(other.terms.numbers(new["target"]))
    likely = result.translations.filter(~pl.col("seed"), pl.col("score") >= LIKELY)
    return Deciphered(
        likely.height, result.alignments.height, new.with_columns(target=displays), result.outcome
    )


def check_pair(source: Stream, target: Stream) -> None:
    if source.name == target.name:
        raise InputError(f"The source and the target are both '{source.name}': name two streams")
    if source.language == target.language:
        raise InputError(
            f"'{source.name}' and '{target.name}' are both in {source.language}: two languages are needed"
        )


def settings_for(source: Stream, settings: Settings) -> Settings:
    if source.low_resource and settings.lexicon_size is None:
        return replace(settings, lexicon_size=LOW_RESOURCE_LEXICON)
    return settings


def compared(loader: Loader, own: Analysed, other: Analysed, settings: Settings) -> Streams:
    """Asks the graph which stories and bursts are close enough in time."""
    source, target, name = own.terms.corpus, other.terms.corpus, other.stream.name
    near = np.add.outer(np.unique(source.days), np.arange(-settings.window, settings.window + 1))
    if not np.isin(near, target.days).any():
        spans = (
            f"'{each.name}' runs from {each.first} to {each.last}" for each in (own.stream, other.stream)
        )
        raise InputError(f"The streams share no dates: {', and '.join(spans)}")
    with stage("Finding candidates in time"):
        periods = burst_periods(loader.graph, own.network, other.network, name)
        windows = (
            []
            if settings.method == "paper"
            else story_windows(loader.graph, source, target, name, settings.window)
        )
    return Streams(own.network, other.network, periods, windows)


def lexicon_for(loader: Loader, own: Analysed, other: Analysed, given: pl.DataFrame | None) -> pl.DataFrame:
    """The user's lexicon, or else the languages' own, or else a dictionary induced from linked stories."""
    if given is not None:
        return oriented(given, own.terms, other.terms)
    lexicon = default_lexicon(own.stream.language, other.stream.language)
    return lexicon if lexicon.height else induced_lexicon(loader, own, other)
