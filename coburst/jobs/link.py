"""Linking: find the stories that two streams share, and the dictionary that those show."""

from dataclasses import dataclass

import polars as pl

from coburst.cypher import links as stored
from coburst.cypher.runs import last_run
from coburst.decipher.lexicon import default_lexicon
from coburst.decipher.linking.linking import Linking, confident, induce_lexicon, link_streams, together
from coburst.decipher.linking.settings import LinkSettings
from coburst.errors import InputError
from coburst.jobs.lexicon import OwnLexicon
from coburst.jobs.load import Loader
from coburst.jobs.pairing import StreamPair
from coburst.loader.terms import Terms
from coburst.progress import stage
from coburst.scores import LIKELY
from coburst.threads import one_ahead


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


def link(loader: Loader, source: str, target: str, settings: LinkSettings, own_lexicon: OwnLexicon) -> Linked:
    """Link two streams and store the result."""
    graph = loader.graph
    with loader.opening(source, target) as (own, other):
        pair = StreamPair(own, other, settings.days)
        if not pair.volumes():
            dates = ["{} to {}".format(*each.calendar.ends) for each in (own, other)]
            raise InputError(
                f"No story of '{source}' ({dates[0]}) is within {settings.days} days of one of "
                f"'{target}' ({dates[1]}): load more, or widen --window"
            )
        lexicon = own_lexicon.between(own, other)
        if not own_lexicon.replaces:
            lexicon = pl.concat([lexicon, default_lexicon(own.stream.language, other.stream.language)])
        found = _link_volumes(pair, settings, lexicon)
        found = Linking(found.links, stored.without_rejected(graph, source, target, found.dictionary))
        own.wait()
        other.wait()
        with stage("Writing links and dictionary"):
            terms = {
                source: _terms(own.census, found.dictionary, "source"),
                target: _terms(other.census, found.dictionary, "target"),
            }
            run = {
                "method": settings.method,
                "window": settings.days,
                "keep": settings.keep,
                "lexiconEntries": lexicon.height,
                "digests": _digests(pair),
            }
            stored.write_linking(graph, source, target, found.links, found.dictionary, terms, run)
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


def _link_volumes(pair: StreamPair, settings: LinkSettings, lexicon: pl.DataFrame) -> Linking:
    """Its links name stories by key."""
    source, target, deciphered = pair.source.name, pair.target.name, None
    if settings.method != "paper":
        deciphered = stored.deciphered_pairs(pair.source.graph, source, target).with_columns(name=False)
    parts = []
    for span, (own, other) in one_ahead(pair.terms, pair.volumes()):
        with stage(f"Linking {source} to {target}"):
            found = link_streams(own, other, pair.windows(own, other), lexicon, settings, deciphered)
        sources, targets = found.links["source"].to_numpy(), found.links["target"].to_numpy()
        links = found.links.with_columns(source=own.corpus.keys[sources], target=other.corpus.keys[targets])
        parts.append(Linking(links.filter(span.source.own.hold(own.corpus.days[sources])), found.dictionary))
    return together(parts)


def induced_lexicon(pair: StreamPair, source: Terms, target: Terms, known: pl.DataFrame) -> pl.DataFrame:
    """Seeds for languages that come with no lexicon: the stored dictionary's confident entries.

    If these stories were not linked by the default method, the dictionary is induced now and not stored.
    """
    graph, names = pair.source.graph, (pair.source.name, pair.target.name)
    run = last_run(graph, "link", *names)
    if run and run["method"] != "paper" and run["digests"] == _digests(pair):
        return confident(stored.dictionary(graph, *names))
    with stage(f"Inducing a dictionary from {names[0]} to {names[1]}"):
        return induce_lexicon(source, target, pair.windows(source, target, LinkSettings().days), known)


def _digests(pair: StreamPair) -> list[int]:
    return [pair.source.stream.digest, pair.target.stream.digest]


def _terms(census: pl.DataFrame, dictionary: pl.DataFrame, side: str) -> pl.DataFrame:
    """One side of the dictionary. A word too rare to be a term is counted in the linked stories alone."""
    used = dictionary.group_by(text=side).agg(
        pl.col("stories").max(), display=pl.col(f"{side}_display").first()
    )
    return used.update(census, on="text")
