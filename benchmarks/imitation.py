"""Whether a model's own games resemble its player's more than other players'.

    python -m benchmarks.imitation [--family bots --seconds 180]

Each simulated player plays five games. An Imitator learns from three, and then flies two on new seeds. Its
habits (those of `export --habits`, each scaled by its spread within a player) are compared with every
player's in the two games that no model saw. The player's own first two games, judged in the same way, show
what a perfect copy would score. Results on simulated players say nothing about people.

The Imitator's cues were chosen on the families of --develop, and on bots other than these.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.proving_ground.recorded import DEVELOP, REPORT
from spacedebris.bots import STYLES, Bot
from spacedebris.predict.imitation import Imitator
from spacedebris.predict.shooter import ACTION_OF_COMMAND, key_ages
from spacedebris.recording import Header, load, map_files, record_game
from spacedebris.sim import Rules
from spacedebris.styles.terms.habits import measure_habits

LEARNED, HELD_OUT = 3, 2
FAMILIES = {
    "develop": ["personal traits", "styles, tapped or held"],
    "report": [
        "bots",
        "skill, own seeds",
        "drifters, any mix of goals",
        "styles, fire held throughout or not",
    ],
}


def new_player(family, number):
    """A function from a game's seed to whoever flies it."""
    if family == "bots":
        return lambda seed: Bot(STYLES[number % len(STYLES)], 700 + number, seed).command
    recorded = (DEVELOP | REPORT)[family]
    traits = recorded.draw(np.random.default_rng([7, number]), number % recorded.styles)
    return partial(recorded.pilot, traits)


def key_rows(session):
    """Each tick's row in a table by keys and time held, and whether the keys then change."""
    keys = ACTION_OF_COMMAND[session.frames["command"]]
    return (keys * 40 + key_ages(keys).clip(max=39))[:-1], np.diff(keys) != 0


def timing_losses(imitator, learned, held_out, rules):
    """The log loss of "do the keys change on this tick?": by the player's rate, a table and the model."""
    (rows, changed), (new_rows, truth) = (
        map(np.concatenate, zip(*map(key_rows, games), strict=True)) for games in (learned, held_out)
    )
    rate = changed.mean()
    table = (np.bincount(rows, changed, 720) + 10 * rate) / (np.bincount(rows, minlength=720) + 10)
    model = np.concatenate([imitator.change_chances(each.stored_frames, rules) for each in held_out])
    return [
        -np.log(np.where(truth, each, 1 - each).clip(1e-6)).mean() for each in (rate, table[new_rows], model)
    ]


def trial(family, seconds, number):
    rules, player = Rules(seconds=seconds, lives=20), new_player(family, number)
    with tempfile.TemporaryDirectory() as folder:

        def play(pilot, game):
            seed = 1000 * number + game
            return load(record_game(Path(folder), Header(seed=seed, settings=rules.as_dict()), pilot(seed)))

        games = [play(player, game) for game in range(LEARNED + HELD_OUT)]
        learned, held_out = games[:LEARNED], games[LEARNED:]
        imitator = Imitator((each.stored_frames, rules) for each in learned)
        flown = [play(imitator.pilot, 100 + game) for game in range(HELD_OUT)]
    habits = [
        [list(measure_habits(each).values()) for each in part] for part in (held_out, flown, games[:HELD_OUT])
    ]
    return habits, timing_losses(imitator, learned, held_out, rules)


def likeness(theirs, games):
    """The shares of players whose `games` are nearest to their own, and nearer than to the average other."""
    spread = np.sqrt(theirs.var(1).mean(0)) + 1e-9
    distances = (((games.mean(1)[:, None] - theirs.mean(1)) / spread) ** 2).mean(2)
    own = distances.diagonal()
    return f"{np.mean(own == distances.min(1)):.0%} | {np.mean(own < distances.mean(1)):.0%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--players", type=int, default=20, help="in each family")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--family", action="append", choices=["bots", *DEVELOP, *REPORT])
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    print("| Family | Model: nearest of all | Nearer than the average other |", end=" ")
    print("Player: nearest of all | Nearer than the average other | Log loss of when: rate, table, model |")
    print("|---" * 6 + "|")
    for family in arguments.family or FAMILIES["develop" if arguments.develop else "report"]:
        work = partial(trial, family, arguments.seconds)
        habits, losses = zip(*map_files(work, range(arguments.players), arguments.jobs), strict=True)
        theirs, flown, own = np.array(habits).swapaxes(0, 1)
        timing = ", ".join(f"{each:.3f}" for each in np.mean(losses, 0))
        print(f"| {family} | {likeness(theirs, flown)} | {likeness(theirs, own)} | {timing} |", flush=True)


if __name__ == "__main__":
    main()
