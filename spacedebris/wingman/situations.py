"""The states that the wingman's model of the player sees, measured from the world."""

from collections.abc import Sequence
from typing import NamedTuple

from spacedebris.bots.wingman_flight import aim_column
from spacedebris.sim import PIXEL, World
from spacedebris.sim.asteroids import SLANT
from spacedebris.sim.bodies import ENERGIZED, Body
from spacedebris.wingman.targeting import under_attack

LINING_UP = 100 * PIXEL  # the player may be aiming at an asteroid this near to their column
NEAR_MISS = 130 * PIXEL


class Prospect(NamedTuple):
    """How far the player is from destroying one enemy. At the goal every field is 0."""

    steering: int = 0  # pixels to fly to get under it
    untouched: int = 0  # 1 unless the player has just hit it
    asteroid: int = 0  # 0 if one is flying at it; 1 if the player is under one that could; 2 if any could; 3


class Approach(NamedTuple):
    """How far an enemy is from ramming the player."""

    gap: int = 0  # pixels by which it would miss a player who kept still


def prospects(world: World, enemies: Sequence[Body]) -> list[Prospect]:
    ship = world.ship
    asteroids = [asteroid for asteroid in world.asteroids if asteroid.alive() and asteroid.near_field()]
    return [
        Prospect(
            abs(aim_column(world.rules, ship, enemy) - ship.x) // PIXEL,
            int(not under_attack(world, enemy)),
            min([_asteroid_distance(ship, asteroid, enemy) for asteroid in asteroids], default=3),
        )
        for enemy in enemies
    ]


def approach(ship: Body, enemy: Body) -> Approach:
    column = enemy.x + enemy.vx * max(ticks_to_row(enemy, ship.y), 0)
    return Approach(abs(column - int(ship.x)) // PIXEL)


def ticks_to_row(body: Body, row: int) -> int:
    return (row - int(body.y)) // max(int(body.vy), 1)


def _asteroid_distance(ship: Body, asteroid: Body, enemy: Body) -> int:
    """`Prospect.asteroid`, for one asteroid."""
    across, down = int(enemy.x - asteroid.x), int(enemy.y - asteroid.y)
    if asteroid.state & ENERGIZED:
        # To bounce off the top edge and meet the enemy is to fly straight on and meet its mirror image.
        mirrored = int(2 * asteroid.half_height - enemy.y - asteroid.y)
        flying_at_it = _meets(asteroid, across, down, enemy.vx, enemy.vy) or _meets(
            asteroid, across, mirrored, enemy.vx, -enemy.vy
        )
        return 0 if flying_at_it else 3
    if asteroid.y > ship.y or abs(across) * 2 > -down * SLANT:
        return 3
    return 1 if abs(asteroid.x - ship.x) < LINING_UP else 2


def _meets(asteroid: Body, across: int, down: int, target_vx: int, target_vy: int) -> bool:
    """Whether it passes near a target at this offset before its energy fades."""
    vx, vy = int(asteroid.vx) - target_vx, int(asteroid.vy) - target_vy
    nearest_at = (across * vx + down * vy) / (vx * vx + vy * vy or 1)
    ticks = min(nearest_at, float(asteroid.timer))
    return ticks > 0 and abs(across - vx * ticks) + abs(down - vy * ticks) < NEAR_MISS
