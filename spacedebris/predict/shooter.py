"""The shooter as a goal-directed game. The goal is a clear screen, a full shield and no power-up left."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacedebris.predict.evaluate import Move
from spacedebris.predict.measure import field_measures
from spacedebris.sim import COMMANDS, HEIGHT, PIXEL, TICKS_PER_SECOND, WIDTH, Command, Rules, Scene
from spacedebris.sim.bodies import (
    ASTEROID,
    ASTEROID_RADII,
    BOSS,
    CARRIER,
    CARRIER_LASER,
    DESTROYED,
    ENERGIZED,
    FIGHTER,
    FIGHTER_LASER,
    HIT_AREAS,
    LIFE,
    PLAYER,
    SHIELD,
)
from spacedebris.sim.ship import HIGHEST, LEFTMOST, LOWEST, RIGHTMOST
from spacedebris.telemetry.frames import Frames
from spacedebris.telemetry.views import name_keys

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

MOMENT_TICKS = 10  # how long an option is followed
WARNING_TICKS = 45  # how far ahead a collision counts as danger
MARGIN = 12  # pixels; a near miss is danger too
LINED_UP = 40  # pixels to either side
RAW_STEP = 96  # pixels


class Keys(NamedTuple):
    """An action: the keys that are held."""

    dx: int = 0
    dy: int = 0
    fire: bool = False

    @classmethod
    def of(cls, command: Command) -> "Keys":
        return cls(command.dx, command.dy, command.fire)

    def __str__(self) -> str:
        return name_keys(*self)


ACTIONS = tuple(Keys(dx, dy, fire) for dx in (0, -1, 1) for dy in (0, -1, 1) for fire in (False, True))
KEYS = np.array(ACTIONS, np.int64)  # a row of dx, dy and fire for each action
ACTION_OF_COMMAND = np.array([ACTIONS.index(Keys.of(command)) for command in COMMANDS])


class Summary(NamedTuple):
    """A state. Offsets are the ship's position less the thing's, in pixels, and 0 if there is none."""

    x: int = 0
    y: int = 0
    enemies: int = 0
    enemy_offset: int = 0
    asteroid_offset: int = 0
    powerup_distance: int = 0
    danger: int = 0
    shield_missing: int = 0
    unused_shot: int = 0  # 1 under an enemy and not firing, -1 firing at no enemy
    dx: int = 0
    dy: int = 0
    fire: int = 0
    steering_age: int = 0  # ticks since the direction last changed; 0 in an outcome
    fire_age: int = 0  # the same for the fire key
    tick: int = 0


GOAL = Summary()


# The held keys are measured against a ship at rest, since the next change depends on what is held now.
_EDGES = {
    "enemies": [1],
    "enemy_offset": [-LINED_UP, LINED_UP + 1],
    "asteroid_offset": [],
    "powerup_distance": [1],
    "danger": [1],
    "shield_missing": [50],
    "unused_shot": [],
    "dx": [0, 1],
    "dy": [0, 1],
    "fire": [1],
}
_TIMING_EDGES = {"steering_age": [5, 9, 13, 20], "fire_age": [5, 9, 16, 32]}
MEASURES = field_measures(Summary._fields, _EDGES)
# These are for means-ends alone, since they would make 25 times as many abstract states.
TIMING = field_measures(Summary._fields, _TIMING_EDGES)
MEASURED = [Summary._fields.index(each.name) for each in MEASURES + TIMING]
# Single pixels would never recur, so the raw attributes count them in steps.
_RAW_STEPS = np.array([RAW_STEP, RAW_STEP, 1, RAW_STEP, RAW_STEP, RAW_STEP, 1, 1, 1, 1, 1, 1])
_REACH = np.array(
    [(ASTEROID_RADII[1],) * 2 if kind == ASTEROID else area for kind, area in enumerate(HIT_AREAS)]
)
_REACH += np.array(HIT_AREAS[PLAYER]) + MARGIN
_HEADINGS = KEYS[::2, :2] / np.hypot(*KEYS[::2, :2].T).clip(1)[:, None]
_KEYS, AGES = slice(-6, -3), slice(-3, -1)  # of a summary
_FIELDS = ("kind", "x", "y", "vx", "vy", "state", "health")


def raw_rows(states: Ints) -> Ints:
    """The summary without its times, for one state or a table of them."""
    rows: Ints = np.rint(states[..., : len(_RAW_STEPS)] / _RAW_STEPS).astype(np.int64)
    return rows


def raw_attributes(state: Summary, goal: Summary) -> tuple[int, ...]:
    return tuple(raw_rows(np.array(state)).tolist())


def _among(kinds: Ints, *wanted: int) -> Mask:
    return (sum(1 << kind for kind in wanted) >> kinds & 1).astype(bool)


class Sight:
    """What the player sees in each of several frames. Places are in whole pixels.

    `bodies` has the rows of `_FIELDS` and a column for each body. `frame` says which frame each body is in.
    """

    def __init__(self, bodies: Ints, frame: Ints, rules: Rules) -> None:
        kind, x, y, _, _, state, health = bodies
        ship = kind == PLAYER
        self.x, self.y = x[ship], y[ship]
        self.shield_missing = 100 - 100 * health[ship] // int(rules.shield)
        seen = (state & DESTROYED == 0) & (x >= 0) & (x < WIDTH) & (y >= 0) & (y < HEIGHT)
        self.enemies = seen & _among(kind, CARRIER, FIGHTER, BOSS)
        self.shots = seen & _among(kind, CARRIER_LASER, FIGHTER_LASER)
        self.powerups = seen & _among(kind, LIFE, SHIELD)
        self.asteroids = seen & (kind == ASTEROID) & (state & ENERGIZED == 0)
        self.threats = self.enemies | self.shots | seen & (kind == ASTEROID) & ~self.asteroids
        self.frame, self._bodies = frame, bodies
        self.across, self.down = x - self.x[frame], y - self.y[frame]  # from the ship to each body
        # Where the ship is a moment later in each of the nine directions. The first is to stay.
        steps = np.rint(_HEADINGS * int(rules.ship_speed) * MOMENT_TICKS / TICKS_PER_SECOND).astype(np.int64)
        self.later_x = (self.x[:, None] + steps[:, 0]).clip(LEFTMOST // PIXEL, RIGHTMOST // PIXEL)
        self.later_y = (self.y[:, None] + steps[:, 1]).clip(HIGHEST // PIXEL, LOWEST // PIXEL)

    @classmethod
    def of_frames(cls, frames: Frames, rules: Rules) -> "Sight":
        bodies = np.array([frames.bodies[name] for name in _FIELDS], np.int64)
        return cls(bodies, np.repeat(np.arange(len(frames)), frames.ticks["bodies"]), rules)

    @classmethod
    def of_scene(cls, scene: Scene) -> "Sight":
        rows = [(b.kind, b.x // PIXEL, b.y // PIXEL, b.vx, b.vy, b.state, b.health) for b in scene.bodies]
        return cls(np.array(rows, np.int64).T, np.zeros(len(rows), np.int64), scene.rules)

    def count(self, which: Mask) -> Ints:
        return np.bincount(self.frame[which], minlength=len(self.x))

    def velocities(self) -> NDArray[np.float64]:
        """Across and down for each body, in pixels a tick."""
        return self._bodies[3:5] / PIXEL

    def nearest(self, which: Mask, across: Ints | None = None) -> tuple[Mask, Ints, Ints]:
        """Whether each frame has such a body, and the way across and down to the nearest by column.

        `across` puts the bodies in other columns than their present ones.
        """
        across = self.across if across is None else across
        (bodies,) = which.nonzero()
        bodies = bodies[np.lexsort((np.abs(across[bodies]), self.frame[bodies]))]
        frames = self.frame[bodies]
        first = np.ones(len(bodies), bool)
        first[1:] = frames[1:] != frames[:-1]
        found = np.zeros((3, len(self.x)), np.int64)
        found[:, frames[first]] = first[first], across[bodies[first]], self.down[bodies[first]]
        return found[0] > 0, found[1], found[2]

    def danger(self) -> Ints:
        """For each frame and direction: the threats that would soon hit or graze a ship resting there."""
        frame = self.frame[self.threats]
        kind, x, y, vx, vy, *_ = self._bodies[:, self.threats, None]
        dx, dy, vx, vy = self.later_x[frame] - x, self.later_y[frame] - y, vx / PIXEL, vy / PIXEL
        until_nearest = ((dx * vx + dy * vy) / np.maximum(vx * vx + vy * vy, 1e-9)).clip(0, WARNING_TICKS)
        hits = np.abs(dx - vx * until_nearest) < _REACH[kind, 0]
        hits &= np.abs(dy - vy * until_nearest) < _REACH[kind, 1]
        threat, direction = hits.nonzero()
        return np.bincount(frame[threat] * 9 + direction, minlength=self.later_x.size).reshape(-1, 9)

    def powerup_distance(self) -> Ints:
        """For each frame and direction; 0 if there is no power-up."""
        frame = self.frame[self.powerups]
        _, x, y, *_ = self._bodies[:, self.powerups, None]
        nearest = np.full(self.later_x.shape, np.inf)
        np.minimum.at(nearest, frame, np.hypot(self.later_x[frame] - x, self.later_y[frame] - y))
        return np.array(np.ceil(np.nan_to_num(nearest, posinf=0)), np.int64)


class KeyChanges(NamedTuple):
    """A run of moves as arrays. Actions are places in ACTIONS, and a summary is a row of its fields."""

    states: Ints
    outcomes: Ints  # moves × ACTIONS: the summary a moment later, with only the ship moved
    held: Ints  # the one action that is not an option
    actions: Ints

    def moves(self) -> Iterator[Move]:
        for state, outcomes, held, action in zip(*(each.tolist() for each in self), strict=True):
            options = dict(zip(ACTIONS, map(Summary._make, outcomes), strict=True))
            del options[ACTIONS[held]]
            yield Move(Summary(*state), GOAL, options, ACTIONS[action])


def key_ages(values: Ints) -> Ints:
    """At each tick, for how many ticks the value has been what it is, that one included."""
    ticks = np.arange(len(values))
    return ticks + 1 - np.maximum.accumulate(ticks * (np.diff(values, prepend=values[:1]) != 0))


def key_changes(frames: Frames, rules: Rules, at_once: int = 400) -> Iterator[KeyChanges]:
    """Every change of keys in a game, with the frame that the player saw before it."""
    keys = ACTION_OF_COMMAND[frames.ticks["command"]]
    before = np.flatnonzero(np.diff(keys))
    ages = np.column_stack([key_ages(keys // 2), key_ages(keys % 2)])
    for start in range(0, len(before), at_once):
        ticks = before[start : start + at_once]
        outcomes = _outcomes(Sight.of_frames(frames.take(ticks), rules), ticks + 1)
        held = keys[ticks]
        states = outcomes[np.arange(len(ticks)), held % 2]  # the ship where it is, firing or not
        states[:, _KEYS], states[:, AGES] = KEYS[held], ages[ticks]
        yield KeyChanges(states, outcomes, held, keys[ticks + 1])


def _outcomes(sight: Sight, ticks: Ints) -> Ints:
    moved, above = sight.later_x - sight.x[:, None], sight.down < 0
    enemy, to_enemy, _ = (each[:, None] for each in sight.nearest(sight.enemies & above))
    asteroid, to_asteroid, _ = (each[:, None] for each in sight.nearest(sight.asteroids & above))
    scene = np.broadcast_arrays(
        sight.later_x,
        sight.later_y,
        sight.count(sight.enemies)[:, None],
        enemy * (moved - to_enemy),
        asteroid * (moved - to_asteroid),
        sight.powerup_distance(),
        sight.danger(),
        sight.shield_missing[:, None],
        enemy * (np.abs(moved - to_enemy) <= LINED_UP),
    )
    outcomes = np.zeros((len(ticks), len(ACTIONS), len(GOAL)), np.int64)
    outcomes[..., : len(scene)] = np.stack(scene, -1).repeat(2, axis=1)
    outcomes[..., Summary._fields.index("unused_shot")] -= KEYS[:, 2]
    outcomes[..., _KEYS], outcomes[..., -1] = KEYS, ticks[:, None]
    return outcomes
