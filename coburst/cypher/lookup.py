"""All that the graph knows about one term. It imports nothing heavy, so that it answers within a second."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

from coburst.cypher.entity_records import Entity, entities_of, entity_by_id
from coburst.cypher.evidence import Evidence, Headline
from coburst.cypher.graph import Reader
from coburst.cypher.keys import key
from coburst.cypher.runs import clue_weights, runs_by_pair, warn_of_outdated
from coburst.cypher.streams import Stream, find_stream, list_streams
from coburst.cypher.term_search import Term, find_terms, tidy
from coburst.errors import InputError
from coburst.settings import CLUES

_MOST_LISTED = 8


@dataclass(frozen=True)
class Period:
    start: date
    end: date
    stories: int
    #: What the term referred to then, if that varies from one period to another.
    sense: str | None


@dataclass(frozen=True)
class Described:
    stream: str
    text: str
    display: str
    stories: int
    periods: list[Period]
    evidence: list[Headline]


@dataclass(frozen=True)
class Translation(Described):
    score: float
    #: "mined", "seed", "accepted", or "linked" for an entry of the induced dictionary.
    origin: str
    #: When coburst first found the pair, and when the news first showed it.
    first_found: date | None
    first_seen: date | None
    #: Each clue's own strength, from 0 to 1.
    clues: dict[str, float]
    #: By the paper's method, the score is the sum of the clues times these, capped at 1. Otherwise None.
    weights: dict[str, float] | None


@dataclass(frozen=True)
class Entry(Described):
    spellings: list[str]
    translations: list[Translation]
    rejected: list[str]
    #: What the term names, with the one in most stories first.
    entities: list[Entity]


def lookup(graph: Reader, typed: str, stream: str | None, limit: int) -> list[Entry]:
    if limit < 1:
        raise InputError("--limit is at least 1")
    if entity := entity_by_id(graph, tidy(typed)):
        terms = _usual_terms(graph, entity, _searched(graph, stream))
        return [_entry(graph, term, limit, [entity]) for term in terms]
    terms = typed_terms(graph, typed, stream)
    named = entities_of(graph, (term.key for term in terms))
    entries = [_entry(graph, term, limit, named[term.key]) for term in terms]
    warn_of_outdated(graph, {each.stream for entry in entries for each in (entry, *entry.translations)})
    # A Latin word in Chinese news stands for itself, which is no news beside the English entry.
    telling = [entry for entry in entries if any(each.text != entry.text for each in entry.translations)]
    return telling or entries


def named_entity(graph: Reader, typed: str) -> Entity:
    """By its id, a former id of it, or a spelling that names no other."""
    if entity := entity_by_id(graph, tidy(typed)):
        return entity
    named = entities_of(graph, (term.key for term in typed_terms(graph, typed)))
    entities = list({each.id: each for some in named.values() for each in some}.values())
    if not entities:
        raise InputError(f"{tidy(typed)[:80]!r} is neither the id nor a spelling of an entity.")
    if len(entities) > 1:
        listed = "; ".join(f"{each.id} {each.name} ({each.type})" for each in entities[:_MOST_LISTED])
        raise InputError(f"{tidy(typed)} names {len(entities)} entities, so give an id: {listed}")
    return entities[0]


def _usual_terms(graph: Reader, entity: Entity, streams: list[Stream]) -> list[Term]:
    """The spelling in these streams that is its name, or else a common one."""
    spellings = [each for each in entity.spellings if each.stream in [stream.name for stream in streams]]
    keys = [key("term", each.stream, each.text) for each in spellings]
    found = {row[0]: row[1:4] for row in graph.rows("terms_by_key", keys=keys)[0]["terms"]}
    terms = [Term(key, each.stream, *found[key]) for key, each in zip(keys, spellings, strict=True)]
    return sorted(terms, key=lambda term: term.display != entity.name)[:1]


def typed_terms(graph: Reader, typed: str, stream: str | None = None) -> list[Term]:
    """The term in each stream that has it, commonest first."""
    streams = _searched(graph, stream)
    for phrase in dict.fromkeys((tidy(typed), tidy(typed).lower())):
        if terms := find_terms(graph, streams, [phrase])[phrase]:
            return sorted(terms, key=lambda term: -term.stories)
    return []


def not_found(graph: Reader, typed: str, stream: str | None = None) -> InputError:
    from coburst.languages import language

    streams, phrase = _searched(graph, stream), tidy(typed)
    if entity := entity_by_id(graph, phrase):
        where = f"of '{stream}' shows it" if entity.spellings else "shows it any more"
        return InputError(f"{phrase} is {entity.name}, but no story {where}.")
    texts = list({language(each.language).normalise(phrase) for each in streams} - {""})
    longer = graph.rows("terms_containing", texts=texts, streams=[each.name for each in streams])
    hint = f" These contain it: {', '.join(row['display'] for row in longer)}" if longer else ""
    names = ", ".join(each.name for each in streams)
    return InputError(f"{phrase[:80]!r} neither bursts nor has a translation in {names}.{hint}")


def _searched(graph: Reader, stream: str | None) -> list[Stream]:
    if stream is None and (streams := [each for each in list_streams(graph) if each.state != "dropping"]):
        return streams
    return [find_stream(graph, stream or "")]


def _entry(graph: Reader, term: Term, limit: int, entities: list[Entity]) -> Entry:
    (found,) = graph.rows("lookup_term", key=term.key)
    rejected = {(stream, text): display for stream, text, display in found["rejected"]}
    counterparts: dict[Term, dict[str, Any]] = {}
    for row in found["counterparts"]:
        other = Term(*row["term"])
        if (other.stream, other.text) not in rejected and len(counterparts) < limit:
            counterparts.setdefault(other, row)
    keys = [each.key for each in (term, *counterparts)]
    evidence, runs, periods = Evidence(graph, keys), runs_by_pair(graph), defaultdict(list)
    for row in graph.rows("lookup_periods", keys=keys):
        days = (row["start"].to_native(), row["end"].to_native())
        periods[row["key"]].append(Period(*days, row["stories"], row["sense"]))

    # A translation's stories are those that match the term's, and the term's those that match its best.
    witnesses = {other.key: evidence.of_pair(term, other) for other in counterparts}
    headlines = {key: [each.other for each in pairs] for key, pairs in witnesses.items()}
    headlines[term.key] = [each.own for each in next(iter(witnesses.values()), [])]

    def described(each: Term) -> tuple[str, str, str, int, list[Period], list[Headline]]:
        shown = headlines[each.key] or evidence.of_term(each)
        return each.stream, each.text, each.display, each.stories, periods[each.key], shown

    translations = []
    for other, row in counterparts.items():
        result, origin = row["result"], _origin(row)
        run = runs.get((term.stream, other.stream) if row["own"] else (other.stream, term.stream), {})
        first_found, first_seen = (
            result[day].to_native() if day in result else None for day in ("firstFound", "firstSeen")
        )
        if row["own"]:
            other = other._replace(display=result.get("preferred", other.display))
        translations.append(
            Translation(
                *described(other),
                result["score"],
                origin,
                first_found,
                first_seen,
                {clue: result[clue] for clue in CLUES if clue in result},
                clue_weights(run) if origin == "mined" else None,
            )
        )
    return Entry(*described(term), found["spellings"], translations, sorted(rejected.values()), entities)


def _origin(row: dict[str, Any]) -> str:
    if row["type"] == "CORRESPONDS_TO":
        return "linked"
    return next((flag for flag in ("accepted", "seed") if row["result"].get(flag)), "mined")
