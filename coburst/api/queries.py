"""Reading the graph with Cypher."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from coburst.api.base import Base

if TYPE_CHECKING:
    from coburst.cypher.read_only import Answer


class QueryMethods(Base):
    def query(self, query: str, parameters: Mapping[str, object] | None = None) -> Answer:
        """Run a cookbook query by its name, or your own Cypher, read-only."""
        from coburst.cypher.read_only import run_query

        return run_query(self.graph, query, parameters or {})
