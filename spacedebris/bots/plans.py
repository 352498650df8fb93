"""Where a bot would like to be, and whether to fire from there."""

from typing import Final

from mypy_extensions import i64

from spacedebris.bots.eyes import Eyes
from spacedebris.sim.asteroids import SLANT
from spacedebris.sim.bodies import ENERGIZED, Body
from spacedebris.sim.ship import LOWEST
from spacedebris.sim.units import PIXEL, per_tick, scale, size
from spacedebris.sim.world import Scene

FAR: Final = 1 << 40


class Goal:
    def __init__(self, x: i64, y: i64, fire: bool = False) -> None:
        self.x: i64 = x
        self.y: i64 = y
        self.fire: bool = fire


def _laser_ticks(scene: Scene, target: Body) -> i64:
    return (scene.ship.y - target.y) // per_tick(scene.rules.laser_speed)


def _lead(scene: Scene, eyes: Eyes, target: Body) -> i64:
    """The column from which this bot believes that a shot would meet the target."""
    error = eyes.habits.aim * PIXEL * (eyes.whim(target, 1) - 50) // 50
    return target.x + target.vx * _laser_ticks(scene, target) + error


def enemy_overhead(scene: Scene, eyes: Eyes) -> bool:
    for enemy in eyes.enemies:
        if enemy.y < scene.ship.y and eyes.whim(enemy, 2) < eyes.habits.trigger:
            miss = size(_lead(scene, eyes, enemy) - scene.ship.x)
            if miss < enemy.half_width + eyes.habits.aim * PIXEL:
                return True
    return False


def collect(scene: Scene, eyes: Eyes) -> Goal | None:
    for powerup in eyes.powerups:
        if powerup.y > 220 * PIXEL and eyes.whim(powerup, 3) < eyes.habits.greed:
            return Goal(powerup.x, powerup.y + 20 * PIXEL)
    return None


def hunt(scene: Scene, eyes: Eyes) -> Goal | None:
    """Get under the enemy that is quickest to finish."""
    best: Goal | None = None
    least: i64 = FAR
    for enemy in eyes.enemies:
        if enemy.y > scene.ship.y - 90 * PIXEL:
            continue
        x = _lead(scene, eyes, enemy)
        effort = size(x - scene.ship.x) + min(enemy.health, 6) * 25 * PIXEL
        if effort < least:
            least = effort
            y = max(eyes.habits.row * PIXEL, enemy.y + enemy.half_height + 210 * PIXEL)
            best = Goal(x, min(y, LOWEST), size(x - scene.ship.x) < enemy.half_width + 30 * PIXEL)
    return best


def bank(scene: Scene, eyes: Eyes) -> Goal | None:
    """Get under the spot on an asteroid that will send it into an enemy."""
    ship = scene.ship
    speed = per_tick(scene.rules.energized_speed)
    best: Goal | None = None
    least: i64 = FAR
    for asteroid in eyes.asteroids:
        if asteroid.state & ENERGIZED or asteroid.y > LOWEST - 90 * PIXEL:
            continue
        x = _lead(scene, eyes, asteroid)
        y = min(max(eyes.habits.row * PIXEL, asteroid.y + 150 * PIXEL), LOWEST)
        for enemy in eyes.enemies:
            ticks = (size(enemy.x - asteroid.x) + size(enemy.y - asteroid.y)) * 2 // (3 * speed)
            ticks += max(_laser_ticks(scene, asteroid), 0)
            across = enemy.x + enemy.vx * ticks - x
            # One that is lower down can still be met on the rebound from the top edge.
            rise = asteroid.y - enemy.y - enemy.vy * ticks
            rebound = rise < 20 * PIXEL
            if rebound:
                rise = asteroid.y + enemy.y + enemy.vy * ticks * 2 + PIXEL
            if size(across) * 2 > rise * SLANT:
                continue
            spot = x - scale(asteroid.half_width * 2, across, rise * SLANT) * 9 // 10
            effort = size(spot - ship.x) + size(y - ship.y) + (size(across) + rise) // 2
            effort += 250 * PIXEL if rebound else 0
            if effort < least:
                least = effort
                best = Goal(spot, y, size(spot - ship.x) < 10 * PIXEL and ship.y > asteroid.y + 60 * PIXEL)
    return best
