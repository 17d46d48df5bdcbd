"""Loading, listing and dropping streams."""

from __future__ import annotations

from typing import TYPE_CHECKING

from coburst.api.base import Base
from coburst.cypher.graph import ALL_RESULTS
from coburst.cypher.streams import Stream, drop_stream, find_stream, list_streams

if TYPE_CHECKING:
    from coburst.jobs.load import Loaded
    from coburst.readers import ReadOptions
    from coburst.readers.sources import Sources


class StreamMethods(Base):
    def load(
        self,
        sources: Sources,
        stream: str | None = None,
        *,
        language: str | None = None,
        low_resource: bool = False,
        options: ReadOptions | None = None,
    ) -> Loaded:
        """Add stories to a stream, from paths, dicts or a data frame. Its default name is its language."""
        from coburst.readers import story_batches

        return self._loader.load(stream, story_batches(sources, options), language, low_resource)

    def streams(self) -> list[Stream]:
        return list_streams(self.graph)

    def losses(self, stream: str) -> tuple[int, int]:
        """How many stories and corrections `drop` would delete."""
        from coburst.jobs.entities.writing import corrections_lost_with

        stories = find_stream(self.graph, stream, even_dropping=True).stories
        of_pairs = self.graph.rows("corrections_count", stream=stream)[0]["corrections"]
        return stories, of_pairs + corrections_lost_with(self.graph, stream)

    def drop(self, stream: str) -> None:
        """Delete a stream with its stories, and every result and correction that involves it."""
        from coburst.cypher.events import forget_dropped_events
        from coburst.jobs.entities.writing import forget_dropped

        def drop_shared() -> None:
            with self.graph.writing(ALL_RESULTS):
                forget_dropped(self.graph)
                forget_dropped_events(self.graph)

        find_stream(self.graph, stream, even_dropping=True)
        with self.graph.writing(stream):
            drop_stream(self.graph, stream, drop_shared)
