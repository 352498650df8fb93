"""How well a wave's damage can be forecast, with and without a model of the player.

    python -m benchmarks.damage_forecast

Every whole wave of an adaptive game but the first is forecast as it begins. A rehearsal flies the very wave
that is coming, and is scaled by how the player's damage has compared with earlier rehearsals. The last row
is the floor that luck sets: the same simulated player takes over the same game as the wave begins, on many
other days, and their mean damage is the forecast. Results on simulated players say nothing about people.
"""

import argparse
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from benchmarks.adaptive_difficulty import PLAYERS, new_player
from spacedebris.bots import STYLES
from spacedebris.predict.adaptive import Director, damage_per_enemy, forecast_damage
from spacedebris.predict.imitation import Imitator
from spacedebris.predict.shooter import ACTIONS
from spacedebris.recording import map_files
from spacedebris.sim import Rules, Tape, World, command, step
from spacedebris.sim.bodies import PLAYER
from spacedebris.sim.waves import wave_ticks
from spacedebris.telemetry import Frames

REHEARSALS, OTHER_DAYS = 2, 16
TYPICAL_SKILL = 0.65
RUNNING_MEAN, AT_RANDOM = "the player's running mean", "rehearsal with random keys"
WAVE = wave_ticks(Rules())


def fly_wave(world, player, difficulty, tape=None):
    """The damage taken."""
    damage, end = 0, world.tick + WAVE
    while world.tick < end and not world.over:
        keys = player(world)
        asked = command(keys.dx, keys.dy, keys.fire, difficulty)
        step(world, asked)
        damage += sum(each.value for each in world.events if each.type == "hit" and each.kind == PLAYER)
        if tape:
            tape.capture(world, asked)
    return damage


def rehearse(seed, rules, frames, difficulty, new_pilot, times):
    """The mean damage in the wave that follows `frames`."""
    damage = 0
    for day in range(times):
        world = World(seed, rules)
        Tape(keep=False).play(world, frames.ticks["command"].tobytes())
        damage += fly_wave(world, new_pilot(day), difficulty)
    return damage / times


def random_keys(seed):
    return lambda world: ACTIONS[Random(seed * 10_000 + world.tick // 15).randrange(len(ACTIONS))]


def adaptive_game(player, seed, rules):
    """For each whole wave: its difficulty, the director's forecast, and that for a typical player."""
    world, director, waves = World(seed, rules), Director(), []
    while not world.over:
        asked = director(world, player(world))
        if world.tick % WAVE == 0:
            typical = forecast_damage(world, director.difficulty, damage_per_enemy(rules, TYPICAL_SKILL))
            waves.append((director.difficulty, director.forecast, typical))
        step(world, asked)
    return waves[: world.tick // WAVE]


def scaled(rehearsed, damage):
    """Each rehearsal, times the ratio of real to rehearsed damage before it."""
    before = [np.concatenate([[0], np.cumsum(each)[:-1]]) + 100 for each in (damage, rehearsed)]
    return rehearsed * before[0] / before[1]


def errors(rules, kind_and_seed):
    kind, seed = kind_and_seed
    difficulties, forecast, typical = zip(
        *adaptive_game(new_player(kind, seed, seed), seed, rules), strict=True
    )
    rules = replace(rules, lives=99)  # the same game, but no rehearsal ends early
    world, player, tape, damage, rehearsed = World(seed, rules), new_player(kind, seed, seed), Tape(), [], []
    for difficulty in difficulties:
        if world.tick:
            frames = Frames.from_tape(tape)
            mean_damage = partial(rehearse, seed, rules, frames, difficulty)
            rehearsed.append(
                [
                    mean_damage(Imitator([(frames, rules)]).pilot, REHEARSALS),
                    mean_damage(random_keys, REHEARSALS),
                    mean_damage(partial(new_player, kind, seed), OTHER_DAYS),
                ]
            )
        damage.append(fly_wave(world, player, difficulty, tape))
    later, (imitated, at_random, again) = np.array(damage[1:]), np.reshape(rehearsed, (-1, 3)).T
    forecasts = {
        RUNNING_MEAN: (np.cumsum(damage) / np.arange(1, len(damage) + 1))[:-1],
        "the wave's size, for a typical player": typical[1:],
        "the director: the wave's size, for this player": forecast[1:],
        AT_RANDOM: scaled(at_random, later),
        "rehearsal by the player's Imitator": scaled(imitated, later),
        "the floor: the player, on other days": again,
    }
    return {name: (np.abs(each - later).sum(), len(later)) for name, each in forecasts.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=6, help="for each kind of player")
    parser.add_argument("--first-seed", type=int, default=500_000)
    parser.add_argument("--seconds", type=int, default=96)
    parser.add_argument("--fixed", action="store_true", help="keep every wave at normal strength")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    rules = Rules(seconds=arguments.seconds)
    if arguments.fixed:
        rules = replace(rules, difficulty_step_percent=0)
    kinds = PLAYERS * arguments.seeds
    games = [(kind, arguments.first_seed + number) for number, kind in enumerate(kinds)]
    results = list(map_files(partial(errors, rules), games, arguments.jobs))
    names, table = list(results[0]), np.array([list(each.values()) for each in results])
    draws, bots = (
        np.random.default_rng(0).integers(len(games), size=(2000, len(games))),
        np.isin(kinds, STYLES),
    )
    print(f"Mean absolute error, in points of shield, over {table[:, 0, 1].sum():.0f} waves.\n")
    print("| Forecast | Bots | Pilots | All | Against the running mean (95%) | Against random keys (95%) |")
    print("|---" * 6 + "|")
    for row, name in enumerate(names):
        cells = [f"{np.divide(*table[part, row].sum(0)):.1f}" for part in (bots, ~bots, bots | ~bots)]
        for baseline in map(names.index, (RUNNING_MEAN, AT_RANDOM)):
            ratios = [
                table[at, row, 0].sum() / table[at, baseline, 0].sum() - 1 for at in (slice(None), *draws)
            ]
            low, high = np.percentile(ratios[1:], [2.5, 97.5])
            cells.append(f"{ratios[0]:+.0%} ({low:+.0%} to {high:+.0%})")
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
