"""The user's knowledge base."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from coburst.api.base import Base
from coburst.errors import InputError
from coburst.paths import FilePath

if TYPE_CHECKING:
    from coburst.jobs.knowledge import KnowledgeBase


class KnowledgeMethods(Base):
    def load_kb(
        self,
        files: FilePath | Sequence[FilePath],
        *,
        id_column: str | None = None,
        name_column: str | None = None,
        alias_column: str | None = None,
        type_column: str | None = None,
        separator: str | None = None,
        encoding: str | None = None,
    ) -> KnowledgeBase:
        """Store tables of ids, names, aliases and types in place of any earlier ones, and link entities."""
        from coburst.jobs.knowledge import load_base
        from coburst.readers.knowledge import Layout

        paths = [files] if isinstance(files, str | os.PathLike) else list(files)
        if not paths:
            raise InputError("A knowledge base needs at least one file.")
        layout = Layout(id_column, name_column, alias_column, type_column, separator, encoding)
        return load_base(self.graph, paths, layout)

    def kb(self) -> KnowledgeBase | None:
        from coburst.jobs.knowledge import loaded_base

        return loaded_base(self.graph)

    def remove_kb(self) -> bool:
        """Whether there was one. The kbIds that you set yourself stay."""
        from coburst.jobs.knowledge import remove_base

        return remove_base(self.graph)
