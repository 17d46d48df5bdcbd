"""The routes of the review: what is in doubt, and what the user has decided."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from coburst.api import Coburst
from coburst.cypher.entity_records import Entity
from coburst.cypher.page_records import DoubtRow, Page
from coburst.errors import InputError
from coburst.web import limits
from coburst.web.parameters import Filter, Limit, Offset, pair_of
from coburst.web.service import Service

_Phrase = Annotated[str | None, Field(max_length=limits.PHRASE)]


class Correction(BaseModel):
    """Of a pair, by `term` and `translation`; or else of an `entity`."""

    model_config = ConfigDict(extra="forbid")

    action: Literal["accept", "reject", "undo", "merge", "split", "rename", "retype", "set-kb-id"]
    source: _Phrase = None
    target: _Phrase = None
    term: _Phrase = None
    translation: _Phrase = None
    preferred: _Phrase = Field(None, description="With accept: how the translation is to be written")
    entity: _Phrase = None
    value: _Phrase = Field(
        default=None,
        description="The entity to merge into, a spelling to split off, a new value, or an action to undo",
    )


class Receipt(TypedDict):
    """`entity` is the one that was corrected, or split off, as it is now."""

    stored: bool
    entity: Entity | None


class Decided(Correction):
    made: date
    shown: list[str] = Field(description="The pair as printed, or the names of `entity` and of `value`")


def routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["corrections"])

    @router.get("/doubts")
    def doubts(
        source: Filter = None, target: Filter = None, limit: Limit = 50, offset: Offset = 0
    ) -> Page[DoubtRow]:
        """The translations that are most worth reviewing."""
        pair = pair_of(service, source, target)
        return service.page(Coburst.doubts, limit, offset, *pair)

    service.to_prepare.append(doubts)

    @router.get("/corrections")
    def corrections(limit: Limit = 50, offset: Offset = 0) -> Page[Decided]:
        """The corrections of pairs and of entities, the latest day first."""
        found = service.read(_decided)
        return Page(len(found), found[offset : offset + limit])

    @router.post("/corrections")
    def correct(asked: Correction) -> Receipt:
        """Store a correction, or undo one. It takes effect at once, also while a `decipher` runs."""
        if asked.entity is not None:
            return {"stored": True, "entity": service.write(lambda c: _correct_entity(c, asked))}
        pair = pair_of(service, asked.source, asked.target)
        service.write(lambda c: _correct_pair(c, asked, *pair))
        return {"stored": True, "entity": None}

    return router


def _correct_pair(coburst: Coburst, asked: Correction, source: str, target: str) -> None:
    if asked.action not in ("accept", "reject", "undo"):
        raise InputError(f"To {asked.action}, give an entity.")
    if not asked.term or not asked.translation:
        raise InputError("Give a term and a translation, or else an entity.")
    pair = source, target, asked.term, asked.translation
    if asked.action == "accept":
        coburst.accept(*pair, preferred=asked.preferred)
    elif asked.action == "reject":
        coburst.reject(*pair)
    else:
        coburst.undo(*pair)


def _correct_entity(coburst: Coburst, asked: Correction) -> Entity:
    entity, value = asked.entity or "", asked.value
    if asked.action in ("accept", "reject"):
        raise InputError(f"To {asked.action} a pair, give a term and a translation, and no entity.")
    if asked.action == "undo":
        coburst.undo_entity(entity, value)
        return coburst.entity(entity)
    if asked.action == "set-kb-id":
        return coburst.set_kb_id(entity, value)
    if not value:
        raise InputError(f"To {asked.action} an entity, give a value.")
    corrected: Entity = getattr(coburst, asked.action)(entity, value)
    return corrected


def _decided(coburst: Coburst) -> list[Decided]:
    pairs = {frozenset(pair := (run["source"], run["target"])): pair for run in coburst.state().runs}
    made = [
        Decided(
            action="accept" if each.accepted else "reject",
            source=source,
            target=target,
            term=each.source.text,
            translation=each.target.text,
            preferred=each.preferred,
            made=each.made,
            shown=[each.source.display, each.target.display],
        )
        for source, target in pairs.values()
        for each in coburst.corrections(source, target)
    ]
    of_entities = coburst.entity_corrections()
    names = coburst.entity_names(id for each in of_entities for id in (each.entity, each.value))
    made += [
        Decided.model_validate(
            {"action": each.kind, "entity": each.entity, "value": each.value or None, "made": each.made}
            | {"shown": [names.get(id, id) for id in (each.entity, each.value)]}
        )
        for each in of_entities
    ]
    return sorted(made, key=lambda each: each.made)[::-1]
