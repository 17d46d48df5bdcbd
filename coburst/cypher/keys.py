"""Stable node keys. Every node has one, hashed from what identifies it, under a single constraint."""

from collections.abc import Iterable

from xxhash import xxh3_64_intdigest


def key(*parts: object) -> int:
    return xxh3_64_intdigest("\x1f".join(map(str, parts)).encode()) >> 1


def keys(kind: str, stream: str, names: Iterable[str]) -> list[int]:
    """`key(kind, stream, name)` for many names."""
    prefix = f"{kind}\x1f{stream}\x1f"
    return [xxh3_64_intdigest((prefix + name).encode()) >> 1 for name in names]
