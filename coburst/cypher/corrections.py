"""The user's verdicts on pairs of terms, and their immediate effect on the stored results."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeAlias

from coburst.cypher.graph import Reader
from coburst.cypher.keys import key
from coburst.cypher.runs import runs_by_pair
from coburst.cypher.typed import Term

Pair: TypeAlias = tuple[Term, Term]
#: The properties of a TRANSLATES_TO.
Result: TypeAlias = dict[str, Any]

_ACCEPTED = {"score": 1.0, "seed": True, "accepted": True}


@dataclass(frozen=True)
class Correction:
    source: Term
    target: Term
    accepted: bool
    made: date
    #: The results that it displaced, by `_run_name`, as JSON.
    replaced: str = field(repr=False)


def term_for(stream: str, text: str, display: str, stories: int = 0) -> Term:
    return Term(key("term", stream, text), stream, text, display, stories)


def correction_key(source: Term, target: Term) -> int:
    """The same either way round: a pair is right or wrong in both directions."""
    return key("correction", *sorted((source.key, target.key)))


def list_corrections(graph: Reader, source: str, target: str) -> list[Correction]:
    corrections = []
    for row in graph.rows("corrections_list", source=source, target=target)[0]["corrections"]:
        own = term_for(row["stream"], row["source"], row["sourceDisplay"])
        other = term_for(row["targetStream"], row["target"], row["targetDisplay"])
        ends = (own, other) if own.stream == source else (other, own)
        corrections.append(
            Correction(*ends, row["accepted"], date.fromisoformat(row["made"]), row["replaced"])
        )
    return sorted(corrections, key=lambda each: (each.made, each.source.text, each.target.text))


def translations_of(graph: Reader, terms: Iterable[Term], target: str) -> dict[int, dict[Term, Result]]:
    """By each term's key."""
    (found,) = graph.rows("translations_of", keys=list({term.key for term in terms}), target=target)
    translations: dict[int, dict[Term, Result]] = defaultdict(dict)
    for source, other, result in found["translations"]:
        translations[source][Term(*other)] = result
    return translations


def write_corrections(transaction: Reader, source: str, target: str, verdicts: Mapping[Pair, bool]) -> None:
    replaced: dict[Pair, dict[str, Result | None]] = {pair: {} for pair in verdicts}
    for run, into, pairs in _directions(transaction, source, target, verdicts):
        stored = translations_of(transaction, (own for own, _ in pairs.values()), into)
        results = {}
        for pair, (own, other) in pairs.items():
            old = next((result for term, result in stored[own.key].items() if term.key == other.key), None)
            replaced[pair][run] = old
            results[own, other] = (old or {}) | _ACCEPTED if verdicts[pair] else None
        ends = {term for pair, result in results.items() if result for term in pair}
        transaction.rows("terms_ensure", terms=[term._asdict() for term in ends])
        rejected = {pair: None for pair, result in results.items() if result is None}
        transaction.rows("translations_unfollow", pairs=_keyed(rejected))
        _replace(transaction, into, results)
    corrections = [
        {
            "key": correction_key(own, other),
            "replaced": json.dumps(replaced[own, other]),
            "properties": {
                "stream": source,
                "source": own.text,
                "sourceDisplay": own.display,
                "targetStream": target,
                "target": other.text,
                "targetDisplay": other.display,
                "accepted": accepted,
            },
        }
        for (own, other), accepted in verdicts.items()
    ]
    transaction.rows("corrections_write", corrections=corrections, today=date.today().isoformat())
    if corrections:
        transaction.rows("findings_forget", source=source, target=target)


def delete_corrections(
    transaction: Reader, source: str, target: str, corrections: Iterable[Correction]
) -> None:
    """Puts back the translations that they displaced, unless a later run has replaced those."""
    replaced = {(each.source, each.target): json.loads(each.replaced) for each in corrections}
    for run, into, pairs in _directions(transaction, source, target, replaced):
        _replace(transaction, into, {ends: replaced[pair].get(run) for pair, ends in pairs.items()})
    transaction.rows("corrections_delete", keys=[correction_key(*pair) for pair in replaced])
    transaction.rows("findings_forget", source=source, target=target)


def _directions(
    graph: Reader, source: str, target: str, pairs: Collection[Pair]
) -> Iterator[tuple[str, str, dict[Pair, Pair]]]:
    """For each decipherment of the two streams: its name, its target, and the pairs as its results point."""
    runs = runs_by_pair(graph)
    if run := runs.get((source, target)):
        yield _run_name(run), target, {pair: pair for pair in pairs}
    if run := runs.get((target, source)):
        yield _run_name(run), source, {(own, other): (other, own) for own, other in pairs}


def _run_name(run: Mapping[str, Any]) -> str:
    return f"{run['source']} {run['finished']}"


def _keyed(results: Mapping[Pair, Result | None]) -> list[dict[str, Any]]:
    return [
        {"source": own.key, "target": other.key, "result": each} for (own, other), each in results.items()
    ]


def _replace(transaction: Reader, target: str, results: Mapping[Pair, Result | None]) -> None:
    transaction.rows("translations_replace", pairs=_keyed(results))
    transaction.rows("results_rerank", keys=list({own.key for own, _ in results}), target=target)
