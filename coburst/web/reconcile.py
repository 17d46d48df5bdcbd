"""The Reconciliation Service API 0.2, which OpenRefine uses to match a column of names."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from html import escape
from typing import Annotated, Any
from urllib.parse import parse_qsl

from anyio.to_thread import run_sync
from fastapi import APIRouter, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from coburst.api import Coburst
from coburst.cypher.entity_records import Entity, Spelling
from coburst.cypher.resolve import iso_day
from coburst.errors import InputError
from coburst.jobs.matching import Candidate
from coburst.languages.naming import TYPES
from coburst.version import __version__
from coburst.web import limits
from coburst.web.guards import Access
from coburst.web.parameters import Offset, Phrase, one
from coburst.web.service import Service

Json = dict[str, Any]

_ANY = {"id": "entity", "name": "Any entity"}
_TYPES = {_ANY["id"]: _ANY} | {
    each: {"id": each, "name": each.capitalize(), "broader": [_ANY]} for each in TYPES
}
_FACTS = {
    "type": "Type",
    "kb_id": "Id in the knowledge base",
    "stories": "Stories",
    "first": "First mentioned",
    "last": "Last mentioned",
}
_DATE = {"id": "date", "name": "Date of the mention"}
#: A candidate is taken without asking from this score, if the next has no more than the second.
_MATCH, _RIVAL = 0.8, 0.3
#: What is left of the score of a candidate whose type is not the one asked for: types can be wrong.
_OTHER_TYPE = 0.5
_SUGGESTED, _PREVIEWED = 10, 8


class _Property(BaseModel):
    pid: str
    v: Any = None


class _Query(BaseModel):
    # A long cell is no name, but should not fail the others of its batch.
    query: str | float | None = None
    type: str | list[str] | None = None
    type_strict: str | None = None
    limit: float = Field(5, gt=0, allow_inf_nan=False)
    properties: list[_Property] = []


class _Wanted(BaseModel):
    id: str


class _Extension(BaseModel):
    ids: list[str] = Field(max_length=limits.QUERIES)
    properties: list[_Wanted] = Field(max_length=limits.QUERIES)


_BATCH: TypeAdapter[dict[str, _Query]] = TypeAdapter(
    Annotated[dict[str, _Query], Field(max_length=limits.QUERIES)]
)


def routes(service: Service, access: Access) -> APIRouter:
    router = APIRouter()

    async def reconcile(request: Request) -> Response:
        """The manifest; or with the form field `queries`, candidates; or with `extend`, entities' names."""
        body = await request.body()
        fields = dict(request.query_params) | dict(parse_qsl(body.decode(errors="replace")))
        root = f"{request.url.scheme}://{request.headers['host']}"

        def answer(coburst: Coburst) -> Json:
            try:
                if "queries" in fields:
                    return _results(coburst, _BATCH.validate_json(fields["queries"]))
                if "extend" in fields:
                    return _extended(coburst, _Extension.model_validate_json(fields["extend"]))
            except ValidationError as error:
                raise RequestValidationError(error.errors()) from None
            if request.method == "POST" and body:
                raise InputError("Post a form with the field `queries` or `extend`.")
            return _manifest(root, f"{root}/reconcile/{access.reconcile_key}")

        return _json(request, await run_sync(service.read, answer))

    for method in ("GET", "POST"):
        router.add_api_route("", reconcile, methods=[method], name=f"reconcile_{method.lower()}")

    @router.get("/suggest/entity")
    def suggest_entity(request: Request, prefix: Phrase = "", cursor: Offset = 0) -> Response:
        """Entities by the start of any spelling, or by id."""
        found = service.read(lambda c: c.find(prefix, limit=_SUGGESTED, offset=cursor)).rows
        suggestions = [
            {
                "id": each["id"],
                "name": each["name"],
                "description": _description(each["detail"], each["stories"], each["matched"], each["name"]),
                "notable": [_TYPES.get(each["detail"] or "", _ANY)],
            }
            for each in found
        ]
        return _json(request, {"result": suggestions})

    @router.get("/suggest/type")
    def suggest_type(request: Request, prefix: Phrase = "", cursor: Offset = 0) -> Response:
        return _json(request, _suggested(_TYPES.values(), prefix, cursor))

    @router.get("/suggest/property")
    def suggest_property(request: Request, prefix: Phrase = "", cursor: Offset = 0) -> Response:
        return _json(request, _suggested([_DATE, *service.read(_properties).values()], prefix, cursor))

    @router.get("/properties")
    def propose_properties(
        request: Request, type: Phrase = "entity", limit: Annotated[int | None, Query(ge=0)] = None
    ) -> Response:
        """What can be added to a reconciled column."""
        proposed = {"type": type, "properties": list(service.read(_properties).values())[:limit]}
        return _json(request, proposed if limit is None else proposed | {"limit": limit})

    @router.get("/preview", response_class=HTMLResponse)
    def preview(id: Phrase) -> Response:
        """A small page that may stand in another's frame."""
        policy = "default-src 'none'; style-src 'unsafe-inline'"
        page = one(service, lambda c: _preview(c.entity(id), _targets(c)))
        return HTMLResponse(page, headers={"Content-Security-Policy": policy})

    return router


def _json(request: Request, content: Json) -> Response:
    """Older versions of OpenRefine ask for JSONP."""
    answer, callback = JSONResponse(content), request.query_params.get("callback")
    if callback is None:
        return answer
    if not re.fullmatch(r"[\w$.]{1,100}", callback, re.ASCII):
        raise InputError("The callback is not the name of a function.")
    return Response(b"/**/%s(%s)" % (callback.encode(), bytes(answer.body)), media_type="text/javascript")


def _manifest(root: str, url: str) -> Json:
    def at(path: str) -> Json:
        return {"service_url": url, "service_path": path}

    return {
        "versions": ["0.2"],
        "name": "coburst",
        "serviceVersion": __version__,
        "identifierSpace": "urn:coburst:entity:",
        "schemaSpace": "urn:coburst:schema:",
        "defaultTypes": list(_TYPES.values()),
        "batchSize": limits.QUERIES // 10,
        "view": {"url": root + "/#/entity/{{id}}"},
        "preview": {"url": url + "/preview?id={{id}}", "width": 400, "height": 140},
        "suggest": {kind: at(f"/suggest/{kind}") for kind in ("entity", "type", "property")},
        "extend": {"propose_properties": at("/properties"), "property_settings": []},
    }


def _results(coburst: Coburst, queries: Mapping[str, _Query]) -> Json:
    names = [each.query if isinstance(each.query, str) else "" for each in queries.values()]
    names = [name if len(name) <= limits.PHRASE else "" for name in names]
    found = coburst.candidates(names, [_date_in(each) for each in queries.values()])
    return {
        key: {"result": _ranked(query, some)}
        for (key, query), some in zip(queries.items(), found, strict=True)
    }


def _date_in(query: _Query) -> str | None:
    for value in (each.v for each in query.properties if each.pid == _DATE["id"]):
        with suppress(InputError):
            return iso_day(value[0] if value and isinstance(value, list) else value)
    return None


def _ranked(query: _Query, candidates: list[Candidate]) -> list[Json]:
    types = {query.type} if isinstance(query.type, str) else set(query.type or ())
    types = set(TYPES) if types <= {""} or _ANY["id"] in types else types
    if query.type_strict in ("any", "all"):
        candidates = [each for each in candidates if each.type in types]
    scored = [(each.score * (1 if each.type in types else _OTHER_TYPE), each) for each in candidates]
    scored.sort(key=lambda each: -each[0])
    is_clear = len(scored) == 1 or (len(scored) > 1 and scored[1][0] <= _RIVAL)
    return [
        {
            "id": each.id,
            "name": each.name,
            "description": _description(each.type, each.stories),
            "type": [_TYPES.get(each.type, _ANY)],
            "score": round(100 * score, 1),
            "match": is_clear and score >= _MATCH,
            "features": [{"id": "stories", "value": each.stories}],
        }
        for score, each in scored[: int(query.limit)]
    ]


def _description(type: str | None, stories: int, spelling: str = "", name: str = "") -> str:
    also = f", also {spelling}" if spelling != name else ""
    return f"{type} in {stories:,} {'story' if stories == 1 else 'stories'}{also}"


def _properties(coburst: Coburst) -> dict[str, Json]:
    names = {
        f"{kind}:{each.name}": f"{label} in {each.name}"
        for kind, label in (("name", "Name"), ("spellings", "All spellings"))
        for each in coburst.streams()
    }
    return {id: {"id": id, "name": name} for id, name in (names | _FACTS).items()}


def _suggested(choices: Iterable[Json], prefix: str, cursor: int) -> Json:
    found = [each for each in choices if prefix.strip().lower() in f"{each['id']} {each['name']}".lower()]
    return {"result": [{"id": each["id"], "name": each["name"]} for each in found[cursor:]]}


def _extended(coburst: Coburst, asked: _Extension) -> Json:
    known, wanted = _properties(coburst), [each.id for each in asked.properties]
    entities, targets = coburst.entities_by_id(asked.ids), _targets(coburst)
    return {
        "meta": [known.get(id, {"id": id, "name": id}) for id in wanted],
        "rows": {
            id: {
                name: _values(entities[id], name, targets) if id in entities and name in known else []
                for name in wanted
            }
            for id in asked.ids
        },
    }


def _values(entity: Entity, property: str, targets: Collection[str]) -> list[Json]:
    kind, _, stream = property.partition(":")
    if stream:
        spellings = _spellings(entity, targets).get(stream, [])
        return [{"str": each} for each in (spellings[:1] if kind == "name" else spellings)]
    if (value := getattr(entity, kind)) is None:
        return []
    if kind in ("first", "last"):
        return [{"date": f"{value}T00:00:00Z"}]
    return [{"int" if kind == "stories" else "str": value}]


def _spellings(entity: Entity, targets: Collection[str]) -> dict[str, list[str]]:
    """By stream, the usual one first. Chinese news may often quote "Biden", which is not his name there."""
    quoted = {each.text for each in entity.spellings if each.stream in targets}

    def is_unusual(spelling: Spelling) -> bool:
        return spelling.display != entity.name if spelling.stream in targets else spelling.text in quoted

    streams: dict[str, list[str]] = {}
    for each in sorted(entity.spellings, key=is_unusual):
        streams.setdefault(each.stream, []).append(each.display)
    return {stream: list(dict.fromkeys(shown)) for stream, shown in streams.items()}


def _targets(coburst: Coburst) -> set[str]:
    return {run["target"] for run in coburst.state().runs}


def _preview(entity: Entity, targets: Collection[str]) -> str:
    dates = f", {entity.first} to {entity.last}" if entity.first else ""
    lines = [
        f"<b><bdi>{escape(entity.name)}</bdi></b>",
        escape(_description(entity.type, entity.stories) + dates),
        *(
            f"{escape(stream)}: <bdi>{escape(', '.join(shown[:_PREVIEWED]))}</bdi>"
            for stream, shown in _spellings(entity, targets).items()
        ),
    ]
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(entity.name)}</title>'
        f'<body style="margin:8px;font:14px/1.5 system-ui,sans-serif">{"<br>".join(lines)}</body></html>'
    )
