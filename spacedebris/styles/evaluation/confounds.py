"""How far the clusters merely follow something duller than style."""

from collections.abc import Hashable, Sequence

import numpy as np

from spacedebris.styles.arrays import Floats, Ints, count_holders, means_by
from spacedebris.styles.evaluation.held_out import HeldOut
from spacedebris.styles.evaluation.statistics import Bootstrapped, Players, kappa
from spacedebris.styles.reading.corpus import AnalysedGame

MOST_VALUES = 200


def confounds(
    games: Sequence[AnalysedGame], clusters: Ints, people: Players
) -> dict[str, Bootstrapped | None]:
    """Kappa for naming a player's cluster from each measure alone. `clusters` are draws × players.

    None if the measure cannot tell these players apart: all have the same values, or no two share one.
    """
    measures = {"game length": _on_an_arc([game.length for game in games], people)}
    if games[0].score is not None:
        measures |= {
            "score": _on_an_arc([game.score or 0 for game in games], people),
            "outcome": _shares([game.outcome for game in games], people),
            "seed": _shares([game.seed for game in games], people),
        }
    if any(game.settings != games[0].settings for game in games):
        measures["play settings"] = _shares([repr(game.settings) for game in games], people)
    if any(game.study_group != games[0].study_group for game in games):
        measures["study group"] = _shares([game.study_group for game in games], people)
    weights, members = people.draws().T, np.eye(clusters.max() + 1, dtype=bool)[clusters.T]
    folds = Players(np.arange(people.count)).folds()
    found: dict[str, Bootstrapped | None] = dict.fromkeys(measures)
    for name, places in measures.items():
        if np.ptp(places, axis=0).any():
            named = HeldOut.of(places, folds).name(members * weights[:, :, None])
            found[name] = people.estimate(kappa(named, members, weights))
    return found


def _on_an_arc(values: Sequence[float], people: Players) -> Floats:
    """Each player's mean as a direction, so that players with nearer values have a higher cosine."""
    means = means_by(people.index, np.array(values, np.float64)[:, None])[:, 0].round(6)
    angles = np.searchsorted(np.sort(means), means) / len(means)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _shares(values: Sequence[Hashable], people: Players) -> Floats:
    """The share of each player's games that have each of the values which most players share."""
    codes, holders = count_holders(values, people.index)
    common = np.argsort(-holders, kind="stable")[:MOST_VALUES]
    return means_by(people.index, 1.0 * (codes[:, None] == common[holders[common] > 1])).round(6)
