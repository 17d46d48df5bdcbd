"""What every part of `Coburst` shares: the connection, and what is kept between calls."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Self

from coburst.cypher.graph import Graph
from coburst.cypher.streams import find_stream
from coburst.paths import FilePath

if TYPE_CHECKING:
    import neo4j

    from coburst.jobs.entities.catalogue import Catalogues
    from coburst.jobs.lexicon import OwnLexicon
    from coburst.jobs.load import Loader


class Base:
    def __init__(self, driver: neo4j.Driver | None = None, database: str | None = None) -> None:
        self.graph = Graph(driver, database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection, unless you supplied the driver. The local server keeps running."""
        self.graph.close()

    @cached_property
    def _loader(self) -> Loader:
        from coburst.jobs.load import Loader

        return Loader(self.graph)

    @cached_property
    def _catalogues(self) -> Catalogues:
        from coburst.jobs.entities.catalogue import Catalogues

        return Catalogues(self.graph)

    def _lexicon(
        self, source: str, target: str, path: FilePath | None, encoding: str | None, replaces: bool
    ) -> OwnLexicon:
        from coburst.jobs.lexicon import OwnLexicon

        own, other = (find_stream(self.graph, name).language for name in (source, target))
        return OwnLexicon.read(path, encoding, replaces, (own, other))
