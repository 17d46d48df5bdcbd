"""The routes together, and how errors are answered."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from coburst.cypher.connection import is_lost
from coburst.errors import DatabaseError, InputError
from coburst.version import __version__
from coburst.web import corrections, names, reading, reconcile
from coburst.web.guards import Access, refusal
from coburst.web.service import Service
from coburst.writers.pages import render

_PROBLEMS_NAMED = 3


class Refusal(BaseModel):
    error: str


def create_app(service: Service, access: Access) -> FastAPI:
    """Open to all: it belongs behind `Guards`."""
    app = FastAPI(
        title="coburst",
        version=__version__,
        summary="Entities, translations and events from dated news in several languages.",
        # Those pages load scripts from the network.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        responses={"4XX": {"model": Refusal}, 503: {"model": Refusal, "description": "Neo4j is away"}},
    )
    for module in (names, reading, corrections):
        app.include_router(module.routes(service), prefix="/api")
    app.include_router(reconcile.routes(service, access), prefix="/reconcile", tags=["reconcile"])
    described = app.openapi()
    described["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    described["security"] = [{"token": []}]
    page = render()

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def pages() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": "frame-ancestors 'none'"})

    @app.get("/api/connections", include_in_schema=False)
    async def connections() -> dict[str, object]:
        operations = [
            {"method": method.upper(), "path": path, "description": operation.get("description", "")}
            for path, methods in described["paths"].items()
            for method, operation in methods.items()
            if path.startswith("/api/")
        ]
        return {"reconcile": f"/reconcile/{access.reconcile_key}", "operations": operations}

    for kind in (InputError, DatabaseError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer)
    return app


async def _answer(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail, dict(error.headers or {}))
    if isinstance(error, DatabaseError):
        message = "Neo4j does not answer. Try again once it is running." if is_lost(error) else str(error)
        return refusal(503, message, {"Retry-After": "2"})
    if isinstance(error, RequestValidationError):
        is_json = "json" in request.headers.get("content-type", "")
        if request.method == "POST" and request.url.path.startswith("/api/") and not is_json:
            return refusal(415, "Send JSON, with the header Content-Type: application/json.")
        problems = error.errors()[:_PROBLEMS_NAMED]
        is_large = any(each["type"] in ("too_long", "string_too_long") for each in problems)
        named = (f"{'.'.join(map(str, each['loc']))[:80]}: {each['msg']}" for each in problems)
        return refusal(413 if is_large else 422, "; ".join(named))
    if isinstance(error, InputError):
        return refusal(400, str(error))
    return refusal(500, "coburst failed. The terminal of `coburst serve` says where.")
