"""The part of a decipherment that gathers the entities of each span of days, and stores them."""

from dataclasses import replace

import polars as pl

from coburst.cypher import entities as stored
from coburst.cypher.entities import IN_USE, StoredGazetteers
from coburst.cypher.graph import ALL_RESULTS, Reader
from coburst.cypher.results import read_corrections
from coburst.decipher.findings import Decipherment
from coburst.entities.gathering import gather
from coburst.entities.gazetteer import Gazetteer, merged
from coburst.jobs.entities.naming import identified, with_former_labels, with_gazetteer
from coburst.jobs.entities.writing import Found, Sightings, read_directory, write_directory
from coburst.jobs.pairing import StreamPair
from coburst.jobs.plan import PairSpan, Plan
from coburst.loader.calendar import SEALED
from coburst.progress import stage


class EntityStep:
    def __init__(self, pair: StreamPair, plan: Plan) -> None:
        self._pair, self._plan, self._graph = pair, plan, pair.source.graph
        self._open = {"source": pair.source, "target": pair.target}
        self._streams = {side: stream.name for side, stream in self._open.items()}
        self._stored = StoredGazetteers(**self._streams)
        self._new: dict[str, Gazetteer] = {}
        self._sightings: list[Sightings] = []
        #: The `id` of each `label`, once they are written.
        self.ids = pl.DataFrame()

    def find(self, volume: str | None, span: PairSpan, result: Decipherment) -> dict[str, pl.DataFrame]:
        """In a volume, or else in the recent days. Returns each side's mentions, and writes nothing."""
        terms = {"source": result.source.terms, "target": result.target.terms}
        with stage("Gathering entities"):
            self._new[volume or IN_USE], mentions = gather(
                terms["source"],
                terms["target"],
                result.translations,
                self._pair.lexicon,
                None if volume else self._settled(),
            )
        days = {"source": span.source.own, "target": span.target if volume else span.source.own}
        for side, found in mentions.items():
            found = found.select("story", "text", "label").unique(maintain_order=True)
            corpus, story = terms[side].corpus, found["story"].to_numpy()
            rows = found.with_columns(
                story=corpus.keys[story], day=pl.Series(corpus.days[story], dtype=pl.Int32)
            )
            self._sightings.append(
                Sightings.of(self._streams[side], self._streams["target"], days[side], rows)
            )
        return mentions

    def write(self) -> int:
        """Returns how many entities the pair has."""
        graph, streams, volumes = self._graph, self._streams, self._plan.volumes
        if len(volumes) > 1 and IN_USE not in self._new:
            self._new[IN_USE] = self._settled()
        gazetteer = self._new.get(IN_USE) or self._new[volumes[0]]
        languages = {side: stream.stream.language for side, stream in self._open.items()}
        with stage("Writing entities and mentions"), graph.writing(ALL_RESULTS):
            directory = read_directory(graph)
            ledgers = {side: stored.read_ledger(graph, stream) for side, stream in streams.items()}
            ids, survivors, ledgers = identified(gazetteer, ledgers, languages, directory.entities["id"])
            directory = with_gazetteer(directory, gazetteer, ids, survivors, streams)
            pair = streams["source"], streams["target"]
            verdicts = {**directory.verdicts, pair: read_corrections(graph, *pair)}
            kept = [*volumes, SEALED] if self._plan.recent else volumes
            tables = {name: each.tables() for name, each in self._new.items()}
            self.ids = with_former_labels(gazetteer, ids)
            found = Found(
                self._sightings,
                self.ids,
                {stream.name: stream.census for stream in self._open.values()},
                {streams[side]: ledger for side, ledger in ledgers.items()},
                lambda transaction: self._stored.write(transaction, tables, kept, ids),
            )
            write_directory(
                graph, replace(directory, verdicts=verdicts), found, everywhere=not self._plan.recent
            )
        return ids.height

    def count(self) -> int:
        """Of the pair's entities, as they are stored."""
        return self._stored.read_ids(self._graph).height

    def seal(self, transaction: Reader) -> None:
        self._stored.copy(transaction, IN_USE, SEALED)

    def _settled(self) -> Gazetteer:
        if self._plan.recent and self._stored.has(self._graph, SEALED):
            return Gazetteer.of(self._stored.read(self._graph, SEALED))
        return merged(
            [
                self._new.get(name) or Gazetteer.of(self._stored.read(self._graph, name))
                for name in self._plan.volumes
            ]
        )
