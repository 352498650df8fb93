"""Clusters by cosine similarity, which are the paper's experiment."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.cluster import hierarchy
from scipy.spatial import distance
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from spacedebris.errors import InputError
from spacedebris.styles.arrays import Floats, Ints, by_size, means_by, principal, unit
from spacedebris.styles.models.groups import find_groups, sample_of_players
from spacedebris.styles.models.player_habits import DIMENSIONS, PlayerHabits
from spacedebris.styles.models.playing_styles import find_styles
from spacedebris.styles.reading.given import habits_corpus
from spacedebris.styles.terms.vectorizer import Played

MOST_ROUNDS = 30
GRAIN_OF_VECTORS = 0.02  # as a share of the players' spread
MOST_IDENTICAL = 0.1


def k_means(points: Floats, count: int) -> Ints:
    """Started from Ward's clusters, so that no result is the luck of a random start."""
    sample = points[sample_of_players(len(points))]
    if count == 1 or len(sample) == 1:
        return np.zeros(len(points), np.int64)
    labels = hierarchy.fcluster(hierarchy.ward(distance.pdist(sample)), count, "maxclust") - 1
    moved = nearest_centre(points, sample, labels)
    for _ in range(MOST_ROUNDS):
        labels = by_size(moved)
        moved = nearest_centre(points, points, labels)
        if (moved == labels).all():
            break
    return np.asarray(labels)


def nearest_centre(points: Floats, known: Floats, labels: Ints) -> Ints:
    """For each point, the nearest cluster of `known`."""
    members = np.eye(labels.max() + 1)[labels]
    centres = (members / members.sum(axis=0)).T @ known
    return np.asarray((points @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1))


def units_for(count: int, players: Ints) -> Ints:
    """What is put into `count` clusters: the players, or their sessions if the players are too few."""
    if not 1 <= count <= len(players):
        raise InputError(
            f"{len(players)} sessions cannot make {count} clusters. Ask for 1 to {len(players)}."
        )
    return players if count == 1 or players.max() + 1 > count else np.arange(len(players))


class StyleClusters(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Groups of players, with their centres among LSA vectors. A session gets its player's cluster.

    Unless `n_clusters` is given, it is `n_suggested_`, which is 1 if the players form no groups.
    After `fit`: `labels_`, `n_clusters_`, `cluster_centers_` and `structure_` (None with too few players).
    """

    def __init__(self, n_clusters: int | None = None) -> None:
        self.n_clusters = n_clusters

    def fit(
        self,
        X: Floats,
        y: object = None,
        groups: ArrayLike | None = None,
        games: Iterable[Played] | None = None,
    ) -> Self:
        """`games` are those behind the rows of `X`. With them, the groups are those that `analyze` finds.

        Without them, the test only says whether the vectors clump, as key habits alone can make them do.
        `groups` gives each session's player. By default the games name them, or each is another person.
        """
        vectors = unit(validate_data(self, X, dtype=np.float64))
        corpus = None if games is None else habits_corpus(games)
        if corpus and len(corpus.games) != len(vectors):
            raise InputError(
                f"There are {len(corpus.games)} games for {len(vectors)} vectors. Give one each."
            )
        if groups is None:
            groups = corpus.players() if corpus else np.arange(len(vectors))
        players = np.unique(groups, return_inverse=True)[1]
        if corpus:
            found = find_styles(PlayerHabits(corpus, players)).groups
        else:
            found = find_groups(_player_points(vectors, players))
        self.structure_, self.n_suggested_ = found.structure(), found.number
        if self.n_clusters is None or self.n_clusters == found.number:
            self.labels_ = found.labels[players]
        else:
            units = units_for(self.n_clusters, players)
            self.labels_ = k_means(means_by(units, vectors), self.n_clusters)[units]
        self.cluster_centers_ = means_by(self.labels_, vectors)
        self.n_clusters_ = len(self.cluster_centers_)
        return self

    def predict(self, X: Floats) -> Ints:
        check_is_fitted(self)
        vectors = unit(validate_data(self, X, reset=False))
        return nearest_centre(vectors, self.cluster_centers_, np.arange(self.n_clusters_))


def _player_points(vectors: Floats, players: Ints) -> Floats:
    """One point for each player from their sessions' LSA vectors, in grains."""
    points = principal(means_by(players, vectors), DIMENSIONS)[0]
    # Sessions with little in them fall on a few exact points, which would pass for groups.
    counts = np.unique(points.round(9) + 0.0, axis=0, return_counts=True)[1]
    if counts[counts > 1].sum() > MOST_IDENTICAL * len(points):
        return np.zeros_like(points)
    return np.asarray(points / (GRAIN_OF_VECTORS * np.sqrt((points**2).sum(axis=1).mean()) + 1e-12))
