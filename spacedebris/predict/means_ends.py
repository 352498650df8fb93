"""Means-ends analysis: the player picks the action whose outcome looks best, by their own lights.

Each legal action is described by cues, and a softmax over the weighted cues gives its probability.
The weights are a Gaussian belief that takes one Newton step per move, so that few moves teach it much.
"""

from collections import OrderedDict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from spacedebris.predict.classifiers import Attributes, Classifier, Options, highest
from spacedebris.predict.measure import Measure

Array = NDArray[np.float64]
T = TypeVar("T")

# The belief in each cue's weight before the first move: (mean, variance). Every measure starts out the same.
MEASURE_CUES = {
    "takes the measure towards zero": (0.1, 0.2),
    "by how much, beside the other options": (0.0, 0.02),
    "raises it, whatever its sign": (0.0, 0.05),
    "changes it at all": (0.0, 0.05),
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
REMEMBERED = 2000  # entries in each table, so that a game whose states never recur cannot fill the memory
FAR = 1e150  # stands in for an infinite distance, so that differences stay numbers


class _Memory(OrderedDict[Hashable, T], Generic[T]):
    """Forgets what was stored longest ago."""

    def store(self, key: Hashable, value: T) -> T:
        self[key] = value
        self.move_to_end(key)
        if len(self) > REMEMBERED:
            self.popitem(last=False)
        return value


@dataclass
class _Episode:
    """One attempt at one goal, as it stands after a move."""

    goal: Any = None
    state: Any = None
    last_state: Any = None
    last_outcomes: frozenset[Any] = frozenset()
    last_gain: Array | float = 0.0
    visited: _Memory[None] = field(default_factory=_Memory)


# In one context: how often each action was taken, and how often chance would have taken it.
_Habit = tuple[dict[Hashable, int], dict[Hashable, float]]
_NO_HABIT: _Habit = ({}, {})


class MeansEnds(Classifier):
    def __init__(self, measures: Sequence[Measure]) -> None:
        self.measures = measures
        beliefs = [belief for belief in MEASURE_CUES.values() for _ in measures]
        means, variances = zip(*beliefs, *PATH_CUES.values(), *HABIT_CUES.values(), strict=True)
        self.weights: Array = np.array(means)
        self.covariance: Array = np.diag(variances)
        self.episode = _Episode()
        self.last_action: Any = None  # habits outlast episodes
        self.habits: _Memory[_Habit] = _Memory()
        self.outcomes: _Memory[frozenset[Any]] = _Memory()  # where the player has seen each state lead
        self.values: dict[Any, tuple[float, ...]] = {}  # each state's distances to `measured_goal`
        self.measured_goal: Any = None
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

        chance = 1 / len(options)
        for context in self._contexts(attributes, state):
            taken, expected = self.habits.store(context, self.habits.get(context) or ({}, {}))
            taken[action] = taken.get(action, 0) + 1
            for option in options:
                expected[option] = expected.get(option, 0) + chance
        self.last_action = action

        outcomes = self.outcomes.store(state, frozenset(options.values()))
        visited = self._episode_at(state, goal).visited
        visited.store(state, None)
        gain = cues[chosen, : len(self.measures)]
        self.episode = _Episode(goal, options[action], state, outcomes, gain, visited)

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

    def _contexts(self, attributes: Attributes, state: Any) -> list[Hashable]:
        return [(), ("after", self.last_action), ("abstract", attributes), ("state", state)]

    def _values(self, states: list[Any], goal: Any) -> Array:
        """A row for each state, and a column for each measure."""
        known = self.values
        if goal != self.measured_goal or len(known) > REMEMBERED:
            known.clear()
            self.measured_goal = goal
        distances = [measure.distance for measure in self.measures]
        rows = [
            known.get(state) or known.setdefault(state, tuple([each(state, goal) for each in distances]))
            for state in states
        ]
        values = np.array(rows, float)
        if not np.isfinite(values).all():
            checked = [[measure.value(state, goal) for measure in self.measures] for state in states]
            return np.clip(checked, -FAR, FAR)
        return values

    def _cues(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> Array:
        """A row for each option. `learn` reuses the rows that `likeliest` made for the same question."""
        actions, outcomes = list(options), list(options.values())
        question = (attributes, state, goal, actions, outcomes)
        if self.described is None or self.described[0] != question:
            episode = self._episode_at(state, goal)
            at_hand = frozenset([state, *outcomes])
            onward = [self.outcomes[each] - at_hand if each in self.outcomes else () for each in outcomes]
            columns = [
                *self._measure_cues(state, goal, outcomes, onward, episode),
                _path_cues(goal, outcomes, onward, episode),
                self._habit_cues(self._contexts(attributes, state), actions),
            ]
            self.described = question, np.concatenate(columns, axis=1)
        return self.described[1]

    def _measure_cues(
        self, state: Any, goal: Any, outcomes: list[Any], onward: Sequence[Collection[Any]], episode: _Episode
    ) -> list[Array]:
        """Only signs and ratios are used, so a measure's unit makes no difference."""
        values = self._values([state, *outcomes], goal)
        distances = np.abs(values)
        gain = distances[0] - distances[1:]
        later_gain = gain.copy()
        for row, states in enumerate(onward):
            if states and outcomes[row] != goal:
                later_gain[row] = distances[0] - np.abs(self._values(list(states), goal)).min(0)
        largest = np.abs(gain).max(0)
        closer, direction = np.sign(gain), np.sign(values[1:] - values[0])
        return [
            closer,
            gain / (largest + (largest == 0)),
            direction,
            np.abs(direction),
            closer * episode.last_gain,
            np.sign(later_gain),
        ]

    def _habit_cues(self, contexts: list[Hashable], actions: list[Any]) -> Array:
        habits = [self.habits.get(context, _NO_HABIT) for context in contexts]
        odds = [
            [(taken.get(action, 0) + 1) / (expected.get(action, 0) + 1) for action in actions]
            for taken, expected in habits
        ]
        return np.log(odds).T


def _path_cues(goal: Any, outcomes: list[Any], onward: Sequence[Collection[Any]], episode: _Episode) -> Array:
    rows = [
        (
            outcome == goal,
            goal in states,
            outcome == episode.last_state,
            outcome in episode.visited,
            outcome in episode.last_outcomes,
        )
        for outcome, states in zip(outcomes, onward, strict=True)
    ]
    return np.array(rows, float)
