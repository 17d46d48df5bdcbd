"""Pages for people to read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from coburst.api.base import Base
from coburst.paths import FilePath
from coburst.scores import LIKELY

if TYPE_CHECKING:
    pass


class ReportMethods(Base):
    def report(self, source: str, target: str, output: FilePath | None, *, min_score: float = LIKELY) -> int:
        """Write a decipherment as one HTML page; returns the number of pairs in it."""
        from coburst.jobs.report import report

        return report(self.graph, source, target, output, min_score)
