"""The lists and records that the pages show. Each list comes a page at a time, with its Cypher."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from coburst.api.base import Base
from coburst.cypher.entity_records import Entity, entities_of, entity_key
from coburst.cypher.keys import key
from coburst.cypher.resolve import Day, iso_day
from coburst.cypher.statements import filters, page
from coburst.cypher.streams import find_stream
from coburst.cypher.term_search import Term, tidy
from coburst.errors import InputError
from coburst.scores import LIKELY, SURE, WORTH_A_LOOK

if TYPE_CHECKING:
    from coburst.cypher import page_records as records
    from coburst.cypher.browsing import State
    from coburst.cypher.evidence import Witnesses
    from coburst.cypher.page_records import Page
    from coburst.jobs.finder import Finder
    from coburst.jobs.matching import Candidate
    from coburst.jobs.overview import Overview

_ORIGINS = {"found": ["mined", "accepted"], "all": ["mined", "accepted", "seed"]}


class BrowsingMethods(Base):
    def state(self) -> State:
        """The decipherments, and numbers that change whenever the results do."""
        from coburst.cypher.browsing import read_state

        return read_state(self.graph)

    def overview(self) -> Overview:
        """The streams, the decipherments, and whether those are out of date."""
        from coburst.jobs.overview import overview

        return overview(self.graph)

    def coverage(self, stream: str) -> records.StreamCoverage:
        """A stream's stories, counted by day and by outlet."""
        from coburst.cypher.browsing import read_coverage

        return read_coverage(self.graph, find_stream(self.graph, stream).name)

    def find(
        self, text: str, kind: str = "entity", *, limit: int | None = 20, offset: int = 0
    ) -> Page[records.Match]:
        """The things of a `kind` (entity, term or event) whose names are like a text, exact matches first."""
        from coburst.jobs.finder import KINDS

        _check("kind", kind, KINDS)
        return self._finder.find(kind, tidy(text), self.state(), page(limit, offset))

    def candidates(self, names: Sequence[str], dates: Sequence[Day] | None = None) -> list[list[Candidate]]:
        """The entities that each name may stand for, in whichever language it is, best first."""
        from coburst.jobs.matching import candidates

        days = [iso_day(each) for each in dates or [None] * len(names)]
        return candidates(self._finder, self._catalogues, self.state(), list(map(tidy, names)), days)

    def entities(
        self,
        *,
        type: str | None = None,
        since: Day = None,
        order: str = "stories",
        limit: int | None = 50,
        offset: int = 0,
    ) -> Page[records.EntityRow]:
        """`since` keeps those first mentioned on that day or later. `order` is "stories" or "newest"."""
        from coburst.cypher.browsing import read_page
        from coburst.languages.naming import TYPES

        _check("order", order, ("stories", "newest"))
        _check("type", type or TYPES[0], TYPES)
        wanted = {"type": type or None, "since": iso_day(since) or None, "order": order}
        return read_page(self.graph, "browse_entities", wanted, page(limit, offset))

    def entities_by_id(self, ids: Iterable[str]) -> dict[str, Entity]:
        """Those that there are. An id that was merged gives the survivor."""
        keys = {id: entity_key(tidy(id)) for id in ids}
        found = entities_of(self.graph, set(keys.values()))
        return {id: found[each][0] for id, each in keys.items() if found[each]}

    def entity_names(self, ids: Iterable[str]) -> dict[str, str]:
        """An id that was merged gives the name that it had."""
        return dict(self.graph.rows("browse_entity_names", keys=list(map(entity_key, ids)))[0]["names"])

    def usage(self, entity: str) -> records.Usage:
        """How each outlet prints an entity's name. Of a common one, a sample of the stories is read."""
        from coburst.cypher.lookup import named_entity
        from coburst.jobs.entity_usage import entity_usage

        return entity_usage(self.graph, named_entity(self.graph, entity))

    def translations(
        self,
        source: str,
        target: str,
        *,
        origin: str = "found",
        min_score: float = LIKELY,
        order: str = "stories",
        limit: int | None = 50,
        offset: int = 0,
    ) -> Page[records.TranslationRow]:
        """`origin` is "mined", "accepted", "found" (either), "seed" or "all"."""
        from coburst.cypher.browsing import read_page

        _check("origin", origin, (*_ORIGINS, *_ORIGINS["all"]))
        _check("order", order, ("stories", "score", "newest"))
        wanted = {"origins": _ORIGINS.get(origin, [origin]), "minScore": min_score, "order": order}
        wanted |= self._pair(source, target)
        return read_page(self.graph, "browse_translations", wanted, page(limit, offset))

    def doubts(
        self, source: str, target: str, *, limit: int | None = 50, offset: int = 0
    ) -> Page[records.DoubtRow]:
        """The translations that are most worth reviewing: uncertain, common, and of names."""
        from coburst.cypher.browsing import read_page

        wanted = self._pair(source, target) | {"least": WORTH_A_LOOK, "sure": SURE}
        return read_page(self.graph, "browse_doubts", wanted, page(limit, offset))

    def bursts(
        self,
        stream: str,
        other: str,
        *,
        since: Day = None,
        until: Day = None,
        limit: int | None = 50,
        offset: int = 0,
    ) -> Page[records.BurstRow]:
        """The largest that began within the dates, each with a translation into the `other` stream."""
        from coburst.cypher.browsing import read_page

        wanted = filters(self.graph, stream, None, since, until) | {"other": other, "minScore": WORTH_A_LOOK}
        return read_page(self.graph, "browse_bursts", wanted, page(limit, offset))

    def term(self, stream: str, text: str) -> records.TermRecord:
        """With its printed forms, bursts, entities and translations."""
        from coburst.cypher.browsing import read_terms

        return read_terms(self.graph, [self._term(stream, text).key])[0]

    def neighbourhood(self, stream: str, text: str, start: Day) -> records.Neighbourhood:
        """The burst of a term that began on a day, with its strongest neighbours."""
        from coburst.cypher.browsing import read_neighbourhoods

        term, day = self._term(stream, text), iso_day(start)
        for found in read_neighbourhoods(self.graph, [key("burst", stream, term.text, day)]):
            return found
        raise InputError(f"No burst of {term.display} begins on {day or 'that day'}.")

    def evidence(self, stream: str, text: str, other_stream: str, translation: str) -> list[Witnesses]:
        """Stories with a term, each beside one about the same event that has its translation."""
        from coburst.cypher.evidence import Evidence

        terms = self._term(stream, text), self._term(other_stream, translation)
        return Evidence(self.graph, [each.key for each in terms]).of_pair(*terms)

    @cached_property
    def _finder(self) -> Finder:
        from coburst.jobs.finder import Finder

        return Finder(self.graph)

    def _term(self, stream: str, text: str) -> Term:
        from coburst.cypher.lookup import not_found, typed_terms

        for found in self.graph.rows("terms_by_key", keys=[key("term", stream, tidy(text))])[0]["terms"]:
            return Term(found[0], stream, *found[1:4])
        for term in typed_terms(self.graph, text, stream):
            return term
        raise not_found(self.graph, text, stream)

    def _pair(self, source: str, target: str) -> dict[str, object]:
        return {
            "source": find_stream(self.graph, source).name,
            "target": find_stream(self.graph, target).name,
        }


def _check(name: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise InputError(f"The {name} is one of: {', '.join(choices)}.")
