"""Do the players fall into groups, and if so, which? There is one point for each player, in grains."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacedebris.significance import ALPHA
from spacedebris.styles.arrays import Floats, Ints, by_size
from spacedebris.styles.models.partitions import distances_to_parts, partitions
from spacedebris.styles.models.valleys import Valleys

FEWEST_PLAYERS = 8
TESTED_PLAYERS = 200
MOST_GROUPS = 8
SMALLEST_GROUP, SMALLEST_SHARE = 4, 0.05
# A player this many times further from their group than is usual takes no part in the test.
STRAY = 2.6
MOST_SET_ASIDE = 0.2
# Of the 5%, the first look takes most. The rest is for a second, at other habits or within a group.
FIRST_LOOK, SECOND_LOOK = 0.8, 0.2


@dataclass(frozen=True)
class Structure:
    """The test for groups: `players` were tested, and form this many `groups`."""

    found: bool
    p: float
    players: int
    groups: int


class Groups(NamedTuple):
    labels: Ints  # numbered from the largest
    p: float

    @property
    def number(self) -> int:
        return int(self.labels.max()) + 1

    def structure(self) -> Structure | None:
        """None if the players were too few to test."""
        size = len(self.labels)
        if size < FEWEST_PLAYERS:
            return None
        return Structure(self.number > 1, self.p, min(size, TESTED_PLAYERS), self.number)


def sample_of_players(count: int) -> Ints:
    return np.sort(np.random.default_rng(0).permutation(count)[:TESTED_PLAYERS])


def find_groups(points: Floats, look: float = FIRST_LOOK, cohort: int = 0) -> Groups:
    """The most groups that all have a valley between them.

    `look` is this test's share of `ALPHA`, and `cohort` the number of players if these are only some of them.
    """
    nothing = np.zeros(len(points), np.int64)
    if len(points) < FEWEST_PLAYERS or not points.size:
        return Groups(nothing, 1.0)
    sample = sample_of_players(len(points))
    tested = points[sample]
    valleys = Valleys(tested, cohort)
    smallest = max(SMALLEST_GROUP, SMALLEST_SHARE * (cohort or len(points)) * len(tested) / len(points))
    tried = [
        (min(1.0, float(np.exp(-valleys.weakest(cores))) / look), cores)
        for parts in partitions(tested, min(MOST_GROUPS, len(tested) // 3))
        if (cores := _cores(tested, parts, smallest))
    ]
    p = min((p for p, _ in tried), default=1.0)
    if p > ALPHA:
        return Groups(nothing, p)
    _, cores = min((each for each in tried if each[0] <= ALPHA), key=lambda each: (-len(each[1]), each[0]))
    members, parts = sample[np.concatenate(cores)], np.repeat(np.arange(len(cores)), list(map(len, cores)))
    labels = distances_to_parts(points, points[members], parts).argmin(axis=1)
    labels[members] = parts
    for part in range(len(cores)):
        own = np.flatnonzero(labels == part)
        finer = find_groups(points[own], SECOND_LOOK, cohort or len(points))
        labels = subdivided(labels, own, finer.labels)
    return Groups(by_size(labels), p)


def subdivided(labels: Ints, members: Ints, parts: Ints) -> Ints:
    """`labels`, with new ones for those `members` who are not in part 0."""
    finer = labels.copy()
    finer[members[parts > 0]] = labels.max() + parts[parts > 0]
    return finer


def _cores(points: Floats, parts: Ints, smallest: float) -> list[Ints]:
    """The parts that are large enough to be groups, without their strays. Empty if too little is left."""
    away = distances_to_parts(points, points, parts)[np.arange(len(points)), parts]
    usual, cores = np.median(away), []
    for part in range(parts.max() + 1):
        own = np.flatnonzero(parts == part)
        own = own[away[own] <= STRAY * max(np.median(away[own]), usual, 1)]
        if len(own) >= smallest:
            cores.append(own)
    return cores if len(cores) > 1 and sum(map(len, cores)) >= (1 - MOST_SET_ASIDE) * len(points) else []
