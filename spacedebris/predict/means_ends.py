"""Means-ends analysis: the player picks the action whose outcome looks best, by their own lights.

Each legal action is described by cues, and a softmax over the weighted cues gives its probability.
The weights are a Gaussian belief that takes one Newton step per move, so that few moves teach it much.
"""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spacedebris.predict.classifiers import Attributes, Classifier, Options, highest
from spacedebris.predict.measure import Measure

Array = NDArray[np.float64]
T = TypeVar("T")

# The belief in each cue's weight before the first move: (mean, variance). Every measure starts out the same.
MEASURE_CUES = {
    "takes the measure towards zero": (0.1, 0.2),
    "by how much, beside the other options": (0.0, 0.02),
    "raises it, whatever its sign": (0.0, 0.05),
    "goes on as the last move did": (0.2, 0.1),
    "opens a known move that takes it towards zero": (0.2, 0.1),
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
    "is their habit in this very state": (0.2, 0.1),
}
REMEMBERED = 10_000  # entries in each table, so that a game whose states never recur cannot fill the memory
FAR = 1e150  # stands in for an infinite distance, so that differences stay numbers


class _Memory(OrderedDict[Hashable, T], Generic[T]):
    """Forgets what was used longest ago."""

    def recall(self, key: Hashable, make: Callable[[], T]) -> T:
        if key in self:
            self.move_to_end(key)
        else:
            self[key] = make()
            if len(self) > REMEMBERED:
                self.popitem(last=False)
        return self[key]


@dataclass
class _Episode:
    """One attempt at one goal, as it stands after a move."""

    goal: Any = None
    state: Any = None
    last_state: Any = None
    last_action: Any = None
    last_outcomes: tuple[Any, ...] = ()
    last_gain: Array | float = 0.0
    visited: _Memory[None] = field(default_factory=_Memory)


class MeansEnds(Classifier):
    def __init__(self, measures: Sequence[Measure]) -> None:
        self.measures = measures
        beliefs = [belief for belief in MEASURE_CUES.values() for _ in measures]
        means, variances = zip(*beliefs, *PATH_CUES.values(), *HABIT_CUES.values(), strict=True)
        self.weights: Array = np.array(means)
        self.covariance: Array = np.diag(variances)
        self.episode = _Episode()
        self.values: _Memory[list[float]] = _Memory()
        self.outcomes: _Memory[set[Any]] = _Memory()  # where the player has seen each state lead
        self.habits: _Memory[dict[Hashable, list[float]]] = _Memory()  # times taken, and expected by chance
        self.described: tuple[Any, Array] | None = None

    def likeliest(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> list[Any]:
        # Summed row by row, since a matrix product may round equal rows differently and so break a tie.
        scores = (self._cues(attributes, state, goal, options) * self.weights).sum(1)
        return highest(options, scores.tolist())

    def learn(self, attributes: Attributes, state: Any, goal: Any, options: Options, action: Any) -> None:
        cues = self._cues(attributes, state, goal, options)
        chosen = list(options).index(action)
        self._update_belief(cues, chosen)
        self.described = None

        episode = self._episode_at(state, goal)
        for context in self._contexts(attributes, state, episode):
            habit = self.habits.recall(context, dict)
            for option in options:
                habit.setdefault(option, [0.0, 0.0])[1] += 1 / len(options)
            habit[action][0] += 1
        outcomes = tuple(options.values())
        self.outcomes.pop(state, None)
        self.outcomes.recall(state, lambda: set(outcomes))
        episode.visited.recall(state, lambda: None)
        gain = cues[chosen, : len(self.measures)]
        self.episode = _Episode(goal, options[action], state, action, outcomes, gain, episode.visited)

    def _update_belief(self, cues: Array, chosen: int) -> None:
        scores = cues @ self.weights
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        centred = cues - chances @ cues
        curvature = centred * np.sqrt(chances)[:, None]
        if len(curvature) > len(self.weights):  # many options: the same curvature in fewer rows
            curvature = np.linalg.qr(curvature, mode="r")
        spread = curvature @ self.covariance
        shrink = spread.T @ np.linalg.solve(np.eye(len(curvature)) + spread @ curvature.T, spread)
        self.covariance -= (shrink + shrink.T) / 2
        self.weights += self.covariance @ centred[chosen]

    def _episode_at(self, state: Any, goal: Any) -> _Episode:
        episode = self.episode
        return episode if state == episode.state and goal == episode.goal else _Episode()

    def _contexts(self, attributes: Attributes, state: Any, episode: _Episode) -> list[Hashable]:
        return [(), ("after", episode.last_action), ("abstract", attributes), ("state", state)]

    def _values(self, state: Any, goal: Any) -> list[float]:
        return self.values.recall(
            (state, goal),
            lambda: [max(-FAR, min(FAR, float(measure.value(state, goal)))) for measure in self.measures],
        )

    def _cues(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> Array:
        """A row for each option. `learn` reuses the rows that `likeliest` made for the same question."""
        question = (attributes, state, goal, list(options.items()))
        if self.described is None or self.described[0] != question:
            episode = self._episode_at(state, goal)
            outcomes = list(options.values())
            at_hand = {state, *outcomes}
            onward = [self.outcomes.get(outcome, at_hand) - at_hand for outcome in outcomes]
            columns: list[ArrayLike] = [
                *self._measure_cues(state, goal, outcomes, onward, episode),
                self._path_cues(goal, outcomes, onward, episode),
                self._habit_cues(self._contexts(attributes, state, episode), options),
            ]
            self.described = question, np.concatenate(columns, axis=1)
        return self.described[1]

    def _measure_cues(
        self, state: Any, goal: Any, outcomes: list[Any], onward: list[set[Any]], episode: _Episode
    ) -> list[Array]:
        """Only signs and ratios are used, so a measure's unit makes no difference."""
        now = np.array(self._values(state, goal))
        then = np.array([self._values(outcome, goal) for outcome in outcomes])
        distance, later = np.abs(now), np.abs(then)
        gain = distance - later
        for row, states in enumerate(onward):
            if states and outcomes[row] != goal:
                later[row] = np.abs([self._values(ahead, goal) for ahead in states]).min(0)
        largest = np.abs(gain).max(0)
        closer = np.sign(gain)
        return [
            closer,
            gain / np.where(largest > 0, largest, 1),
            np.sign(then - now),
            closer * episode.last_gain,
            np.sign(distance - later),
        ]

    def _path_cues(
        self, goal: Any, outcomes: list[Any], onward: list[set[Any]], episode: _Episode
    ) -> list[list[float]]:
        return [
            [
                outcome == goal,
                goal in states,
                outcome == episode.last_state,
                outcome in episode.visited,
                outcome in episode.last_outcomes,
            ]
            for outcome, states in zip(outcomes, onward, strict=True)
        ]

    def _habit_cues(self, contexts: list[Hashable], options: Options) -> list[list[float]]:
        habits = [self.habits.get(context, {}) for context in contexts]
        tallies = [[habit.get(action, (0.0, 0.0)) for habit in habits] for action in options]
        return [[math.log((taken + 1) / (expected + 1)) for taken, expected in row] for row in tallies]
