"""LSA spaces from the products of sessions. Only a very large one loads scikit-learn, which is slow."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from spacedebris.errors import InputError
from spacedebris.styles.arrays import Floats, Ints, Matrix, gram, row_products

# The exact solve is cubic in the matrix's shorter side. Past this it gives way to one that is linear.
EXACT_UP_TO = 2500


def leading_axes(products: Floats, count: int) -> tuple[Floats, Floats]:
    """Singular vectors and values from a Gram matrix, largest first, without those that are zero."""
    size = len(products)
    count = min(count, size)
    if count * 4 < size:
        squares, vectors = linalg.eigh(products, subset_by_index=(size - count, size - 1), check_finite=False)
    else:
        squares, vectors = linalg.eigh(products, driver="evd", check_finite=False)
    kept = np.flatnonzero(squares > max(squares[-1], 0) * 1e-12)[::-1][:count]
    return vectors[:, kept], np.sqrt(squares[kept])


def fold_in(products: Floats, known: NDArray[np.bool_], dimensions: int) -> Floats:
    """Every session's place in the space that LSA finds in the `known` ones alone, from the Gram matrix."""
    vectors, values = leading_axes(products[np.ix_(known, known)], dimensions)
    return products[:, known] @ (vectors / values)


def space_of(X: Matrix, learned: Ints, dimensions: int) -> tuple[Floats, Callable[[Matrix], Floats]]:
    """Every row's place in the LSA space of the `learned` rows, and a function that places new rows."""
    if len(learned) > min(EXACT_UP_TO, X.shape[1]):
        place = partial(_along, _axes_of(_by_columns(X[learned]), dimensions))
        return place(X), place
    # Hundreds of axes, each as long as the vocabulary, take far more memory than the rows that they mix.
    products = gram(X)
    vectors, values = leading_axes(products[np.ix_(learned, learned)], dimensions)
    require_axes(values)
    mixtures = np.zeros((X.shape[0], len(values)))
    mixtures[learned] = vectors / values
    return products @ mixtures, partial(_by_mixtures, X, mixtures)


def _axes_of(X: Matrix, count: int) -> Floats:
    """As columns. Only the space that they span matters, and one round of refinement finds that."""
    if X.shape[1] <= EXACT_UP_TO:
        axes, values = leading_axes(gram(X.T), count)
        require_axes(values)
        return axes
    from sklearn.utils.extmath import randomized_svd

    return np.ascontiguousarray(randomized_svd(X, count, n_oversamples=20, n_iter=1, random_state=0)[2].T)


def _along(axes: Floats, new: Matrix) -> Floats:
    return np.asarray(_by_columns(new) @ axes, dtype=np.float64)


def _by_columns(X: Matrix) -> Matrix:
    """Stored so, a wide sparse matrix reads long axes in order, which halves the time of a product."""
    return X.tocsc() if sparse.issparse(X) else X


def _by_mixtures(known: Matrix, mixtures: Floats, new: Matrix) -> Floats:
    return row_products(new, known) @ mixtures


def require_axes(values: Floats) -> None:
    if not len(values):
        raise InputError("Every session is empty of terms, so there is nothing to decompose.")
