"""From mentions in one language to their counterparts in the other, many at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import NamedTuple, TypeAlias

from coburst.cypher.graph import Reader
from coburst.cypher.runs import not_deciphered, runs_by_pair
from coburst.cypher.streams import find_stream
from coburst.cypher.term_search import find_terms, tidy
from coburst.errors import InputError

Day: TypeAlias = date | str | None


class Counterpart(NamedTuple):
    #: As usually printed.
    name: str
    score: float
    #: "mined", "seed", "accepted", or "sense" where the date chose it.
    origin: str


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
    keys = map(key_of.get, phrases)
    return [_ranked(general[key], senses[key], day) for key, day in zip(keys, days, strict=True)]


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


def _ranked(general: list[Counterpart], senses: list[_Sense], day: str) -> list[Counterpart]:
    """What the mention meant on that day, its translations, then the words that meant it on that day."""

    def current(own: bool) -> Iterator[Counterpart]:
        return (each.counterpart for each in senses if each.own == own and each.start <= day <= each.end)

    first: dict[str, Counterpart] = {}
    for counterpart in (*current(True), *general, *current(False)) if senses else general:
        first.setdefault(counterpart.name, counterpart)
    return list(first.values())
