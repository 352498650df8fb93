"""The known sessions, which score new ones and can be tried on their own."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from spacedebris.styles.arrays import Floats, Ints, Matrix, squared_lengths
from spacedebris.styles.models.discriminant import Discriminant, Resemblance
from spacedebris.styles.models.spaces import space_of

DIMENSIONS = 500
SHRINKAGE = 0.05
FOLDS = 5
MOST_PROBES = 400


class Gallery:
    """Known sessions, with the number of each one's name. Sessions of one of `groups` are held out together.

    `probes` are the rows to try the gallery on. `squared_length` is that of every whole session, if the
    columns may leave some of its terms out.
    """

    def __init__(
        self,
        X: Matrix,
        names: Ints,
        groups: Ints,
        dimensions: int = DIMENSIONS,
        shrinkage: float = SHRINKAGE,
        squared_length: float = 0,
    ) -> None:
        self.names, self.shrinkage, self.squared_length = names, shrinkage, squared_length
        self.count = int(names.max()) + 1
        self.folds = _folds(names, groups)
        size = len(names)
        is_exact = min(X.shape) <= dimensions
        chosen = np.random.default_rng(0).permutation(size)[: size if is_exact else max(size // FOLDS, 1)]
        self.probes = np.sort(chosen[:MOST_PROBES])
        # A truncated space fits its own sessions better than new ones, so the probes have no part in it.
        learned = np.arange(size) if is_exact else np.delete(np.arange(size), self.probes)
        self._places, self._place = space_of(X, learned, dimensions)
        self._whole = Discriminant(self._places, names, shrinkage)

    def placed(self, X: Matrix) -> Floats:
        """Each row's place in the LSA space and, in the last column, its squared length outside it."""
        places = self._place(X)
        squares = np.maximum(squared_lengths(X), self.squared_length)
        return np.column_stack([places, np.maximum(squares - (places**2).sum(axis=1), 0)])

    def scores(self, placed: Floats) -> Resemblance:
        return self._whole.scores(placed[:, :-1], placed[:, -1])

    def scores_as_new(self, placed: Floats, rows: Ints) -> Resemblance:
        """Scores for known `rows`, or excerpts of them, with their sessions unlearned. NaN if impossible."""
        scores = np.full((len(Resemblance._fields), len(rows), self.count), np.nan)
        for tried, own in self._held_out(self.folds, placed, rows):
            scores[:, tried] = own
        return Resemblance(*scores)

    def evidence_as_strangers(self, placed: Floats, rows: Ints) -> Floats:
        """`Resemblance.evidence` for known `rows`, or excerpts of them, with their whole name unlearned."""
        evidence = np.zeros((len(rows), len(Resemblance._fields) - 1))
        for tried, own in self._held_out(self.names % FOLDS, placed, rows):
            evidence[tried] = own.evidence()
        return evidence

    def _held_out(
        self, folds: Ints, placed: Floats, rows: Ints
    ) -> Iterator[tuple[NDArray[np.bool_], Resemblance]]:
        for fold in range(FOLDS):
            tried, kept = folds[rows] == fold, folds != fold
            if tried.any() and kept.any():
                names = np.unique(self.names[kept], return_inverse=True)[1]
                model = Discriminant(self._places[kept], names, self.shrinkage, self._whole.variance)
                yield tried, model.scores(placed[tried, :-1], placed[tried, -1])


def _folds(names: Ints, groups: Ints) -> Ints:
    """The fold that holds out each session, or -1 if its name cannot spare it.

    People drift, so a name's successive groups share a fold. Names with as many groups lose one in the
    same folds, since a name that alone had fewer sessions would score lower for it.
    """
    _, first, members = np.unique(groups, return_index=True, return_inverse=True)
    owners, of_group = names[first], np.zeros(len(first), np.int64)
    for name in np.unique(owners):
        own = np.flatnonzero(owners == name)
        of_group[own] = np.arange(len(own)) * FOLDS // len(own)
    folds = of_group[members]
    for name in np.unique(names):
        if np.ptp(folds[names == name]) == 0:
            folds[names == name] = -1
    return folds
