"""Does `analyze` find the groups that are there, and only those?

python -m benchmarks.proving_ground.groups [--families develop|report] [--cohorts 120] [--seed N] [--keep DIR]

Change the method with `develop` only. Outliers have no style, so the Rand index leaves them out.
"""

import argparse
import tempfile

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.proving_ground.cohorts import FAMILIES, cohorts
from spacedebris.styles.models.player_habits import PlayerHabits
from spacedebris.styles.models.playing_styles import find_styles


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--families", choices=FAMILIES, default="report")
    parser.add_argument("--only", default="", help="families whose names hold this")
    parser.add_argument("--cohorts", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", help="a folder in which recordings are kept for the next run")
    options = parser.parse_args()
    print("| Family | Groups claimed | p ≤ 0.2 | Right count, and index ≥ 0.9 | Key groups |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name, family in FAMILIES[options.families].items():
            if options.only not in name:
                continue
            rows = []
            for corpus, truth in cohorts(
                name, family, options.cohorts, options.seed, options.keep or scratch
            ):
                found = find_styles(PlayerHabits(corpus, corpus.players()))
                labels, styled = found.groups.labels[corpus.players()], truth >= 0
                index = adjusted_rand_score(truth[styled], labels[styled])
                right = found.groups.number == len(set(truth[styled])) and index >= 0.9
                rows.append([found.groups.number > 1, found.groups.p <= 0.2, right, found.by_keys.number > 1])
            claimed, low_p, right, keys = (f"{share:.1%}" for share in np.mean(rows, axis=0))
            cells = [claimed, low_p, ""] if family.styles == 1 else [claimed, "", right]
            print("|", " | ".join([name, *cells, keys]), "|", flush=True)


if __name__ == "__main__":
    main()
