"""What the routes' requests have in common."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Query
from starlette.exceptions import HTTPException

from coburst.api import Coburst
from coburst.errors import InputError
from coburst.web import limits
from coburst.web.service import Service

Phrase = Annotated[str, Query(max_length=limits.PHRASE)]
Filter = Annotated[str | None, Query(max_length=limits.PHRASE)]
Limit = Annotated[int, Query(ge=0, le=limits.ROWS, description="Rows on this page")]
Offset = Annotated[int, Query(ge=0, lt=2**31, description="Rows to skip")]

Result = TypeVar("Result")


def one(service: Service, read: Callable[[Coburst], Result]) -> Result:
    """What an address names, or else a 404."""
    try:
        return service.read(read)
    except InputError as error:
        raise HTTPException(404, str(error)) from None


def pair_of(service: Service, source: str | None, target: str | None) -> tuple[str, str]:
    """A stream may be left out if only one decipherment fits."""
    if source and target:
        return source, target
    pairs = [(run["source"], run["target"]) for run in service.read(Coburst.state).runs]
    if not pairs:
        raise InputError("Nothing has been deciphered yet. Run: coburst run FILE FILE")
    for choices in (pairs, [pair[::-1] for pair in pairs]):
        fitting = [pair for pair in choices if source in (None, pair[0]) and target in (None, pair[1])]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            break
    listed = "; ".join(f"{own} and {other}" for own, other in pairs)
    raise InputError(f"Give a source and a target. These are deciphered: {listed}")
