"""The local Neo4j: fetched once, and run from a folder under COBURST_HOME."""

from coburst.server.process import Server, restart, start, status, stop

__all__ = ["Server", "restart", "start", "status", "stop"]
