"""Finding names in texts, and asking what a name or a term stands for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from coburst.api.base import Base
from coburst.cypher.entity_records import Entity
from coburst.cypher.resolve import Counterpart, Day, iso_day, resolve
from coburst.scores import LIKELY

if TYPE_CHECKING:
    import polars as pl

    from coburst.cypher.lookup import Entry
    from coburst.readers import ReadOptions
    from coburst.readers.sources import Sources


class NameMethods(Base):
    def annotate(
        self,
        texts: Sources,
        source: str,
        target: str,
        date: Day = None,
        *,
        options: ReadOptions | None = None,
        lines: bool = False,
    ) -> pl.DataFrame:
        """A row for each name in some texts, dicts, a data frame or files. Only a `Path` names a file.

        `date` is for those that have none. With `lines`, each line of a file is a text. Nothing is stored.
        """
        from coburst.readers import ReadOptions
        from coburst.readers.texts import text_batches

        catalogue = self._catalogues.get(source, target)
        return catalogue.annotate(text_batches(texts, options or ReadOptions(), lines), iso_day(date))

    def lookup(self, term: str, stream: str | None = None, *, limit: int = 5) -> list[Entry]:
        """A term's entities, translations, periods, clues and evidence, for each stream that has it.

        `term` may also be an entity's id, or a name that no story has but that `resolve` knows.
        """
        from coburst.cypher.lookup import lookup

        if entries := lookup(self.graph, term, stream, limit):
            return entries
        return self._catalogues.unseen(term, stream)

    def entity(self, entity: str) -> Entity:
        """By its id, or by a spelling that names no other. An id that was merged gives the survivor."""
        from coburst.cypher.lookup import named_entity

        return named_entity(self.graph, entity)

    def resolve(
        self, mention: str, source: str, target: str, date: Day = None, *, min_score: float = LIKELY
    ) -> list[Counterpart]:
        """A mention's counterparts in `target`, best first. A date picks the sense."""
        return self.resolve_many([mention], source, target, [date], min_score=min_score)[0]

    def resolve_many(
        self,
        mentions: Iterable[str | None],
        source: str,
        target: str,
        dates: Iterable[Day] | Day = None,
        *,
        min_score: float = LIKELY,
    ) -> list[list[Counterpart]]:
        """`resolve` for each mention, with a date for each or one for all."""

        def entities(phrases: list[str], days: list[str]) -> list[list[tuple[Counterpart, bool]]]:
            catalogue = self._catalogues.find(source, target)
            return catalogue.counterparts(phrases, days) if catalogue else []

        return resolve(self.graph, mentions, source, target, dates, min_score, entities)
