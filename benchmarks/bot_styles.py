"""Does `analyze`, with default settings, find the bots' four styles, and find nothing where there is one?

python -m benchmarks.bot_styles [--cohorts 3] [--seed N]

Each cohort is 4 styles × 10 players × 5 games, on fresh seeds unless one is given.
"""

import argparse
import tempfile
from dataclasses import replace

import numpy as np
from sklearn.metrics import adjusted_rand_score

from spacedebris import simulate
from spacedebris.bots import STYLES
from spacedebris.play import fresh_seed
from spacedebris.styles import analyze, read_games


def shuffled_labels(corpus, generator):
    styles = {game.player: game.bot for game in corpus.games}
    dealt = dict(zip(styles, generator.permutation(list(styles.values())), strict=True))
    return {"shuffled": {game.session: [dealt[game.player]] for game in corpus.games}}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cohorts", type=int, default=3)
    parser.add_argument("--seed", type=int, default=fresh_seed())
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    print("seed        clusters  adjusted Rand  finding from shuffled labels  one-style cohorts with groups")
    for seed in range(options.seed, options.seed + options.cohorts):
        with tempfile.TemporaryDirectory() as folder:
            simulate(folder, players=10, games=5, seed=seed, jobs=options.jobs)
            corpus = read_games(folder, jobs=options.jobs)
        found = analyze(corpus, shuffled_labels(corpus, np.random.default_rng(seed)))
        index = adjusted_rand_score([game.bot for game in corpus.games], found.clusters)
        fooled = found.agreements[0].p <= 0.05
        alone = [replace(corpus, games=[game for game in corpus.games if game.bot == own]) for own in STYLES]
        split = sum(analyze(cohort).structure.found for cohort in alone)
        print(
            f"{seed:<12}{len(found.profiles):<10}{index:<15.3f}{fooled!s:30}{split} of {len(alone)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
