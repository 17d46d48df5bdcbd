"""The routes that read entities, events, terms and stories. Each is one call of the Python API."""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query

from coburst.api import Coburst
from coburst.cypher import page_records as records
from coburst.cypher.entity_records import Entity
from coburst.cypher.event_records import EventDetail, EventList
from coburst.cypher.evidence import Witnesses
from coburst.cypher.page_records import Page
from coburst.cypher.search import Hits
from coburst.jobs.overview import Overview
from coburst.scores import LIKELY
from coburst.web import limits
from coburst.web.parameters import Filter, Limit, Offset, Phrase, one, pair_of
from coburst.web.service import Service

Id = Annotated[str, Path(max_length=limits.PHRASE)]


def routes(service: Service) -> APIRouter:
    router = APIRouter()
    for add in (_general, _events, _entities, _terms):
        add(router, service)
    return router


def _general(router: APIRouter, service: Service) -> None:
    @router.get("/status", tags=["general"])
    def status() -> Overview:
        """The streams and decipherments. `version` changes whenever the results do."""
        return service.read(Coburst.overview)

    @router.get("/coverage", tags=["general"])
    def coverage() -> dict[str, records.StreamCoverage]:
        """Each stream's stories, counted by day and by outlet."""
        return service.coverage()

    @router.get("/search", tags=["search"])
    def search(
        text: Phrase,
        entity: bool = False,
        stream: Filter = None,
        outlet: Filter = None,
        since: date | None = None,
        until: date | None = None,
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> Hits:
        """Stories with a phrase, or that mention an entity: by its id, or with `entity` by a spelling."""
        wanted: dict[str, Any] = {"stream": stream, "outlet": outlet, "since": since, "until": until}
        return service.kept(Coburst.search, text, entity=entity, limit=limit, offset=offset, **wanted)

    @router.get("/find", tags=["search"])
    def find(
        text: Phrase,
        kind: Literal["entity", "term", "event"] = "entity",
        limit: Limit = 20,
        offset: Offset = 0,
    ) -> Page[records.Match]:
        """Entities, terms or events by name, in any script and with slips forgiven. Exact matches lead."""
        return service.read(lambda c: c.find(text, kind, limit=limit, offset=offset))


def _entities(router: APIRouter, service: Service) -> None:
    @router.get("/entities", tags=["entities"])
    def entities(
        type: Literal["person", "place", "organisation", "other"] | None = None,
        since: Annotated[date | None, Query(description="First mentioned on this day or later")] = None,
        order: Literal["stories", "newest"] = "stories",
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> Page[records.EntityRow]:
        """Entities, with their commonest spellings."""
        return service.page(Coburst.entities, limit, offset, type=type, since=since, order=order)

    service.to_prepare.append(entities)

    @router.get("/entities/{id}", tags=["entities"])
    def entity(id: Id) -> Entity:
        """By its id, or by a spelling that names no other. An id that was merged gives the survivor."""
        return one(service, lambda c: c.entity(id))

    @router.get("/entities/{id}/usage", tags=["entities"])
    def usage(id: Id) -> records.Usage:
        """How each outlet prints its name."""
        return one(service, lambda c: c.usage(id))


def _events(router: APIRouter, service: Service) -> None:
    @router.get("/events", tags=["events"])
    def events(
        since: date | None = None,
        until: date | None = None,
        stream: Filter = None,
        outlet: Filter = None,
        entity: Filter = None,
        routine: bool = False,
        order: Literal["size", "date", "latest"] = "size",
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> EventList:
        """Events, with each stream's coverage. With `routine`, market reports are listed too."""
        wanted: dict[str, Any] = {"since": since, "until": until, "stream": stream, "outlet": outlet}
        wanted |= {"entity": entity, "routine": routine, "order": order}
        return service.kept(Coburst.events, limit=limit, offset=offset, **wanted)

    service.to_prepare.append(events)

    @router.get("/events/{id}", tags=["events"])
    def event(id: Id) -> EventDetail:
        """With its stories, entities, bursts and running story. An id that was merged gives the survivor."""
        return one(service, lambda c: c.event(id))


def _terms(router: APIRouter, service: Service) -> None:
    @router.get("/translations", tags=["terms"])
    def translations(
        source: Filter = None,
        target: Filter = None,
        origin: Literal["found", "mined", "accepted", "seed", "all"] = "found",
        min_score: Annotated[float, Query(ge=0, le=1)] = LIKELY,
        order: Literal["stories", "score", "newest"] = "stories",
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> Page[records.TranslationRow]:
        """The glossary. What is "found" was mined or accepted, and a "seed" was known beforehand."""
        pair = pair_of(service, source, target)
        wanted: dict[str, Any] = {"origin": origin, "min_score": min_score, "order": order}
        return service.page(Coburst.translations, limit, offset, *pair, **wanted)

    service.to_prepare.append(translations)

    @router.get("/bursts", tags=["terms"])
    def bursts(
        stream: Phrase,
        other: Filter = None,
        since: date | None = None,
        until: date | None = None,
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> Page[records.BurstRow]:
        """A stream's largest bursts, each with a translation into the `other`."""
        pair = pair_of(service, stream, other)
        return service.page(Coburst.bursts, limit, offset, *pair, since=since, until=until)

    service.to_prepare.append(lambda: [bursts(each.name) for each in service.read(Coburst.streams)])

    @router.get("/term", tags=["terms"])
    def term(stream: Phrase, text: Phrase) -> records.TermRecord:
        """A term's printed forms, bursts, entities and translations."""
        return one(service, lambda c: c.term(stream, text))

    @router.get("/neighbourhood", tags=["terms"])
    def neighbourhood(stream: Phrase, text: Phrase, start: date) -> records.Neighbourhood:
        """One burst, with its strongest neighbours and what they are aligned with."""
        return one(service, lambda c: c.neighbourhood(stream, text, start))

    @router.get("/evidence", tags=["terms"])
    def evidence(stream: Phrase, text: Phrase, other: Phrase, translation: Phrase) -> list[Witnesses]:
        """Stories with a term, each beside one about the same event that has its translation."""
        return one(service, lambda c: c.evidence(stream, text, other, translation))
