"""How far adaptive difficulty closes the gap in win rate between novice bots and the strongest.

    python benchmarks/adaptive_difficulty.py --first-seed 500000

Every condition plays the same seeds with the same bots. Results on bots say nothing about people.
The directors' constants were chosen on seeds below 1000.
"""

import argparse
import time
from functools import partial

import numpy as np

from spacedebris.bots import STYLES, Bot
from spacedebris.predict.adaptive import DamageDirector, Director
from spacedebris.recording import map_files
from spacedebris.sim import TICKS_PER_SECOND, Rules, World, step


def no_director():
    return lambda world, command: command


CONDITIONS = {
    "fixed": no_director,
    "adaptive": Director,
    "recent damage alone": DamageDirector,
    "adaptive, with a random model": partial(Director, "random"),
}


def play(condition, style, seed):
    """Whether the bot won, the mean difficulty, and the director's time a tick."""
    world, bot, director = World(seed, Rules()), Bot(style, seed, seed), CONDITIONS[condition]()
    difficulty, seconds = 0, []
    while not world.over:
        asked = bot.command(world)
        began = time.thread_time()
        command = director(world, asked)
        seconds.append(time.thread_time() - began)
        step(world, command)
        difficulty += world.difficulty
    return world.outcome == "won", difficulty / world.tick, np.mean(seconds), np.percentile(seconds, 99)


def gap(wins):
    """From the novices to whichever other style wins most. `wins` is styles × ... × seeds."""
    rates = wins.mean(-1)
    novice = STYLES.index("novice")
    return np.delete(rates, novice, 0).max(0) - rates[novice]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=500_000)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--condition", action="append", choices=CONDITIONS, help="default: all")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    draws = np.random.default_rng(0).integers(len(seeds), size=(2000, len(seeds)))
    print("Games won, with the mean difficulty in brackets.\n")
    print(
        "| Condition |",
        " | ".join(STYLES),
        "| Gap in points (95%) | Share of a frame: mean, 99th percentile |",
    )
    print("|---" * (len(STYLES) + 3) + "|")
    for condition in arguments.condition or CONDITIONS:
        games = [list(map_files(partial(play, condition, style), seeds, arguments.jobs)) for style in STYLES]
        wins, difficulty, mean, worst = np.moveaxis(np.array(games), -1, 0)
        cells = [
            f"{won:.1%} ({level:+z.1f})" for won, level in zip(wins.mean(1), difficulty.mean(1), strict=True)
        ]
        low, high = 100 * np.percentile(gap(wins[:, draws]), [2.5, 97.5])
        cells.append(f"{100 * gap(wins):.1f} ({low:.1f} to {high:.1f})")
        cells.append(f"{mean.mean() * TICKS_PER_SECOND:.2%}, {worst.mean() * TICKS_PER_SECOND:.2%}")
        print(f"| {condition} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
