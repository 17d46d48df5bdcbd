"""The report: a snapshot of the pages, which holds the answers that the server would give."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from heapq import nlargest
from typing import Any

import polars as pl

from coburst.arrays import slices
from coburst.cypher import browsing
from coburst.cypher.corrections import term_for
from coburst.cypher.entity_records import entities_of, entity_key
from coburst.cypher.event_records import EventDetail, event_detail, list_events
from coburst.cypher.evidence import Evidence
from coburst.cypher.exports import last_decipherment
from coburst.cypher.graph import Graph
from coburst.cypher.keys import key
from coburst.cypher.page_records import Page, TermRecord, TranslationRow
from coburst.cypher.runs import warn_of_outdated
from coburst.cypher.statements import filters
from coburst.errors import InputError
from coburst.findings import SIDES
from coburst.jobs.finder import Finder, gloss_of
from coburst.jobs.overview import overview
from coburst.languages import language
from coburst.languages.name_keys import name_keys
from coburst.paths import FilePath
from coburst.progress import stage
from coburst.scores import WORTH_A_LOOK
from coburst.threads import in_threads
from coburst.writers.atomic import check_writable, replacing
from coburst.writers.pages import SHARDS, packed, render, shard_of

# What keeps a snapshot small enough to send: it has only the largest of these.
_EVENTS, _HEADLINES, _RUNNING = 60, 12, 12
_ENTITIES = 2000
_BURSTS, _LISTED_BURSTS = 30_000, 3000
#: A lexicon has too many entries for each to come with stories. These are the commonest that are borne out.
_ENTRIES_WITH_EVIDENCE = 1500
_AT_ONCE = 2000
_ALL = slice(0, None)
#: Accented letters, and the marks that names are compared without.
_FOLDABLE = "".join(map(chr, range(0x80, 0x700)))


def report(graph: Graph, source: str, target: str, output: FilePath | None, min_score: float) -> int:
    """Returns the number of pairs in its glossary."""
    if not 0 <= min_score <= 1:
        raise InputError("--min-score is from 0 to 1")
    check_writable(output)
    last_decipherment(graph, source, target)
    warn_of_outdated(graph, (source, target), "decipher")
    with stage("Reading the results"):
        snapshot = _Snapshot(graph, (source, target), min_score)
        parts = snapshot.parts()
    page = render(dict(zip(parts, in_threads(packed, parts.values()), strict=True)))
    with replacing(output) as file:
        file.write(page.encode())
    return sum(row["origin"] != "seed" for row in parts["translations"].rows)


class _Snapshot:
    """Of one pair of streams, without the stories and terms of any other."""

    def __init__(self, graph: Graph, streams: tuple[str, str], min_score: float) -> None:
        self._graph, self._streams, self._min_score = graph, streams, min_score
        self._finder, self._state = Finder(graph), browsing.read_state(graph)
        self._records: list[dict[str, Any]] = [{} for _ in range(SHARDS)]

    def parts(self) -> dict[str, Any]:
        """By the names under which snapshot.js looks for them."""
        graph, streams = self._graph, self._streams
        wanted = {"origins": ["mined", "accepted", "seed"], "minScore": self._min_score, "order": "stories"}
        glossary = browsing.read_page(
            graph, "browse_translations", wanted | dict(zip(SIDES, streams, strict=True)), _ALL
        )
        names = {
            kind: self._own(self._finder.names(kind, self._state)) for kind in ("entity", "term", "event")
        }
        terms = self._add_terms(names["term"], glossary.rows)
        self._add_neighbourhoods(terms)
        self._add_evidence(glossary.rows)
        bursts = {
            f"bursts-{side}": self._largest_bursts(*pair)
            for side, pair in zip(SIDES, (streams, streams[::-1]), strict=True)
        }
        events = self._add_events()
        found = {(streams[0], row["source"]) for row in glossary.rows if row["origin"] != "seed"}
        named = [
            each["id"]
            for term in terms
            if (term["stream"], term["text"]) in found
            for each in term["entities"]
        ]
        entities = self._add_entities([*named, *(id for row in events.rows for id in row["entity_ids"])])
        glosses = [(term["stream"], term["text"], gloss_of(term)) for term in terms]
        names["term"] = (
            names["term"]
            .drop("detail")
            .join(
                pl.DataFrame(glosses, dict.fromkeys(("stream", "id", "detail"), pl.String), orient="row"),
                ["stream", "id"],
            )
        )
        for kind, kept in (("entity", entities), ("event", events)):
            names[kind] = names[kind].filter(pl.col("id").is_in([row["id"] for row in kept.rows]))
        return {
            "status": self._status(bool(events.rows)),
            "coverage": {name: browsing.read_coverage(graph, name) for name in streams},
            "translations": glossary,
            "events": events,
            "entities": entities,
            **bursts,
            **{
                f"names-{kind}": each.sort("key", "id").to_dict(as_series=False)
                for kind, each in names.items()
            },
            "folded": self._folded(pl.concat(each["key"] for each in names.values())),
            **{str(number): records for number, records in enumerate(self._records)},
        }

    def _add(self, content: object, kind: str, text: str, *rest: str) -> None:
        self._records[shard_of(text)]["\t".join([kind, text, *rest])] = content

    def _own(self, names: pl.DataFrame) -> pl.DataFrame:
        return names.filter(pl.col("stream").is_in(self._streams).fill_null(True))

    def _ours(self, rows: Iterable[Any]) -> list[Any]:
        return [
            row for row in rows if (row["stream"] if isinstance(row, dict) else row.stream) in self._streams
        ]

    def _ends(self, row: TranslationRow) -> list[tuple[str, str]]:
        return list(zip(self._streams, (row["source"], row["target"]), strict=True))

    def _status(self, has_events: bool) -> dict[str, Any]:
        whole = overview(self._graph, self._streams)
        runs = [run for run in whole["runs"] if (run["source"], run["target"]) == self._streams]
        return {**whole, "runs": runs, "has_events": has_events, "min_score": self._min_score}

    def _add_terms(self, names: pl.DataFrame, glossary: Sequence[TranslationRow]) -> list[TermRecord]:
        listed = {each for row in glossary for each in self._ends(row)}
        keys = [key("term", *each) for each in sorted(listed.union(names.select("stream", "id").rows()))]
        read = partial(browsing.read_terms, self._graph, min_score=min(self._min_score, WORTH_A_LOOK))
        terms = [term for some in in_threads(read, _batches(keys)) for term in some]
        for term in terms:
            term["translations"] = self._ours(term["translations"])
            self._add(term, "term", term["text"], term["stream"])
        return terms

    def _add_evidence(self, glossary: Sequence[TranslationRow]) -> None:
        entries = [row for row in glossary if row["origin"] == "seed" and (row["story"] or 0) >= WORTH_A_LOOK]
        rows = [*(row for row in glossary if row["origin"] != "seed"), *entries[:_ENTRIES_WITH_EVIDENCE]]
        pairs = [[term_for(stream, text, "") for stream, text in self._ends(row)] for row in rows]
        evidence = Evidence(self._graph, {term.key for pair in pairs for term in pair})
        for own, other in pairs:
            self._add(
                evidence.of_pair(own, other), "evidence", own.text, own.stream, other.text, other.stream
            )

    def _largest_bursts(self, stream: str, other: str) -> Page[Any]:
        wanted = filters(self._graph, stream, None, None, None) | {"other": other, "minScore": WORTH_A_LOOK}
        return browsing.read_page(self._graph, "browse_bursts", wanted, slice(0, _LISTED_BURSTS))

    def _add_neighbourhoods(self, terms: Sequence[TermRecord]) -> None:
        bursts = [
            (each["stories"], term["stream"], term["text"], each["start"])
            for term in terms
            for each in term["bursts"]
        ]
        keys = [key("burst", *each[1:]) for each in nlargest(_BURSTS, bursts)]
        for hub in sorted(browsing.read_neighbourhoods(self._graph, keys), key=lambda hub: hub["start"]):
            hub["aligned"] = self._ours(hub["aligned"])
            self._add(hub, "burst", hub["text"], hub["stream"], hub["start"])

    def _add_events(self) -> Page[Any]:
        wanted = filters(self._graph, None, None, None, None) | {
            "entity": None,
            "routine": False,
            "order": "size",
        }
        listed, rows = list_events(self._graph, wanted, slice(0, _EVENTS)), []
        ours = [each.id for each in listed.events if self._ours(each.coverage)]
        for detail in map(self._shortened, in_threads(partial(event_detail, self._graph), ours)):
            self._add(detail, "event", detail.event.id)
            outlets = sorted({story.outlet for story in detail.stories if story.outlet})
            rows.append(
                asdict(detail.event)
                | {"outlet_names": outlets, "entity_ids": [each.id for each in detail.entities]}
            )
        return Page(len(rows), rows, listed.cypher)

    def _shortened(self, detail: EventDetail) -> EventDetail:
        by_stream = defaultdict(list)
        for story in (each for each in self._ours(detail.stories) if not each.reprint):
            by_stream[story.stream].append(story)
        place = detail.running_story.index(detail.event)
        running = detail.running_story[max(0, place - _RUNNING // 2) :][:_RUNNING]
        return replace(
            detail,
            event=replace(detail.event, coverage=self._ours(detail.event.coverage)),
            stories=[story for some in by_stream.values() for story in some[:: -(-len(some) // _HEADLINES)]],
            entities=detail.entities[: 2 * _HEADLINES],
            bursts=self._ours(detail.bursts)[: 2 * _HEADLINES],
            running_story=[replace(each, coverage=[]) for each in running if self._ours(each.coverage)],
        )

    def _add_entities(self, wanted: Sequence[str]) -> Page[Any]:
        listing = {"type": None, "since": None, "order": "stories"}
        commonest = browsing.read_page(self._graph, "browse_entities", listing, slice(0, _ENTITIES))
        keys, rows = sorted({entity_key(id) for id in (*wanted, *(row["id"] for row in commonest.rows))}), []
        for (entity,) in entities_of(self._graph, keys).values():
            if spellings := self._ours(entity.spellings):
                self._add(entity := replace(entity, spellings=spellings), "entity", entity.id)
                by_stream = [
                    [each for each in spellings if each.stream == name][:3] for name in self._streams
                ]
                rows += (
                    [vars(entity) | {"spellings": [*by_stream[0], *by_stream[1]]}] if entity.stories else []
                )
        return Page(len(rows), sorted(rows, key=lambda row: (-row["stories"], row["id"])), commonest.cypher)

    def _folded(self, keys: pl.Series) -> dict[str, str]:
        """The letters that `name_keys` changes, such as those of the other Chinese script."""
        used = set(keys.str.join("").item())
        codes = {each["language"] for each in overview(self._graph, self._streams)["streams"]}
        letters = [
            *_FOLDABLE,
            *(letter for code in sorted(codes) for letter in language(code).variants(used)),
        ]
        return {
            old: new for old, new in zip(letters, name_keys(pl.Series(letters)), strict=True) if old != new
        }


def _batches(keys: Sequence[int]) -> Iterator[Sequence[int]]:
    return (keys[run] for run in slices(len(keys), _AT_ONCE))
