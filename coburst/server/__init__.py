"""The local Neo4j: fetched once, and run from a folder under COBURST_HOME."""

from coburst.server.process import Server, start, status, stop

__all__ = ["Server", "start", "status", "stop"]
