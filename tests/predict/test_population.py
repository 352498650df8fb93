"""What means-ends learns from other people, beyond the weights of its cues."""

import math
from random import Random

import pytest

from spacedebris.predict import GoalModel, Measure, Move, fitting
from spacedebris.predict.routes import NEAREST, MovesLeft, known_routes

RING = 17


def around(state):
    return {"on": (state + 1) % RING, "back": (state - 1) % RING}


def shortest_way(state, goal):
    while state != goal:
        action = "on" if (goal - state) % RING < RING / 2 else "back"
        yield Move(state, goal, around(state), action)
        state = around(state)[action]


def test_known_routes_lead_to_a_goal_that_nobody_had_and_no_measure_shows():
    dice = Random(0)
    players = [
        [move for _ in range(12) for move in shortest_way(dice.randrange(RING), dice.randrange(1, RING))]
        for _ in range(10)
    ]
    model = GoalModel([], "means-ends", prior=GoalModel.population([], players))
    for state in range(1, RING):
        move = next(shortest_way(state, 0))
        assert model.probabilities(*move[:3])[move.action] > 0.7


def test_a_persons_own_route_does_not_explain_their_moves_away():
    """Each has a world of their own, mostly picks 1, and has for a goal wherever they happen to end."""
    dice, players = Random(0), []
    for player in range(61):
        goal = (player, *[int(dice.random() < 0.8) for _ in range(12)])
        states = [goal[:length] for length in range(1, len(goal))]
        players.append([Move(at, goal, {n: (*at, n) for n in (0, 1)}, goal[len(at)]) for at in states])
    model = GoalModel([], "means-ends", prior=GoalModel.population([], players[1:]))
    assert model.probabilities(*players[0][0][:3])[1] == pytest.approx(0.8, abs=0.1)


def test_the_search_for_a_route_is_bounded():
    moves_left = MovesLeft(
        known_routes(Move(at, 0, {"down": at - 1}, "down") for at in range(1, 2 * NEAREST))
    )
    assert [moves_left(at, 0) for at in (0, 7, NEAREST + 1, "unknown")] == [0, 7, math.inf, math.inf]
    assert [moves_left(7, 5), moves_left(5, 7)] == [2, math.inf]


def test_a_players_style_in_one_choice_foretells_another(monkeypatch, tmp_path):
    """Half the people raise both measures and half lower them. The new player has met only the first."""
    measures = [Measure(str(i), lambda state, goal, i=i: state[i], []) for i in range(2)]

    def choose(sign, axis, number):
        options = {(number, step): (step * (axis == 0), step * (axis == 1), number) for step in (-1, 1)}
        return Move((0, 0, number), None, options, (number, sign))

    players = [[choose(sign, n // 8, (p, sign, n)) for n in range(10)] for p in range(20) for sign in (-1, 1)]
    monkeypatch.setattr(fitting, "FEWEST_FOR_NETWORK", 400)
    priors = [GoalModel.population(measures, players), GoalModel.population(measures, players[:-2])]
    for sign in (-1, 1):
        chances = []
        for prior in priors:
            model = GoalModel(measures, "means-ends", prior=prior)
            for number in range(8):
                model.learn(*choose(sign, 0, number))
            move = choose(sign, 1, 8)
            chances.append(model.probabilities(*move[:3])[move.action])
            model.save(tmp_path / "model.json")
            loaded = GoalModel.load(tmp_path / "model.json", measures)
            assert loaded.probabilities(*move[:3])[move.action] == chances[-1]
        with_network, with_too_few_moves = chances
        assert with_network > 0.7
        assert with_too_few_moves == pytest.approx(0.5, abs=0.05)
