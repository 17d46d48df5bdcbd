"""Finding entities, terms and events by what someone types. Their names are kept in memory for it."""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Any, Generic, TypeVar, cast

import polars as pl
from rapidfuzz import process
from rapidfuzz.distance import OSA

from coburst.cypher.browsing import State, read_terms
from coburst.cypher.entities import read_entities, read_names
from coburst.cypher.graph import Reader
from coburst.cypher.keys import key
from coburst.cypher.page_records import Match, Page, TermRecord
from coburst.cypher.runs import runs_by_pair
from coburst.cypher.streams import list_streams
from coburst.languages.name_keys import name_keys
from coburst.scores import BORNE_OUT, LIKELY, SURE, WORTH_A_LOOK

KINDS = ("entity", "term", "event")
#: How a name matches, best first.
HOWS = ("exact", "start", "part", "near")
#: A row for each name of each thing. `score` is how surely the name stands for it.
NAMES = pl.Schema(
    dict.fromkeys(("id", "name", "matched", "stream", "detail"), pl.String())
    | {"stories": pl.Int64(), "score": pl.Float64(), "key": pl.String()}
)
#: One slip is forgiven for every so many bytes, which is four letters or little more than one character.
_BYTES_PER_SLIP, _MOST_SLIPS = 4, 2
#: A name that only contains what was typed, or nearly is it, needs this many times the stories to come first.
_HANDICAPS = (1, 1, 3, 40)
_QUOTED = 0.01

Kept = TypeVar("Kept")


class Latest(Generic[Kept]):
    """What was last made, until it is asked for with another version."""

    def __init__(self, make: Callable[[], Kept]) -> None:
        self._make, self._lock = make, Lock()
        self._kept: tuple[Hashable, Kept] | None = None

    def get(self, version: Hashable) -> Kept:
        with self._lock:
            if self._kept is None or self._kept[0] != version:
                self._kept = version, self._make()
            return self._kept[1]


class Finder:
    def __init__(self, graph: Reader) -> None:
        self._graph = graph
        self._names = dict(zip(KINDS, map(Latest, (self._entities, self._terms, self._events)), strict=True))

    def names(self, kind: str, state: State) -> pl.DataFrame:
        """In the columns of `NAMES`."""
        return self._names[kind].get(state.entities if kind == "entity" else state.results)

    def find(self, kind: str, typed: str, state: State, rows: slice) -> Page[Match]:
        found = matches(self.names(kind, state), kind, typed)
        shown = found[rows].drop("score").with_columns(kind=pl.lit(kind)).to_dicts()
        if kind == "term":
            terms = read_terms(
                self._graph, [key("term", each["stream"], each["id"]) for each in shown], LIKELY
            )
            glosses = {(term["stream"], term["text"]): gloss_of(term) for term in terms}
            shown = [each | {"detail": glosses.get((each["stream"], each["id"]))} for each in shown]
        return Page(found.height, cast(list[Match], shown))

    def _entities(self) -> pl.DataFrame:
        entities = read_entities(self._graph).select("id", "name", "stories", detail="type")
        spellings = [
            read_names(self._graph, each.name)
            .sort("stories", "text", descending=True)
            .select("score", id="entity", matched="display", stream=pl.lit(each.name))
            for each in list_streams(self._graph)
        ]
        own = entities.select("id", matched="name", score=1.0)
        return _keyed(
            pl.concat([own, *spellings], how="diagonal").join(entities, "id", maintain_order="left")
        )

    def _terms(self) -> pl.DataFrame:
        streams = [each.name for each in list_streams(self._graph)]
        columns = dict.fromkeys(("stream", "text", "display"), pl.String) | {"stories": pl.Int64}
        terms = self._graph.frame("browse_searchable_terms", columns, streams=streams, minScore=WORTH_A_LOOK)
        # Chinese news may quote "Biden", but whoever types that wants the English term.
        targets = [run["target"] for run in runs_by_pair(self._graph).values()]
        is_target = pl.col("stream").is_in(targets)
        score = pl.when(~is_target & is_target.any().over("text")).then(_QUOTED).otherwise(1.0)
        terms = terms.with_columns(id="text", name="display", detail=None, score=score)
        # A word is displayed as it is usually printed, which may be inflected.
        return _keyed(pl.concat(terms.with_columns(matched=each) for each in ("display", "text")))

    def _events(self) -> pl.DataFrame:
        columns: dict[str, Any] = dict.fromkeys(("id", "stream", "display", "date"), pl.String)
        events = self._graph.frame("browse_searchable_events", columns | {"stories": pl.Int64})
        return _keyed(events.with_columns(name="display", matched="display", detail="date", score=1.0))


def gloss_of(term: TermRecord) -> str | None:
    """Its best likely translation, with a "?" if that is in doubt."""
    for each in term["translations"]:
        if each["score"] >= LIKELY and each["text"] != term["text"]:
            is_sure = (
                (each["clues"]["story"] or 0) >= BORNE_OUT
                if each["origin"] == "seed"
                else each["score"] >= SURE
            )
            return each["display"] + " ?" * (not is_sure)
    return None


def matches(names: pl.DataFrame, kind: str, typed: str) -> pl.DataFrame:
    """Each thing once, with `how` it matches: exact matches first, and the rest by their stories.

    In an event's headline the words may stand anywhere, and no slip is forgiven.
    """
    whole, *words = name_keys(pl.Series([typed, *typed.split()], dtype=pl.String))
    own, is_id = pl.col("key"), pl.col("id") == typed.capitalize()
    parts: Sequence[str] = words if kind == "event" else [whole]
    has_parts = pl.all_horizontal(bool(whole), *(own.str.contains(each, literal=True) for each in parts))
    found = names.filter(has_parts | is_id | (pl.col("matched") == typed))
    how = pl.when(is_id | (own == whole)).then(0).when(own.str.starts_with(whole)).then(1).otherwise(2)
    found = found.with_columns(how=how)
    if kind != "event" and (
        slips := min(len(whole.encode()) // _BYTES_PER_SLIP, len(whole) // 3, _MOST_SLIPS)
    ):
        close = names.filter(own.str.starts_with(whole[0]))
        near = process.extract(
            whole, close["key"].to_list(), scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        places = pl.Series([place for _, distance, place in near if distance], dtype=pl.UInt32)
        found = pl.concat([found, close[places].with_columns(how=pl.lit(3, pl.Int32))])
    weight = pl.col("stories") * pl.col("score") / pl.lit(pl.Series(_HANDICAPS)).gather("how")
    found = found.sort(pl.col("how") > 0, -weight, pl.col("matched") != typed, "id", maintain_order=True)
    found = found.unique(["id", "stream"] if kind == "term" else "id", keep="first", maintain_order=True)
    return found.drop("key").with_columns(how=pl.lit(pl.Series(HOWS)).gather("how"))


def _keyed(names: pl.DataFrame) -> pl.DataFrame:
    names = names.with_columns(key=name_keys(names["matched"])).select(NAMES.names()).cast(NAMES)
    return names.unique(["id", "stream", "key"], keep="first", maintain_order=True).rechunk()
