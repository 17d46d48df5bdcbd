"""Stored results, as data frames and as files."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from coburst.api.base import Base
from coburst.cypher.runs import warn_of_outdated
from coburst.cypher.streams import find_stream
from coburst.errors import InputError
from coburst.paths import FilePath
from coburst.scores import LIKELY
from coburst.writers import KINDS

if TYPE_CHECKING:
    import polars as pl


class ExportMethods(Base):
    def table(
        self, kind: str, source: str, target: str, *, min_score: float = LIKELY, since: date | None = None
    ) -> pl.DataFrame:
        """Stored results, best first. `since` keeps the translations first found on that day or later."""
        import polars as pl

        from coburst.cypher import exports, links

        if kind not in KINDS:
            raise InputError(f"There is no export '{kind}'. The kinds are: {', '.join(KINDS)}")
        if not 0 <= min_score <= 1:
            raise InputError("--min-score is from 0 to 1")
        if since and kind != "translations":
            raise InputError("--since is for translations only")
        if kind in ("entities", "mentions", "missing-aliases", "missing-entities"):
            return self._of_entities(kind, source, target, min_score)
        if kind in ("events", "event-stories"):
            from coburst.cypher.event_exports import event_table

            return event_table(self.graph, kind, source, target)
        if kind == "termbase":
            from coburst.jobs.term_base import whole_term_base

            return whole_term_base(self.graph, self._catalogues, source, target, min_score)
        if kind in ("stories", "dictionary"):
            read = links.story_links if kind == "stories" else links.dictionary
            warn_of_outdated(self.graph, (source, target), "link")
            return read(self.graph, source, target, min_score)
        table = exports.decipherment_table(self.graph, kind, source, target, min_score)
        return table.filter(pl.col("first_found") >= since) if since else table

    def _of_entities(self, kind: str, source: str, target: str, min_score: float) -> pl.DataFrame:
        from coburst.jobs.entities.tables import entity_table, mention_table

        catalogue = self._catalogues.get(source, target)
        warn_of_outdated(self.graph, (source, target), "decipher")
        if kind == "mentions":
            return mention_table(self.graph, catalogue)
        entities = entity_table(self.graph, catalogue)
        if kind == "entities":
            return entities
        from coburst.jobs.knowledge import missing_aliases, missing_entities

        if kind == "missing-aliases":
            return missing_aliases(self.graph, entities, (source, target), min_score)
        return missing_entities(self.graph, entities, (source, target))

    def export(
        self,
        kind: str,
        source: str,
        target: str,
        output: FilePath | None = None,
        *,
        format: str | None = None,
        min_score: float = LIKELY,
        since: date | None = None,
    ) -> int:
        """Write `table` to a file, or to standard output; returns the number of rows."""
        from coburst.writers.formats import check_format

        if kind in KINDS:
            check_format(kind, output, format)  # before a table that may take a while
        table = self.table(kind, source, target, min_score=min_score, since=since)
        self.write(table, kind, source, target, output, format=format)
        return table.height

    def write(
        self,
        table: pl.DataFrame,
        kind: str,
        source: str,
        target: str,
        output: FilePath | None = None,
        *,
        format: str | None = None,
    ) -> None:
        """Write a frame from `table` as `export` would. One from `annotate` is of the kind "mentions"."""
        from coburst.writers.formats import write_table

        def term_base() -> pl.DataFrame:
            from coburst.jobs.term_base import term_base_of

            return term_base_of(self.graph, self._catalogues, source, target, kind, table)

        own, other = (find_stream(self.graph, name).language for name in (source, target))
        write_table(
            table,
            kind,
            output,
            format=format,
            source_language=own,
            target_language=own if kind == "synonyms" else other,
            make_term_base=term_base if kind in ("translations", "entities") else None,
        )
