"""The paper's experiment: the same sessions as terms, as LSA vectors and, for a baseline, as habits."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from spacedebris.styles.arrays import Floats, Ints, Matrix, gram, means_by, row_products, unit
from spacedebris.styles.evaluation.held_out import HeldOut, held_out_spaces
from spacedebris.styles.evaluation.resampling import k_means_again
from spacedebris.styles.evaluation.statistics import Players
from spacedebris.styles.models.groups import sample_of_players
from spacedebris.styles.models.player_habits import PlayerHabits
from spacedebris.styles.models.spaces import leading_axes

# Held-out tests refit LSA ten times. More sessions than this would cost time and add little.
HELD_OUT_SESSIONS = 1000


class Experiment:
    """Each method gives three results: before LSA, after it, and from the habits."""

    def __init__(self, cohort: PlayerHabits, before: Matrix, after: Floats) -> None:
        self.people = Players(cohort.players)
        self._before, self._after = before, after
        self._habits = cohort.evened(np.arange(len(cohort.habits.columns)))
        self._clusters: dict[int, list[Ints]] = {}
        self._spaces: dict[bytes, Sequence[HeldOut]] = {}

    @cached_property
    def points(self) -> list[Floats]:
        """For each player, the mean of their sessions. Those of terms and of LSA have a length of 1."""
        index = self.people.index
        # Only distances matter, and a few hundred players span all the directions that clusters could take.
        sample = sample_of_players(self.people.count)
        sums = self.people.sums[sample] @ self._before
        sizes = self.people.sizes[sample]
        products = means_by(index, row_products(self._before, sums)) / sizes
        vectors, values = leading_axes(products[sample], len(sample))
        before = products @ (vectors / values)
        return [before, means_by(index, unit(self._after)), means_by(index, self._habits)]

    def clusters(self, count: int) -> list[Ints]:
        """The players' k-means clusters in each draw."""
        if count not in self._clusters:
            self._clusters[count] = [k_means_again(own, count, self.people.draws()) for own in self.points]
        return self._clusters[count]

    def held_out(self, sessions: Ints) -> tuple[Ints, Sequence[HeldOut]]:
        """Which of these sessions are used, and their spaces with each tenth of the players left out."""
        sample = Players(self.people.index[sessions]).sample(HELD_OUT_SESSIONS)
        rows = sessions[sample]
        if rows.tobytes() not in self._spaces:
            folds = Players(self.people.index[rows]).folds()
            spaces = held_out_spaces(gram(self._before[rows]), folds, [None, self._after.shape[1]])
            self._spaces[rows.tobytes()] = [*spaces, HeldOut.of(self._habits[rows], folds)]
        return sample, self._spaces[rows.tobytes()]
