"""Pages for people to read."""

from __future__ import annotations

from coburst.api.base import Base
from coburst.paths import FilePath
from coburst.scores import LIKELY


class ReportMethods(Base):
    def report(self, source: str, target: str, output: FilePath | None, *, min_score: float = LIKELY) -> int:
        """Write an offline snapshot of the pages as one HTML file; returns its number of pairs."""
        from coburst.jobs.report import report

        return report(self.graph, source, target, output, min_score)
