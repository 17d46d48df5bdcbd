import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from coburst.arrays import Matrix, ranks, top_products

CELL = st.integers(0, 3)


@given(
    arrays(np.float32, (5, 4), elements=CELL),
    arrays(np.float32, (4, 30), elements=CELL),
    st.integers(0, 40),
    CELL,
)
def test_top_products_are_the_largest_cells_of_the_dense_product(left, right, keep, floor):
    found, dense = top_products(Matrix(left), Matrix(right), keep, floor), left @ right
    for row, cells in zip(found, dense, strict=True):
        assert sorted(row.data, reverse=True) == sorted(cells[cells > floor], reverse=True)[:keep]
        assert len(set(row.indices)) == row.nnz
        assert np.array_equal(cells[row.indices], row.data)


@given(st.lists(st.tuples(CELL, CELL)))
def test_ranks_count_the_higher_scores_and_the_earlier_equal_ones(rows):
    groups, scores = np.array(rows, np.int32).reshape(-1, 2).T
    order = sorted(range(len(rows)), key=lambda row: -scores[row])
    expected = [sum(groups[order[: order.index(row)]] == groups[row]) for row in range(len(rows))]
    assert ranks(groups, scores.astype(np.float32)).tolist() == expected
