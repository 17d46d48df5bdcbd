"""Deciphering one stored stream against another: each volume that has changed, or else the recent days."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial

import polars as pl

from coburst.cypher.findings import SHOWN, StoredFindings
from coburst.cypher.graph import Reader
from coburst.cypher.keys import key
from coburst.cypher.results import ResultWriter, read_corrections
from coburst.cypher.runs import last_run, record_run
from coburst.decipher.findings import Findings, corrected, findings_of, merged, with_recent
from coburst.decipher.lexicon import default_lexicon
from coburst.decipher.pipeline import Streams, decipher_streams, prior_knowledge, with_induced
from coburst.errors import InputError
from coburst.jobs.analysis import OpenStream
from coburst.jobs.lexicon import OwnLexicon
from coburst.jobs.link import induced_lexicon
from coburst.jobs.pairing import StreamPair
from coburst.jobs.plan import PairSpan, Plan, StreamState, plan_decipher
from coburst.loader.calendar import Span
from coburst.loader.cutting import CUT_VERSION
from coburst.progress import stage
from coburst.scores import LIKELY
from coburst.settings import LOW_RESOURCE_LEXICON, Settings
from coburst.threads import in_background, one_ahead, side_by_side


@dataclass(frozen=True)
class Deciphered:
    """What one decipherment did."""

    #: How many mined translations are more likely right than wrong.
    translations: int
    alignments: int
    #: Those of the translations that no earlier run had found: `source`, `target` and `score`.
    new: pl.DataFrame
    outcome: str


def planned(
    graph: Reader,
    states: tuple[StreamState, StreamState],
    settings: Settings,
    lexicon: OwnLexicon,
    afresh: bool,
) -> Plan:
    """The plan, given what the graph holds of the last decipherment. Nothing is written."""
    source, target = (state.stream for state in states)
    if source.language == target.language:
        raise InputError(
            f"'{source.name}' and '{target.name}' are both in {source.language}: two languages are needed"
        )
    recipe = key(CUT_VERSION, settings, lexicon.entries.write_csv(), lexicon.replaces)
    stored = [name for name in StoredFindings(source.name, target.name).names(graph) if name != SHOWN]
    run = last_run(graph, "decipher", source.name, target.name)
    return plan_decipher(states, settings.window, recipe, run, stored, afresh)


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
        self.pair = StreamPair(source, target, settings.window)
        self.settings, self._replaces_default = settings, lexicon.replaces
        self._graph, self._names = source.graph, {"source": source.name, "target": target.name}
        self._stored = StoredFindings(source.name, target.name)
        self._corrections = read_corrections(self._graph, source.name, target.name)
        self._outcomes: list[str] = []
        self._entries = 0
        if not lexicon.replaces:
            self._default_lexicon = in_background(
                partial(default_lexicon, source.stream.language, target.stream.language)
            )
        self._own_entries = lexicon.between(source, target)

    def decipher(self) -> Deciphered:
        graph, plan, stored, new = self._graph, self.plan, self._stored, {}
        self.pair.analyse(plan)
        for name, streams in one_ahead(lambda name: self.compared(plan.due[name]), list(plan.due)):
            new[name] = self._find(plan.due[name].source, streams)
            del streams
        settled = merged([new.get(name) or stored.read(graph, name) for name in plan.volumes])
        if not plan.recent:
            return self._write(settled, None, new)
        findings = self._with_recent(settled, plan.recent)
        shown = stored.read(graph, SHOWN) if SHOWN in stored.names(graph) else settled
        return self._write(findings, shown, {SHOWN: findings})

    def compared(self, span: PairSpan) -> Streams:
        """Asks the graph which stories and bursts are close enough in time."""
        source, target = self.pair.networks(span)
        windows = [] if self.settings.method == "paper" else self.pair.windows(source.terms, target.terms)
        return Streams(source, target, partial(self.pair.periods, source, target), windows)

    def lexicon(self, streams: Streams) -> pl.DataFrame:
        """The user's entries, and the languages' own lexicon or else one induced from linked stories."""
        if self._replaces_default:
            return self._own_entries
        default = self._default_lexicon.result()
        if default.is_empty():
            default = induced_lexicon(
                self.pair, streams.source.terms, streams.target.terms, self._own_entries
            )
        return pl.concat([self._own_entries, default], how="diagonal")

    def _find(self, span: Span, streams: Streams) -> Findings:
        entries = self.lexicon(streams)
        seeds, rejected = prior_knowledge(streams, entries, self.settings.lexicon_size, self._corrections)
        result = decipher_streams(streams, seeds, rejected, self.settings)
        if "score" in entries:
            result = with_induced(result, entries)
        self._outcomes.append(result.outcome)
        self._entries = seeds.entries.height
        with stage("Gathering evidence"):
            return findings_of(result, span.own, self.settings.window)

    def _with_recent(self, settled: Findings, days: PairSpan) -> Findings:
        span, streams = days.source, self.compared(days)
        source, target = streams.source.terms.corpus, streams.target.terms.corpus
        settled, recent = corrected(settled, span.read, source, target), self._find(span, streams)
        self._outcomes[-1] = (
            f"Deciphered the {len(source):,} stories around those that changed. {self._outcomes[-1]}"
        )
        return with_recent(settled, recent, span, self.pair.source.census)

    def _write(self, findings: Findings, shown: Findings | None, new: dict[str, Findings]) -> Deciphered:
        settings, names, outcome = self.settings, self._names, self._outcomes[-1]
        if len(self._outcomes) > 1:
            outcome = f"Deciphered {len(self._outcomes)} volumes. The last: {outcome}"
        run = {
            "method": settings.method,
            "clues": list(settings.clues),
            "window": settings.window,
            "weights": list(settings.weights) if settings.method == "paper" else None,
            "lexiconSize": settings.lexicon_size,
            "lexiconEntries": self._entries,
            "outcome": outcome,
            **self.plan.record,
        }
        writer = ResultWriter(names, findings, shown, self._corrections.filter("accepted"))

        def prepare(side: str, stream: OpenStream) -> None:
            stream.wait()
            with self._graph.transaction(only=stream.name) as transaction:
                writer.prepare(transaction, side, stream.census)

        with stage("Writing terms and evidence"):
            side_by_side(
                [partial(prepare, "source", self.pair.source), partial(prepare, "target", self.pair.target)]
            )
        with stage("Writing the results"), self._graph.transaction() as transaction:
            has_earlier = last_run(transaction, "decipher", **names) is not None
            first_found = writer.replace(transaction, has_earlier, date.today())
            self._stored.write(transaction, new, self.plan.volumes)
            record_run(transaction, "decipher", **names, settings=run)
        likely = findings.translations.filter(~pl.col("seed"), pl.col("score") >= LIKELY)
        return Deciphered(likely.height, findings.alignments.height, first_found, outcome)
