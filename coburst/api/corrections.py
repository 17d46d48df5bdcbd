"""The user's corrections, of pairs of terms and of entities."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from coburst.api.base import Base
from coburst.cypher.entity_records import Entity, EntityCorrection, read_entity_corrections
from coburst.paths import FilePath

if TYPE_CHECKING:
    from coburst.cypher.corrections import Correction
    from coburst.jobs.corrections import Corrected, Corrector
    from coburst.jobs.entities.corrections import EntityCorrector


class CorrectionMethods(Base):
    def accept(
        self, source: str, target: str, term: str, translation: str, *, preferred: str | None = None
    ) -> Corrected:
        """Mark a pair as right. It ranks first at once, and seeds every later decipherment.

        `preferred` is how you want the translation written, if not as the news has it.
        """
        return self._corrector(source, target).judge(term, translation, True, preferred)

    def reject(self, source: str, target: str, term: str, translation: str) -> Corrected:
        """Mark a pair as wrong. It leaves the results at once, and stays out."""
        return self._corrector(source, target).judge(term, translation, accepted=False)

    def correct(self, source: str, target: str, path: FilePath, *, encoding: str | None = None) -> Corrected:
        """Apply the marks and the edited targets of an export of translations: all of them, or none."""
        from coburst.readers.review import read_review

        return self._corrector(source, target).review(os.fspath(path), read_review(path, encoding))

    def corrections(self, source: str, target: str) -> list[Correction]:
        return self._corrector(source, target).corrections()

    def undo(self, source: str, target: str, term: str, translation: str | None = None) -> list[Correction]:
        """Take back the correction of a pair, or all those of a term; returns them."""
        return self._corrector(source, target).undo(term, translation)

    def _corrector(self, source: str, target: str) -> Corrector:
        from coburst.jobs.corrections import Corrector

        return Corrector(self.graph, source, target, lambda stream: self._loader.census(stream))

    def merge(self, entity: str, into: str) -> Entity:
        """Make two entities one. The first one's id leads to the second from now on."""
        return self._entity_corrector().merge(entity, into)

    def split(self, entity: str, spellings: str | Iterable[str]) -> Entity:
        """Make a new entity of some of an entity's spellings, and return it."""
        return self._entity_corrector().split(
            entity, [spellings] if isinstance(spellings, str) else list(spellings)
        )

    def rename(self, entity: str, name: str) -> Entity:
        return self._entity_corrector().rename(entity, name)

    def retype(self, entity: str, type: str) -> Entity:
        return self._entity_corrector().retype(entity, type)

    def set_kb_id(self, entity: str, kb_id: str | None) -> Entity:
        """None says that the knowledge base does not have the entity."""
        return self._entity_corrector().set_kb_id(entity, kb_id)

    def entity_corrections(self) -> list[EntityCorrection]:
        return read_entity_corrections(self.graph)

    def undo_entity(self, entity: str, kind: str | None = None) -> list[EntityCorrection]:
        """Take back an entity's corrections, or those of one kind; returns them."""
        return self._entity_corrector().undo(entity, kind)

    def _entity_corrector(self) -> EntityCorrector:
        from coburst.jobs.entities.corrections import EntityCorrector

        return EntityCorrector(self.graph)
