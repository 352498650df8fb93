"""The incremental classifiers against scikit-learn's, refitted on all earlier moves."""

import numpy as np
import pytest
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from spacedebris.predict import GoalModel

OPTIONS = dict.fromkeys(range(3))
FIRST = 40  # by then every value has been seen, so both libraries smooth over the same ones


def bayes(past, actions, now):
    return CategoricalNB().fit(past, actions).predict_proba([now])[0]


def stump(past, actions, now):
    encoder = OneHotEncoder().fit(past)
    tree = DecisionTreeClassifier(max_depth=1, criterion="entropy", random_state=0)
    return tree.fit(encoder.transform(past), actions).predict_proba(encoder.transform([now]))[0]


def knn(past, actions, now):
    # scikit-learn cuts ties for third place short, by order. We keep them, so it is asked for them all.
    distances = (past != now).sum(1)
    voters = int((distances <= np.sort(distances)[2]).sum())
    return KNeighborsClassifier(voters, metric="hamming").fit(past, actions).predict_proba([now])[0]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("reference", [bayes, stump, knn])
def test_agrees_with_scikit_learn(reference, seed):
    random = np.random.default_rng(seed)
    states = random.integers([2, 3, 4, 3, 2], size=(130, 5))
    actions = np.where(random.random(130) < 0.6, states[:, 1], random.integers(3, size=130))
    model = GoalModel.unabstracted(lambda state, goal: state, classifier=reference.__name__)
    for move, state in enumerate(map(tuple, states.tolist())):
        if move >= FIRST:
            chances = reference(states[:move], actions[:move], state)
            assert chances[model.predict(state, None, OPTIONS)] == pytest.approx(chances.max())
        model.learn(state, None, OPTIONS, int(actions[move]))


@pytest.mark.parametrize("classifier", ["frequent", "knn", "stump", "bayes"])
def test_the_runner_up_is_predicted_when_the_favourite_is_illegal(classifier):
    model = GoalModel.unabstracted(lambda state, goal: [state], classifier=classifier)
    for action in [0, 0, 0, 0, 2, 2, 1]:
        model.learn("here", None, OPTIONS, action)
    assert model.predict("here", None, OPTIONS) == 0
    assert model.predict("here", None, {1: None, 2: None}) == 2
