"""Deciphering one stored stream against another: each volume that has changed, or else the recent days."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial, reduce
from operator import or_

import numpy as np
import polars as pl

from coburst.cypher.findings import APPLIED, LEARNED, SHOWN, StoredFindings
from coburst.cypher.graph import ALL_RESULTS, Reader, Transaction
from coburst.cypher.keys import key
from coburst.cypher.network import lacking
from coburst.cypher.results import ResultWriter, Shown, read_corrections
from coburst.cypher.runs import complete_run, last_run, record_run
from coburst.decipher.findings import Decipherment, corrected, findings_of, merged, with_recent
from coburst.decipher.linking.results import Linking
from coburst.decipher.seeds import Seeds
from coburst.decipher.streams import Streams
from coburst.findings import Findings, judged
from coburst.jobs.analysis import OpenStream
from coburst.jobs.entities import refresh
from coburst.jobs.entities.step import EntityStep
from coburst.jobs.events.step import NEWS, EventStep
from coburst.jobs.lexicon import OwnLexicon
from coburst.jobs.link import are_in_step, store_linking
from coburst.jobs.methods import decipher_streams
from coburst.jobs.pairing import StreamPair
from coburst.jobs.plan import Earlier, PairSpan, Plan, StreamState, plan_decipher
from coburst.loader.calendar import ALWAYS, NEVER, SEALED, Ranges
from coburst.loader.cutting import CUT_VERSION
from coburst.progress import stage
from coburst.scores import LIKELY
from coburst.settings import LOW_RESOURCE_LEXICON, Settings, widest
from coburst.threads import Backlog, one_ahead, one_blas_thread, side_by_side

_CORRECTED = "Applied the corrections to the last findings; to learn from them too, pass --afresh."
_VERDICT = ("source", "target", "accepted")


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
    #: Each `event` that is "new", or has "crossed" into more `streams`: its `change` says which.
    new_events: pl.DataFrame = field(default_factory=NEWS.to_frame)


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
    stored, verdicts = (
        StoredFindings(source.name, target.name),
        read_corrections(graph, source.name, target.name),
    )
    earlier = Earlier(
        last_run(graph, "decipher", source.name, target.name),
        [name for name in stored.names(graph) if name not in (SHOWN, SEALED)],
        stored.seals.read_all(graph),
        is_undermined=not lacking(stored.read_verdicts(graph, LEARNED).select(_VERDICT), verdicts).is_empty(),
    )
    return plan_decipher(states, widest(settings.window), recipe, earlier, afresh)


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
        self._entities, self._events = EntityStep(self.pair, self.plan), EventStep(self.pair)
        #: What is worked out while the server writes the translations.
        self._meanwhile = Backlog()
        self._linkings: list[Linking] = []
        self._may_add_links = are_in_step(source.graph, source.name, target.name)
        self._outcome, self._window, self._entries = "", 0, 0

    def decipher(self) -> Deciphered:
        if self.plan.only_corrects:
            return self._apply_corrections()
        with self._meanwhile:
            done = self._decipher_volumes()
            # The last job groups events, which goes on while the server writes the entities.
            self._meanwhile.wait(leave=1)
            entities = self._entities.write()
        done = replace(done, entities=entities, new_events=self._events.write())
        self._graph.atomically(self._complete)
        return done

    def _complete(self, transaction: Transaction) -> None:
        complete_run(transaction, "decipher", **self._names)
        if self.plan.seals:
            self._stored.copy(transaction, SHOWN, SEALED)
            self._entities.seal(transaction)
        for side, days in self.plan.seals.items():
            self._stored.seals.write(transaction, side, days)

    def _apply_corrections(self) -> Deciphered:
        """To the stored findings. What the corrections can teach waits for the next whole decipherment."""
        graph, run = self._graph, last_run(self._graph, "decipher", **self._names) or {}
        self._window, self._entries = run["window"], run["lexiconEntries"]
        self._outcome = _CORRECTED if run.get("corrected") else run["outcome"]
        findings, applied = self._kept(SHOWN), self._stored.read_verdicts(graph, APPLIED)
        # These two come first: once the results are written, nothing shows that they are still to do.
        refresh(graph)
        forgiven = lacking(applied.filter(~pl.col("accepted")).select(_VERDICT), self.pair.corrections)
        if forgiven.height and findings.dictionary.width and self._may_add_links:
            store_linking(self.pair, [], findings.dictionary, NEVER, self._link_run)
        return replace(self._write(findings, findings, {}), entities=self._entities.count())

    def _kept(self, name: str) -> Findings:
        """The stored findings of that name, or else those of all the volumes."""
        names = [name] if name in self._stored.names(self._graph) else self.plan.volumes
        return merged([self._stored.read(self._graph, each) for each in names])

    def _decipher_volumes(self) -> Deciphered:
        graph, plan, stored, new = self._graph, self.plan, self._stored, {}
        self.pair.analyse(plan)
        if plan.recent:
            return self._decipher_recent(self._kept(SEALED), plan.recent)
        for name, streams in one_ahead(lambda name: self.pair.streams(plan.due[name]), list(plan.due)):
            span = plan.due[name]
            new[name] = self._find(name, span, streams, self.settings, span.source.own)
            del streams
            if len(new) < len(plan.due):
                # Another volume would not fit in memory beside this one and the next.
                self._meanwhile.wait()
        settled = merged([new.get(name) or stored.read(graph, name) for name in plan.volumes])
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
        done = self._write(findings, self._kept(SHOWN), {SHOWN: findings})
        self._write_links(None, relinked)
        return done

    def _find(
        self, volume: str | None, span: PairSpan, streams: Streams, settings: Settings, linked_days: Ranges
    ) -> Findings:
        seeds, rejected = self.pair.prior_knowledge(streams, settings.lexicon_size)
        result = decipher_streams(streams, seeds, rejected, settings, with_links=True)
        self._gather_meanwhile(volume, span, result, seeds)
        self.pair.warn_if_unrelated(result.delays)
        self._outcome, self._entries = result.outcome, seeds.entries.height
        self._window = max(self._window, result.delays.window)
        self._linkings += [result.linking.by_key(streams, linked_days)] if result.linking else []
        with stage("Gathering evidence"):
            return findings_of(result, span.source.own)

    def _gather_meanwhile(
        self, volume: str | None, span: PairSpan, result: Decipherment, seeds: Seeds
    ) -> None:
        mentions: dict[str, pl.DataFrame] = {}

        def entities() -> None:
            with one_blas_thread:
                mentions.update(self._entities.find(volume, span, result))

        def events() -> None:
            with one_blas_thread:
                self._events.find(span.source, result, seeds, mentions)

        self._meanwhile.add(entities)
        self._meanwhile.add(events, behind=1)

    @property
    def _link_run(self) -> dict[str, object]:
        return {"method": "bootstrap", "window": self._window, "basis": self.plan.record["basis"]}

    def _write_links(self, dictionary: pl.DataFrame | None, days: Ranges) -> None:
        """Links that the last decipherment did not make are replaced all together, or not at all."""
        if self._linkings and (days is ALWAYS or self._may_add_links):
            store_linking(self.pair, self._linkings, dictionary, days, self._link_run)

    def _write(self, findings: Findings, shown: Findings | None, new: dict[str, Findings]) -> Deciphered:
        """With the corrections as they now are: some may have been made while it deciphered."""
        graph, known = self._graph, self.pair.target.census["text"]
        self.pair.source.wait()
        self.pair.target.wait()
        with graph.writing(ALL_RESULTS):
            verdicts, before = read_corrections(graph, **self._names), None
            if shown:
                applied = self._stored.read_verdicts(graph, APPLIED)
                changed = (last_run(graph, "decipher", **self._names) or {}).get("corrected", [])
                before = Shown(judged(shown, applied, known), applied.filter("accepted"), changed)
            findings = judged(findings, verdicts, known)
            writer = ResultWriter(self._names, findings, before, verdicts.filter("accepted"))
            first_found = self._replace(writer, partial(self._keep, new=new, verdicts=verdicts))
        likely = findings.translations.filter(~pl.col("seed"), pl.col("score") >= LIKELY)
        return Deciphered(likely.height, findings.alignments.height, first_found, self._outcome)

    def _replace(self, writer: ResultWriter, keep: Callable[[Transaction], None]) -> pl.DataFrame:
        """Returns the first-time finds."""

        def prepare(side: str, stream: OpenStream) -> None:
            self._graph.atomically(partial(writer.prepare, side=side, census=stream.census), stream.name)

        def write(transaction: Transaction) -> pl.DataFrame:
            has_earlier = last_run(transaction, "decipher", **self._names) is not None
            first_found = writer.replace(transaction, has_earlier, date.today())
            keep(transaction)
            return first_found

        with stage("Writing terms and evidence"):
            side_by_side(
                [partial(prepare, "source", self.pair.source), partial(prepare, "target", self.pair.target)]
            )
        with stage("Writing the results"):
            return self._graph.atomically(write)

    def _keep(self, transaction: Transaction, new: dict[str, Findings], verdicts: pl.DataFrame) -> None:
        """Store what the next decipherment builds on, and the record of this one."""
        plan, stored, settings = self.plan, self._stored, self.settings
        stored.write(transaction, new, plan.volumes if plan.due else [*plan.volumes, SHOWN, SEALED])
        stored.verdicts.write(transaction, APPLIED, verdicts)
        if plan.due:
            stored.seals.keep_only(transaction, [])
        if new:
            learned = [self.pair.corrections]
            if len(plan.due) < len(plan.volumes):
                learned.append(stored.read_verdicts(transaction, LEARNED))
            stored.verdicts.write(transaction, LEARNED, pl.concat(learned).unique(maintain_order=True))
        run = {
            "method": settings.method,
            "clues": list(settings.clues),
            "window": self._window,
            "weights": list(settings.weights) if settings.method == "paper" else None,
            "lexiconSize": settings.lexicon_size,
            "lexiconEntries": self._entries,
            "outcome": self._outcome,
            **plan.record,
            # Recent days are all looked at again by the next run, whatever becomes of this one.
            "complete": not plan.due,
        }
        record_run(transaction, "decipher", **self._names, settings=run)
