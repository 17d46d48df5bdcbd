"""Story links and the induced dictionary: storing them, and `link`, which shows or remakes them alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from coburst.cypher import links as stored
from coburst.cypher.graph import ALL_RESULTS, Reader
from coburst.cypher.runs import last_run
from coburst.decipher.linking.results import Linking, merged_dictionary
from coburst.errors import InputError
from coburst.jobs.analysis import OpenStream
from coburst.jobs.lexicon import OwnLexicon
from coburst.jobs.load import Loader
from coburst.jobs.methods import link_streams
from coburst.jobs.pairing import StreamPair
from coburst.jobs.plan import pair_volumes
from coburst.loader.calendar import ALWAYS, Ranges
from coburst.progress import stage
from coburst.settings import LinkSettings, widest
from coburst.threads import one_ahead

_NO_LINKS = pl.DataFrame(schema={"source": pl.Int64, "score": pl.Float64})


@dataclass(frozen=True)
class Linked:
    """The stored result. The counts are of what is more likely right than wrong."""

    stories: int  # in the source stream
    linked: int  # source stories with a link
    links: int
    entries: int
    new_entries: int
    window: int
    #: Linked stories by the distance of their best link: the target's date minus the source's.
    days_apart: dict[int, int]


def link(loader: Loader, source: str, target: str, settings: LinkSettings, lexicon: OwnLexicon) -> Linked:
    """What `decipher` stored is kept, if it is up to date and nothing else is asked for."""
    graph = loader.graph
    with loader.opening(source, target) as (own, other):
        if settings != LinkSettings() or lexicon.entries.height or not _is_current(own, other):
            _link_alone(StreamPair(own, other, lexicon), settings)
        return _summary(graph, source, target, own.stream.stories)


def store_linking(
    pair: StreamPair,
    parts: Sequence[Linking],
    dictionary: pl.DataFrame | None,
    days: Ranges,
    run: dict[str, Any],
) -> None:
    """Replace the links of the source's stories of some `days`, and the dictionary if one is given."""
    graph, source, target = pair.source.graph, pair.source.name, pair.target.name
    pair.source.wait()
    pair.target.wait()
    with stage("Writing links and dictionary"), graph.writing(ALL_RESULTS):
        terms = {}
        if dictionary is not None:
            dictionary = stored.without_rejected(graph, source, target, dictionary)
            for side, stream in (("source", pair.source), ("target", pair.target)):
                # A word too rare to be a term is counted in the linked stories alone.
                display = pl.col(f"{side}_display").first()
                used = dictionary.group_by(text=side).agg(pl.col("stories").max(), display=display)
                terms[stream.name] = used.update(stream.census, on="text")
        links = pl.concat(part.links for part in parts) if parts else _NO_LINKS
        stored.write_linking(graph, source, target, links, (days.first, days.last), dictionary, terms, run)


def are_in_step(graph: Reader, source: str, target: str) -> bool:
    """Whether the last decipherment made the stored links. It may have been killed before it came to them."""
    linked, deciphered = (last_run(graph, kind, source, target) or {} for kind in ("link", "decipher"))
    return "basis" in linked and linked["basis"] == deciphered.get("basis")


def _is_current(source: OpenStream, target: OpenStream) -> bool:
    """Whether `decipher` made the links, and no story or verdict has changed since."""
    graph, names = source.graph, (source.name, target.name)
    revisions = (last_run(graph, "link", *names) or {}).get("revisions")
    return (
        are_in_step(graph, *names)
        and revisions == [source.stream.revision, target.stream.revision]
        and not (last_run(graph, "decipher", *names) or {}).get("corrected")
    )


def _link_alone(pair: StreamPair, settings: LinkSettings) -> None:
    own, other, reach = pair.source, pair.target, widest(settings.window)
    if not (volumes := pair_volumes(own.calendar, other.calendar, reach)):
        dates = ["{} to {}".format(*each.calendar.ends) for each in (own, other)]
        raise InputError(
            f"No story of '{own.name}' ({dates[0]}) is within {reach} days of one of "
            f"'{other.name}' ({dates[1]}): load more, or widen --window"
        )
    finds, parts, window = stored.deciphered_pairs(own.graph, own.name, other.name), [], 0
    for span, streams in one_ahead(pair.streams, volumes):
        linking, delays = link_streams(streams, *pair.prior_knowledge(streams), settings, finds)
        parts.append(linking.by_key(streams, span.source.own))
        window = max(window, delays.window)
        pair.warn_if_unrelated(delays)
    dictionary = merged_dictionary([part.dictionary for part in parts])
    store_linking(
        pair, parts, dictionary, ALWAYS, {"method": settings.method, "window": window, "keep": settings.keep}
    )


def _summary(graph: Reader, source: str, target: str, stories: int) -> Linked:
    links, entries = stored.story_links(graph, source, target), stored.dictionary(graph, source, target)
    apart = links.filter(rank=1).select((pl.col("target_date") - pl.col("source_date")).dt.total_days())
    return Linked(
        stories=stories,
        linked=apart.height,
        links=links.height,
        entries=entries.height,
        new_entries=entries.filter(status="new").height,
        window=(last_run(graph, "link", source, target) or {})["window"],
        days_apart=dict(sorted(apart.to_series().value_counts().iter_rows())),
    )
