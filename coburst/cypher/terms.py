"""A stream's terms in the graph. A term has a node while it bursts or stands in a result."""

import polars as pl

from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import keys
from coburst.cypher.tables import Tables
from coburst.loader.census import CENSUS

#: The name of the census of a stream's unsettled days. A volume's has the volume's name.
RECENT = "recent"
_STORED = {"key": pl.Int64, "display": pl.String, "stories": pl.Int32}


def term_keys(stream: str, texts: pl.Series) -> pl.Series:
    return keys("term", stream, texts)


def read_censuses(graph: Reader, stream: str) -> dict[str, pl.DataFrame]:
    return Tables("census", stream).read_all(graph)


def write_census(transaction: Reader, stream: str, name: str, censuses: dict[str, pl.DataFrame]) -> None:
    """Store one of these censuses, and delete any that is not among them."""
    Tables("census", stream).write(transaction, name, censuses[name])
    Tables("census", stream).keep_only(transaction, censuses)


def store_terms(transaction: Transaction, stream: str, wanted: pl.DataFrame) -> pl.Series:
    """Give a node to each term of a census that lacks one; returns their keys."""
    wanted = _keyed(stream, wanted.unique("text", keep="first"))
    new = wanted.join(_stored(transaction, wanted), on="key", how="anti")
    transaction.write("terms_create", new.sort("key"), stream=stream)
    return new["key"]


def update_terms(transaction: Transaction, stream: str, changed: pl.DataFrame) -> None:
    """Bring up to date those of these terms that have a node."""
    changed = _keyed(stream, changed)
    stored = _stored(transaction, changed)
    stale = changed.join(stored, on="key", how="semi").join(stored, on=list(_STORED), how="anti")
    transaction.write("terms_update", stale.drop("text"))


def _keyed(stream: str, terms: pl.DataFrame) -> pl.DataFrame:
    return terms.select(*CENSUS, term_keys(stream, terms["text"]))


def _stored(graph: Reader, terms: pl.DataFrame) -> pl.DataFrame:
    return graph.frame("terms_read", _STORED, keys=terms["key"].sort().to_list())
