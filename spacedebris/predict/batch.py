"""Scoring recorded play quickly: a player's moves come in runs of arrays, and no state is built.

Each scorer is called with one player's runs in order, and gives moves × actions of chances. They are the
chances that `GoalModel.probabilities` would have given before each move.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from spacedebris.predict.belief import Array, Belief, softmax
from spacedebris.predict.classifiers import SPARE_VOTES, Classifier
from spacedebris.predict.cues import change_cues, first_beliefs, habit_contexts, habit_cues
from spacedebris.predict.evaluate import Move
from spacedebris.predict.measure import Measure
from spacedebris.predict.model import GoalModel

Ints = NDArray[np.int64]
Context = tuple[Ints | int, ...]  # a number that names it, then columns with a value for each move

NEED_NO_STATES = ("random", "frequent", "knn", "stump", "bayes")  # they read attributes and legal actions


@dataclass
class Run:
    """Successive moves of one player. Each array has a row for each move, and actions are numbered."""

    actions: Ints
    legal: NDArray[np.bool_]  # a column for each action
    raw: Ints
    abstract: Ints
    waited: Ints  # ticks since the last action, in a game that has ticks
    ticks: Ints
    moves: Callable[[], Iterable[Move]]
    # Each measure before the move, and after each action. Only for a game in which no state recurs.
    distances: tuple[Ints, Ints] | None = None

    @cached_property
    def options(self) -> list[dict[int, None]]:
        """Each move's legal actions, without their outcomes."""
        return [_options(legal.tobytes()) for legal in self.legal]

    @cached_property
    def even(self) -> Array:
        """Equal chances for the legal actions."""
        return np.asarray(self.legal / self.legal.sum(1, keepdims=True))

    @cached_property
    def taken(self) -> Array:
        return np.eye(self.legal.shape[1])[self.actions]


@lru_cache(1024)
def _options(legal: bytes) -> dict[int, None]:
    return {action: None for action, allowed in enumerate(legal) if allowed}


Scorer = Callable[[Run, Ints], Array]  # takes a run and its attributes


def ranges(measures: Sequence[Measure], distances: Ints) -> Ints:
    columns = zip(measures, distances.T, strict=True)
    return np.column_stack([np.searchsorted(each.edges, column, "right") for each, column in columns])


def _keys(contexts: Sequence[Context], moves: int) -> Ints:
    """Moves × contexts: a 64-bit hash of each combination of values, so two hardly ever share one."""
    values = np.zeros((max(map(len, contexts)), len(contexts), moves), np.int64)
    for place, context in enumerate(contexts):
        for depth, column in enumerate(context):
            values[depth, place] = column
    keys: Ints = values[0]
    for columns in values[1:]:
        keys = (keys ^ keys >> 29) * 0x2545F4914F6CDD1D + columns
    return keys.T


class Tally:
    """Running totals, kept apart by context."""

    def __init__(self) -> None:
        self._totals: dict[int, Array] = {}

    def before(self, contexts: Sequence[Context], amounts: Array) -> Array:
        """Adds each move's row of `amounts` to each of its contexts, and gives their totals before it."""
        keys = _keys(contexts, len(amounts))
        # Once sorted by key, one cumulative sum serves every context, less an offset where each key starts.
        flat = keys.ravel()
        order = flat.argsort(kind="stable")
        distinct, starts, sizes = np.unique(flat[order], return_index=True, return_counts=True)
        running = np.zeros((len(flat) + 1, amounts.shape[1]))
        amounts.take(order // len(contexts), 0).cumsum(0, out=running[1:])
        earlier = np.array([self._totals.get(each, running[0]) for each in distinct.tolist()])
        offsets = earlier - running[starts]
        self._totals.update(zip(distinct.tolist(), running[starts + sizes] + offsets, strict=True))
        running[:-1] += offsets.repeat(sizes, axis=0)
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        return running.take(places, 0).reshape(*keys.shape, -1)


class History:
    def __init__(self) -> None:
        self._last_two = np.array([-1, -1])

    def before(self, run: Run) -> tuple[Ints, Ints]:
        """The last action before each move, and the one before that."""
        actions = np.concatenate([self._last_two, run.actions])
        self._last_two = actions[-2:]
        return actions[1:-1], actions[:-2]


def shares(run: Run, votes: Array, spare: Array | None = None) -> Array:
    """As `Classifier.chances`. The spare votes are shared evenly, or by the chances in `spare`."""
    votes = votes * run.legal + SPARE_VOTES * (run.even if spare is None else spare)
    votes /= votes.sum(1, keepdims=True)
    return votes


class Votes:
    """A classifier of NEED_NO_STATES, move by move."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier

    def __call__(self, run: Run, attributes: Ints) -> Array:
        count, learn = self._classifier.votes, self._classifier.learn
        votes, counted = np.zeros(run.legal.shape), list[float]()
        rows = map(tuple, attributes.tolist())
        for row, options, action in zip(rows, run.options, run.actions.tolist(), strict=True):
            counted += count(row, None, None, options)
            learn(row, None, None, options, action)
        votes[run.legal] = np.fromiter(counted, float, len(counted))
        return shares(run, votes)


class MeansEnds:
    """Means-ends for runs that have `distances`. It finds the cues of a whole run at once."""

    def __init__(self, measures: Sequence[Measure]) -> None:
        self._measures, self._history, self._habits = measures, History(), Tally()
        self._belief = Belief(*first_beliefs(len(measures), states_recur=False))

    def __call__(self, run: Run, attributes: Ints) -> Array:
        cues, belief = self._cues(run, attributes), self._belief
        illegal = np.where(run.legal, 0, -np.inf)
        chances, start = np.empty(run.legal.shape), 0
        while start < len(chances):
            batch = slice(start, start + belief.moves_until_step)
            start = batch.stop
            chances[batch] = softmax(cues[batch] @ belief.weights + illegal[batch])
            belief.learn(cues[batch], chances[batch], run.actions[batch])
        return chances

    def _cues(self, run: Run, attributes: Ints) -> Array:
        measure_cues, count = [], len(self._measures)
        if count and run.distances:
            # Means-ends has more measures than the run's abstract state.
            attributes = ranges(self._measures, run.distances[0][:, 0])
            before, after = (each.astype(np.float64) for each in run.distances)
            changes = change_cues(before, np.where(run.legal[..., None], after, before))
            measure_cues = [*changes, changes[0]]  # with no known move to open, that cue repeats the first
        contexts = habit_contexts(list(attributes.T), count, *self._history.before(run))
        counts = self._habits.before(contexts, np.hstack([run.taken, run.even]))
        habits = habit_cues(*np.split(counts, 2, axis=2)).swapaxes(1, 2)
        return np.concatenate([*measure_cues, habits], axis=2)


class OneByOne:
    """Any model, move by move."""

    def __init__(self, model: GoalModel, actions: Sequence[Hashable]) -> None:
        self._model, self._actions = model, actions

    def __call__(self, run: Run, attributes: Ints) -> Array:
        rows = []
        for move in run.moves():
            chances = self._model.probabilities(*move[:3])
            rows.append([chances.get(action, 0) for action in self._actions])
            self._model.learn(*move)
        return np.array(rows)
