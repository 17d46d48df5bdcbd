"""Array types, and the few sparse operations that the algorithms share."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from coburst.caches import PACKAGE, kernel_folder
from coburst.threads import in_threads

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Matrix: TypeAlias = sparse.csr_matrix
#: Where each row starts, and each cell's column and value.
Cells: TypeAlias = tuple[Ints, Ints, Floats]

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, *, fastmath: bool = False) -> Function:
    """Compile a loop, once if there is somewhere to keep it; it runs without the interpreter's lock."""
    compiled = numba.njit(nogil=True, error_model="numpy", fastmath=fastmath)(function)
    if (folder := kernel_folder()) and compiled is not function:
        # numba takes the folder from a global setting, which the caller's own numba code shares.
        settings: Any = numba.config
        before, settings.CACHE_DIR = settings.CACHE_DIR, "" if folder == PACKAGE else str(folder)
        try:
            compiled.enable_caching()
        finally:
            settings.CACHE_DIR = before
    return cast(Function, compiled)


@kernel
def mixed(digest: int, number: int) -> int:
    """The 64-bit digest of some numbers and one more, for use within kernels."""
    return (digest ^ digest >> 29 ^ number) * 0x1E3779B97F4A7C15 + 1


def slices(count: int, size: int) -> list[slice]:
    """Consecutive batches that cover `count` items; one empty batch if there are none."""
    return [slice(a, b) for a, b in pairwise([0, *range(size, count, size), count])]


def offsets_of(lengths: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The ranges [start, start + length), one after another."""
    offsets = offsets_of(lengths)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)


def positions_in(keys: Ints) -> Callable[[ArrayLike], Ints]:
    """A function that finds keys among these distinct ones, and gives -1 for others."""
    order = np.append(np.argsort(keys), -1)
    ordered = np.append(keys[order[:-1]], -1)

    def locate(wanted: ArrayLike) -> Ints:
        places = np.searchsorted(ordered[:-1], wanted)
        return np.where(ordered[places] == wanted, order[places], -1)

    return locate


def places_of(texts: pl.Series, among: pl.Series) -> Ints:
    """Each text's place among distinct ones, or -1."""
    return texts.replace_strict(among, np.arange(len(among)), default=-1, return_dtype=pl.Int32).to_numpy()


def factorised(texts: pl.Series) -> tuple[pl.Series, Ints]:
    """The distinct texts in the order of their first use, and each text's place among them."""
    distinct = texts.unique(maintain_order=True)
    return distinct, texts.cast(pl.Enum(distinct)).to_physical().to_numpy().astype(np.int32)


def utf8_of(texts: pl.Series) -> tuple[Ints, Ints]:
    """Texts as kernels take them: all their bytes, and where each text starts."""
    joined = texts.str.join("").cast(pl.Binary).item()
    return np.frombuffer(joined, np.uint8), offsets_of(texts.str.len_bytes().to_numpy())


def matrix(rows: Ints, columns: Ints, values: Floats | Ints | float, shape: tuple[int, int]) -> Matrix:
    """A sparse matrix in which repeated cells add up."""
    data = np.broadcast_to(np.asarray(values, np.float32), len(rows)).copy()
    return sparse.csr_matrix((data, (rows, columns)), shape=shape)


def incidence(offsets: Ints, columns: Ints, width: int) -> Matrix:
    """A matrix of ones, given each row's columns."""
    return sparse.csr_matrix((np.ones(len(columns), np.float32), columns, offsets), (len(offsets) - 1, width))


def row_numbers(table: Matrix) -> Ints:
    """The row of each stored cell."""
    return np.repeat(np.arange(table.shape[0], dtype=np.int32), np.diff(table.indptr))


def row_sums(table: Matrix) -> Floats:
    return np.asarray(table.sum(axis=1), np.float32).ravel()


def scaled(
    table: Matrix, rows: Floats | Flags | None = None, columns: Floats | Flags | None = None
) -> Matrix:
    data = table.data.astype(np.float32)
    if rows is not None:
        data *= np.repeat(rows.astype(np.float32), np.diff(table.indptr))
    if columns is not None:
        data *= columns.astype(np.float32)[table.indices]
    return sparse.csr_matrix((data, table.indices.copy(), table.indptr.copy()), table.shape)


def group_max(groups: Ints, values: NDArray[Any], count: int, floor: float = 0) -> Any:
    """The largest value in each of `count` groups."""
    best = np.full(count, floor, values.dtype)
    np.maximum.at(best, groups, values)
    return best


def ranks(groups: Ints, scores: Floats) -> Ints:
    """Each score's place in its group, from 0 for the highest; ties keep their order."""
    place = pl.col("score").rank("ordinal", descending=True).over("group").cast(pl.Int32) - 1
    return pl.DataFrame({"group": groups, "score": scores}).select(place).to_series().to_numpy()


def cells_of(table: Matrix) -> Cells:
    """A matrix as kernels take it."""
    return table.indptr, table.indices, table.data.astype(np.float32, copy=False)


def top_products(left: Matrix, right: Matrix, keep: int, floor: float = 0.0) -> Matrix:
    """The `keep` largest cells above `floor` in each row of `left @ right`, which is never held whole."""
    own, other, width = cells_of(left), cells_of(right), right.shape[1]

    def batch(rows: slice) -> Matrix:
        cells = _top_products(own, other, rows.start, rows.stop, width, min(keep, width), np.float32(floor))
        return Matrix(cells, (rows.stop - rows.start, width))

    batches = slices(left.shape[0], 8192)
    return sparse.vstack(in_threads(batch, batches), format="csr") if len(batches) > 1 else batch(batches[0])


# sparse_dot_topn does this too, but holds the interpreter's lock meanwhile.
@kernel
def _top_products(
    left: Cells, right: Cells, first: int, stop: int, width: int, keep: int, floor: np.float32
) -> tuple[Floats, Ints, Ints]:
    (starts, middles, weights), (right_starts, columns, values) = left, right
    sums, touched = np.zeros(width, np.float32), np.empty(width + 1, np.uint32)
    marks = np.full(width, -1, np.int32)
    room = (stop - first + 3) * keep + 1
    kept, scores = np.empty(room, np.int32), np.empty(room, np.float32)
    ends = np.zeros(stop - first + 1, np.int32)
    for row in range(first, stop if keep else first):
        count = 0
        for i in range(starts[row], starts[row + 1]):
            low, high, weight = right_starts[middles[i]], right_starts[middles[i] + 1], weights[i]
            for j in range(np.uint32(low), np.uint32(high)):  # unsigned: no check for wrapping
                column = np.uint32(columns[j])
                sums[column] += weight * values[j]
                touched[np.uint32(count)] = column
                count += marks[column] != row
                marks[column] = row
        start = end = ends[row - first]
        bar = floor
        for column in touched[:count]:
            if sums[column] > bar:
                kept[end], scores[end] = column, sums[column]
                end += 1
                if end - start == 4 * keep:
                    bar, end = keep_largest(kept[start:end], scores[start:end], keep), start + keep
            sums[column] = 0
        if end - start > keep:
            keep_largest(kept[start:end], scores[start:end], keep)
        ends[row - first + 1] = min(end, start + keep)
    return scores[: ends[-1]].copy(), kept[: ends[-1]].copy(), ends


@kernel
def keep_largest(columns: Ints, scores: Floats, keep: int) -> np.float32:
    """Move the largest to the front, and return the least of them. Of equal ones, the first stay."""
    bar, ties, filled = _nth_largest(scores.copy(), keep - 1), keep, 0
    for score in scores:
        ties -= score > bar
    for i in range(len(scores)):
        if scores[i] > bar or (scores[i] == bar and ties > 0):
            ties -= scores[i] == bar
            columns[filled], scores[filled] = columns[i], scores[i]
            filled += 1
    return bar


# np.partition does this too, but takes three seconds to compile.
@kernel
def _nth_largest(values: Floats, place: int) -> np.float32:
    """Quickselect, which reorders the values."""
    low, high = 0, len(values) - 1
    while low < high:
        pivot, left, right = values[place], low, high
        while left <= right:
            while values[left] > pivot:
                left += 1
            while values[right] < pivot:
                right -= 1
            if left <= right:
                values[left], values[right] = values[right], values[left]
                left, right = left + 1, right - 1
        low, high = left if right < place else low, right if place < left else high
    return np.float32(values[place])
