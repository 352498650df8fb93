"""Score how much a session resembles each known name."""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from spacedebris.styles.arrays import Floats, Ints, means_by, unit

# Directions in which the names' centres spread by more than this share of their whole variance are shrunk.
BETWEEN_RIDGE = 0.2


class Resemblance(NamedTuple):
    """Each is sessions × names, and higher is more alike."""

    ranking: Floats  # tells the known names from each other
    # The others tell a name from strangers.
    likeness: Floats  # by angle
    nearness: Floats  # by distance
    nearness_among_names: Floats  # by distance in just the directions of the names' centres

    def evidence(self) -> Floats:
        """Sessions × 3: the scores that tell the first name in the ranking from strangers."""
        sessions, nearest = np.arange(len(self.ranking)), self.ranking.argmax(axis=1)
        return np.column_stack([scores[sessions, nearest] for scores in self[1:]])


class Discriminant:
    """A space that is whitened twice: by the spread within names, then by the spread between them.

    The first plays down how one name's sessions differ. The second plays down what many names share, so that
    a stranger who merely plays like most people resembles nobody. Every name from 0 up needs a session.
    Give the `variance` of another discriminant to put the scores of both on one scale.
    """

    def __init__(self, places: Floats, names: Ints, shrinkage: float, variance: float | None = None) -> None:
        centres = means_by(names, places)
        within = places - centres[names]
        scatter = within.T @ within
        scatter /= shrinkage * np.trace(scatter) / min(places.shape) + 1e-12
        self._root = linalg.cholesky(scatter + np.eye(len(scatter)), lower=True, check_finite=False)
        order = np.argsort(names, kind="stable")
        sessions, names = self._whitened_within(places[order]), names[order]
        centres = means_by(names, sessions)
        self._origin = centres.mean(axis=0)
        self._offsets = centres - self._origin
        self.variance: float = variance or centres.var(axis=0).sum() + 1e-9
        _, spreads, self._axes = linalg.svd(centres, full_matrices=False, check_finite=False)
        self._shrink = 1 - 1 / np.sqrt(1 + spreads**2 / (BETWEEN_RIDGE * self.variance))
        self._centres, self._sessions = (unit(self._whitened_between(rows)) for rows in (centres, sessions))
        self._starts = np.searchsorted(names, np.arange(len(centres)))

    def scores(self, places: Floats, rest: Floats) -> Resemblance:
        """`rest` is the squared length that each session has outside the space.

        Likeness is the mean of two cosines: with a name's centre, and with its closest session, as people may
        have more than one way of playing. The ranking adds the linear discriminant, which noise upsets less.
        """
        once = self._whitened_within(places)
        twice = self._whitened_between(once)
        twice /= np.sqrt((twice**2).sum(axis=1) + rest + 1e-18)[:, None]
        closest = np.maximum.reduceat(twice @ self._sessions.T, self._starts, axis=1)
        likeness = (twice @ self._centres.T + closest) / 2
        offset = once - self._origin
        linear = offset @ self._offsets.T - (self._offsets**2).sum(axis=1) / 2
        squares = (offset**2).sum(axis=1) + rest, ((offset @ self._axes.T) ** 2).sum(axis=1)
        nearness = (-np.log(np.maximum(own[:, None] - 2 * linear, 1e-9)) for own in squares)
        return Resemblance(likeness + linear / self.variance / 2, likeness, *nearness)

    def _whitened_within(self, places: Floats) -> Floats:
        return np.asarray(linalg.solve_triangular(self._root, places.T, lower=True, check_finite=False).T)

    def _whitened_between(self, places: Floats) -> Floats:
        return np.asarray(places - (places @ self._axes.T * self._shrink) @ self._axes)
