"""The part of a decipherment that groups the stories of each span of days into events, and stores them."""

import numpy as np
import polars as pl

from coburst.cypher import events as stored
from coburst.cypher.graph import ALL_RESULTS
from coburst.cypher.network import burst_keys
from coburst.cypher.runs import runs_by_pair
from coburst.cypher.stories import iso_dates
from coburst.decipher.findings import Decipherment
from coburst.decipher.seeds import Seeds
from coburst.events.finding import find_events
from coburst.events.vectors import streams_of
from coburst.jobs.events.regrouping import Groups, regrouped
from coburst.jobs.pairing import StreamPair
from coburst.loader.calendar import Span
from coburst.progress import stage

NEWS = pl.Schema({"streams": pl.List(pl.String), "event": pl.String(), "change": pl.String()})


class EventStep:
    def __init__(self, pair: StreamPair) -> None:
        self._graph, self._streams = pair.source.graph, (pair.source.name, pair.target.name)
        self._found: list[Groups] = []

    def find(self, span: Span, result: Decipherment, seeds: Seeds, mentions: dict[str, pl.DataFrame]) -> None:
        """Writes nothing."""
        networks = result.source, result.target
        with stage("Grouping stories into events"):
            stories = pl.concat(
                pl.DataFrame({"story": corpus.keys, "day": corpus.days, "digest": corpus.digests}).select(
                    "story", "digest", pl.col("day").cast(pl.Int32), stream=pl.lit(stream)
                )
                for stream, corpus in zip(
                    self._streams, (each.terms.corpus for each in networks), strict=True
                )
            )
            days = stories["day"].to_numpy()
            is_read = span.read.hold(days)
            events = find_events(
                *streams_of(result, seeds, mentions),
                is_read,
                result.linking.links if result.linking else None,
            )
            bursts = pl.concat(
                burst_keys(stream, network.table["text"], network.table["start"])
                for stream, network in zip(self._streams, networks, strict=True)
            )
        stories = stories.hstack(events.stories).with_columns(own=span.own.hold(days)).filter(is_read)
        about = events.bursts.with_columns(burst=bursts.gather(events.bursts["burst"]))
        self._found.append(Groups(stories, events.groups, about))

    def write(self) -> pl.DataFrame:
        """Once the mentions are written. Returns the news, in the columns of `NEWS`."""
        graph, streams, news = self._graph, self._streams, [NEWS.to_frame()]
        # Like entities, events belong to no one stream.
        with stage("Writing events"), graph.writing(ALL_RESULTS):
            shared = {each for pair in runs_by_pair(graph) if set(pair) != set(streams) for each in pair}
            for found in self._found:
                days = found.stories["day"].to_numpy()
                before = stored.read_stored(graph, *iso_dates(np.array([days.min(), days.max()])))
                changes, more = regrouped(found, before, shared)
                stored.write_events(graph, changes, *streams)
                news.append(more)
        return pl.concat(news).unique("event", keep="first", maintain_order=True)
