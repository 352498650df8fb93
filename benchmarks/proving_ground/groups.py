"""Does `analyze` find the groups that are there, and only those?

python -m benchmarks.proving_ground.groups [--families develop|report] [--cohorts 120] [--seed N] [--keep DIR]

Change the method with `develop` only. Outliers have no style, so the Rand index leaves them out.
With --vectors, the groups are those that `StyleClusters` finds in LSA vectors.
"""

import argparse
import tempfile

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.proving_ground.cohorts import FAMILIES, cohorts
from spacedebris.styles import LSA, StyleClusters
from spacedebris.styles.models.player_habits import PlayerHabits
from spacedebris.styles.models.playing_styles import find_styles
from spacedebris.styles.terms.bags import FOR_STYLES, stacked, vocabulary, widespread


def in_habits(corpus):
    """Each game's group, the p-value, and whether there are groups in key habits too."""
    found = find_styles(PlayerHabits(corpus, corpus.players()))
    return found.groups.labels[corpus.players()], found.groups.p, found.by_keys.number > 1


def in_vectors(corpus):
    bags = list(corpus.weighted_bags(corpus.vocabularies, FOR_STYLES))
    vectors = LSA().fit_transform(stacked(bags, widespread(vocabulary(bags)).codes))
    found = StyleClusters().fit(vectors, groups=corpus.players())
    return found.labels_, found.structure_.p, False


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--families", choices=FAMILIES, default="report")
    parser.add_argument("--only", default="", help="families whose names hold this")
    parser.add_argument("--cohorts", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", help="a folder in which recordings are kept for the next run")
    parser.add_argument("--vectors", action="store_true")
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
                labels, p, by_keys = (in_vectors if options.vectors else in_habits)(corpus)
                count, styled = labels.max() + 1, truth >= 0
                index = adjusted_rand_score(truth[styled], labels[styled])
                rows.append([count > 1, p <= 0.2, count == len(set(truth[styled])) and index >= 0.9, by_keys])
            claimed, low_p, right, keys = (f"{share:.1%}" for share in np.mean(rows, axis=0))
            cells = [claimed, low_p, ""] if family.styles == 1 else [claimed, "", right]
            print("|", " | ".join([name, *cells, keys]), "|", flush=True)


if __name__ == "__main__":
    main()
