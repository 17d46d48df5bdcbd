"""What every request passes before it reaches a route: its host, its token, its origin and its size."""

import hmac
import re
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coburst.errors import InputError
from coburst.web.limits import BODY_BYTES

_SHORTEST_TOKEN = 8
_KEYED = re.compile(r"/reconcile/([0-9a-f]{32}|$)(/.*)?")
_ALWAYS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
}
#: The Reconciliation API is called from other sites' pages. It only reads, and no cookie lets anyone in.
_CROSS_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Methods": "GET, POST",
}


@dataclass(frozen=True)
class Access:
    """Who may ask."""

    token: str
    #: The names under which the server may be reached, besides those of loopback.
    hosts: Collection[str] = ()

    @staticmethod
    def of(token: str | None, hosts: Collection[str]) -> "Access":
        if token and not re.fullmatch(rf"[!-~]{{{_SHORTEST_TOKEN},}}", token):
            raise InputError(f"COBURST_TOKEN needs {_SHORTEST_TOKEN} or more ASCII characters, and no space.")
        names = {name if _is_address(name) else _host_name(name) for name in hosts}
        return Access(token or secrets.token_hex(24), names)

    @property
    def reconcile_key(self) -> str:
        """Opens /reconcile alone. OpenRefine saves its services' addresses in projects, which get shared."""
        return hmac.new(self.token.encode(), b"reconcile", sha256).hexdigest()[:32]

    def knows(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but not a number."""
        name = _host_name(host)
        if name == "localhost" or (name and name in self.hosts):
            return True
        is_everywhere = any(_is_address(each) and ip_address(each).is_unspecified for each in self.hosts)
        return _is_address(name) and (is_everywhere or ip_address(name).is_loopback)


class Guards:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        key = ""
        if keyed := _KEYED.fullmatch(scope["path"]):
            key, scope = keyed[1], {**scope, "path": "/reconcile" + (keyed[2] or "").rstrip("/")}
        is_reconciling = scope["path"].split("/")[1:2] == ["reconcile"]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in (_ALWAYS | _CROSS_ORIGIN if is_reconciling else _ALWAYS).items():
                    headers.setdefault(name, value)
            await send(message)

        answer: ASGIApp | None = self._refusal(scope, key, is_reconciling)
        if answer is None and scope["method"] not in ("GET", "HEAD"):
            body = await _whole_body(receive)
            answer, receive = (_too_large(), receive) if body is None else (None, _replaying(body, receive))
        await (answer or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope, key: str, is_reconciling: bool) -> Response | None:
        headers, method = Headers(scope=scope), scope["method"]
        if not self._access.knows(headers.get("host", "")):
            return refusal(403, "This server does not go by that name. Start it with --allow-host NAME.")
        if is_reconciling and method == "OPTIONS":
            return Response(status_code=204)
        if method not in ("GET", "HEAD") and not is_reconciling and _is_cross_site(headers):
            return refusal(403, "A page of another site may not post here.")
        # The page itself holds no data, and asks for the token.
        if scope["path"] != "/" and not self._is_signed_in(headers, scope, key):
            message = "Send the token that `coburst serve` printed, as Authorization: Bearer TOKEN."
            return refusal(401, message, {"WWW-Authenticate": "Bearer"})
        length = headers.get("content-length", "")
        return _too_large() if length.isdecimal() and float(length) > BODY_BYTES else None

    def _is_signed_in(self, headers: Headers, scope: Scope, key: str) -> bool:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            token = QueryParams(scope["query_string"]).get("token", "")
        offers = ((token.strip(), self._access.token), (key, self._access.reconcile_key))
        return any(hmac.compare_digest(given.encode(errors="replace"), own.encode()) for given, own in offers)


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status, headers)


def _too_large() -> Response:
    return refusal(413, f"A request may have at most {BODY_BYTES:,} bytes: send it in parts.")


def _is_cross_site(headers: Headers) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.lower().partition("://")[2] != headers["host"].lower()


def _host_name(host: str) -> str:
    try:
        return "" if re.search(r"[@/\\?#\s]", host) else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


async def _whole_body(receive: Receive) -> bytes | None:
    """None as soon as it is too large. A chunked body does not say its length beforehand."""
    body, has_more = bytearray(), True
    while has_more:
        message = await receive()
        body += message.get("body", b"")
        has_more = message.get("more_body", False)
        if len(body) > BODY_BYTES:
            return None
    return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
