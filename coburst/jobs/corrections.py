"""Accepting and rejecting pairs as people name them, one at a time or in a reviewed export."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from coburst.cypher import corrections as stored
from coburst.cypher.corrections import Correction, Pair, Result, correction_key, term_for
from coburst.cypher.graph import Graph
from coburst.cypher.runs import runs_by_pair
from coburst.cypher.streams import Stream, find_stream
from coburst.cypher.typed import LONGEST_TERM, Term, find_terms, is_common_word, term_texts, tidy
from coburst.errors import InputError

if TYPE_CHECKING:
    import polars as pl

    from coburst.readers.review import Reviewed

log = logging.getLogger("coburst")

#: Scores are stored to four places.
_SAME_NUMBER = 5e-5
_LINES_NAMED = 5


@dataclass(frozen=True)
class Corrected:
    """The new verdicts, as printed source and target."""

    accepted: list[tuple[str, str]]
    rejected: list[tuple[str, str]]
    #: How many the user had given already.
    unchanged: int


@dataclass(frozen=True)
class _Verdict:
    source: str
    target: str
    accepted: bool
    #: What a message about it starts with.
    where: str = ""


class Corrector:
    """`census` lists a stream's terms. It is slow, so it is asked only about terms that have no node."""

    def __init__(self, graph: Graph, source: str, target: str, census: Callable[[str], pl.DataFrame]) -> None:
        self.graph, self._census = graph, census
        self.source, self.target = find_stream(graph, source), find_stream(graph, target)
        if self.source.language == self.target.language:
            raise InputError(f"'{source}' and '{target}' are in one language: name streams in two")
        self._names = (source, target)

    def corrections(self) -> list[Correction]:
        return stored.list_corrections(self.graph, *self._names)

    def judge(self, term: str, translation: str, accepted: bool) -> Corrected:
        with self.graph.writing(*self._names):
            return self._apply([_Verdict(tidy(term), tidy(translation), accepted)])

    def review(self, name: str, rows: Sequence[Reviewed]) -> Corrected:
        with self.graph.writing(*self._names):
            return self._apply(self._verdicts(name, rows))

    def undo(self, term: str, translation: str | None) -> list[Correction]:
        with self.graph.writing(*self._names):
            undone = self.corrections()
            for side, stream, typed in (("source", self.source, term), ("target", self.target, translation)):
                if typed is not None:
                    named = _named(stream, tidy(typed), {getattr(each, side) for each in undone})
                    undone = [each for each in undone if getattr(each, side) in named]
            if not undone:
                raise InputError(
                    f"There is no such correction. List them: coburst corrections {' '.join(self._names)}"
                )
            with self.graph.transaction() as transaction:
                stored.delete_corrections(transaction, *self._names, undone)
        return undone

    def _verdicts(self, name: str, rows: Sequence[Reviewed]) -> list[_Verdict]:
        """The marks, and for each edited target the new pair accepted and the old one rejected."""
        rows = [row._replace(source=tidy(row.source), target=tidy(row.target)) for row in rows]
        results = self._results_for(row.source for row in rows)
        listed = {(row.source, row.target.lower()) for row in rows}
        judged = {(each.source.text, each.target.display.lower()) for each in self.corrections()}
        verdicts, stale = [], []
        for row in rows:
            where, options, accepted = f"{name}, line {row.line}: ", results[row.source], row.accepted
            own = _spelled(row.target, options)
            shown = [term for term, result in options.items() if _shows(row, result)]
            settled = (row.source, row.target.lower()) in judged
            if len(shown) == 1 and own != shown[0] and not settled:
                old = shown[0].display
                if accepted is False:
                    raise InputError(
                        f"{where}the target was {old!r}, and the new one is marked as wrong. "
                        "Clear the mark to replace it, or put the old one back to reject it."
                    )
                accepted = True
                # A copy of a row, beside the row itself, adds a second translation.
                if (row.source, old.lower()) not in listed:
                    log.info("%s%s replaces %s for %s.", where, row.target, old, row.source)
                    verdicts.append(_Verdict(row.source, old, False, where))
            if accepted is not None:
                verdicts.append(_Verdict(row.source, row.target, accepted, where))
            elif own is None and not settled:
                stale.append(row.line)
        if stale:
            lines = ", ".join(map(str, stale[:_LINES_NAMED])) + ", ..." * (len(stale) > _LINES_NAMED)
            message = (
                "%s: %d unmarked rows are not among the stored results (line %s). Mark them to apply them."
            )
            log.warning(message, name, len(stale), lines)
        return verdicts

    def _results_for(self, phrases: Iterable[str]) -> dict[str, dict[Term, Result]]:
        terms = find_terms(self.graph, [self.source], phrases)
        results = stored.translations_of(
            self.graph, (t for each in terms.values() for t in each), self.target.name
        )
        return {phrase: results[each[0].key] if each else {} for phrase, each in terms.items()}

    def _apply(self, verdicts: Sequence[_Verdict]) -> Corrected:
        earlier = self.corrections()
        latest: dict[int, tuple[Pair, _Verdict]] = {}
        for pair, verdict in zip(self._identify(verdicts, earlier), verdicts, strict=True):
            if latest.setdefault(correction_key(*pair), (pair, verdict))[1].accepted != verdict.accepted:
                raise InputError(
                    f"{verdict.where}{verdict.source}, {verdict.target} is both accepted and rejected."
                )
        before = {correction_key(each.source, each.target): each.accepted for each in earlier}
        new = {
            pair: each.accepted for key, (pair, each) in latest.items() if before.get(key) != each.accepted
        }
        source, target = self._names
        runs = runs_by_pair(self.graph)
        with self.graph.transaction() as transaction:
            # Stored the way round in which the streams are deciphered.
            if (source, target) not in runs and (target, source) in runs:
                stored.write_corrections(
                    transaction, target, source, {(b, a): v for (a, b), v in new.items()}
                )
            else:
                stored.write_corrections(transaction, source, target, new)
        accepted, rejected = (
            [(own.display, other.display) for (own, other), verdict in new.items() if verdict == wanted]
            for wanted in (True, False)
        )
        return Corrected(accepted, rejected, len(latest) - len(new))

    def _identify(self, verdicts: Sequence[_Verdict], earlier: Sequence[Correction]) -> list[Pair]:
        for verdict in verdicts:
            if not all(0 < len(side) <= LONGEST_TERM for side in (verdict.source, verdict.target)):
                raise InputError(f"{verdict.where}A term has from 1 to {LONGEST_TERM} characters.")
        own = self._known(self.source, {each.source for each in verdicts}, [each.source for each in earlier])
        other = self._known(
            self.target, {each.target for each in verdicts}, [each.target for each in earlier]
        )
        results = self._results_for(own)
        # An export prints a target as it is displayed, which only the result itself ties to a term for sure.
        targets = [
            _spelled(each.target, results.get(each.source, {})) or other.get(each.target) for each in verdicts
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

    def _refuse_swapped(self, verdicts: Sequence[_Verdict]) -> None:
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


def _check_mentioned(verdicts: Sequence[_Verdict], pairs: Sequence[Pair], corrected: set[int]) -> None:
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


def _spelled(typed: str, options: Mapping[Term, Result]) -> Term | None:
    """Another letter case or a stray full stop makes no other term."""
    plain = {typed.lower(), typed.lower().rstrip(".,;。，；")}
    exact = (term for term in options if typed == term.display)
    loose = (term for term in options if plain & {term.display.lower(), term.text})
    return next(exact, None) or next(loose, None)


def _shows(row: Reviewed, result: Result) -> bool:
    """Whether a row was exported from this result. A lexicon's own entries are not exported."""
    return (
        "score" in row.numbers
        and bool(result.get("accepted") or not result.get("seed"))
        and all(abs(result.get(name, -1) - value) < _SAME_NUMBER for name, value in row.numbers.items())
    )


def _named(stream: Stream, typed: str, terms: set[Term]) -> set[Term]:
    exact = {term for term in terms if typed in (term.display, term.text)}
    if exact or not 0 < len(typed) <= LONGEST_TERM:
        return exact
    (texts,) = term_texts(stream, [typed])
    return {term for term in terms if term.text in texts}
