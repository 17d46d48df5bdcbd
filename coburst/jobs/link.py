"""Linking: find the stories that two streams share, and the dictionary that those show."""

from dataclasses import dataclass

import polars as pl

from coburst.cypher import links as stored
from coburst.cypher.stories import story_windows
from coburst.decipher.lexicon import default_lexicon
from coburst.errors import InputError
from coburst.jobs.load import Analysed, Loader
from coburst.progress import stage
from coburst.scores import LIKELY
from coburst.stories.linking import confident, induce_lexicon, link_streams
from coburst.stories.nearest import Window
from coburst.stories.settings import LinkSettings
from coburst.version import __version__


@dataclass(frozen=True)
class Linked:
    """What one run found. The counts are of what is more likely right than wrong."""

    stories: int  # in the source stream
    linked: int  # source stories with a link
    links: int
    entries: int
    new_entries: int
    window: int
    #: Linked stories by the distance of their best link: the target's date minus the source's.
    days_apart: dict[int, int]


def link(
    loader: Loader, source: str, target: str, settings: LinkSettings, lexicon: pl.DataFrame | None = None
) -> Linked:
    """Link two streams and store the result. With no `lexicon`, the languages' default is used."""
    if source == target:
        raise InputError(f"SOURCE and TARGET are both '{source}': name two streams")
    graph = loader.graph
    with graph.writing(source, target):
        own, other = loader.analysed(source), loader.analysed(target)
        windows = _windows(loader, own, other, settings)
        if not windows:
            raise InputError(
                f"No story of '{source}' ({own.stream.first} to {own.stream.last}) is within "
                f"{settings.days} days of one of '{target}' ({other.stream.first} to {other.stream.last}): "
                "load more, or widen --window"
            )
        with stage(f"Linking {source} to {target}"):
            if lexicon is None:
                lexicon = default_lexicon(own.stream.language, other.stream.language)
            deciphered = stored.deciphered_pairs(graph, source, target).with_columns(name=False)
            found = link_streams(
                own.terms,
                other.terms,
                windows,
                lexicon,
                settings,
                None if settings.method == "paper" else deciphered,
            )
        with stage("Writing links and dictionary"):
            links = found.links.with_columns(
                source=own.terms.corpus.keys[found.links["source"].to_numpy()],
                target=other.terms.corpus.keys[found.links["target"].to_numpy()],
            )
            terms = {
                source: _terms(own, found.dictionary, "source"),
                target: _terms(other, found.dictionary, "target"),
            }
            run = {
                "method": settings.method,
                "window": settings.days,
                "keep": settings.keep,
                "lexiconEntries": lexicon.height,
                "digests": [own.stream.digest, other.stream.digest],
                "version": __version__,
            }
            stored.write_linking(graph, source, target, links, found.dictionary, terms, run)
    likely, entries = (table.filter(pl.col("score") >= LIKELY) for table in (found.links, found.dictionary))
    return Linked(
        stories=own.stream.stories,
        linked=likely["source"].n_unique(),
        links=likely.height,
        entries=entries.height,
        new_entries=entries.filter(status="new").height,
        window=settings.days,
        days_apart=found.days_apart(),
    )


def induced_lexicon(loader: Loader, own: Analysed, other: Analysed) -> pl.DataFrame:
    """Seeds for deciphering without a lexicon: the stored dictionary's confident entries.

    If these stories were not linked by the default method, the dictionary is induced now and not stored.
    """
    source, target = own.stream.name, other.stream.name
    run = stored.last_run(loader.graph, source, target)
    if run and run["method"] != "paper" and run["digests"] == [own.stream.digest, other.stream.digest]:
        return confident(stored.dictionary(loader.graph, source, target))
    with stage(f"Inducing a dictionary from {source} to {target}"):
        return induce_lexicon(own.terms, other.terms, _windows(loader, own, other, LinkSettings()))


def _windows(loader: Loader, own: Analysed, other: Analysed, settings: LinkSettings) -> list[Window]:
    return story_windows(loader.graph, own.terms.corpus, other.terms.corpus, other.stream.name, settings.days)


def _terms(stream: Analysed, dictionary: pl.DataFrame, side: str) -> pl.DataFrame:
    """One side of the dictionary. A word too rare to be a term is counted in the linked stories alone."""
    used = dictionary.group_by(text=side).agg(
        pl.col("stories").max(), display=pl.col(f"{side}_display").first()
    )
    return used.update(stream.terms.table.select("text", "stories", "display"), on="text")
