"""Deciphering one stored stream against another: each volume that has changed, or else the recent days."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial, reduce
from operator import or_

import numpy as np
import polars as pl

from coburst.cypher.findings import SHOWN, StoredFindings
from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import key
from coburst.cypher.results import ResultWriter
from coburst.cypher.runs import complete_run, last_run, record_run
from coburst.decipher.findings import Decipherment, corrected, findings_of, merged, with_recent
from coburst.decipher.linking.results import Linking
from coburst.decipher.streams import Streams
from coburst.findings import Findings
from coburst.jobs.analysis import OpenStream
from coburst.jobs.entities.step import EntityStep
from coburst.jobs.lexicon import OwnLexicon
from coburst.jobs.link import are_in_step, store_linking
from coburst.jobs.methods import decipher_streams
from coburst.jobs.pairing import StreamPair
from coburst.jobs.plan import PairSpan, Plan, StreamState, plan_decipher
from coburst.loader.calendar import ALWAYS, Ranges
from coburst.loader.cutting import CUT_VERSION
from coburst.progress import stage
from coburst.scores import LIKELY
from coburst.settings import LOW_RESOURCE_LEXICON, Settings, widest
from coburst.threads import Backlog, one_ahead, one_blas_thread, side_by_side


@dataclass(frozen=True)
class Deciphered:
    """What one decipherment did."""

    #: How many mined translations are more likely right than wrong.
    translations: int
    alignments: int
    #: Those of the translations that no earlier run had found: `source`, `target` and `score`.
    new: pl.DataFrame
    outcome: str
    entities: int = 0


def planned(
    graph: Reader,
    states: tuple[StreamState, StreamState],
    settings: Settings,
    lexicon: OwnLexicon,
    afresh: bool,
) -> Plan:
    """The plan, given what the graph holds of the last decipherment. Nothing is written."""
    source, target = (state.stream for state in states)
    recipe = key(CUT_VERSION, settings, lexicon.entries.write_csv(), lexicon.replaces)
    stored = [name for name in StoredFindings(source.name, target.name).names(graph) if name != SHOWN]
    run = last_run(graph, "decipher", source.name, target.name)
    return plan_decipher(states, widest(settings.window), recipe, run, stored, afresh)


class Decipherer:
    def __init__(
        self,
        source: OpenStream,
        target: OpenStream,
        settings: Settings,
        lexicon: OwnLexicon,
        afresh: bool = False,
    ) -> None:
        self.plan = planned(source.graph, (source.state, target.state), settings, lexicon, afresh)
        if source.stream.low_resource and settings.lexicon_size is None:
            settings = replace(settings, lexicon_size=LOW_RESOURCE_LEXICON)
        self.pair, self.settings = StreamPair(source, target, lexicon), settings
        self._graph, self._names = source.graph, {"source": source.name, "target": target.name}
        self._stored = StoredFindings(source.name, target.name)
        self._entities = EntityStep(self.pair, self.plan)
        #: What is worked out while the server writes the translations.
        self._meanwhile = Backlog()
        self._linkings: list[Linking] = []
        self._may_add_links = are_in_step(source.graph, source.name, target.name)
        self._outcome, self._window, self._entries = "", 0, 0

    def decipher(self) -> Deciphered:
        with self._meanwhile:
            done = self._decipher_volumes()
            self._meanwhile.wait()
            done = replace(done, entities=self._entities.write())
        if not self.plan.recent:
            self._graph.atomically(lambda transaction: complete_run(transaction, "decipher", **self._names))
        return done

    def _decipher_volumes(self) -> Deciphered:
        graph, plan, stored, new = self._graph, self.plan, self._stored, {}
        self.pair.analyse(plan)
        for name, streams in one_ahead(lambda name: self.pair.streams(plan.due[name]), list(plan.due)):
            span = plan.due[name]
            new[name] = self._find(name, span, streams, self.settings, span.source.own)
            del streams
            if len(new) < len(plan.due):
                # Another volume would not fit in memory beside this one and the next.
                self._meanwhile.wait()
        settled = merged([new.get(name) or stored.read(graph, name) for name in plan.volumes])
        if plan.recent:
            return self._decipher_recent(settled, plan.recent)
        if len(new) > 1:
            self._outcome = f"Deciphered {len(new)} volumes. The last: {self._outcome}"
        done = self._write(settled, None, new)
        days = reduce(or_, (span.source.own for span in plan.due.values()))
        self._write_links(settled.dictionary, ALWAYS if len(new) == len(plan.volumes) else days)
        return done

    def _decipher_recent(self, settled: Findings, days: PairSpan) -> Deciphered:
        """A few weeks are too few to measure the window in, or to improve the dictionary by."""
        graph, span, streams = self._graph, days.source, self.pair.streams(days)
        window = (last_run(graph, "decipher", **self._names) or {})["window"]
        # A new story may be the better match of one from a day or two before.
        relinked = self.pair.source.calendar.within(span.read).near(
            np.concatenate([*map(np.arange, span.own.first, span.own.last + 1)]), window
        )
        recent = self._find(None, days, streams, replace(self.settings, window=window), relinked)
        source, target = streams.source.terms.corpus, streams.target.terms.corpus
        self._outcome = f"Deciphered the {len(source):,} stories around those that changed. {self._outcome}"
        findings = with_recent(
            corrected(settled, span.read, source, target), recent, span, self.pair.source.census
        )
        shown = self._stored.read(graph, SHOWN) if SHOWN in self._stored.names(graph) else settled
        done = self._write(findings, shown, {SHOWN: findings})
        self._write_links(None, relinked)
        return done

    def _find(
        self, volume: str | None, span: PairSpan, streams: Streams, settings: Settings, linked_days: Ranges
    ) -> Findings:
        seeds, rejected = self.pair.prior_knowledge(streams, settings.lexicon_size)
        result = decipher_streams(streams, seeds, rejected, settings, with_links=True)
        self._meanwhile.add(partial(self._gather, volume, span, result))
        self.pair.warn_if_unrelated(result.delays)
        self._outcome, self._entries = result.outcome, seeds.entries.height
        self._window = max(self._window, result.delays.window)
        self._linkings += [result.linking.by_key(streams, linked_days)] if result.linking else []
        with stage("Gathering evidence"):
            return findings_of(result, span.source.own)

    def _gather(self, volume: str | None, span: PairSpan, result: Decipherment) -> None:
        with one_blas_thread:
            self._entities.find(volume, span, result)

    def _write_links(self, dictionary: pl.DataFrame | None, days: Ranges) -> None:
        """Links that the last decipherment did not make are replaced all together, or not at all."""
        run = {"method": "bootstrap", "window": self._window, "basis": self.plan.record["basis"]}
        if self._linkings and (days is ALWAYS or self._may_add_links):
            store_linking(self.pair, self._linkings, dictionary, days, run)

    def _write(self, findings: Findings, shown: Findings | None, new: dict[str, Findings]) -> Deciphered:
        settings, names, outcome = self.settings, self._names, self._outcome
        run = {
            "method": settings.method,
            "clues": list(settings.clues),
            "window": self._window,
            "weights": list(settings.weights) if settings.method == "paper" else None,
            "lexiconSize": settings.lexicon_size,
            "lexiconEntries": self._entries,
            "outcome": outcome,
            **self.plan.record,
            # Recent days are all looked at again by the next run, whatever becomes of this one.
            "complete": self.plan.recent is not None,
        }
        writer = ResultWriter(names, findings, shown, self.pair.corrections.filter("accepted"))

        def prepare(side: str, stream: OpenStream) -> None:
            stream.wait()
            self._graph.atomically(partial(writer.prepare, side=side, census=stream.census), stream.name)

        def write(transaction: Transaction) -> pl.DataFrame:
            has_earlier = last_run(transaction, "decipher", **names) is not None
            first_found = writer.replace(transaction, has_earlier, date.today())
            self._stored.write(transaction, new, self.plan.volumes)
            record_run(transaction, "decipher", **names, settings=run)
            return first_found

        with stage("Writing terms and evidence"):
            side_by_side(
                [partial(prepare, "source", self.pair.source), partial(prepare, "target", self.pair.target)]
            )
        with stage("Writing the results"):
            first_found = self._graph.atomically(write)
        likely = findings.translations.filter(~pl.col("seed"), pl.col("score") >= LIKELY)
        return Deciphered(likely.height, findings.alignments.height, first_found, outcome)
