import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline

import spacedebris
from benchmarks.proving_ground.logged import Logged
from spacedebris.errors import InputError
from spacedebris.sim import Rules
from spacedebris.styles import LSA, StyleClusters, TermVectorizer, analyze, read_games


def cohort(styles, players, seed):
    """Five games each, which lie much closer to one another than to anyone else's."""
    generator = np.random.default_rng(seed)
    player = np.repeat(np.arange(styles * players), 5)
    places = 8 * np.eye(6)[player // players] + generator.normal(size=(styles * players, 6))[player]
    places += generator.normal(0, 0.1, places.shape)
    return np.column_stack([np.full(len(places), 50), places]), player


@pytest.mark.parametrize("styles", [2, 3, 5])
def test_the_number_of_styles_is_found(styles):
    vectors, players = cohort(styles, 8, seed=styles)
    model = StyleClusters().fit(vectors, groups=players)
    assert adjusted_rand_score(players // 8, model.labels_) == 1
    assert (model.predict(vectors) == model.labels_).all()


@pytest.mark.parametrize("seed", range(5))
def test_players_of_one_style_are_not_taken_for_groups(seed):
    vectors, players = cohort(1, 10, seed)
    model = StyleClusters().fit(vectors, groups=players)
    assert (model.n_clusters_, model.structure_.found) == (1, False)


def test_a_given_number_is_obeyed_if_it_can_be():
    vectors, players = cohort(1, 10, 0)
    assert StyleClusters(3).fit(vectors, groups=players).n_clusters_ == 3
    with pytest.raises(InputError, match="cannot make 51"):
        StyleClusters(51).fit(vectors)


@pytest.mark.parametrize("styles", [1, 2])
def test_with_the_games_their_habits_decide_and_not_clumps_of_vectors(styles):
    truth = np.arange(24) % styles
    games = Logged(styles=styles).cohort(truth, seed=1)
    clumps = cohort(2, 12, seed=2)[0].reshape(24, 5, -1)[:, :4].reshape(96, -1)
    assert StyleClusters().fit(clumps, groups=[game.player for game in games]).structure_.found
    model = StyleClusters().fit(clumps, games=games)
    assert model.n_clusters_ == styles
    assert adjusted_rand_score(truth.repeat(4), model.labels_) == 1
    with pytest.raises(InputError, match="95 games for 96 vectors"):
        StyleClusters().fit(clumps, games=games[1:])


def test_with_recordings_the_test_is_that_of_analyze(tmp_path):
    spacedebris.simulate(tmp_path, ["aggressive", "defensive"], 6, 1, rules=Rules(seconds=30), seed=1, jobs=1)
    corpus = read_games(tmp_path, jobs=1)
    paths = [game.path for game in corpus.games]
    model = StyleClusters().fit(make_pipeline(TermVectorizer(), LSA()).fit_transform(paths), games=paths)
    assert model.structure_ == analyze(corpus).structure
