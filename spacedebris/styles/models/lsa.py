"""Latent semantic analysis: the truncated singular value decomposition of sessions × terms."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.extmath import randomized_svd
from sklearn.utils.validation import check_is_fitted, validate_data

from spacedebris.errors import InputError
from spacedebris.styles.arrays import Floats, Matrix, gram
from spacedebris.styles.models.spaces import EXACT_UP_TO, leading_axes, require_axes


def usual_dimensions(sessions: int) -> int:
    """The square root of the number of sessions, from 20 to 100: a rule that no result can influence."""
    return int(np.clip(round(sessions**0.5), 20, 100))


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
        require_axes(values)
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
