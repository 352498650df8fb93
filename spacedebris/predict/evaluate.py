"""Progressive validation: every move is predicted first and learned afterwards."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from spacedebris.predict.model import GoalModel


class Move(NamedTuple):
    state: Hashable
    goal: Hashable
    options: Mapping[Any, Hashable]
    action: Hashable


def guess_and_learn(model: GoalModel, move: Move) -> Hashable:
    guess: Hashable = model.predict(move.state, move.goal, move.options)
    model.learn(*move)
    return guess


def predictions(model: GoalModel, moves: Iterable[Move]) -> Iterator[Hashable]:
    """What the model expected at each of one player's moves, knowing only the moves before it."""
    return (guess_and_learn(model, Move(*move)) for move in moves)
