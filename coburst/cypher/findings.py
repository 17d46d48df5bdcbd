"""What a pair's last decipherment found, kept so that the next one need only look at what has changed."""

from collections.abc import Iterable, Mapping

import polars as pl

from coburst.cypher.graph import Reader
from coburst.cypher.results import CORRECTIONS
from coburst.cypher.tables import Tables
from coburst.findings import Findings

#: The name of the findings that the graph shows, where they are not simply those of one volume.
SHOWN = "shown"
#: The corrections that the stored findings were made with, and those that the results were written with.
LEARNED, APPLIED = "learned", "applied"


class StoredFindings:
    """Each span's findings are named by a digest of all that they depend on."""

    def __init__(self, source: str, target: str) -> None:
        self._tables = {kind: Tables(kind, source, target) for kind in Findings.__annotations__}
        self.verdicts, self.seals = Tables("verdicts", source, target), Tables("seals", source, target)

    def read_verdicts(self, graph: Reader, name: str) -> pl.DataFrame:
        return self.verdicts.get(graph, name, pl.Schema(CORRECTIONS))

    def names(self, graph: Reader) -> list[str]:
        return self._tables["translations"].names(graph)

    def read(self, graph: Reader, name: str) -> Findings:
        return Findings(*(tables.read(graph, name) for tables in self._tables.values()))

    def write(self, transaction: Reader, new: Mapping[str, Findings], kept: Iterable[str]) -> None:
        """Any that are neither `new` nor `kept` are deleted."""
        for kind, tables in self._tables.items():
            tables.keep_only(transaction, [*new, *kept])
            for name, findings in new.items():
                tables.write(transaction, name, getattr(findings, kind))

    def copy(self, transaction: Reader, name: str, new_name: str) -> None:
        for tables in self._tables.values():
            tables.copy(transaction, name, new_name)
