"""One conditional HTTP request, within limits on its whole time and its unpacked size."""

import math
import socket
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from threading import Timer
from typing import Any

import requests
import urllib3
from requests.adapters import HTTPAdapter

from coburst.errors import InputError
from coburst.readers.files.source import MEGABYTE
from coburst.version import __version__

MOST_REDIRECTS = 5
LONGEST_WAIT_SECONDS = 24 * 3600
_LONGEST_VALIDATOR = 1000
_ACCEPT = (
    "application/atom+xml, application/rss+xml, application/xml;q=0.9, application/feed+json;q=0.8, */*;q=0.5"
)
_FAILURES = {
    requests.exceptions.SSLError: "has no valid certificate",
    requests.exceptions.TooManyRedirects: f"redirects more than {MOST_REDIRECTS} times",
    requests.exceptions.InvalidSchema: "redirects to an address that is not http or https",
    requests.exceptions.ContentDecodingError: "sent damaged compressed data",
    requests.exceptions.ChunkedEncodingError: "broke off before its end",
    requests.exceptions.ConnectionError: "cannot be reached",
}


class BusyError(InputError):
    """The server has asked, with Retry-After, not to be called before a Unix time."""

    def __init__(self, message: str, not_before: int) -> None:
        super().__init__(message)
        self.not_before = not_before


@dataclass(frozen=True)
class Fetched:
    body: bytes
    charset: str | None
    etag: str | None
    last_modified: str | None


def fetch(
    url: str, name: str, etag: str | None, last_modified: str | None, seconds: float, most_bytes: int
) -> Fetched | None:
    """None if it has not changed. Messages use `name`, for the address may hold a secret."""
    headers: dict[str, Any] = {
        "User-Agent": f"coburst/{__version__}",
        "Accept": _ACCEPT,
        "If-None-Match": etag,
        "If-Modified-Since": last_modified,
    }
    deadline = _Deadline(seconds)
    try:
        with requests.Session() as session:
            session.max_redirects = MOST_REDIRECTS
            for scheme in ("http://", "https://"):
                session.mount(scheme, deadline)
            response = session.get(url, headers=headers, stream=True, hooks={"response": _drop_redirect_body})
            with response:
                if response.status_code == 304 and (etag or last_modified):
                    return None
                if response.status_code != 200:
                    raise _refusal(response, name)
                body = _body(response, name, most_bytes)
        deadline.remaining()  # A body that was cut off may look complete.
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        if time.monotonic() >= deadline.end:
            raise InputError(f"{name} took more than the timeout of {seconds:g} s.") from error
        reasons = (reason for kind, reason in _FAILURES.items() if isinstance(error, kind))
        raise InputError(f"{name} {next(reasons, 'did not answer in valid HTTP')}.") from error
    content = Message()
    content["Content-Type"] = response.headers.get("Content-Type", "")
    validators = (_validator(response.headers, header) for header in ("ETag", "Last-Modified"))
    return Fetched(body, content.get_content_charset(), *validators)


def _refusal(response: requests.Response, name: str) -> InputError:
    answer = f"{name} answered with HTTP status {response.status_code}"
    if response.status_code in (429, 503) and (wait := _seconds_to_wait(response.headers)) > 0:
        wait = min(wait, LONGEST_WAIT_SECONDS)
        return BusyError(f"{answer}, and is left alone for {wait:,.0f} s.", math.ceil(time.time() + wait))
    return InputError(f"{answer}.")


def _seconds_to_wait(headers: Mapping[str, str]) -> float:
    """Retry-After is in seconds, or is a date by the server's clock, which may differ from ours."""
    asked = headers.get("Retry-After", "").strip()
    if asked.isdecimal():
        return float(asked)
    until = _unix_time(asked)
    return until - (_unix_time(headers.get("Date", "")) or time.time()) if until else 0


def _unix_time(http_date: str) -> float | None:
    with suppress(ValueError, OverflowError):
        if parts := parsedate_tz(http_date):
            return mktime_tz(parts)
    return None


def _body(response: requests.Response, name: str, most_bytes: int) -> bytes:
    body = bytearray()
    # urllib3 unpacks no more than it is asked for.
    for chunk in response.iter_content(1 << 16):
        body += chunk
        if len(body) > most_bytes:
            raise InputError(f"{name} is larger than the max_feed_mb of {most_bytes // MEGABYTE} MB.")
    return bytes(body)


def _drop_redirect_body(response: requests.Response, **_: Any) -> None:
    """requests would read it whole, however large."""
    if response.is_redirect:
        response.close()


def _validator(headers: Mapping[str, str], name: str) -> str | None:
    """One that could not be sent back would make every later request fail."""
    value = headers.get(name, "").strip()
    return value if 0 < len(value) <= _LONGEST_VALIDATOR and value.isprintable() else None


class _Deadline(HTTPAdapter):
    """Cuts its connections when time is up. A timeout alone lets a server drip bytes for ever."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.end = time.monotonic() + seconds
        self._timers: list[Timer] = []

    def remaining(self) -> float:
        if (seconds := self.end - time.monotonic()) <= 0:
            raise TimeoutError
        return seconds

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> requests.Response:
        options["timeout"] = self.remaining()
        return super().send(request, *args, **options)

    def get_connection_with_tls_context(self, *args: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **options)
        watch = self._watch

        class Watched(pool.ConnectionCls):  # type: ignore[misc]
            def connect(self) -> None:
                super().connect()
                watch(self.sock)

        pool.ConnectionCls = Watched
        return pool

    def _watch(self, connection: socket.socket) -> None:
        def cut() -> None:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

        self._timers.append(Timer(self.remaining(), cut))
        self._timers[-1].start()

    def close(self) -> None:
        for timer in self._timers:
            timer.cancel()
        super().close()
