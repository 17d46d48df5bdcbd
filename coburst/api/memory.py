"""Translation memory from linked stories."""

from __future__ import annotations

from typing import TYPE_CHECKING

from coburst.api.base import Base
from coburst.cypher.runs import warn_of_outdated

if TYPE_CHECKING:
    from coburst.blocks import Alignment


class MemoryMethods(Base):
    def memory(self, source: str, target: str, *, min_match: float | None = None) -> list[Alignment]:
        """Like sentences inside linked stories, with their proven blocks. See `Alignment.is_translation`."""
        from coburst.jobs.memory import translation_memory

        warn_of_outdated(self.graph, (source, target), "link")
        return translation_memory(self.graph, source, target, min_match)

    def mined_terms(self, source: str, target: str) -> list[tuple[str, str]]:
        """The likely mined translations, Chinese first: a `lexicon` for `align_blocks`."""
        from coburst.jobs.memory import mined_terms

        return mined_terms(self.graph, source, target)
