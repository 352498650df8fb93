"""Progressive validation: every move is predicted first and learned afterwards."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from spacedebris.predict.model import GoalModel


class Move(NamedTuple):
    state: Hashable
    goal: Hashable
    options: Mapping[Any, Hashable]
    action: Hashable


def predictions(model: "GoalModel", moves: Iterable[Move]) -> Iterator[Hashable]:
    """What the model expected at each of one player's moves, knowing only the moves before it."""
    for state, goal, options, action in moves:
        guess = model.predict(state, goal, options)
        model.learn(state, goal, options, action)
        yield guess
