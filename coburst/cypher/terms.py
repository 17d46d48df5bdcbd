"""A stream's terms in the graph. A term has a node while it bursts or stands in a result."""

import polars as pl

from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import keys

_STORED = {"key": pl.Int64, "display": pl.String, "stories": pl.Int32}


def term_keys(stream: str, texts: pl.Series) -> pl.Series:
    return keys("term", stream, texts)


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
    return terms.select("text", "display", "stories", term_keys(stream, terms["text"]))


def _stored(graph: Reader, terms: pl.DataFrame) -> pl.DataFrame:
    return graph.frame("terms_read", _STORED, keys=terms["key"].sort().to_list())
