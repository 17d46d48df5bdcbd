"""Finding stories by a phrase, or by an entity. It imports nothing heavy unless a script must be folded."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, partial

from coburst.caches import kept
from coburst.cypher.entity_records import Entity
from coburst.cypher.graph import Graph, query
from coburst.cypher.phrases import excerpt, phrase_of
from coburst.cypher.statements import Statement
from coburst.cypher.story_records import StoryRecord, read_records
from coburst.cypher.streams import list_streams
from coburst.errors import DatabaseError, InputError

_COLUMNS = {
    None: ["stream", "story_id", "date", "time", "outlet", "title", "excerpt", "url", "event"],
    "day": ["date", "stream", "stories"],
    "outlet": ["outlet", "stream", "stories"],
}
#: The seconds for which creating the index may hold others up.
_PATIENCE = 3
#: The errors of a user who may only read, and of an attempt that met a writer or another search.
_NOT_NOW = "Forbidden|AccessMode|ReadOnly|TimedOut|Terminated|LockClientStopped|Deadlock|AlreadyExists"

log = logging.getLogger("coburst")


@dataclass(frozen=True)
class DayCount:
    date: date
    stream: str
    stories: int


@dataclass(frozen=True)
class OutletCount:
    outlet: str | None
    stream: str
    stories: int


@dataclass(frozen=True)
class Hits:
    """The counts are of all the stories found, reprints too."""

    total: int
    #: The page that was asked for, newest day first.
    stories: list[StoryRecord]
    by_day: list[DayCount]
    by_outlet: list[OutletCount]
    #: The entity that was searched for, if it was not a phrase.
    entity: Entity | None
    cypher: str

    def table(self, by: str | None = None) -> tuple[list[str], list[dict[str, object]]]:
        """The columns and rows of the stories, or of their counts `by` "day" or "outlet"."""
        if by not in _COLUMNS:
            raise InputError("--by is day or outlet")
        if by:
            return _COLUMNS[by], [vars(each) for each in (self.by_day if by == "day" else self.by_outlet)]
        rows = (vars(story) | {"story_id": story.id} for story in self.stories)
        return _COLUMNS[by], [{name: row[name] for name in _COLUMNS[by]} for row in rows]


def index_stories(graph: Graph) -> bool:
    """Build the full-text index if it is missing and may be built now. Returns whether it is ready.

    Neo4j creates an index only between writers, and meanwhile holds up every query, a writer's too. So it is
    not tried while a command writes, and is given up if one has just begun.
    """
    if states := [row["state"] for row in graph.rows("search_index_state")]:
        return states == ["ONLINE"]
    try:
        if graph.rows("lock_holders"):
            return False
        with graph.session() as session, session.begin_transaction(timeout=_PATIENCE) as transaction:
            transaction.run(query("search_index")).consume()
    except DatabaseError as error:
        if not re.search(_NOT_NOW, getattr(error.__cause__, "code", None) or ""):
            raise
        return False
    log.info("Building the full-text index, which only this first search waits for.")
    graph.rows("search_index_await")
    return True


def search_text(graph: Graph, text: str, wanted: Mapping[str, str | None], page: slice) -> Hits:
    phrase = phrase_of(text, _forms_in(graph, text))
    is_indexed = bool(phrase.words) and index_stories(graph)
    whole_text = None if phrase.is_exact and is_indexed else f"(?siu).*?{phrase.pattern}.*"
    statement = Statement(
        "search_text" if is_indexed else "search_scan",
        {**wanted, "words": phrase.words, "pattern": whole_text},
    )
    return _hits(graph, statement, page, phrase.pattern, None)


def search_entity(graph: Graph, entity: Entity, wanted: Mapping[str, str | None], page: slice) -> Hits:
    spellings = sorted({each.display for each in entity.spellings} | {entity.name}, key=len, reverse=True)
    statement = Statement("search_entity", {**wanted, "entity": entity.id})
    return _hits(graph, statement, page, "|".join(map(re.escape, spellings)), entity)


def _hits(graph: Graph, statement: Statement, page: slice, pattern: str, entity: Entity | None) -> Hits:
    groups = statement.summary(graph, "search_summary")["groups"]
    groups.sort(key=lambda group: (group[0], group[1], group[2] or ""), reverse=True)
    days, outlets = Counter[tuple[str, str]](), Counter[tuple[str | None, str]]()
    for day, stream, outlet, found in groups:
        days[day, stream] += len(found)
        outlets[outlet or None, stream] += len(found)
    keys = [key for *_, found in groups for key in sorted(found)]
    return Hits(
        len(keys),
        read_records(graph, keys[page], partial(excerpt, re.compile(pattern, re.IGNORECASE))),
        [DayCount(date.fromisoformat(day), stream, count) for (day, stream), count in sorted(days.items())],
        [OutletCount(*where, count) for where, count in outlets.most_common()],
        entity,
        statement.cypher,
    )


def _forms_in(graph: Graph, text: str) -> Callable[[str], str]:
    """Each way in which the languages of the streams write a character."""
    codes = () if text.isascii() else sorted({each.language for each in list_streams(graph)})
    tables = [_forms(code) for code in codes]
    return lambda character: "".join(sorted({character}.union(*(each.get(character, "") for each in tables))))


@cache
def _forms(code: str) -> dict[str, str]:
    """Kept between runs, for folding a script takes longer than a search."""

    def work_out() -> dict[str, str]:
        from coburst.languages import language

        families: dict[str, str] = {}
        for variant, usual in language(code).variants(set(map(chr, range(0x10000)))).items():
            families[usual] = families.get(usual, usual) + variant
        return {each: family for family in families.values() for each in family}

    work_out.__name__ = f"forms_{code.encode().hex()}"  # names the file
    return kept(work_out)()
