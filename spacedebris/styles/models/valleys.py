"""The evidence that sets of players have valleys between them, and are not parts of one slope or curve.

Points are in grains: no set counts as narrower than 1, so ties and small counts make no valleys.
"""

from functools import cached_property
from itertools import combinations

import numpy as np
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import distance

from spacedebris.styles.arrays import Floats, Ints

EVEN_WIDTH = np.sqrt(12)  # of an even spread whose standard deviation is 1
SHRINKAGE = 0.3
# A small set's width is uncertain, so the width of all the sets counts as this many more of its players.
BORROWED_PLAYERS = 6
HOPELESS = 1.0
# The least gap, as a share of the sets' length. A smooth curve, cut anywhere, has a valley along some line.
LEAST_GAP, BETWEEN_STRINGS, END_TO_END = 0.25, 0.35, 1.1
NOISE_STEPS = 1.25
STRING_SHARE, POINTING = 0.55, 0.1
FEWEST_TO_SEE_SHAPE = 20  # Among fewer players, a curve cannot be told from a cloud.


class Valleys:
    """`cohort` is the number of players in all, if `points` are only one group of them."""

    def __init__(self, points: Floats, cohort: int = 0) -> None:
        self._points, self._cohort = points, cohort or len(points)

    def weakest(self, sets: list[Ints]) -> float:
        """The evidence for the least clear valley between any two sets: minus the log of its chance."""
        sets = self._with_those_between(sets)
        within = np.concatenate([self._points[own] - self._points[own].mean(axis=0) for own in sets])
        scatter, freedom = within.T @ within, len(within) - len(sets)
        least = np.inf
        for one, other in combinations(sets, 2):
            least = min(least, _evidence(self._points[one], self._points[other], scatter, freedom))
            if least < HOPELESS:
                return 0.0
        return float(least) if all(self._are_apart(*pair) for pair in combinations(sets, 2)) else 0.0

    def _with_those_between(self, sets: list[Ints]) -> list[Ints]:
        """Players in no set may be outliers, but those who lie in a valley count against it."""
        rest = np.setdiff1d(np.arange(len(self._points)), np.concatenate(sets))
        centres = np.array([self._points[own].mean(axis=0) for own in sets])
        away = distance.cdist(self._points[rest], centres)
        nearest = away.argmin(axis=1)
        spans = distance.cdist(centres, centres)[nearest]
        between = (np.hypot(away, away.min(axis=1, keepdims=True)) < spans).any(axis=1)
        return [np.concatenate([own, rest[between & (nearest == part)]]) for part, own in enumerate(sets)]

    @cached_property
    def _distances(self) -> Floats:
        return np.asarray(distance.squareform(distance.pdist(self._points)))

    @cached_property
    def _longest_steps(self) -> Floats:
        """The longest step that a walk from one player to another, by way of any others, has to take."""
        return np.asarray(distance.squareform(hierarchy.cophenet(hierarchy.single(self._points))))

    def _are_apart(self, one: Ints, other: Ints) -> bool:
        gap = self._longest_steps[np.ix_(one, other)].min()
        allowed = self._distances <= np.maximum(gap, self._longest_steps) * (1 + 1e-9)
        steps = np.where(allowed, self._distances + 1e-6, 0)
        # How far each player lies from the other set, following any bends.
        walks = [dijkstra(steps, indices=to, min_only=True)[own] for own, to in ((one, other), (other, one))]
        length = EVEN_WIDTH * np.mean([max(walk.std(ddof=1), 1) for walk in walks])
        sides = [(self._points[own], walk) for own, walk in zip((one, other), walks, strict=True)]
        needed = LEAST_GAP
        if self._cohort < FEWEST_TO_SEE_SHAPE:
            needed = END_TO_END
        elif _share_along_walks(sides) > STRING_SHARE:
            needed = END_TO_END if _pointing(sides, gap) > POINTING else BETWEEN_STRINGS
        # Noise keeps even neighbours apart, and that much of the gap is no gap.
        neighbours = [np.sort(self._distances[np.ix_(own, own)], axis=1)[:, 1] for own in (one, other)]
        noise = NOISE_STEPS * np.median(np.concatenate(neighbours))
        return bool(gap > np.hypot(needed * length, noise))


def _evidence(one: Floats, other: Floats, scatter: Floats, freedom: int) -> float:
    """If the thinner set went on evenly across the gap, how unlikely is it that none of it fell there?"""
    *sides, line = _projected(one, other, scatter, freedom)
    counts = np.array([len(side) - 1 for side in sides])
    squares = (
        counts * [side.var(ddof=1) for side in sides] + BORROWED_PLAYERS * line @ scatter @ line / freedom
    )
    widths = EVEN_WIDTH * np.sqrt((squares / (counts + BORROWED_PLAYERS)).clip(1))
    gap = max(0.0, sides[1].mean() - sides[0].mean() - widths.mean())
    return float((counts * np.log1p(gap / widths)).min())


def _projected(one: Floats, other: Floats, scatter: Floats, freedom: int) -> tuple[Floats, Floats, Floats]:
    """Each set's places along Fisher's discriminant, and that line.

    A player is placed on the line that is found without them. Otherwise even noise would part in two.
    """
    sizes = np.array([len(one), len(other)])
    side, points = np.repeat([0, 1], sizes), np.concatenate([one, other])
    centres = np.array([one.mean(axis=0), other.mean(axis=0)])
    off = points - centres[side]
    pull = off / (sizes[side, None] - 1)
    between = centres[1] - centres[0] + pull * (1 - 2 * side[:, None])
    spreads = (scatter - (off + pull)[:, :, None] * off[:, None]) / (freedom - 1)
    spreads += np.eye(len(scatter)) * (1 + SHRINKAGE * scatter.diagonal().mean() / freedom)
    lines = np.linalg.solve(spreads, between[:, :, None])[:, :, 0]
    lines /= np.linalg.norm(lines, axis=1, keepdims=True) + 1e-300
    places = ((points - centres.mean(axis=0) + pull / 2) * lines).sum(axis=1)
    return places[: len(one)], places[len(one) :], lines.mean(axis=0)


def _share_along_walks(sides: list[tuple[Floats, Floats]]) -> float:
    """The share of the sets' variance that the walk accounts for. Near 1, each is a thin string."""
    left = total = 1e-12
    for points, walk in sides:
        powers = np.vander(walk - walk.mean(), 3 if len(points) > 6 else 2)
        misses = points - powers @ np.linalg.lstsq(powers, points)[0]
        left += (misses**2).sum() * (len(points) - 1) / (len(points) - powers.shape[1])
        total += ((points - points.mean(axis=0)) ** 2).sum()
    return 1 - left / total


def _pointing(sides: list[tuple[Floats, Floats]], gap: float) -> float:
    """Near 1 if two strings' ends point at each other across the gap, and near 0 if they lie side by side."""
    tips, headings = [], []
    for points, walk in sides:
        near = points[np.argsort(walk)[: max(4, (walk <= walk.min() + 1.5 * gap).sum())]]
        centred = near - near.mean(axis=0)
        heading = np.linalg.svd(centred, full_matrices=False).Vh[0]
        heading *= -1 if centred @ heading @ np.arange(len(near)) > 0 else 1
        tips.append(near.mean(axis=0) + (centred @ heading).max() * heading)
        headings.append(heading)
    across = tips[1] - tips[0]
    return float((headings[0] - headings[1]) @ across / (2 * np.linalg.norm(across) + 1e-300))
