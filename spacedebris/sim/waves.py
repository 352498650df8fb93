"""Which wave comes when, and all that enters the field with it.

Every random draw is made as a wave begins, so a seed gives all players the same waves.
"""

from typing import Final

from mypy_extensions import i64

from spacedebris.sim.bodies import BOSS, LIFE, SHIELD, Asteroid, Body
from spacedebris.sim.commands import Command
from spacedebris.sim.enemies import make_enemy
from spacedebris.sim.events import NOTHING, Event
from spacedebris.sim.formations import ESCORTS, OPENING, Squad
from spacedebris.sim.powerups import make_powerup
from spacedebris.sim.rules import Rules
from spacedebris.sim.units import PIXEL, TICKS_PER_SECOND, WIDTH, clamp, per_tick
from spacedebris.sim.world import World

ENTRY_ROW: Final = -80 * PIXEL
ASTEROID_GAP_TICKS: Final = 144
SHIELDS_PER_100_WAVES: Final = 50
LIVES_PER_100_WAVES: Final = 12


def wave_ticks(rules: Rules) -> i64:
    """Wave `n`, counted from 1, begins on tick `(n - 1) * wave_ticks`."""
    return rules.wave_seconds * TICKS_PER_SECOND


def boss_wave(rules: Rules) -> i64:
    """The wave that the boss arrives in. In a game too short for it, one that is never reached."""
    waves = (rules.seconds + rules.wave_seconds - 1) // rules.wave_seconds
    return 1 + (waves if waves < 4 else max(waves - len(ESCORTS), waves * 4 // 5))


def squads(rules: Rules, wave: i64) -> list[Squad]:
    """A short game skips through the formations, and a long one goes round them again."""
    before_boss = boss_wave(rules) - 1
    if wave > before_boss:
        return ESCORTS[(wave - 1 - before_boss) % len(ESCORTS)]
    if before_boss > len(OPENING):
        return OPENING[(wave - 1) % len(OPENING)]
    return OPENING[(wave - 1) * len(OPENING) // before_boss]


def run_waves(world: World, command: Command) -> None:
    if world.tick == world.wave * wave_ticks(world.rules):
        _begin_wave(world, command.difficulty)
    while world.arrivals and world.arrivals[-1].born <= world.tick:
        world.add(world.arrivals.pop())


def _begin_wave(world: World, difficulty: i64) -> None:
    rules = world.rules
    world.wave += 1
    world.difficulty = difficulty
    world.events.append(Event(world.tick, "wave", NOTHING, NOTHING, 0, 0, difficulty))
    strength = 100 + difficulty * rules.difficulty_step_percent
    for enemy in world.enemies:
        if enemy.kind == BOSS:  # it belongs to every wave that it lives through
            enemy.strength = strength
    mirrored = world.dice.chance(50)
    for squad in squads(rules, world.wave):
        _plan_squad(world, squad, mirrored, strength)
    if world.wave == boss_wave(rules) and rules.enemy_percent:
        boss = make_enemy(rules, BOSS, WIDTH // 2 * PIXEL, ENTRY_ROW, side=-1 if mirrored else 1)
        boss.strength = strength
        _plan(world, boss, 60)
    _plan_asteroids(world)
    _plan_powerups(world, SHIELD, SHIELDS_PER_100_WAVES)
    _plan_powerups(world, LIFE, LIVES_PER_100_WAVES)
    world.arrivals.sort(key=_latest_first)


def _latest_first(body: Body) -> int:
    return -body.born


def _plan(world: World, body: Body, delay: i64) -> None:
    body.born = world.tick + delay
    world.arrivals.append(body)


def _plan_squad(world: World, squad: Squad, mirrored: bool, strength: i64) -> None:
    # Two draws a squad, however many ships it has, so difficulty does not disturb later waves.
    shift = world.dice.between(-60, 60)
    first_shot = world.dice.between(0, 99)
    ships: i64 = (squad.ships * world.rules.enemy_percent * (100 + strength) + 10_000) // 20_000
    for index in range(ships):
        place: i64 = index % squad.ships
        x = clamp(squad.x + squad.dx * place + shift, 110, WIDTH - 110)
        x = WIDTH - x if mirrored else x
        side: i64 = 1 if (squad.x < WIDTH // 2) != mirrored else -1
        enemy = make_enemy(world.rules, squad.kind, x * PIXEL, ENTRY_ROW, squad.path, side)
        enemy.strength = strength
        enemy.reload = 15 + enemy.reload * ((first_shot + index * 37) % 100) // 150
        _plan(world, enemy, squad.tick + squad.gap * index + index // squad.ships * 110)


def _plan_asteroids(world: World) -> None:
    dice = world.dice
    ticks = wave_ticks(world.rules)
    count = ticks * world.rules.asteroid_percent // (ASTEROID_GAP_TICKS * 100)
    speed = per_tick(world.rules.asteroid_speed)
    for index in range(count):
        x = dice.between(90, WIDTH - 90)
        asteroid = Asteroid(x * PIXEL, ENTRY_ROW, dice.between(0, 2))
        asteroid.vx = dice.between(0, speed // 3) * (1 if x < WIDTH // 2 else -1)
        asteroid.vy = dice.between(speed * 3 // 4, speed * 5 // 4)
        _plan(world, asteroid, (index * 100 + dice.between(0, 60)) * ticks // (count * 100))


def _plan_powerups(world: World, kind: i64, per_100_waves: i64) -> None:
    # Spread evenly rather than by chance: no seed is starved of them.
    rate = per_100_waves * world.rules.powerup_percent
    for _ in range(world.wave * rate // 10_000 - (world.wave - 1) * rate // 10_000):
        x = world.dice.between(160, WIDTH - 160) * PIXEL
        delay = wave_ticks(world.rules) * world.dice.between(25, 60) // 100
        _plan(world, make_powerup(world.rules, kind, x, ENTRY_ROW), delay)
