"""What adaptive difficulty does to weak and strong players, in long games and short.

    python -m benchmarks.adaptive_difficulty [--seconds 40]

Every condition plays the same seeds with the same players: the bots, and pilots from the proving ground.
Two pilots go against the director's signs of skill. The sweeper is strong but seldom taps, and the jitterer
is weak but taps all the time. Wins in 180 s with no director show who is strong. Results on these players
say nothing about people. The directors' constants were chosen on seeds below 20,000.
"""

import argparse
import time
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.proving_ground.pilots import Drifter, Planner
from benchmarks.proving_ground.recorded import mixed, skilled
from spacedebris.bots import STYLES, Bot
from spacedebris.predict.adaptive import DamageDirector, Director
from spacedebris.recording import map_files
from spacedebris.sim import Rules, World, step

SWEEPING = {"hunt": 0.05, "rocks": 0.1, "collect": 0.15, "hide": 0.1, "sweep": 0.6, "trigger": "always"}
PILOTS = {  # how each flies, its skill, and the traits that it does not draw at random
    "sweeper": (Drifter, 1, SWEEPING | {"height": 690}),
    "jitterer": (Drifter, 0.1, {"tempo": 5}),
    "skilled drifter": (Drifter, 0.95, {}),
    "clumsy drifter": (Drifter, 0.1, {}),
    "skilled planner": (Planner, 0.95, {}),
    "clumsy planner": (Planner, 0.1, {}),
}
PLAYERS = (*STYLES, *PILOTS)
NOVICE = PLAYERS.index("novice")


def new_player(kind, person, day):
    if kind in STYLES:
        return Bot(kind, person, day).command
    pilot, skill, traits = PILOTS[kind]
    return pilot(replace(skilled(mixed(np.random.default_rng(person), 0), skill), **traits), day)


def no_director():
    return lambda world, command: command


CONDITIONS = {
    "fixed": no_director,
    "adaptive": Director,
    "recent damage alone": DamageDirector,
}


def play(condition, kind, seconds, seed):
    """Whether the player won, the mean difficulty after the first wave, and the director's slow ticks."""
    world, player = World(seed, Rules(seconds=seconds)), new_player(kind, seed, seed)
    director, difficulties, times = CONDITIONS[condition](), {}, []
    while not world.over:
        asked = player(world)
        began = time.perf_counter()
        command = director(world, asked)
        times.append(time.perf_counter() - began)
        step(world, command)
        difficulties[world.wave] = world.difficulty
    mean = np.mean(list(difficulties.values())[1:] or [0])
    return world.outcome == "won", mean, np.percentile(times, 99)


def gap(wins):
    """From the novices to whichever other style of bot wins most. `wins` is players × ... × seeds."""
    rates = wins[: len(STYLES)].mean(-1)
    return np.delete(rates, NOVICE, 0).max(0) - rates[NOVICE]


def interval(value, resampled):
    return "{:+z.2f} ({:+z.2f} to {:+z.2f})".format(value, *np.percentile(resampled, [2.5, 97.5]))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=180)
    parser.add_argument("--first-seed", type=int, default=500_000)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--condition", action="append", choices=CONDITIONS, help="default: all")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    draws = np.random.default_rng(0).integers(len(seeds), size=(2000, len(seeds)))
    for condition in arguments.condition or CONDITIONS:
        works = [partial(play, condition, kind, arguments.seconds) for kind in PLAYERS]
        games = [list(map_files(work, seeds, arguments.jobs)) for work in works]
        wins, difficulty, slow = np.moveaxis(np.array(games), -1, 0)
        print(f"\n| {condition} | Wins | Mean difficulty after the first wave | Over the novices' (95%) |")
        print("|---" * 4 + "|")
        for kind, won, levels in zip(PLAYERS, wins, difficulty, strict=True):
            lead = levels - difficulty[NOVICE]
            over = interval(lead.mean(), lead[draws].mean(1))
            print(f"| {kind} | {won.mean():.0%} | {levels.mean():+z.2f} | {over} |")
        behind = interval(100 * gap(wins), 100 * gap(wins[:, draws]))
        print(f"\nThe novices' gap in wins is {behind} points.")
        print(f"The director takes {1000 * slow.mean():.4f} ms a tick at the 99th percentile.", flush=True)


if __name__ == "__main__":
    main()
