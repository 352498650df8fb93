"""Means-ends for a player who is expected to be like other people."""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from spacedebris.predict.belief import Array, Belief
from spacedebris.predict.classifiers import Attributes, Options
from spacedebris.predict.cues import MEASURE_CUES, PATH_CUES, first_beliefs
from spacedebris.predict.evaluate import Move
from spacedebris.predict.fitting import Example, Fit
from spacedebris.predict.means_ends import MeansEnds
from spacedebris.predict.measure import Measure
from spacedebris.predict.routes import EDGES, MovesLeft, Routes

PERSONAL = 0.05  # the share of each variance that is left when other people have given the means
SETTLING_MOVES = 20  # after this many, a player's style counts for half


class MoveDescriber(MeansEnds):
    """Describes one player's moves as a population's fit sees them. Known routes give one more measure."""

    def __init__(self, measures: Sequence[Measure], routes: Routes) -> None:
        super().__init__(measures)
        self.distances += 1
        self.moves_left = MovesLeft(routes)
        self.moves = 0
        # Over all moves so far: the cues of the action taken, less the mean of the options' cues.
        self.style = np.zeros(len(first_beliefs(self.distances)[0]))

    def describe(self, move: Move) -> Example:
        state, goal, options, action = move
        cues = self._cues((), state, goal, options)
        kinds, inputs = self._kinds(state, goal, options, cues), self._inputs(state, goal, cues)
        self._remember((), state, goal, options, action, cues)
        return Example(inputs, kinds, list(options).index(action))

    def _remember(
        self, attributes: Attributes, state: Any, goal: Any, options: Options, action: Any, cues: Array
    ) -> None:
        super()._remember(attributes, state, goal, options, action, cues)
        self.style += cues[list(options).index(action)] - cues.mean(0)
        self.moves += 1

    def _measure(self, state: Any, goal: Any) -> list[float]:
        return [*super()._measure(state, goal), self.moves_left(state, goal)]

    def _contexts(self, attributes: Attributes, state: Any, goal: Any) -> list[Hashable]:
        """The attributes given lack the range of the added measure, so they are worked out again."""
        return super()._contexts(self._abstract([state], goal)[0], state, goal)

    def _abstract(self, states: list[Any], goal: Any) -> list[Attributes]:
        edges = [*[measure.edges for measure in self.measures], EDGES]
        return [tuple(map(bisect_right, edges, row)) for row in self._values(states, goal).tolist()]

    def _inputs(self, state: Any, goal: Any, cues: Array) -> Array:
        """For the network: each option's cues, then what all the options share."""
        style = np.append(self.style, self.moves) / (self.moves + SETTLING_MOVES)
        shared = np.concatenate([cues.mean(0), style, [np.log1p(len(self._episode_at(state, goal).visited))]])
        return np.concatenate([cues, shared[None].repeat(len(cues), 0)], axis=1)

    def _kinds(self, state: Any, goal: Any, options: Options, cues: Array) -> list[list[Hashable]]:
        """The kinds of move that each option belongs to, from this very move to what any puzzle shares."""
        count, episode = self.distances, self._episode_at(state, goal)
        came_from = episode.last_state
        last_gain = tuple(np.atleast_1d(episode.last_gain).tolist()) if episode.visited else None
        before, *outcomes = self._abstract([state, *options.values()], goal)
        first_path_cue = count * len(MEASURE_CUES)
        kinds: list[list[Hashable]] = []
        for action, after, row in zip(options, outcomes, map(tuple, cues.tolist()), strict=True):
            gain, opens = row[:count], row[4 * count : 5 * count]
            path = row[first_path_cue : first_path_cue + len(PATH_CUES)]
            going_back = path[2:]
            kinds.append(
                [
                    ("puzzle", state, goal, action),
                    ("puzzle, from", state, goal, came_from, action),
                    ("state", state, action),
                    ("state, from", state, came_from, action),
                    ("state, gain", state, action, gain),
                    ("outcome", options[action], goal),
                    ("abstract action", before, action),
                    ("abstract step", before, after),
                    ("abstract step, from", before, after, last_gain),
                    ("gain, from", gain, last_gain),
                    ("gain, path", gain, path),
                    ("gain, opens", gain, opens),
                    *[(i, before[i], gain[i], opens[i]) for i in range(count)],
                    *[(i, before[i], after[i], going_back, last_gain is None) for i in range(count)],
                ]
            )
        return kinds


class InformedMeansEnds(MoveDescriber):
    """Starts from a population's fit, and adjusts the cues' weights to its own player."""

    def __init__(self, measures: Sequence[Measure], routes: Routes, fit: Fit) -> None:
        super().__init__(measures, routes)
        self.fit = fit
        self.belief = Belief(fit.weights, first_beliefs(self.distances)[1] * PERSONAL)

    def _scores(self, state: Any, goal: Any, options: Options, cues: Array) -> Array:
        kinds, inputs = self._kinds(state, goal, options, cues), self._inputs(state, goal, cues)
        return super()._scores(state, goal, options, cues) + self.fit.corrections(inputs, kinds)
