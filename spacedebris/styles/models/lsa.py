"""Latent semantic analysis: the truncated singular value decomposition of sessions × terms."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import linalg
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.extmath import randomized_svd
from sklearn.utils.validation import check_is_fitted, validate_data

from spacedebris.errors import InputError
from spacedebris.styles.arrays import Floats, Ints, Matrix, gram, row_products

# The exact solve is cubic in the matrix's shorter side. Past this it gives way to one that is linear.
EXACT_UP_TO = 2500


def usual_dimensions(sessions: int) -> int:
    """The square root of the number of sessions, from 20 to 100: a rule that no result can influence."""
    return int(np.clip(round(sessions**0.5), 20, 100))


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
        place = partial(_along, _axes_of(X[learned], dimensions))
        return place(X), place
    # Hundreds of axes, each as long as the vocabulary, take far more memory than the rows that they mix.
    products = gram(X)
    vectors, values = leading_axes(products[np.ix_(learned, learned)], dimensions)
    _require_axes(values)
    mixtures = np.zeros((X.shape[0], len(values)))
    mixtures[learned] = vectors / values
    return products @ mixtures, partial(_by_mixtures, X, mixtures)


def _axes_of(X: Matrix, count: int) -> Floats:
    """As columns. Only the space that they span matters, and one round of refinement finds that."""
    if min(X.shape) <= EXACT_UP_TO:
        return np.asarray(LSA(count).fit(X).components_.T)
    return np.ascontiguousarray(randomized_svd(X, count, n_oversamples=20, n_iter=1, random_state=0)[2].T)


def _along(axes: Floats, new: Matrix) -> Floats:
    return np.asarray(new @ axes, dtype=np.float64)


def _by_mixtures(known: Matrix, mixtures: Floats, new: Matrix) -> Floats:
    return row_products(new, known) @ mixtures


def _require_axes(values: Floats) -> None:
    if not len(values):
        raise InputError("Every session is empty of terms, so there is nothing to decompose.")


class LSA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Project sessions onto the leading singular vectors of a sessions × terms matrix.

    `n_components` defaults to `usual_dimensions`, and is cut to the rank of the matrix.
    After `fit`: `components_` (dimensions × terms), `singular_values_` and `n_components_`.
    """

    def __init__(self, n_components: int | None = None) -> None:
        self.n_components = n_components

    def fit(self, X: Matrix, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Matrix, y: object = None) -> Floats:
        X = validate_data(self, X, accept_sparse=["csr", "csc"], dtype=[np.float64, np.float32])
        count = usual_dimensions(X.shape[0]) if self.n_components is None else self.n_components
        if count < 1:
            raise InputError(f"LSA needs at least 1 dimension, not {count}.")
        if min(X.shape) > EXACT_UP_TO:
            _, values, components = randomized_svd(X, count, n_oversamples=20, n_iter=5, random_state=0)
            places = X @ components.T
        elif X.shape[0] <= X.shape[1]:
            vectors, values = leading_axes(gram(X), count)
            components, places = (X.T @ (vectors / values)).T, vectors * values
        else:
            vectors, values = leading_axes(gram(X.T), count)
            components, places = vectors.T, X @ vectors
        _require_axes(values)
        # An axis has no direction of its own. Point it at its furthest session, whatever their order.
        signs = np.sign(places[np.abs(places).argmax(axis=0), np.arange(len(values))])
        components *= signs[:, None]
        self.components_, self.singular_values_ = components, values
        self.n_components_ = self._n_features_out = len(values)
        return np.asarray(places * signs, dtype=np.float64)

    def transform(self, X: Matrix) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse=["csr", "csc"], reset=False)
        return np.asarray(X @ self.components_.T, dtype=np.float64)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
