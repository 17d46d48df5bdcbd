"""Bookkeeping that is only ever read whole: each table is one node, which holds it as Parquet."""

import io
from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from coburst.cypher.graph import Reader
from coburst.cypher.keys import key


def packed(table: pl.DataFrame) -> bytes:
    parquet = io.BytesIO()
    table.rechunk().write_parquet(parquet, compression_level=1, statistics=False)
    return parquet.getvalue()


@dataclass(frozen=True)
class Tables:
    """The tables of one kind that belong to a stream, or to a pair of streams. Each has a name."""

    kind: str
    stream: str
    target: str = ""

    def names(self, graph: Reader) -> list[str]:
        rows = graph.rows("tables_list", kind=self.kind, stream=self.stream, target=self.target)
        return sorted(row["name"] for row in rows)

    def read(self, graph: Reader, name: str) -> pl.DataFrame:
        return pl.read_parquet(graph.rows("table_read", key=self.key(name))[0]["parquet"])

    def get(self, graph: Reader, name: str, schema: pl.Schema) -> pl.DataFrame:
        """Without rows, if there is no such table."""
        rows = graph.rows("table_read", key=self.key(name))
        return pl.read_parquet(rows[0]["parquet"]) if rows else schema.to_frame()

    def read_all(self, graph: Reader) -> dict[str, pl.DataFrame]:
        """Without any that a writer deletes meanwhile."""
        found = ((name, graph.rows("table_read", key=self.key(name))) for name in self.names(graph))
        return {name: pl.read_parquet(rows[0]["parquet"]) for name, rows in found if rows}

    def write(self, transaction: Reader, name: str, table: pl.DataFrame) -> None:
        properties = {"kind": self.kind, "stream": self.stream, "targetStream": self.target or None}
        properties |= {"name": name}
        transaction.rows("table_write", key=self.key(name), properties=properties, parquet=packed(table))

    def copy(self, transaction: Reader, name: str, new_name: str) -> None:
        self.write(transaction, new_name, self.read(transaction, name))

    def keep_only(self, transaction: Reader, names: Iterable[str]) -> None:
        if stale := set(self.names(transaction)).difference(names):
            transaction.rows("drop_nodes", keys=[self.key(name) for name in stale])

    def key(self, name: str) -> int:
        return key("table", self.kind, self.stream, self.target, name)
