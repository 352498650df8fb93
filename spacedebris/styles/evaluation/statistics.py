"""Chance-corrected agreement, with intervals and permutation tests that resample whole players.

Labels are a sessions × styles matrix. A session with several styles shares a weight of 1 among them.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from spacedebris.significance import ALPHA
from spacedebris.styles.arrays import Floats, Ints, membership

DRAWS, SHUFFLES = 200, 999
# A bootstrap cannot see a kind of player that the sample lacks, and gives a perfect score no width at all.
# So every standard error also allows for this many players' worth of change.
UNSEEN_PLAYERS = 1.0


@dataclass(frozen=True)
class Bootstrapped:
    """A value with its 95% interval. `shuffled` is what shuffled labels reach one time in twenty."""

    value: float
    low: float
    high: float
    p: float | None = None
    shuffled: float | None = None

    def __str__(self) -> str:
        return f"{self.value:z.2f} ({self.low:z.2f} to {self.high:z.2f})".replace("-", "−")


class Players:
    """Who played each session, and the resamples of those people. Always the same for the same input."""

    def __init__(self, of_sessions: Ints) -> None:
        _, self.index, self.sizes = np.unique(of_sessions, return_inverse=True, return_counts=True)
        self.count = len(self.sizes)
        self.sums = membership(self.index)
        self._by_player = np.argsort(self.index, kind="stable")
        self._starts = np.cumsum(self.sizes) - self.sizes
        # Which of its player's games each session is, from 0.
        self.game = np.argsort(self._by_player) - self._starts[self.index]

    def draws(self) -> Floats:
        """How often each player is drawn: a row for the sample as it is, then one for each bootstrap."""
        even = np.full(self.count, 1 / self.count)
        drawn = np.random.default_rng(0).multinomial(self.count, even, DRAWS)
        return np.vstack([np.ones(self.count), drawn])

    def shuffles(self) -> Iterator[Ints]:
        """Batches of orders of the sessions, as columns, in which each player takes another's labels."""
        generator = np.random.default_rng(1)
        for batch in np.array_split(np.arange(SHUFFLES), 10):
            other = generator.random((self.count, len(batch))).argsort(axis=0)[self.index]
            yield self._by_player[self._starts[other] + self.game[:, None] % self.sizes[other]]

    def estimate(self, draws: Floats, shuffled: Floats | None = None, least: float = -1) -> Bootstrapped:
        """From a statistic of at most 1 under each row of `draws()`, and under shuffled labels."""
        value = round(float(draws[0]), 12)
        # About the value itself: models that are fitted again to fewer players do a little worse.
        error = np.hypot(np.sqrt(np.mean((draws[1:] - value) ** 2)), UNSEEN_PLAYERS / self.count)
        reach = float(special.stdtrit(max(1, self.count - 1), 1 - ALPHA / 2) * error)
        low, high = max(min(least, value), value - reach), min(max(1.0, value), value + reach)
        if shuffled is None:
            return Bootstrapped(value, low, high)
        p = (1 + int((shuffled >= value - 1e-9).sum())) / (1 + len(shuffled))
        return Bootstrapped(value, low, high, p, float(np.percentile(shuffled, 100 * (1 - ALPHA))))

    def folds(self, most: int = 10) -> Ints:
        return np.random.default_rng(2).permutation(self.count)[self.index] % most

    def sample(self, limit: int) -> Ints:
        """At most `limit` sessions: the first games of players taken at random."""
        if len(self.index) <= limit:
            return np.arange(len(self.index))
        games = max(15, limit // self.count)
        order = np.random.default_rng(3).permutation(self.count)
        taken = order[np.cumsum(np.minimum(self.sizes, games)[order]) <= limit]
        return np.flatnonzero(np.isin(self.index, taken) & (self.game < games))

    def mean(self, values: Floats, draws: Floats) -> Floats:
        """The mean over sessions under each draw."""
        return np.asarray(draws @ (self.sums @ values) / (draws @ self.sizes))

    def intraclass(self, values: Floats, draws: Floats) -> Floats:
        """Under each draw, the share of the sessions' variance that lies between players: ICC(1)."""
        means = self.sums @ values / self.sizes
        people, sessions = draws.sum(axis=1), draws @ self.sizes
        within = draws @ (self.sums @ (values - means[self.index]) ** 2) / np.maximum(sessions - people, 1)
        between = (draws @ (self.sizes * means**2) - sessions * self.mean(values, draws) ** 2) / (people - 1)
        games = (sessions - draws @ self.sizes**2 / sessions) / (people - 1)
        return np.asarray((between - within) / np.maximum(between + (games - 1) * within, 1e-12))


def rand_index(clusters: Ints, held: Floats, draws: Floats) -> Floats:
    """The adjusted Rand index under each draw, over pairs of sessions from different players.

    `clusters` and `draws` are draws × players, and `held` has the styles' sessions as a third axis. Any may
    have one row for all. Two games of one player share a label and look alike whatever it means, so they do
    not count.
    """
    members = np.eye(clusters.max() + 1)[clusters] * draws[:, :, None]
    own_sessions = ((draws * held.sum(axis=2)) ** 2).sum(axis=1)
    own_labels = (draws**2 * (held**2).sum(axis=2)).sum(axis=1)
    table = members.transpose(0, 2, 1) @ held
    pairs = table.sum(axis=(1, 2)) ** 2 - own_sessions
    same_cluster = (table.sum(axis=2) ** 2).sum(axis=1) - own_sessions
    same_label = (table.sum(axis=1) ** 2).sum(axis=1) - own_labels
    both = (table**2).sum(axis=(1, 2)) - own_labels
    return _beyond_chance(
        both, same_cluster * same_label / np.maximum(pairs, 1), (same_cluster + same_label) / 2
    )


def kappa(named: Ints, held: NDArray[np.bool_], weights: Floats) -> Floats:
    """Cohen's kappa for each column of `named`. Naming any one of a session's styles counts as right.

    `named` and `weights` are sessions × columns, and `held` has styles as a third axis. Either of the last
    two may have one column for all.
    """
    shares = (weights / np.maximum(weights.sum(axis=0), 1e-12))[:, :, None]
    guesses = np.eye(held.shape[2], dtype=bool)[named] * shares
    expected = (guesses.sum(axis=0) * (held * shares).sum(axis=0)).sum(axis=1)
    return _beyond_chance((guesses * held).sum(axis=(0, 2)), expected, np.ones(named.shape[1]))


def _beyond_chance(found: Floats, expected: Floats, best: Floats) -> Floats:
    room = best - expected
    return np.asarray(np.divide(found - expected, room, out=np.zeros(len(room)), where=room > 1e-9))
