"""The cues by which means-ends describes an action, and what it believes of each at first."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from spacedebris.predict.belief import Array

# The belief in each cue's weight before the first move: (mean, variance). Every measure starts out the same.
MEASURE_CUES = {
    "takes the measure towards zero": (0.1, 0.2),
    "by how much, beside the other options": (0.0, 0.02),
    "raises it, whatever its sign": (0.0, 0.05),
    "changes it at all": (0.0, 0.2),
    "opens a known move that takes it towards zero": (0.2, 0.1),
    "goes on as the last move did": (0.2, 0.1),
}
PATH_CUES = {
    "reaches the goal": (3.0, 1.0),
    "opens a known move to the goal": (1.0, 0.3),
    "undoes the last move": (-1.0, 0.5),
    "returns to a state of this episode": (-0.5, 0.5),
    "could have been reached a move ago": (-1.5, 0.5),
}
HABIT_CUES = {
    "is the player's habit": (0.3, 0.3),
    "is their habit after the last action": (0.1, 0.1),
    "is their habit in this abstract state": (0.1, 0.1),
    "is their habit after the last two actions": (0.1, 0.05),
}
RANGE_HABIT = (0.05, 0.03)  # for each measure: is their habit in this range of it, after the last action
STATE_HABIT = (0.2, 0.1)  # is their habit in this very state


def first_beliefs(measures: int, states_recur: bool = True) -> tuple[Array, Array]:
    """The mean and variance of each cue's weight, in the order of the cues.

    Where no state recurs, the last of MEASURE_CUES, PATH_CUES and STATE_HABIT never apply
    and are left out.
    """
    *changes, going_on = ([belief] * measures for belief in MEASURE_CUES.values())
    habits = [*HABIT_CUES.values(), *[RANGE_HABIT] * measures]
    rest = [*going_on, *PATH_CUES.values(), *habits, STATE_HABIT] if states_recur else habits
    means, variances = np.array([*chain(*changes), *rest]).T
    return means, variances


def change_cues(before: Array, after: Array) -> list[Array]:
    """The first four of MEASURE_CUES. `after` is options × measures, for one move or a stack of them.

    Only signs and ratios are used, so a measure's unit makes no difference.
    """
    gain = np.abs(before) - np.abs(after)
    largest = np.abs(gain).max(-2, keepdims=True)
    direction = np.sign(after - before)
    return [np.sign(gain), gain / (largest + (largest == 0)), direction, np.abs(direction)]


def habit_contexts(
    attributes: Sequence[Any], measures: int, last: Any, earlier: Any
) -> list[tuple[Any, ...]]:
    """Where HABIT_CUES and each RANGE_HABIT are counted, for one move or for columns of moves."""
    general = [(0,), (1, last), (2, *attributes), (3, last, earlier)]
    return [*general, *[(4 + index, attributes[index], last) for index in range(measures)]]


def habit_cues(taken: Array, expected: Array) -> Array:
    return np.log((taken + 1) / (expected + 1))
