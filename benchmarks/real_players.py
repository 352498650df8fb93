"""Who played this game? `spacedebris match` on real people, beside stock scikit-learn pipelines.

python -m benchmarks.real_players LOG.csv.gz [--known 10] [--develop] [--untimed]

Each player's sessions are taken in the order of their names. The first `--known` are learned from and the
rest are named. Then every second player is learned, so that the others are strangers, and the halves are
swapped. That is done with whole games, and with five excerpts of each length from each game.
`--develop` stays within the known games, and is the only mode to choose settings with.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import roc_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer
from sklearn.svm import LinearSVC

from spacedebris.names import natural
from spacedebris.styles import Corpus, Terms, match, read_log
from spacedebris.styles.evaluation.statistics import Players
from spacedebris.styles.reading.corpus import AnalysedGame
from spacedebris.styles.terms.log_terms import LogTerms

SECONDS = (5, 10, 20, 30, 60)
EXCERPTS = 5
SURE = 0.9
COLUMNS = (
    "known named right  equal error  strangers at 0.9  known at 0.9  right at 0.9 (of)  right / expected"
)


def plain_terms(sessions):
    """Single words, triples, and pairs and repeats with the time between them on a log scale."""
    bags = []
    for session in sessions:
        words = session.words
        times = np.zeros(len(words)) if session.times_ms is None else session.times_ms
        terms = [*words, *zip(words, words[1:], words[2:], strict=False)]
        for (a, start), (b, end) in pairwise(zip(words, times, strict=True)):
            terms.append((a, b, int(3 * np.log2(1 + end - start))))
        last = {}
        for word, time in zip(words, times, strict=True):
            if word in last:
                terms.append((word, int(3 * np.log2(1 + time - last[word]))))
            last[word] = time
        bags.append(Counter(map(str, terms)))
    return bags


def narrow(matrix):
    """liblinear takes only 32-bit indices."""
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


def corpus_of(sessions, like=None):
    """What `read_games` makes of a log, without writing one."""
    terms = like.log_terms if like else LogTerms(sessions)
    games = [
        AnalysedGame(own.session, own.session, own.player, "", terms.bag(own), [own], settings, 0, logged=own)
        for own in sessions
        for settings in [{"times": own.times_ms is not None}]
    ]
    return Corpus(games, Terms(), terms)


def ours(known, asked, **options):
    """Each method returns a name and a confidence for each session that is asked about."""
    learned = corpus_of(known)
    found = {own.session: own for own in match(learned, corpus_of(asked, learned), **options)}
    return [(found[own.session].nearest, found[own.session].confidence) for own in asked]


def stock(*steps):
    def method(known, asked):
        model = make_pipeline(FunctionTransformer(plain_terms), DictVectorizer(), FunctionTransformer(narrow))
        model = make_pipeline(model, *steps).fit(known, [own.player for own in known])
        scores = (
            model.predict_proba(asked) if hasattr(model, "predict_proba") else model.decision_function(asked)
        )
        return list(zip(model.classes_[scores.argmax(axis=1)], scores.max(axis=1), strict=True))

    return method


# With each method, whether its confidence is a chance.
METHODS = {
    "spacedebris match": (ours, True),
    "tf-idf, LinearSVC": (stock(TfidfTransformer(sublinear_tf=True), LinearSVC()), False),
    "root counts, LSA, shrinkage LDA": (
        stock(
            FunctionTransformer(np.sqrt),
            Normalizer(),
            TruncatedSVD(100, random_state=0),
            LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto"),
        ),
        True,
    ),
}


def excerpt(session, seconds, number, dice):
    """So many seconds from a random word on, so that no excerpt is empty."""
    times = session.times_ms
    first = dice.integers(max(np.searchsorted(times, times[-1] - 1000 * seconds), 1))
    part = slice(first, np.searchsorted(times, times[first] + 1000 * seconds))
    name = f"{session.session}, {seconds} s, {number}"
    return replace(session, session=name, words=session.words[part], times_ms=times[part])


def figures(trials, is_chance=True):
    """A line under COLUMNS. A trial says if its player was known, if it was right, and its confidence."""
    is_known, right, confidence = map(np.array, zip(*trials, strict=True))
    accepted, found, _ = roc_curve(is_known, confidence, drop_intermediate=False)
    equal_error = np.interp(0, accepted + found - 1, accepted)
    line = f"{right[is_known].mean():17.1%}{equal_error:13.1%}"
    if is_chance:
        sure = confidence >= SURE
        precision = f"{right[sure].mean():.1%}" if sure.any() else "-"
        line += f"{sure[~is_known].mean():18.1%}{sure[is_known].mean():14.1%}{precision:>12} ({sure.sum():4})"
        line += f"{right.mean():9.0%} /{confidence.mean():4.0%}"
    return line


def among_the_known(method, splits):
    truth = np.array([own.player for _, asked in splits for own in asked])
    named = np.array([name for split in splits for name, _ in method(*split)])
    people = Players(np.unique(truth, return_inverse=True)[1])
    right = people.estimate(people.mean(1.0 * (named == truth), people.draws()), least=0)
    return f"{right.value:.1%} ({right.low:.1%} to {right.high:.1%}) of {len(truth)} games"


def with_strangers(method, splits, players):
    """The trials at each length."""
    trials, dice = defaultdict(list), np.random.default_rng(0)
    for known, whole in splits:
        asked = [("whole games", own) for own in whole]
        if all(own.times_ms is not None for own in whole):
            asked += [
                (f"{seconds} s", excerpt(own, seconds, number, dice))
                for seconds in SECONDS
                for own in whole
                for number in range(EXCERPTS)
            ]
        for half in (players[::2], players[1::2]):
            answers = method([own for own in known if own.player in half], [own for _, own in asked])
            for (length, own), (name, confidence) in zip(asked, answers, strict=True):
                trials[length].append((own.player in half, name == own.player, confidence))
    return trials


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("log")
    parser.add_argument("--known", type=int, default=10)
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--untimed", action="store_true", help="ignore time_ms")
    options = parser.parse_args()
    by_player = defaultdict(list)
    for session in sorted(read_log(options.log), key=lambda session: natural(session.session)):
        by_player[session.player].append(replace(session, times_ms=None) if options.untimed else session)
    sessions = np.array([session for own in by_player.values() for session in own])
    game = np.array([game for own in by_player.values() for game in range(len(own))])
    known = game < options.known
    masks = [(known, ~known)]
    if options.develop:
        masks = [
            (known & (game // 2 != pair), known & (game // 2 == pair)) for pair in np.unique(game[known] // 2)
        ]
    splits = [(list(sessions[learned]), list(sessions[asked])) for learned, asked in masks]

    for name, (method, is_chance) in METHODS.items():
        print(f"{name}\n  Everyone known, with a 95% interval by player: {among_the_known(method, splits)}")
        print(f"  Half known   {COLUMNS}")
        for length, trials in with_strangers(method, splits, list(by_player)).items():
            print(f"  {length:13}{figures(trials, is_chance)}", flush=True)


if __name__ == "__main__":
    main()
