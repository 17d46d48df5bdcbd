"""A stream's network on its way into the graph and back. Only what differs from the stored one is written."""

import polars as pl

from coburst.arrays import positions_in
from coburst.cypher import network as stored
from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.network import EDGES, burst_keys, lacking
from coburst.cypher.terms import store_terms, term_keys
from coburst.loader.bursts import Bursts
from coburst.loader.calendar import Ranges, Span
from coburst.loader.network import Edges, Network
from coburst.loader.splice import splice
from coburst.loader.terms import Terms


def write_network(
    transaction: Transaction, stream: str, network: Network, span: Span, census: pl.DataFrame
) -> tuple[int, int]:
    """Splice a span's network into the stream's. Returns how many bursts and edges the stream gains."""
    found = _bursts_meeting(transaction, stream, span.read)
    old = found.filter(~pl.col("retired")).drop("retired")
    spliced = splice(network, keyed_bursts(stream, network), old, span)
    new_edges, gained = {}, {}
    for kind, edges in (("co_occurs", network.co_occurs), ("precedes", network.precedes)):
        wanted = spliced.edges(edges).cast(EDGES)
        existing = stored.read_edges(transaction, kind, old["key"]).filter(
            pl.any_horizontal(pl.col("first", "second").is_in(spliced.replaced.implode()))
        )
        transaction.write(f"{kind}_delete", lacking(existing, wanted).drop("weight"))
        new_edges[kind], gained[kind] = lacking(wanted, existing), wanted.height - existing.height

    gone = found.join(spliced.bursts, on="key", how="anti")
    transaction.write("bursts_retire", gone.select("key"))
    changed = lacking(spliced.bursts, old).with_columns(pl.col("start", "end").cast(pl.Date))
    transaction.write("bursts_update", changed.join(found, "key", "semi").select("key", "end", "stories"))
    new = changed.join(found, on="key", how="anti")
    store_terms(transaction, stream, census.join(new, on="text", how="semi"))
    new = new.with_columns(term=term_keys(stream, new["text"]))
    transaction.write("bursts_create", new.sort("key"), stream=stream)
    stored.create_edges(transaction, **new_edges)
    transaction.write("terms_release", term_keys(stream, gone["text"].unique()).to_frame())
    return spliced.bursts.height - old.height, gained["co_occurs"]


def read_network(graph: Reader, stream: str, terms: Terms, days: Ranges) -> Network.Parts:
    """The stored bursts of these terms that meet some days, and their edges, in order of text and date."""
    bursts = _bursts_meeting(graph, stream, days).filter(~pl.col("retired"))
    bursts = bursts.with_columns(term=pl.Series(terms.numbers(bursts["text"]), dtype=pl.Int64))
    bursts = bursts.filter(pl.col("term") >= 0).sort("term", "start")
    locate = positions_in(bursts["key"].to_numpy())

    def edges(kind: str) -> Edges:
        table = stored.read_edges(graph, kind, bursts["key"])
        table = table.with_columns(
            pl.Series(end, locate(table[end].to_numpy())) for end in ("first", "second")
        )
        return Edges.of(table.filter(pl.col("second") >= 0))

    columns = (bursts[name].to_numpy(writable=True) for name in ("term", "start", "end", "stories"))
    return Network.Parts(Bursts(*columns), edges("co_occurs"), edges("precedes"))


def keyed_bursts(stream: str, network: Network) -> pl.DataFrame:
    table = network.table
    return table.with_columns(burst_keys(stream, table["text"], table["start"]))


def _bursts_meeting(graph: Reader, stream: str, days: Ranges) -> pl.DataFrame:
    found = stored.read_bursts(graph, stream, days.first, days.last)
    return found.filter(days.meet(found["start"].to_numpy(), found["end"].to_numpy()))
