"""Stable node keys. Every node has one, hashed from what identifies it, under a single constraint."""

from typing import TYPE_CHECKING

from xxhash import xxh3_64_intdigest

if TYPE_CHECKING:
    import polars as pl


def key(*parts: object) -> int:
    return xxh3_64_intdigest("\x1f".join(map(str, parts)).encode()) >> 1


def keys(kind: str, stream: str, names: "pl.Series") -> "pl.Series":
    """`key(kind, stream, name)` for a column of names."""
    import polars as pl

    encoded = (f"{kind}\x1f{stream}\x1f" + names).cast(pl.Binary).to_list()
    return pl.Series("key", [xxh3_64_intdigest(name) >> 1 for name in encoded], pl.Int64)
