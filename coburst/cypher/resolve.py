"""From mentions in one language to their counterparts in the other, many at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime
from typing import NamedTuple, TypeAlias

from coburst.cypher.graph import Reader
from coburst.cypher.runs import not_deciphered, runs_by_pair
from coburst.cypher.streams import find_stream
from coburst.cypher.term_search import LONGEST_TERM, find_terms, tidy
from coburst.errors import InputError

Day: TypeAlias = date | str | None


class Counterpart(NamedTuple):
    #: As usually printed.
    name: str
    score: float
    #: "mined", "seed", "accepted", or "sense" where the date chose it.
    origin: str


#: For phrases and their days, the names of the entities that each may stand for, best first, and whether
#: the news has the phrase as a spelling of that entity.
EntityNames: TypeAlias = Callable[[list[str], list[str]], list[list[tuple[Counterpart, bool]]]]


class _Sense(NamedTuple):
    counterpart: Counterpart
    start: str
    end: str
    #: False where it is the counterpart that refers to the mention.
    own: bool


def resolve(
    graph: Reader,
    mentions: Iterable[str | None],
    source: str,
    target: str,
    dates: Iterable[Day] | Day,
    min_score: float,
    entities: EntityNames,
) -> list[list[Counterpart]]:
    if isinstance(mentions, str):
        raise InputError("resolve_many takes a list of mentions; for one, use resolve")
    # A data frame's missing values are None or NaN.
    phrases = [tidy(mention) if isinstance(mention, str) else "" for mention in mentions]
    if isinstance(dates, str) or not isinstance(dates, Iterable):
        dates = [dates] * len(phrases)
    days = list(map(iso_day, dates))
    if len(days) != len(phrases):
        raise InputError(
            f"There are {len(phrases):,} mentions and {len(days):,} dates: give each mention one"
        )
    stream, kind = find_stream(graph, source), _result_type(graph, source, target)
    key_of = {phrase: terms[0].key for phrase, terms in find_terms(graph, [stream], phrases).items() if terms}
    asked = {"target": target, "minScore": min_score}

    general: dict[int | None, list[Counterpart]] = defaultdict(list)
    (found,) = graph.rows("counterparts", keys=list(set(key_of.values())), type=kind, **asked)
    for key, *counterpart in found["counterparts"]:
        general[key].append(Counterpart(*counterpart))
    senses: dict[int | None, list[_Sense]] = defaultdict(list)
    dated = {key_of[phrase] for phrase, day in zip(phrases, days, strict=True) if day and phrase in key_of}
    if dated:
        (found,) = graph.rows("senses_of_terms", keys=list(dated), **asked)
        for key, name, score, *period in found["senses"]:
            senses[key].append(_Sense(Counterpart(name, score, "sense"), *period))
    cases = list(dict.fromkeys(zip(phrases, days, strict=True)))
    names = [case for case in cases if 0 < len(case[0]) <= LONGEST_TERM and kind == "TRANSLATES_TO"]
    named = dict(zip(names, entities(*map(list, zip(*names, strict=True))), strict=False)) if names else {}
    answers = {}
    for phrase, day in cases:
        likely = [each for each in named.get((phrase, day), ()) if each[0].score >= min_score]
        key = key_of.get(phrase)
        answers[phrase, day] = _ranked(likely, general[key], senses[key], day)
    return [answers[case].copy() for case in zip(phrases, days, strict=True)]


def iso_day(day: object) -> str:
    """Empty for a missing value, as Python or a data frame has it."""
    if (text := str(day).strip()) in ("", "None", "nan", "NaT", "<NA>"):
        return ""
    try:
        return datetime.fromisoformat(text).date().isoformat()
    except ValueError:
        raise InputError(f"{text[:40]!r} is not a date: write it as 2023-03-05") from None


def _result_type(graph: Reader, source: str, target: str) -> str:
    """Deciphered translations, or else the dictionary that linking induced."""
    find_stream(graph, target)
    for kind, result in (("decipher", "TRANSLATES_TO"), ("link", "CORRESPONDS_TO")):
        if runs_by_pair(graph, kind).keys() & {(source, target), (target, source)}:
            return result
    raise not_deciphered(source, target)


def _ranked(
    named: list[tuple[Counterpart, bool]], general: list[Counterpart], senses: list[_Sense], day: str
) -> list[Counterpart]:
    """The user's word, the entities that are known by the mention, and what it meant on that day.

    Then its translations, the entities that only sound like it, and the words that meant it on that day.
    """

    def current(own: bool) -> Iterator[Counterpart]:
        return (each.counterpart for each in senses if each.own == own and each.start <= day <= each.end)

    accepted = (each for each in general if each.origin == "accepted")
    origins = {each.name: each.origin for each in general}
    known = (
        each._replace(origin=origins.get(each.name, each.origin)) for each, is_known in named if is_known
    )
    first: dict[str, Counterpart] = {}
    for each in (*accepted, *known, *current(True), *general, *(each for each, _ in named), *current(False)):
        first.setdefault(each.name, each)
    return list(first.values())
