"""Means-ends analysis: the player picks the action whose outcome looks best, by their own lights.

Each legal action is described by cues, and a softmax over the weighted cues gives its probability.
"""

from collections import OrderedDict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np

from spacedebris.predict.belief import Array, Belief, softmax
from spacedebris.predict.classifiers import Attributes, Classifier, Options, highest
from spacedebris.predict.cues import change_cues, first_beliefs, habit_contexts, habit_cues
from spacedebris.predict.measure import Measure

T = TypeVar("T")

REMEMBERED = 2000  # entries in each table, so that a game whose states never recur cannot fill the memory
FAR = 1e150  # stands in for an infinite distance, so that differences stay numbers


class Memory(OrderedDict[Hashable, T], Generic[T]):
    """Forgets what was stored longest ago."""

    def store(self, key: Hashable, value: T) -> T:
        self[key] = value
        self.move_to_end(key)
        if len(self) > REMEMBERED:
            self.popitem(last=False)
        return value


@dataclass
class Episode:
    """One attempt at one goal, as it stands after a move."""

    goal: Any = None
    state: Any = None
    last_state: Any = None
    last_outcomes: frozenset[Any] = frozenset()
    last_gain: Array | float = 0.0
    visited: Memory[None] = field(default_factory=Memory)


# In one context: how often each action was taken, and how often chance would have taken it.
_Habit = tuple[dict[Hashable, int], dict[Hashable, float]]
_NO_HABIT: _Habit = ({}, {})


class MeansEnds(Classifier):
    def __init__(self, measures: Sequence[Measure]) -> None:
        self.measures = measures
        self.distances = len(measures)  # how many `_measure` gives
        self.belief = Belief(*first_beliefs(len(measures)))
        self.episode = Episode()
        self.last_actions: tuple[Any, Any] = None, None  # the latest first; habits outlast episodes
        self.habits: Memory[_Habit] = Memory()
        self.outcomes: Memory[frozenset[Any]] = Memory()  # where the player has seen each state lead
        self.values: dict[Any, tuple[float, ...]] = {}  # each state's distances to `measured_goal`
        self.measured_goal: Any = None
        self.judged: tuple[Any, Array, Array] | None = None  # the last question, its cues and its scores

    def likeliest(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> list[Any]:
        return highest(options, self._judge(attributes, state, goal, options)[1].tolist())

    def chances(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> list[float]:
        return list(map(float, softmax(self._judge(attributes, state, goal, options)[1])))

    def learn(self, attributes: Attributes, state: Any, goal: Any, options: Options, action: Any) -> None:
        cues, scores = self._judge(attributes, state, goal, options)
        chosen = list(options).index(action)
        self.belief.learn(cues[None], softmax(scores)[None], np.array([chosen]))
        self._remember(attributes, state, goal, options, action, cues)

    def _judge(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> tuple[Array, Array]:
        """The options' cues and scores. They are kept, since `learn` usually asks the same next."""
        question = (attributes, state, goal, list(options.items()))
        if self.judged is None or self.judged[0] != question:
            cues = self._cues(attributes, state, goal, options)
            self.judged = question, cues, self._scores(state, goal, options, cues)
        return self.judged[1:]

    def _scores(self, state: Any, goal: Any, options: Options, cues: Array) -> Array:
        # Summed row by row, since a matrix product may round equal rows differently and so break a tie.
        scores: Array = (cues * self.belief.weights).sum(1)
        return scores

    def _remember(
        self, attributes: Attributes, state: Any, goal: Any, options: Options, action: Any, cues: Array
    ) -> None:
        self.judged = None
        chance = 1 / len(options)
        for context in self._contexts(attributes, state, goal):
            taken, expected = self.habits.store(context, self.habits.get(context) or ({}, {}))
            taken[action] = taken.get(action, 0) + 1
            for option in options:
                expected[option] = expected.get(option, 0) + chance
        self.last_actions = action, self.last_actions[0]
        outcomes = self.outcomes.store(state, frozenset(options.values()))
        visited = self._episode_at(state, goal).visited
        visited.store(state, None)
        gain = cues[list(options).index(action), : self.distances]
        self.episode = Episode(goal, options[action], state, outcomes, gain, visited)

    def _episode_at(self, state: Any, goal: Any) -> Episode:
        episode = self.episode
        return episode if state == episode.state and goal == episode.goal else Episode()

    def _contexts(self, attributes: Attributes, state: Any, goal: Any) -> list[Hashable]:
        return [*habit_contexts(attributes, self.distances, *self.last_actions), ("state", state)]

    def _measure(self, state: Any, goal: Any) -> list[float]:
        return [measure.value(state, goal) for measure in self.measures]

    def _values(self, states: list[Any], goal: Any) -> Array:
        """A row for each state, and a column for each measure."""
        known = self.values
        if goal != self.measured_goal or len(known) > REMEMBERED:
            known.clear()
            self.measured_goal = goal
        for state in states:
            if state not in known:
                known[state] = tuple([min(max(value, -FAR), FAR) for value in self._measure(state, goal)])
        return np.array([known[state] for state in states], float)

    def _cues(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> Array:
        """A row for each option."""
        outcomes, episode = list(options.values()), self._episode_at(state, goal)
        at_hand = frozenset([state, *outcomes])
        onward = [self.outcomes[each] - at_hand if each in self.outcomes else () for each in outcomes]
        values = self._values([state, *outcomes], goal)
        changes = change_cues(values[0], values[1:])
        opens = changes[0].copy()
        for row, states in enumerate(onward):
            if states and outcomes[row] != goal:
                opens[row] = np.sign(np.abs(values[0]) - np.abs(self._values(list(states), goal)).min(0))
        habits = [self.habits.get(context, _NO_HABIT) for context in self._contexts(attributes, state, goal)]
        counts = np.array([table.get(action, 0) for habit in habits for table in habit for action in options])
        columns = [
            *changes,
            opens,
            changes[0] * episode.last_gain,
            _path_cues(goal, outcomes, onward, episode),
            habit_cues(*counts.reshape(len(habits), 2, -1).transpose(1, 2, 0)),
        ]
        return np.concatenate(columns, axis=1)


def _path_cues(goal: Any, outcomes: list[Any], onward: Sequence[Collection[Any]], episode: Episode) -> Array:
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
