"""A model of when a player's keys change, and to what, so that it can fly as they do.

The keys are three axes: across, down and fire. On every tick each axis may leave its value for another.
The chance of each such change is a logistic regression on the scene and on how long the keys have been held.
"""

import math
import os
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Self

import numpy as np
from scipy.special import expit

from spacedebris.errors import InputError
from spacedebris.predict.belief import Array
from spacedebris.predict.recorded import rules_of
from spacedebris.predict.shooter import ACTION_OF_COMMAND, KEYS, Ints, Sight, key_ages
from spacedebris.recording import load
from spacedebris.sim import PIXEL, TICKS_PER_SECOND, Command, Rules, Scene, command
from spacedebris.telemetry.frames import Frames

LOOK_TICKS = 4  # between looks at the scene
# Penalties on the square of each weight, for the scene and for timing, keep rare situations near the player's
# usual rate. Those that predict best make the model answer the scene too faintly to fly well.
PREDICTING_PENALTIES, FLYING_PENALTIES = (4.0, 2.0), (0.25, 1.0)
USUAL_PERCENTILES = (2, 98)  # of the player's places, across and down
STRAY_PIXELS = 10  # each so many beyond those places add 1 to the log odds of heading back
AXES = ((0, -1, 1), (0, -1, 1), (0, 1))
CHANGES = [
    (axis, old, new) for axis, values in enumerate(AXES) for old in values for new in values if new != old
]

_AGE_EDGES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 19, 23, 28, 36, 48, 64, 96]  # ticks
_AGE_RANGE = np.searchsorted(_AGE_EDGES, np.arange(_AGE_EDGES[-1] + 1), "right")
_AGES = len(_AGE_EDGES) + 1
_TIMING_COLUMNS = 3 * _AGES + 10


def _timing(axis: int, keys: Any, ages: Any, changed: Any) -> list[Any]:
    """The columns that describe the keys, for one tick or for arrays of them.

    `changed` says whether an earlier axis has changed on this tick, since fingers often move together.
    """
    age, steered = ages[axis], np.minimum(ages[0], ages[1])
    return [
        _AGE_RANGE.take(age, mode="clip"),
        _AGES + _AGE_RANGE.take(steered, mode="clip"),
        2 * _AGES + _AGE_RANGE.take(np.minimum(steered, ages[2]), mode="clip"),
        3 * _AGES + 1 + keys[0],
        3 * _AGES + 4 + keys[1],
        3 * _AGES + 6 + keys[2],
        3 * _AGES + 8 + changed,
    ]


def _scene(sight: Sight, home: Array, rules: Rules) -> Array:
    """A row of cues for each frame, each between about −1 and 1."""
    x, y, above = sight.x - home[0], sight.y - home[1], sight.down < 0
    cues = [np.ones(len(x)), x / 300, np.tanh(x / 60), y / 150, np.tanh(y / 30), np.tanh(y / 60) ** 2]
    laser_ticks = (-sight.down).clip(0) * TICKS_PER_SECOND / int(rules.laser_speed)
    lead = sight.velocities()[0] * laser_ticks * (sight.enemies | sight.asteroids)
    aim = (sight.across + lead).astype(np.int64)  # where a laser would meet each target
    for which in (sight.enemies & above, sight.asteroids & above, sight.shots & above, sight.powerups):
        there, across, down = sight.nearest(which, aim)
        near = there * np.exp(-((across / 50) ** 2))
        cues += [there, near, np.tanh(across / 30), np.tanh(across / 150), np.tanh(down / 100)]
    close = sight.threats * np.exp(-((sight.across / 90) ** 2) - (sight.down / 220) ** 2)
    cues += [np.tanh(np.bincount(sight.frame, each)) for each in (close, close * np.sign(sight.across))]
    return np.column_stack([*cues, *_oncoming(sight), sight.danger()[:, [0, 1, 2, 3, 6]] > 0])


def _oncoming(sight: Sight) -> list[Array]:
    """How much is about to pass close to the ship, and on which side of it, across and down."""
    vx, vy = sight.velocities()
    ticks = -(sight.across * vx + sight.down * vy) / np.maximum(vx * vx + vy * vy, 1e-9)  # until nearest
    across, down = sight.across + vx * ticks, sight.down + vy * ticks
    urgent = sight.threats * (ticks > 0) * np.exp(-(across**2 + down**2) / 60**2 - (ticks / 45) ** 2)
    sides = (1, np.tanh(across / 15), np.tanh(down / 15))
    return [np.tanh(2 * np.bincount(sight.frame, urgent * side)) for side in sides]


def _regress(cues: Array, happened: Array, penalties: tuple[float, float]) -> Array:
    """Penalized logistic regression by Newton's method. The first cue is the constant."""
    start = np.zeros(cues.shape[1])
    start[0] = math.log((happened.sum() + 0.1) / (len(happened) - happened.sum() + 2))
    penalty = np.repeat(penalties, [len(start) - _TIMING_COLUMNS, _TIMING_COLUMNS])
    weights = start.copy()
    for _ in range(30):
        chances = expit(cues @ weights)
        rooted = cues * np.sqrt(chances * (1 - chances))[:, None]
        gradient = (happened - chances) @ cues - penalty * (weights - start)
        step = np.linalg.solve(rooted.T @ rooted + np.diag(penalty), gradient)
        longest = np.abs(step).max()
        weights += step / max(longest / 1.5, 1)  # a whole step can overshoot on a rare change
        if longest < 0.02:
            break
    return weights


class Imitator:
    """Learns from a player's games. `pilot(seed)` then plays as they do."""

    def __init__(self, games: Iterable[tuple[Frames, Rules]]) -> None:
        games = [(frames, rules) for frames, rules in games if len(frames) > 1]
        if not games:
            raise InputError("An Imitator needs at least one game of the shooter to learn from.")
        ships = np.concatenate([frames.ship for frames, _ in games])
        places = np.array([ships["x"], ships["y"]])
        self._home = np.median(places, axis=1)
        self._usual = np.percentile(places, USUAL_PERCENTILES, axis=1).T.tolist()
        scene, keys, ages, after = map(
            np.concatenate, zip(*(self._ticks(*game) for game in games), strict=True)
        )
        weights = []
        for axis, old, new in CHANGES:
            at = keys[:, axis] == old
            changed = (after[at, :axis] != keys[at, :axis]).any(1)
            cues = _all_cues(axis, scene[at], keys[at], ages[at], changed)
            happened = 1.0 * (after[at, axis] == new)
            weights.append(
                [_regress(cues, happened, each) for each in (PREDICTING_PENALTIES, FLYING_PENALTIES)]
            )
        self._predicting_weights, self._flying_weights = np.swapaxes(weights, 0, 1)

    @classmethod
    def from_recordings(cls, paths: Iterable[str | os.PathLike[str]]) -> Self:
        return cls((session.stored_frames, rules_of(session.header)) for session in map(load, paths))

    def change_chances(self, frames: Frames, rules: Rules) -> Array:
        """For each tick of a game but the first: the chance that its keys differ from the last tick's."""
        scene, keys, ages, _ = self._ticks(frames, rules)
        stays = np.ones((len(AXES), len(keys)))
        for (axis, old, _), weights in zip(CHANGES, self._predicting_weights, strict=True):
            at = keys[:, axis] == old
            stays[axis, at] -= expit(_all_cues(axis, scene[at], keys[at], ages[at], 0) @ weights)
        chances: Array = 1 - stays.clip(0).prod(0)
        return chances

    def pilot(self, seed: int = 0) -> Callable[[Scene], Command]:
        """A player for one game. Call it once a tick, as you would a bot's `command`."""
        dice, keys, ages = Random(seed), [0, 0, 0], [1, 1, 1]
        scene_weights, timing_weights = np.split(self._flying_weights, [-_TIMING_COLUMNS], axis=1)
        timing, urges = timing_weights.tolist(), list[float]()

        def fly(scene: Scene) -> Command:
            if not urges or scene.tick % LOOK_TICKS == 1:
                cues = _scene(Sight.of_scene(scene), self._home, scene.rules)[0]
                urges[:] = (scene_weights @ cues).tolist()
            after, strayed = keys.copy(), self._strayed(scene)
            for axis in range(len(AXES)):
                columns, roll = _timing(axis, keys, ages, after != keys), dice.random()
                for change, (its_axis, old, new) in enumerate(CHANGES):
                    if its_axis == axis and old == keys[axis] and roll >= 0:
                        urge = urges[change] - (new - old) * strayed[axis]
                        roll -= expit(urge + sum([timing[change][each] for each in columns]))
                        if roll < 0:
                            after[axis] = new
            ages[:] = [age + 1 if old == new else 1 for age, old, new in zip(ages, keys, after, strict=True)]
            keys[:] = after
            return command(keys[0], keys[1], bool(keys[2]))

        return fly

    def _strayed(self, scene: Scene) -> list[float]:
        """For each axis, how far the ship is beyond the player's usual places.

        The games say little about what the player would do there, so small errors would otherwise add up.
        """
        places = int(scene.ship.x) / PIXEL, int(scene.ship.y) / PIXEL
        beyond = [at - min(max(at, low), high) for at, (low, high) in zip(places, self._usual, strict=True)]
        return [beyond[0] / STRAY_PIXELS, beyond[1] / STRAY_PIXELS, 0]

    def _ticks(self, frames: Frames, rules: Rules) -> tuple[Array, Ints, Ints, Ints]:
        """For each tick but the last: the scene as last looked at, the keys, their ages and the next keys."""
        keys = KEYS[ACTION_OF_COMMAND[frames.ticks["command"]]]
        ages = np.column_stack([key_ages(axis) for axis in keys.T])
        looks = frames.take(np.arange(0, len(frames), LOOK_TICKS))
        scene = _scene(Sight.of_frames(looks, rules), self._home, rules).repeat(LOOK_TICKS, axis=0)
        return scene[: len(keys) - 1], keys[:-1], ages[:-1], keys[1:]


def _all_cues(axis: int, scene: Array, keys: Ints, ages: Ints, changed: Any) -> Array:
    timing = np.zeros((len(scene), _TIMING_COLUMNS))
    for columns in _timing(axis, keys.T, ages.T, changed):
        timing[np.arange(len(scene)), columns] = 1
    return np.hstack([scene, timing])
