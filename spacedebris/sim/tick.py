"""One tick, in the order of the rules."""

from typing import Final

from spacedebris.sim.asteroids import calm, run_asteroids
from spacedebris.sim.bodies import DESTROYED, ENERGIZED, PLAYER, SAFE, Asteroid, Body
from spacedebris.sim.commands import COMMANDS, Command
from spacedebris.sim.enemies import ram, run_enemies
from spacedebris.sim.lasers import land_laser
from spacedebris.sim.powerups import run_powerups
from spacedebris.sim.ship import begin_next_life, steer_ship
from spacedebris.sim.units import PIXEL
from spacedebris.sim.waves import run_waves
from spacedebris.sim.wingman import steer_wingman
from spacedebris.sim.world import World

MARGIN: Final = 100 * PIXEL  # this far off the field, a body is out of sight and forgotten


def step(world: World, command: Command) -> None:
    if world.over:
        raise ValueError("the game is over")
    if world.events:
        world.events = []
    _age(world)
    run_waves(world, command)
    steer_ship(world, command)
    if world.wingman is not None:
        steer_wingman(world, world.wingman, COMMANDS[command.wingman])
    run_enemies(world)
    _move(world)
    run_asteroids(world)
    run_powerups(world)
    _collide(world)
    world.tick += 1
    _end_if_due(world)


def _age(world: World) -> None:
    for body in world.bodies:
        if world.tick >= body.next_fade:
            body.fade(world.tick)
        if body.state & (DESTROYED | ENERGIZED | SAFE):
            body.timer -= 1
            if body.timer == 0:
                _time_up(world, body)


def _time_up(world: World, body: Body) -> None:
    if body.state & SAFE:
        body.state &= ~SAFE
    elif body.kind == PLAYER:
        begin_next_life(world)
    elif body.state & DESTROYED:
        body.gone = True
    elif isinstance(body, Asteroid):
        calm(world, body)


def _move(world: World) -> None:
    for body in world.bodies:
        body.x += body.vx
        body.y += body.vy


def _collide(world: World) -> None:
    for enemy in world.enemies:
        if enemy.alive():
            ram(world, enemy)
    any_gone = False
    for body in world.bodies:
        if body.is_laser():
            body.gone = body.gone or not body.near_field() or land_laser(world, body)
        elif not body.near_field(MARGIN):
            body.gone = True
        any_gone = any_gone or body.gone
    if any_gone:
        world.sweep()


def _end_if_due(world: World) -> None:
    if world.tick == world.ticks:
        world.over = True
        world.score += world.lives * world.rules.life_left_points
