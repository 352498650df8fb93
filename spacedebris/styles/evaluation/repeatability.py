"""How well a player's place on an axis repeats from game to game."""

import numpy as np

from spacedebris.styles.arrays import means_by, unit
from spacedebris.styles.evaluation.statistics import Bootstrapped, Players
from spacedebris.styles.models.axes import FEWEST_PLAYERS, MOST_AXES, Axis, components
from spacedebris.styles.models.player_habits import PlayerHabits

FOLDS = 5


def repeatability(cohort: PlayerHabits, axes: list[Axis]) -> list[Bootstrapped | None]:
    """For each axis, the correlation between two games of one player. None if too few played twice.

    An axis is chosen to part the players, so even noise would seem to repeat along it. Each player is
    therefore scored on the most similar axis of the other players.
    """
    people = Players(cohort.players)
    if (people.sizes > 1).sum() < FEWEST_PLAYERS:
        return [None] * len(axes)
    scores, folds = np.zeros((len(axes), len(people.index))), people.folds(FOLDS)
    for is_keys in {axis.is_keys for axis in axes}:
        alike = [place for place, axis in enumerate(axes) if axis.is_keys == is_keys]
        rows = cohort.evened(axes[alike[0]].places)
        means = means_by(people.index, rows)
        for fold in np.unique(folds):
            others = means[np.unique(people.index[folds != fold])]
            loadings, weights = components(others, MOST_AXES["keys" if is_keys else "play"])
            for place in alike if len(loadings) else ():
                cosines = unit(loadings) @ axes[place].loadings
                best = np.abs(cosines).argmax()
                scores[place, folds == fold] = rows[folds == fold] @ weights[best] * np.sign(cosines[best])
    return [people.estimate(people.intraclass(own, people.draws())) for own in scores]
