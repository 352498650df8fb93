"""Matrices with a row for each session, dense or sparse, and the few things that are done to all."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Matrix = Any  # Dense or sparse, a row for each session. SciPy has no types to say so.

# A term in this share of the sessions is multiplied faster as a dense column.
DENSE_SHARE = 0.04
DENSE_CELLS = 2_000_000
ROWS_AT_ONCE = 500


def unit(vectors: Floats) -> Floats:
    """Rows scaled to length 1, so that their products are cosines. A row of zeros stays so."""
    lengths: Floats = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-12)


def squared_lengths(rows: Matrix) -> Floats:
    rows = rows.astype(np.float64)
    return np.asarray((rows.power(2) if sparse.issparse(rows) else rows**2).sum(axis=1)).ravel()


def membership(groups: Ints, count: int = 0) -> Matrix:
    """A sparse groups × sessions matrix of ones, which sums the rows of each group."""
    size = len(groups)
    shape = (max(count, int(groups.max()) + 1), size)
    return sparse.csr_array((np.ones(size, np.float32), (groups, np.arange(size))), shape=shape)


def means_by(groups: Ints, rows: Matrix) -> Floats:
    """The mean row of each group."""
    sums = membership(groups) @ rows
    sums = sums.toarray() if sparse.issparse(sums) else sums
    return np.asarray(sums / np.maximum(np.bincount(groups), 1)[:, None], dtype=np.float64)


def gram(matrix: Matrix) -> Floats:
    """The product of every row with every other."""
    return row_products(matrix, matrix)


def row_products(rows: Matrix, others: Matrix) -> Floats:
    """`rows @ others.T`, in double precision."""
    if not (sparse.issparse(rows) and sparse.issparse(others)):
        return np.asarray(rows.astype(np.float64, copy=False) @ others.astype(np.float64, copy=False).T)
    right = sparse.csc_array(others)
    is_common = np.diff(right.indptr) > DENSE_SHARE * right.shape[0]
    rare, common = right[:, ~is_common].T.astype(np.float64), np.flatnonzero(is_common)
    products = np.empty((rows.shape[0], right.shape[0]))
    height = max(1, len(products) if rows is others else min(len(products), ROWS_AT_ONCE))
    width = max(1, DENSE_CELLS // max(height, right.shape[0]))
    for top in range(0, len(products), height):
        left = right if rows is others else sparse.csc_array(rows[top : top + height])
        own = products[top : top + height]
        own[:] = (left[:, ~is_common].tocsr() @ rare).toarray()
        for start in range(0, len(common), width):
            columns = common[start : start + width]
            block = right[:, columns].astype(np.float64, copy=False).toarray()
            own += (block if left is right else left[:, columns].toarray()) @ block.T
    return products


def by_size(labels: Ints) -> Ints:
    """The same grouping, numbered from 0 with the largest group first."""
    _, first, members, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((first, -sizes)))[members]


def principal(rows: Floats, most: int) -> tuple[Floats, Floats]:
    """The centred rows' places along their main axes, and those axes as rows."""
    centred = rows - rows.mean(axis=0)
    if len(rows) > 2 * rows.shape[1]:
        axes = np.linalg.eigh(centred.T @ centred).eigenvectors.T[::-1][:most]
    else:
        axes = np.linalg.svd(centred, full_matrices=False).Vh[:most]
    axes = axes * np.sign(axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]
    return centred @ axes.T, axes


def count_holders(values: Sequence[Hashable], players: Ints) -> tuple[Ints, Ints]:
    """A number for each session's value, and for each of those numbers how many players have it."""
    numbers: dict[Hashable, int] = {}
    codes = np.array([numbers.setdefault(value, len(numbers)) for value in values])
    count = players.max() + 1
    return codes, np.bincount(np.unique(codes * count + players) // count)
