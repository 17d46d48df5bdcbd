"""Deciphering one stored stream against another: each volume that has changed, or else the recent days."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial

import polars as pl

from coburst.cypher.findings import SHOWN, StoredFindings
from coburst.cypher.keys import key
from coburst.cypher.network import burst_periods
from coburst.cypher.results import ResultWriter, read_corrections
from coburst.cypher.runs import last_run, record_run
from coburst.decipher.findings import Findings, corrected, findings_of, merged, with_recent
from coburst.decipher.lexicon import default_lexicon
from coburst.decipher.pipeline import Streams, decipher_streams, prior_knowledge, with_induced
from coburst.decipher.scored import Period
from coburst.errors import InputError
from coburst.jobs.analysis import OpenStream
from coburst.jobs.lexicon import OwnLexicon
from coburst.jobs.link import induced_lexicon
from coburst.jobs.pairing import PairSpan, StreamPair
from coburst.loader.calendar import ALWAYS, Ranges, Span
from coburst.loader.cutting import CUT_VERSION
from coburst.progress import stage
from coburst.scores import LIKELY
from coburst.settings import LOW_RESOURCE_LEXICON, Settings
from coburst.threads import in_background, one_ahead, side_by_side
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


class Decipherer:
    def __init__(
        self, source: OpenStream, target: OpenStream, settings: Settings, lexicon: OwnLexicon
    ) -> None:
        if (code := source.stream.language) == target.stream.language:
            raise InputError(
                f"'{source.name}' and '{target.name}' are both in {code}: two languages are needed"
            )
        if source.stream.low_resource and settings.lexicon_size is None:
            settings = replace(settings, lexicon_size=LOW_RESOURCE_LEXICON)
        self.pair = StreamPair(source, target, settings.window)
        self.settings, self._replaces_default = settings, lexicon.replaces
        self._lexicon_digest = key(lexicon.entries.write_csv(), lexicon.replaces)
        self._graph, self._names = source.graph, {"source": source.name, "target": target.name}
        self._stored = StoredFindings(source.name, target.name)
        self._corrections = read_corrections(self._graph, source.name, target.name)
        self._last_run = last_run(self._graph, "decipher", **self._names)
        self._outcomes: list[str] = []
        self._entries = 0
        if not lexicon.replaces:
            self._default_lexicon = in_background(
                partial(default_lexicon, source.stream.language, target.stream.language)
            )
        if not self.pair.volumes():
            own, other = self.pair.dates()
            raise InputError(
                f"The streams share no dates: '{source.name}' runs from {own}, "
                f"and '{target.name}' from {other}"
            )
        self._own_entries = lexicon.between(source, target)

    def decipher(self, afresh: bool = False) -> Deciphered:
        """With nothing new to look at, or `afresh`, it looks at everything again."""
        graph, pair, stored = self._graph, self.pair, self._stored
        known = [] if afresh else stored.names(graph)
        volumes = [name for name in known if name != SHOWN]
        is_same_basis = (self._last_run or {}).get("basis") == self._basis(ALWAYS)
        if volumes and is_same_basis and (recent := pair.recent()):
            settled = merged([stored.read(graph, name) for name in volumes])
            findings = self._with_recent(settled, recent)
            shown = stored.read(graph, SHOWN) if SHOWN in known else settled
            return self._write(findings, shown, {SHOWN: findings}, volumes)
        pair.settle()
        spans = {
            f"{place:05}-{self._basis(span.source.own):x}": span for place, span in enumerate(pair.volumes())
        }
        due = [name for name in spans if name not in known] or list(spans)
        new = {}
        for name, streams in one_ahead(lambda name: self.compared(spans[name]), due):
            new[name] = self._find(spans[name].source, streams)
            del streams
        findings = merged([new.get(name) or stored.read(graph, name) for name in spans])
        return self._write(findings, None, new, list(spans))

    def compared(self, span: PairSpan) -> Streams:
        """Asks the graph which stories and bursts are close enough in time."""
        pair = self.pair
        source, target = pair.networks(span)

        def periods() -> list[Period]:
            with stage("Finding bursts that overlap"):
                pair.target.wait()
                return burst_periods(self._graph, source, target, pair.target.name)

        windows = [] if self.settings.method == "paper" else pair.windows(source.terms, target.terms)
        return Streams(source, target, periods, windows)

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

    def _basis(self, days: Ranges) -> int:
        """A digest of all that the findings of these days' volumes depend on. A correction deletes them."""
        source, target = self.pair.source.calendar, self.pair.target.calendar
        digests = source.settled_digest(days), target.settled_digest(days)
        return key(__version__, CUT_VERSION, self.settings, self._lexicon_digest, days, *digests)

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

    def _with_recent(self, settled: Findings, span: Span) -> Findings:
        streams = self.compared(PairSpan(span, span.read))
        source, target = streams.source.terms.corpus, streams.target.terms.corpus
        settled, recent = corrected(settled, span.read, source, target), self._find(span, streams)
        self._outcomes[-1] = (
            f"Deciphered the {len(source):,} stories around those that changed. {self._outcomes[-1]}"
        )
        return with_recent(settled, recent, span, self.pair.source.census)

    def _write(
        self, findings: Findings, shown: Findings | None, new: dict[str, Findings], kept: list[str]
    ) -> Deciphered:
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
            "basis": self._basis(ALWAYS),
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
            first_found = writer.replace(transaction, self._last_run is not None, date.today())
            self._stored.write(transaction, new, kept)
            record_run(transaction, "decipher", **names, settings=run)
        likely = findings.translations.filter(~pl.col("seed"), pl.col("score") >= LIKELY)
        return Deciphered(likely.height, findings.alignments.height, first_found, outcome)
