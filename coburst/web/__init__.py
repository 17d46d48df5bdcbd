"""`coburst serve`: the pages, the HTTP API and the reconciliation service."""

from coburst.web.serving import Server

__all__ = ["Server"]
