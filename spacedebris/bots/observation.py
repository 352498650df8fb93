"""What a learning agent is shown, as a fixed count of numbers. docs/agents.md has the table."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from spacedebris.sim.bodies import (
    ASTEROID,
    BOSS,
    CARRIER,
    ENERGIZED,
    LIFE,
    SAFE,
    WINDING_UP,
    Body,
)
from spacedebris.sim.rules import Rules
from spacedebris.sim.units import PIXEL
from spacedebris.sim.world import World

# Numbers are in fixed point, since compiled code is much slower with floats. The field's width is ONE, and
# the other units are chosen so that every number lies from -ONE to ONE under any rules.
ONE: Final = 1 << 18
FIELDS: Final = 8  # of the ship, and of each slot
# Each group of slots ends where the next begins. The ship has slot 0.
ENEMIES: Final = 1
ASTEROIDS: Final = ENEMIES + 8
POWERUPS: Final = ASTEROIDS + 4
SHOTS: Final = POWERUPS + 2
SLOTS: Final = SHOTS + 8
SIZE: Final = FIELDS * SLOTS

INDEX_BITS: Final = 8  # enough for MAX_BODIES


class Observations:
    """`numbers` holds the latest observation of each of `count` games."""

    def __init__(self, count: i64) -> None:
        self.numbers: vec[i32] = vec[i32]([0] * (count * SIZE))
        # For each slot, its body's squared distance from the ship, and in the low bits its index in `bodies`.
        self._keys: vec[i64] = vec[i64]([0] * SLOTS)

    def observe(self, game: i64, world: World) -> None:
        numbers, keys, ship, start = self.numbers, self._keys, world.ship, game * SIZE
        _write_ship(numbers, start, world)
        # Where the filled slots of each group end.
        enemies: i64 = ENEMIES
        asteroids: i64 = ASTEROIDS
        powerups: i64 = POWERUPS
        shots: i64 = SHOTS
        index: i64 = -1
        for body in world.bodies:
            index += 1
            if not (body.alive() and body.near_field()):
                continue
            across, down = body.x - ship.x, body.y - ship.y
            key = (across * across + down * down) << INDEX_BITS | index
            if CARRIER <= body.kind <= BOSS:
                enemies = _insert(keys, key, ENEMIES, enemies, ASTEROIDS)
            elif body.kind == ASTEROID:
                asteroids = _insert(keys, key, ASTEROIDS, asteroids, POWERUPS)
            elif body.is_powerup():
                powerups = _insert(keys, key, POWERUPS, powerups, SHOTS)
            elif body.is_enemy_shot():
                shots = _insert(keys, key, SHOTS, shots, SLOTS)
        _write_group(numbers, start, world, keys, ENEMIES, enemies, ASTEROIDS)
        _write_group(numbers, start, world, keys, ASTEROIDS, asteroids, POWERUPS)
        _write_group(numbers, start, world, keys, POWERUPS, powerups, SHOTS)
        _write_group(numbers, start, world, keys, SHOTS, shots, SLOTS)


def _insert(keys: vec[i64], key: i64, first: i64, filled: i64, end: i64) -> i64:
    """Keeps the smallest keys of a group in order. Returns where its filled slots now end."""
    for slot in range(first, filled):
        held = keys[slot]
        keys[slot] = min(held, key)
        key = max(held, key)
    if filled == end:
        return end
    keys[filled] = key
    return filled + 1


def _write_group(
    numbers: vec[i32], start: i64, world: World, keys: vec[i64], first: i64, filled: i64, end: i64
) -> None:
    for slot in range(first, filled):
        body = world.bodies[keys[slot] & (1 << INDEX_BITS) - 1]
        _write_body(numbers, start + slot * FIELDS, world, body)
    while filled < end and numbers[start + filled * FIELDS]:  # the slots that the last observation used
        for field in range(i64(FIELDS)):
            numbers[start + filled * FIELDS + field] = 0
        filled += 1


def _write_ship(numbers: vec[i32], at: i64, world: World) -> None:
    ship, rules = world.ship, world.rules
    numbers[at] = ONE if ship.alive() else 0
    numbers[at + 1] = i32(ship.x)
    numbers[at + 2] = i32(ship.y)
    numbers[at + 3] = _share(ship.health, rules.shield)
    numbers[at + 4] = _share(min(world.lives, 10), 10)
    numbers[at + 5] = _share(max(world.loaded_at - world.tick, 0), rules.reload_ticks)
    numbers[at + 6] = _share(ship.timer, rules.safe_ticks) if ship.state & SAFE else 0
    numbers[at + 7] = _share(world.ticks - world.tick, world.ticks)


def _write_body(numbers: vec[i32], at: i64, world: World, body: Body) -> None:
    numbers[at] = ONE
    numbers[at + 1] = i32(body.x - world.ship.x)
    numbers[at + 2] = i32(body.y - world.ship.y)
    numbers[at + 3] = _share(body.vx, 20 * PIXEL)
    numbers[at + 4] = _share(body.vy, 20 * PIXEL)
    numbers[at + 5] = _share(body.half_width, 128 * PIXEL)
    numbers[at + 6] = _share(body.timer if body.kind == ASTEROID else body.health, _full(world.rules, body))
    numbers[at + 7] = ONE if body.state & (WINDING_UP | ENERGIZED) or body.kind == LIFE else 0


def _full(rules: Rules, body: Body) -> i64:
    """The hits or energy that it begins with. A shot's damage is set against a whole shield."""
    if body.kind == ASTEROID:
        return rules.energy_ticks
    if body.is_laser():
        return rules.shield
    if body.is_powerup():
        return rules.powerup_hits
    if body.kind == BOSS:
        return rules.boss_hits
    return rules.carrier_hits if body.kind == CARRIER else rules.fighter_hits


def _share(part: i64, whole: i64) -> i32:
    return i32(part * ONE // whole)
