"""Accepting and rejecting pairs as people name them, one at a time or in a reviewed export."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from coburst.cypher import corrections as stored
from coburst.cypher.corrections import Correction, Pair, Result, Verdict, correction_key, term_for
from coburst.cypher.graph import ALL_RESULTS, Graph, Reader
from coburst.cypher.streams import Stream, find_stream
from coburst.cypher.term_search import LONGEST_TERM, Term, find_terms, is_common_word, term_texts, tidy
from coburst.errors import InputError
from coburst.jobs.review import Judgement, judgements_in, spelled

if TYPE_CHECKING:
    import polars as pl

    from coburst.readers.review import Reviewed

log = logging.getLogger("coburst")


@dataclass(frozen=True)
class Corrected:
    """The new verdicts, as printed source and target."""

    accepted: list[tuple[str, str]]
    rejected: list[tuple[str, str]]
    #: How many the user had given already.
    unchanged: int


class Corrector:
    """`census` lists a stream's terms. It is slow, so it is asked only about terms that have no node."""

    def __init__(self, graph: Graph, source: str, target: str, census: Callable[[str], pl.DataFrame]) -> None:
        self.graph, self._census = graph, census
        self.source, self.target = find_stream(graph, source), find_stream(graph, target)
        if source == target:
            raise InputError(f"Both streams are '{source}': name two")
        self._names = (source, target)

    def corrections(self) -> list[Correction]:
        return stored.list_corrections(self.graph, *self._names)

    def judge(self, term: str, translation: str, accepted: bool, preferred: str | None = None) -> Corrected:
        # People type names in lower case out of haste.
        capitals, preferred = not translation.islower(), preferred and tidy(preferred)
        return self._apply([Judgement(tidy(term), tidy(translation), accepted, preferred, capitals)])

    def review(self, name: str, rows: Sequence[Reviewed]) -> Corrected:
        rows = [
            row._replace(
                source=tidy(row.source), target=tidy(row.target), preferred=tidy(row.preferred or "") or None
            )
            for row in rows
        ]
        results = self._results_for(row.source for row in rows)
        return self._apply(judgements_in(name, rows, results, self.corrections(), self._is_respelling))

    def undo(self, term: str, translation: str | None) -> list[Correction]:
        with self.graph.writing(ALL_RESULTS):
            undone = self.corrections()
            for side, stream, typed in (("source", self.source, term), ("target", self.target, translation)):
                if typed is not None:
                    named = _named(stream, tidy(typed), {getattr(each, side) for each in undone})
                    undone = [
                        each
                        for each in undone
                        if getattr(each, side) in named
                        or (side == "target" and each.preferred == tidy(typed))
                    ]
            if not undone:
                raise InputError(
                    f"There is no such correction. List them: coburst corrections {' '.join(self._names)}"
                )
            self._write(lambda transaction: stored.delete_corrections(transaction, *self._names, undone))
        return undone

    def _write(self, change: Callable[[Reader], None]) -> None:
        from coburst.jobs.entities import apply_verdicts

        for name in self._names:  # One may have been dropped while this waited for its lock.
            find_stream(self.graph, name)
        self.graph.atomically(change)
        apply_verdicts(self.graph)

    def _is_respelling(self, term: Term, typed: str) -> bool:
        """Not if the lexicon has the two under different words, as it has Ghana and Guyana."""
        from coburst.languages.respelling import is_respelling

        if not is_respelling(term.display, typed):
            return False
        terms = [term, *find_terms(self.graph, [self.target], [typed])[typed]]
        listed = stored.lexicon_counterparts(self.graph, terms, self.source.name)
        return len(listed) < 2 or bool(set.intersection(*listed))

    def _results_for(self, phrases: Iterable[str]) -> dict[str, dict[Term, Result]]:
        terms = find_terms(self.graph, [self.source], phrases)
        results = stored.translations_of(
            self.graph, (t for each in terms.values() for t in each), self.target.name
        )
        return {phrase: results[each[0].key] if each else {} for phrase, each in terms.items()}

    def _apply(self, verdicts: Sequence[Judgement]) -> Corrected:
        # Before the lock, for it may have to finish a load, and so wait for a stream.
        pairs = self._identify(verdicts, self.corrections())
        with self.graph.writing(ALL_RESULTS):
            return self._record(pairs, verdicts)

    def _record(self, pairs: Sequence[Pair], verdicts: Sequence[Judgement]) -> Corrected:
        before = {
            correction_key(each.source, each.target): Verdict(each.accepted, each.preferred)
            for each in self.corrections()
        }
        latest: dict[int, tuple[Pair, Verdict]] = {}
        for pair, given in zip(pairs, verdicts, strict=True):
            key = correction_key(*pair)
            if key in latest and latest[key][1].accepted != given.accepted:
                raise InputError(
                    f"{given.where}{given.source}, {given.target} is both accepted and rejected."
                )
            standing = latest[key][1] if key in latest else before.get(key)
            latest[key] = pair, Verdict(given.accepted, _preferred(given, pair[1], standing))
        new = {pair: verdict for key, (pair, verdict) in latest.items() if before.get(key) != verdict}
        self._write(lambda transaction: stored.write_corrections(transaction, *self._names, new))
        accepted, rejected = (
            [
                (own.display, verdict.preferred or other.display)
                for (own, other), verdict in new.items()
                if verdict.accepted == wanted
            ]
            for wanted in (True, False)
        )
        return Corrected(accepted, rejected, len(latest) - len(new))

    def _identify(self, verdicts: Sequence[Judgement], earlier: Sequence[Correction]) -> list[Pair]:
        for verdict in verdicts:
            sides = (verdict.source, verdict.target, verdict.preferred or verdict.target)
            if not all(0 < len(side) <= LONGEST_TERM for side in sides):
                raise InputError(f"{verdict.where}A term has from 1 to {LONGEST_TERM} characters.")
        own = self._known(self.source, {each.source for each in verdicts}, [each.source for each in earlier])
        other = self._known(
            self.target, {each.target for each in verdicts}, [each.target for each in earlier]
        )
        results = self._results_for(own)
        # An export prints a target as it is displayed, which only the result itself ties to a term for sure.
        targets = [
            spelled(each.target, results.get(each.source, {})) or other.get(each.target) for each in verdicts
        ]
        unknown = [
            each for each, term in zip(verdicts, targets, strict=True) if not (term and each.source in own)
        ]
        self._refuse_swapped(unknown)
        own |= self._without_nodes(self.source, {each.source for each in unknown} - own.keys())
        other = self._without_nodes(
            self.target, {each.target for each, term in zip(verdicts, targets, strict=True) if not term}
        )
        pairs = [
            (own[each.source], term or other[each.target])
            for each, term in zip(verdicts, targets, strict=True)
        ]
        _check_mentioned(
            verdicts, pairs, {term.key for each in earlier for term in (each.source, each.target)}
        )
        return pairs

    def _known(self, stream: Stream, phrases: Iterable[str], corrected: Sequence[Term]) -> dict[str, Term]:
        """The phrases that have a node, or that an earlier correction names."""
        named = {spelling: term for term in corrected for spelling in (term.display, term.text)}
        found = find_terms(self.graph, [stream], phrases)
        return {
            each: terms[0] if terms else named[each]
            for each, terms in found.items()
            if terms or each in named
        }

    def _refuse_swapped(self, verdicts: Sequence[Judgement]) -> None:
        as_source = find_terms(self.graph, [self.source], (each.target for each in verdicts))
        as_target = find_terms(self.graph, [self.target], (each.source for each in verdicts))
        for each in verdicts:
            if (
                as_source[each.target]
                and as_target[each.source]
                and each.source.lower() != each.target.lower()
            ):
                raise InputError(
                    f"{each.where}{each.source} is a term of '{self.target.name}' and {each.target} one of "
                    f"'{self.source.name}': swap them, or the streams."
                )

    def _without_nodes(self, stream: Stream, phrases: set[str]) -> dict[str, Term]:
        """Rare terms, and those of no story, which count 0 `stories`."""
        if not phrases:
            return {}
        table = self._census(stream.name)
        texts = dict(zip(phrases, term_texts(stream, list(phrases)), strict=True))
        table = table.filter(table["text"].is_in([text for both in texts.values() for text in both]))
        present = {row[0]: term_for(stream.name, *row) for row in table.rows()}
        terms = {}
        for phrase, (name, lemma) in texts.items():
            common = is_common_word(phrase, present[lemma].display if lemma in present else "")
            text = lemma if common and name not in present else name
            terms[phrase] = present.get(text) or term_for(stream.name, text, phrase)
        return terms


def _check_mentioned(verdicts: Sequence[Judgement], pairs: Sequence[Pair], corrected: set[int]) -> None:
    """One term that no story has may be a right answer, or a slip. Two are a slip."""
    for verdict, pair in zip(verdicts, pairs, strict=True):
        unseen = [term for term in pair if not term.stories and term.key not in corrected]
        if len(unseen) == len(pair):
            raise InputError(
                f"{verdict.where}Neither {verdict.source} nor {verdict.target} is a term of its stream."
            )
        for term in unseen:
            log.warning(
                "%s%s is no term of '%s' so far: check its spelling.",
                verdict.where,
                term.display,
                term.stream,
            )


def _preferred(given: Judgement, term: Term, standing: Verdict | None) -> str | None:
    """How a pair's target is to be written from now on, if not as the news has it."""
    form = given.preferred or (standing.preferred if standing else None) or term.display
    is_recased = given.target.lower() == form.lower() and given.target != term.display
    if given.capitals and is_recased and not given.preferred:
        form = given.target
    return form if given.accepted and form != term.display else None


def _named(stream: Stream, typed: str, terms: set[Term]) -> set[Term]:
    exact = {term for term in terms if typed in (term.display, term.text)}
    if exact or not 0 < len(typed) <= LONGEST_TERM:
        return exact
    (texts,) = term_texts(stream, [typed])
    return {term for term in terms if term.text in texts}
