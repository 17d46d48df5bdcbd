"""The user's verdicts on pairs of terms, and their immediate effect on the stored results."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple, TypeAlias

from coburst.cypher.graph import Reader
from coburst.cypher.keys import key
from coburst.cypher.runs import runs_by_pair
from coburst.cypher.term_search import Term

Pair: TypeAlias = tuple[Term, Term]
#: The properties of a TRANSLATES_TO or a CORRESPONDS_TO.
Result: TypeAlias = dict[str, Any]

_ACCEPTED = {"score": 1.0, "seed": True, "accepted": True}
#: The relationship in which each kind of run stores its pairs of terms.
_PAIR_TYPES = {"decipher": "TRANSLATES_TO", "link": "CORRESPONDS_TO"}


class Verdict(NamedTuple):
    accepted: bool
    #: How the user wants the pair's target written, if not as the news usually prints it.
    preferred: str | None = None


@dataclass(frozen=True)
class Correction:
    source: Term
    target: Term
    accepted: bool
    preferred: str | None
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
        preferred = row["preferred"] if row.get("preferredStream") == target else None
        made = date.fromisoformat(row["made"])
        corrections.append(Correction(*ends, row["accepted"], preferred, made, row["replaced"]))
    return sorted(corrections, key=lambda each: (each.made, each.source.text, each.target.text))


def translations_of(
    graph: Reader, terms: Iterable[Term], target: str, kind: str = "decipher"
) -> dict[int, dict[Term, Result]]:
    """By each term's key."""
    keys = list({term.key for term in terms})
    (found,) = graph.rows("translations_of", keys=keys, target=target, type=_PAIR_TYPES[kind])
    translations: dict[int, dict[Term, Result]] = defaultdict(dict)
    for source, other, result in found["translations"]:
        translations[source][Term(*other)] = result
    return translations


def lexicon_counterparts(graph: Reader, terms: Iterable[Term], target: str) -> list[set[str]]:
    """For each term that the lexicon has, the words of the other stream that it lists it under."""
    texts = {term.key: term.text for term in terms}
    (found,) = graph.rows("counterparts", keys=list(texts), target=target, type="TRANSLATES_TO", minScore=0)
    listed = defaultdict(set)
    for term, name, _, origin in found["counterparts"]:
        if origin == "seed" and name.lower() != texts[term]:
            listed[term].add(name)
    return list(listed.values())


def write_corrections(
    transaction: Reader, source: str, target: str, verdicts: Mapping[Pair, Verdict]
) -> None:
    replaced: dict[Pair, dict[str, Result | None]] = {pair: {} for pair in verdicts}
    for run, pairs in _runs_between(transaction, source, target, verdicts):
        stored = translations_of(transaction, (own for own, _ in pairs.values()), run["target"], run["kind"])
        results: dict[Pair, Result | None] = {}
        for pair, (own, other) in pairs.items():
            old = next((result for term, result in stored[own.key].items() if term.key == other.key), None)
            replaced[pair][_run_name(run)] = old
            if not verdicts[pair].accepted:
                results[own, other] = None
            elif run["kind"] == "decipher":
                preferred = {"preferred": verdicts[pair].preferred} if run["target"] == target else {}
                results[own, other] = (old or {}) | _ACCEPTED | preferred
        ends = {term for pair, result in results.items() if result for term in pair}
        transaction.rows("terms_ensure", terms=[term._asdict() for term in ends])
        rejected = {pair: None for pair, result in results.items() if result is None}
        transaction.rows("translations_unfollow", pairs=_keyed(rejected))
        _replace(transaction, run, results)
    # Stored the way round in which the streams are deciphered.
    runs = runs_by_pair(transaction)
    is_turned = (source, target) not in runs and (target, source) in runs
    corrections = [
        {
            "key": correction_key(*pair),
            "replaced": json.dumps(replaced[pair]),
            "properties": _named(*(pair[::-1] if is_turned else pair))
            | verdict._asdict()
            | {"preferredStream": verdict.preferred and target},
        }
        for pair, verdict in verdicts.items()
    ]
    transaction.rows("corrections_write", corrections=corrections, today=date.today().isoformat())


def delete_corrections(
    transaction: Reader, source: str, target: str, corrections: Iterable[Correction]
) -> None:
    """Puts back the results that they displaced, unless a later run has replaced those."""
    replaced = {(each.source, each.target): json.loads(each.replaced) for each in corrections}
    for run, pairs in _runs_between(transaction, source, target, replaced):
        earlier = {ends: replaced[pair].get(_run_name(run)) for pair, ends in pairs.items()}
        # Accepting adds nothing to a dictionary, so there is nothing to take out of one.
        is_dictionary = run["kind"] == "link"
        _replace(transaction, run, {ends: old for ends, old in earlier.items() if old or not is_dictionary})
    transaction.rows("corrections_delete", keys=[correction_key(*pair) for pair in replaced])


def _named(source: Term, target: Term) -> dict[str, Any]:
    return {
        "stream": source.stream,
        "source": source.text,
        "sourceDisplay": source.display,
        "targetStream": target.stream,
        "target": target.text,
        "targetDisplay": target.display,
    }


def _runs_between(
    graph: Reader, source: str, target: str, pairs: Collection[Pair]
) -> Iterator[tuple[dict[str, Any], dict[Pair, Pair]]]:
    """Each decipherment and linking of the two streams, with the pairs as its results point."""
    for kind in _PAIR_TYPES:
        runs = runs_by_pair(graph, kind)
        if run := runs.get((source, target)):
            yield run, {pair: pair for pair in pairs}
        if run := runs.get((target, source)):
            yield run, {(own, other): (other, own) for own, other in pairs}


def _run_name(run: Mapping[str, Any]) -> str:
    return f"{run['source']} {run['finished']}"


def _keyed(results: Mapping[Pair, Result | None]) -> list[dict[str, Any]]:
    return [
        {"source": own.key, "target": other.key, "result": each} for (own, other), each in results.items()
    ]


def _replace(transaction: Reader, run: Mapping[str, Any], results: Mapping[Pair, Result | None]) -> None:
    transaction.rows("translations_replace", pairs=_keyed(results), type=_PAIR_TYPES[run["kind"]])
    transaction.rows("results_rerank", keys=list({own.key for own, _ in results}), target=run["target"])
    if results and run["kind"] == "decipher":
        texts = sorted({own.text for own, _ in results})
        transaction.rows("run_correct", key=key("run", "decipher", run["source"], run["target"]), texts=texts)
