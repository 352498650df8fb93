"""How often each kind of bot wins, and with what weapon. These figures say nothing about people.

python -m benchmarks.balance [--games 200] [--seed 0]
"""

import argparse
from collections import Counter

from spacedebris.bots import STYLES, Bot
from spacedebris.sim import IDLE, KINDS, Rules, World, command, step

# Ways of not playing, which must all lose.
EXPLOITS = {
    "does nothing": IDLE,
    "only holds fire": command(fire=True),
    "bottom left corner": command(-1, 1),
    "bottom right corner, firing": command(1, 1, True),
    "top left corner, firing": command(-1, -1, True),
    "top right corner": command(1, -1),
}


def play(name, seed):
    world = World(seed, Rules())
    bot = Bot(name, seed, seed) if name in STYLES else None
    tally = Counter()
    while not world.over:
        step(world, bot.command(world) if bot else EXPLOITS[name])
        for event in world.events:
            if event.type == "kill" and KINDS[event.kind] in ("carrier", "fighter", "boss"):
                tally.update(["kills", KINDS[event.cause], KINDS[event.kind]])
    tally.update(won=world.outcome == "won", score=world.score, seconds=world.tick / 60)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    games = options.games
    print("| Bot | Wins | Mean seconds | Mean score | Kills a game | By asteroid | Boss killed |")
    print("|---|---|---|---|---|---|---|")
    for name in (*STYLES, *EXPLOITS):
        total = Counter()
        for seed in range(options.seed, options.seed + games):
            total.update(play(name, seed))
        print(
            f"| {name} | {total['won'] / games:.1%} | {total['seconds'] / games:.0f} "
            f"| {total['score'] / games:,.0f} | {total['kills'] / games:.0f} "
            f"| {total['asteroid'] / max(total['kills'], 1):.0%} | {total['boss'] / games:.0%} |"
        )


if __name__ == "__main__":
    main()
