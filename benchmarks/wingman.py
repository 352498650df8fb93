"""The wingman against its controls, which have the same ship, weapon and way of flying.

    python -m benchmarks.wingman --seeds 200

Every wingman flies with the same simulated players on the same seeds, a new player for each seed. `model` is
the wingman as it is played: it begins each game knowing nothing of the player. `other's model` is the same
wingman with a model that was learned from three players of another kind, and learns no more; each seed is
played with every other kind of the family, and the results are averaged. `unlearned model` keeps the beliefs
that a model begins with.

Team and wingman are in points. Targets taken are its kills in a game that were the player's target, with
their share of all its kills. Each lead is the model's result less the row's, with a 95% interval over seeds.
Results on simulated players say nothing about people. The wingman's constants were chosen on seeds below
2,000,000, with the bots and the planners, and never with the drifters.
"""

import argparse
import time
from functools import cache, partial

import numpy as np

from benchmarks.proving_ground import recorded
from benchmarks.proving_ground.pilots import Drifter, Planner
from spacedebris.bots import STYLES, Bot
from spacedebris.predict.adaptive import Director
from spacedebris.recording import map_files
from spacedebris.sim import IDLE, PIXEL, Rules, World, command, step
from spacedebris.sim.bodies import DESTROYED
from spacedebris.wingman.partner import Partner
from spacedebris.wingman.player_model import PlayerModel
from spacedebris.wingman.targeting import Follower, Nearest, under_attack

FAMILIES = {"bot": STYLES, "planner": recorded.STYLES, "drifter": recorded.STYLES}
FIXED_RULES = {"nearest": Nearest, "follow": Follower}
WINGMEN = ("model", *FIXED_RULES, "other's model", "unlearned model", "none")
TEACHING_SEEDS = range(20_000, 20_003)
COLUMNS = ("Player", "Wingman", "Team", "Lead", "Won, %", "Lead", "Targets taken", "Lead", "Wingman's part")
OVERLAP = 60 * PIXEL


def new_player(family, style, seed):
    if family == "bot":
        return Bot(style, seed, seed).command
    traits = recorded.styled(np.random.default_rng(seed), recorded.STYLES.index(style))
    return (Planner if family == "planner" else Drifter)(traits, seed)


@cache
def model_of(family, style):
    """Learned from three players of this kind."""
    model = PlayerModel()
    for seed in TEACHING_SEEDS:
        play(new_player(family, style, seed), partial(Partner, model=model), seed)
    return model


def wingman_makers(name, family, style):
    if name == "other's model":
        models = [model_of(family, other) for other in FAMILIES[family] if other != style]
        return [partial(Partner, model=model, learning=False) for model in models]
    if name == "unlearned model":
        return [partial(Partner, learning=False)]
    return [{"model": Partner, **FIXED_RULES, "none": None}[name]]


def play(player, make_wingman, seed):
    """The team's points, the win, the wingman's points, its kills, and how many were the player's."""
    world = World(seed, Rules(), wingman=make_wingman is not None)
    join = make_wingman(world).join if make_wingman else lambda asked: asked
    kills = taken = 0
    while not world.over:
        enemies, points, asked = world.enemies, world.wingman_score, player(world)
        step(world, join(asked))
        if world.wingman_score != points:
            for enemy in (each for each in enemies if each.health == 0 and not each.state & DESTROYED):
                kills += 1
                taken += is_players_target(world, enemy, asked)
    return world.score + world.wingman_score, world.outcome == "won", world.wingman_score, kills, taken


def is_players_target(world, enemy, asked):
    """The player hit it within the last second, or is under it and firing."""
    overhead = abs(enemy.x - world.ship.x) < enemy.half_width and enemy.y < world.ship.y
    return under_attack(world, enemy) or (asked.fire and overhead)


def play_all(names, job):
    family, style, seed = job
    return [
        np.mean([play(new_player(*job), make, seed) for make in wingman_makers(name, family, style)], axis=0)
        for name in names
    ]


def interval(differences, digits):
    """The mean of paired differences, with its 95% interval."""
    mean, margin = differences.mean(), 1.96 * differences.std(ddof=1) / len(differences) ** 0.5
    return "{:+,.{d}f} ({:+,.{d}f} to {:+,.{d}f})".format(mean, mean - margin, mean + margin, d=digits)


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def report(label, names, games):
    """`games` is players × wingmen × what `play` returns."""
    for index, name in enumerate(names):
        team, won, own, kills, taken = games[:, index].T
        lead_team, lead_won, _, _, lead_taken = (games[:, 0] - games[:, index]).T
        print_row(
            label,
            name,
            f"{team.mean():,.0f}",
            interval(lead_team, 0) if index else "",
            f"{100 * won.mean():.1f}",
            interval(100 * lead_won, 1) if index else "",
            f"{taken.mean():.1f} ({taken.sum() / kills.sum():.0%})" if kills.any() else "",
            interval(lead_taken, 1) if index and kills.any() else "",
            f"{own.mean():,.0f}",
        )


def report_manners(seeds):
    """Whether it wins for a player who does nothing useful, keeps out of the way, and is quick."""
    idlers = {
        "presses nothing": lambda _: IDLE,
        "only holds down": lambda _: command(dy=1),
        "only sweeps from side to side": lambda world: command(dx=1 if world.tick % 300 < 150 else -1),
    }
    for name, player in idlers.items():
        wins = [play(player, Partner, seed)[1] for seed in seeds]
        print(f"A player who {name} wins {sum(wins)} of {len(wins)} games with the wingman.")
    overlaps, seconds = [], []
    for style, seed in zip(STYLES * 2, seeds, strict=False):
        world = World(seed, Rules(), wingman=True)
        bot, wingman, ship = Bot(style, seed, seed), Partner(world), world.ship
        director = Director()
        while not world.over:
            asked, began = bot.command(world), time.thread_time()
            joined = wingman.join(director(world, asked))
            seconds.append(time.thread_time() - began)
            step(world, joined)
            overlaps.append(max(abs(wingman.body.x - ship.x), abs(wingman.body.y - ship.y)) < OVERLAP)
    print(f"It overlaps the player's ship on {np.mean(overlaps):.2%} of ticks.")
    usual, most = 1000 * np.percentile(seconds, [99, 100])
    print(f"With the director, a tick takes {usual:.3f} ms at the 99th percentile and {most:.2f} ms at most.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=3_000_000)
    parser.add_argument("--families", nargs="*", choices=FAMILIES, default=list(FAMILIES))
    parser.add_argument("--controls", nargs="+", choices=WINGMEN[1:], default=WINGMEN[1:])
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    seeds, names = range(options.first_seed, options.first_seed + options.seeds), ["model", *options.controls]

    print_row(*COLUMNS)
    print_row(*["---"] * len(COLUMNS))
    for family in options.families:
        results = []
        for style in FAMILIES[family]:
            jobs = [(family, style, seed) for seed in seeds]
            results.append(np.array(list(map_files(partial(play_all, names), jobs, options.jobs)), float))
            report(f"{style} {family}", names, results[-1])
        report(f"all {family}s", names, np.mean(results, axis=0))
    report_manners(seeds[:50])


if __name__ == "__main__":
    from benchmarks import wingman  # by its name, since workers cannot find a cached function in __main__

    wingman.main()
