"""Asteroids: harmless until the player's laser energizes one, then a weapon that cuts both ways."""

from typing import Final

from spacedebris.sim.bodies import ASTEROID, BOSS, ENERGIZED, HIT_BY_LASER, PLAYER, Asteroid, Body
from spacedebris.sim.enemies import hit_enemy
from spacedebris.sim.ship import can_hurt_ship, hurt_ship
from spacedebris.sim.units import PIXEL, WIDTH, clamp, length, per_tick, scale, size
from spacedebris.sim.world import World

SLANT: Final = 3  # a hit on the very edge sends it this far sideways for every 2 up
MAX_BONUS: Final = 5


def energize(world: World, asteroid: Asteroid, laser: Body) -> None:
    """Send it away from the side that was hit. If it is already flying, bend its course that way."""
    speed = per_tick(world.rules.energized_speed)
    dx = clamp(asteroid.x - laser.x, -asteroid.half_width, asteroid.half_width) * SLANT
    dy = -asteroid.half_width * 2
    push = length(dx, dy)
    dx, dy = scale(dx, speed, push), scale(dy, speed, push)
    if asteroid.state & ENERGIZED:
        dx += scale(asteroid.vx, 1, 2)
        dy += scale(asteroid.vy, 1, 2)
    push = length(dx, dy)
    asteroid.vx, asteroid.vy = scale(dx, speed, push), scale(dy, speed, push)
    asteroid.state |= ENERGIZED
    asteroid.timer = world.rules.energy_ticks
    world.asteroid_hits += 1
    world.wound(asteroid, laser.kind, 0, HIT_BY_LASER)


def run_asteroids(world: World) -> None:
    for asteroid in world.asteroids:
        if asteroid.state & ENERGIZED:
            _bounce(asteroid)
            _strike(world, asteroid)


def calm(world: World, asteroid: Asteroid) -> None:
    """The energy has faded: it drifts down again."""
    speed = per_tick(world.rules.asteroid_speed)
    asteroid.state &= ~ENERGIZED
    asteroid.vx = scale(asteroid.vx, speed, 2 * length(asteroid.vx, asteroid.vy))
    asteroid.vy = speed
    asteroid.kills = 0


def _bounce(asteroid: Asteroid) -> None:
    if asteroid.x < asteroid.half_width:
        asteroid.vx = size(asteroid.vx)
    elif asteroid.x > WIDTH * PIXEL - asteroid.half_width:
        asteroid.vx = -size(asteroid.vx)
    if asteroid.y < asteroid.half_height:
        asteroid.vy = size(asteroid.vy)


def _strike(world: World, asteroid: Asteroid) -> None:
    rules = world.rules
    for enemy in world.enemies:
        if asteroid.touches(enemy) and enemy.alive():
            if enemy.kind == BOSS:
                hit_enemy(world, enemy, ASTEROID, rules.asteroid_boss_hits, 1)
                world.destroy(asteroid, BOSS)
                return
            asteroid.kills += 1
            hit_enemy(world, enemy, ASTEROID, enemy.health, min(asteroid.kills + 1, MAX_BONUS))
    # The grace lets the player fire at an asteroid that overlaps the ship.
    if asteroid.timer <= rules.energy_ticks - rules.asteroid_grace_ticks and can_hurt_ship(world, asteroid):
        hurt_ship(world, ASTEROID, rules.asteroid_damage)
        world.destroy(asteroid, PLAYER)
