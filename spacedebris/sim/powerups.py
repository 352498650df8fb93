"""Life and shield power-ups: collected by touch, spoiled by the laser."""

from typing import Final

from mypy_extensions import i64

from spacedebris.sim.bodies import HIT_BY_LASER, LIFE, Body
from spacedebris.sim.rules import Rules
from spacedebris.sim.units import PIXEL, WIDTH, clamp, per_tick, scale
from spacedebris.sim.world import World

REACH: Final = 22 * PIXEL  # the wings collect too, though they cannot be hit
KNOCK: Final = 3 * PIXEL
SETTLING: Final = 16


def make_powerup(rules: Rules, kind: i64, x: i64, y: i64) -> Body:
    powerup = Body(kind, x, y)
    powerup.health = rules.powerup_hits
    powerup.vy = per_tick(rules.powerup_speed)
    return powerup


def knock(world: World, powerup: Body, laser: Body) -> None:
    world.wound(powerup, laser.kind, 1, HIT_BY_LASER)
    if powerup.health == 0:
        world.destroy(powerup, laser.kind)
    else:
        powerup.vx = scale(powerup.x - laser.x, KNOCK, powerup.half_width)
        powerup.vy = -KNOCK


def run_powerups(world: World) -> None:
    for powerup in world.powerups:
        if not powerup.alive():
            continue
        if world.ship.alive() and world.ship.touches(powerup, REACH):
            _collect(world, powerup)
            continue
        powerup.vx -= clamp(powerup.vx, -SETTLING, SETTLING)
        powerup.vy = min(powerup.vy + SETTLING, per_tick(world.rules.powerup_speed))
        powerup.x = clamp(powerup.x, 30 * PIXEL, (WIDTH - 30) * PIXEL)


def _collect(world: World, powerup: Body) -> None:
    if powerup.kind == LIFE:
        world.lives += 1
        world.life_upgrades += 1
    else:
        world.ship.health = min(world.ship.health + world.rules.shield_refill, world.rules.shield)
        world.shield_upgrades += 1
    powerup.gone = True
    world.score += world.rules.pickup_points
    world.report("pickup", powerup, value=world.rules.pickup_points)
