"""The entities of the whole graph, with the table that mirrors their nodes."""

from collections.abc import Iterable, Mapping

import polars as pl

from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.mentions import Names, entity_keys
from coburst.cypher.network import lacking
from coburst.cypher.tables import Tables

#: The states of an id's node: without a label as yet, an Entity, or a FormerEntity. Null if it has none.
HIDDEN, CURRENT, FORMER = "hidden", "current", "former"
PROPERTIES = ("id", "name", "type", "kb_id", "stories", "first", "last")
#: Every id that was ever given out. What was `found` is as the last decipherment had it, before corrections.
ENTITIES = pl.Schema(
    dict.fromkeys(("id", "found_name", "found_type", "found_survivor", "name", "type", "kb_id"), pl.String())
    | {"stories": pl.Int64(), "first": pl.Date(), "last": pl.Date()}
    | dict.fromkeys(("survivor", "state"), pl.String())
)
#: By which spellings a stream last knew each id.
LEDGER = pl.Schema({"id": pl.String(), "member": pl.String(), "weight": pl.Float64()})
#: The name of the gazetteer that is in use, where it is not simply that of one volume.
IN_USE = "in use"

_ALL = Tables("entities", "")


def read_all_ids(graph: Reader) -> pl.DataFrame:
    return _ALL.get(graph, "", ENTITIES)


def read_entities(graph: Reader) -> pl.DataFrame:
    return read_all_ids(graph).filter(state=CURRENT).select(PROPERTIES)


def read_names(graph: Reader, stream: str) -> pl.DataFrame:
    return distinct_names(Names(stream).read(graph))


def distinct_names(names: pl.DataFrame) -> pl.DataFrame:
    """Each spelling of an `entity` once, whichever pairs of streams found it."""
    groups = names.drop_nulls("entity").group_by("text", "entity", maintain_order=True)
    return groups.agg(pl.col("display").first(), pl.col("score", "stories").max())


def last_change(graph: Reader) -> int | None:
    return next((row["digest"] for row in graph.rows("entities_marked", key=_ALL.key(""))), None)


def write_entities(transaction: Transaction, entities: pl.DataFrame) -> None:
    """Make the nodes and their table what `entities` says."""

    def write(query: str, rows: pl.DataFrame) -> None:
        transaction.write(query, rows.with_columns(entity_keys(rows["id"])).sort("key"))

    old, new = read_all_ids(transaction).drop_nulls("state"), entities.drop_nulls("state")
    if (gone := old.join(entities, on="id", how="anti")).height:
        transaction.rows("drop_nodes", keys=entity_keys(gone["id"]).to_list())
    changed = lacking(new.select(PROPERTIES), old)
    write("entities_create", changed.join(old, on="id", how="anti"))
    write("entities_update", changed.join(old, on="id", how="semi"))
    moved = lacking(new.select("id", "state"), old)
    write("entities_show", moved.filter(state=CURRENT).select("id"))
    write("entities_retire", moved.filter(state=FORMER).select("id"))
    led = new.join(old, on="id", how="left").filter(pl.col("survivor").ne_missing(pl.col("survivor_right")))
    write("entities_lead", led.select("id", survivor=entity_keys(led["survivor"].fill_null(""))))
    if entities.is_empty():
        _ALL.keep_only(transaction, [])
    else:
        _ALL.write(transaction, "", entities)


def mark_change(transaction: Reader, digest: int) -> None:
    transaction.rows("entities_mark", key=_ALL.key(""), digest=digest)


def read_ledger(graph: Reader, stream: str) -> pl.DataFrame:
    return Tables("ledger", stream).get(graph, "", LEDGER)


def write_ledger(transaction: Reader, stream: str, ledger: pl.DataFrame) -> None:
    Tables("ledger", stream).write(transaction, "", ledger)


class StoredGazetteers:
    """A pair's gazetteers by name, each as its tables; and the `id` of each `label` of the one in use."""

    def __init__(self, source: str, target: str) -> None:
        self._tables, self._ids = Tables("gazetteer", source, target), Tables("ids", source, target)

    def exist(self, graph: Reader) -> bool:
        return bool(self._ids.names(graph))

    def read(self, graph: Reader, name: str = IN_USE) -> dict[str, pl.DataFrame]:
        stored = self._tables.names(graph)
        own = [each for each in stored if each.startswith(f"{name}/")] or stored
        return {each.partition("/")[2]: self._tables.read(graph, each) for each in own}

    def copy(self, transaction: Reader, name: str, new_name: str) -> None:
        for each in self._tables.names(transaction):
            if each.startswith(f"{name}/"):
                self._tables.copy(transaction, each, new_name + each.removeprefix(name))

    def has(self, graph: Reader, name: str) -> bool:
        return any(each.startswith(f"{name}/") for each in self._tables.names(graph))

    def read_ids(self, graph: Reader) -> pl.DataFrame:
        return self._ids.read(graph, "")

    def write(
        self,
        transaction: Reader,
        new: Mapping[str, Mapping[str, pl.DataFrame]],
        kept: Iterable[str],
        ids: pl.DataFrame,
    ) -> None:
        """Any that are neither `new` nor `kept` are deleted."""
        wanted, stored = {*new, *kept}, self._tables.names(transaction)
        self._tables.keep_only(transaction, [each for each in stored if each.partition("/")[0] in wanted])
        for name, tables in new.items():
            for kind, table in tables.items():
                self._tables.write(transaction, f"{name}/{kind}", table)
        self._ids.write(transaction, "", ids)
