"""Events, and searching the stories."""

from __future__ import annotations

from coburst.api.base import Base
from coburst.cypher.entity_records import entity_by_id
from coburst.cypher.event_records import EventDetail, EventList, event_detail, list_events
from coburst.cypher.lookup import named_entity
from coburst.cypher.resolve import Day
from coburst.cypher.search import Hits, index_stories, search_entity, search_text
from coburst.cypher.statements import filters, page
from coburst.cypher.streams import find_stream, list_streams
from coburst.cypher.term_search import tidy
from coburst.paths import FilePath


class EventMethods(Base):
    def events(
        self,
        *,
        since: Day = None,
        until: Day = None,
        stream: str | None = None,
        outlet: str | None = None,
        entity: str | None = None,
        routine: bool = False,
        order: str = "size",
        limit: int | None = 50,
        offset: int = 0,
    ) -> EventList:
        """A page of the events that meet some days, by "size", by "date", or "latest" first.

        `entity` is an id or a spelling. With `routine`, market reports and their like are listed too.
        """
        wanted = filters(self.graph, stream, outlet, since, until)
        involved = None if entity is None else named_entity(self.graph, entity).id
        return list_events(
            self.graph,
            {**wanted, "entity": involved, "routine": routine, "order": order},
            page(limit, offset),
        )

    def event(self, id: str) -> EventDetail:
        """With its stories, entities, bursts and running story. An id that was merged gives the survivor."""
        return event_detail(self.graph, id)

    def search(
        self,
        text: str,
        *,
        entity: bool = False,
        stream: str | None = None,
        outlet: str | None = None,
        since: Day = None,
        until: Day = None,
        limit: int | None = 50,
        offset: int = 0,
    ) -> Hits:
        """A page of the stories that hold a word or phrase, and the counts of all by day and outlet.

        If `text` is an entity's id, or with `entity` one of its spellings, they are those that mention it.
        """
        graph, text = self.graph, tidy(text)
        if not list_streams(graph):
            find_stream(graph, "")  # says how to load one
        wanted, shown = filters(graph, stream, outlet, since, until), page(limit, offset)
        if named := named_entity(graph, text) if entity else entity_by_id(graph, text):
            return search_entity(graph, named, wanted, shown)
        return search_text(graph, text, wanted, shown)

    def write_hits(
        self, hits: Hits, output: FilePath | None = None, *, by: str | None = None, format: str | None = None
    ) -> None:
        """Write a search's stories, or their counts `by` "day" or "outlet", as `export` writes a table."""
        import polars as pl

        from coburst.writers.formats import write_table

        columns, rows = hits.table(by)
        schema = {name: {"date": pl.Date, "stories": pl.Int64}.get(name, pl.String) for name in columns}
        table = pl.DataFrame(rows, schema)
        write_table(table, "hits", output, format=format, source_language="", target_language="")

    def index_stories(self) -> bool:
        """Build the full-text index, as the first search would. False if it is not ready: try again later."""
        return index_stories(self.graph)
