"""Listening on a port."""

import errno
import os
import socket
from collections.abc import Collection
from contextlib import ExitStack
from ipaddress import ip_address
from threading import Thread
from typing import Self
from urllib.parse import quote

import uvicorn

from coburst.errors import InputError
from coburst.web.app import create_app
from coburst.web.guards import Access, Guards
from coburst.web.service import Service

USUAL_PORT = 8770
#: How long, in seconds, requests under way may take once the server is told to stop.
_GRACE = 3


class Server:
    """Listens from the moment it is made. `run` answers until an interrupt; `with` does so in a thread.

    Without a `port` it takes the usual one, or else any that is free. Without a `token` it takes
    COBURST_TOKEN, or else makes one. `allow_hosts` are further names under which it may be reached.
    """

    def __init__(
        self,
        host: str = "127.0.0.1",
        port: int | None = None,
        *,
        token: str | None = None,
        allow_hosts: Collection[str] = (),
    ) -> None:
        access = Access.of(token or os.environ.get("COBURST_TOKEN", "").strip(), [host, *allow_hosts])
        with ExitStack() as on_failure:
            self._socket = on_failure.enter_context(_listening(host, port))
            self._service = Service()
            on_failure.pop_all()
        # An access log would hold the keys in addresses.
        config = uvicorn.Config(
            Guards(create_app(self._service, access), access),
            access_log=False,
            log_config=None,
            lifespan="off",
            http="h11",
            ws="none",
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE,
        )
        self._uvicorn = uvicorn.Server(config)
        address, port = self._socket.getsockname()[:2]
        self.is_private = ip_address(address).is_loopback
        name = "127.0.0.1" if ip_address(address).is_unspecified else f"[{host}]" if ":" in host else host
        self.token, self.url = access.token, f"http://{name}:{port}"
        #: A browser does not send what follows the "#", so it reaches no log and no other site.
        self.page_url = f"{self.url}/#/?token={quote(access.token, safe='')}"
        self.reconcile_url = f"{self.url}/reconcile/{access.reconcile_key}"

    def run(self) -> None:
        self._service.start()
        try:
            self._uvicorn.run([self._socket])
        finally:
            self._service.stop()

    def __enter__(self) -> Self:
        self._thread = Thread(target=self.run, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._uvicorn.should_exit = True
        self._thread.join()


def _listening(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        if port is None and getattr(error, "errno", None) == errno.EADDRINUSE:
            return _listening(host, 0)
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0].rstrip(".")
        raise InputError(f"Cannot listen there: {reason}. Choose another --port or --host.") from None
    # Connections inherit this. Without it, each answer on a kept connection waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
