"""Dot Master as a goal-directed game: the measures of the paper's Table 1."""

from spacedebris import dots
from spacedebris.dots import Board
from spacedebris.predict.measure import Measure


def hamming(state: Board, goal: Board) -> int:
    return (state ^ goal).bit_count()


def count(state: Board, goal: Board) -> int:
    return state.bit_count() - goal.bit_count()


def group(state: Board, goal: Board) -> int:
    return dots.groups(state) - dots.groups(goal)


MEASURES = (
    Measure("hamming", hamming, edges=[2, 3, 6]),
    Measure("count", count, edges=[-1, 0, 1, 2]),
    Measure("group", group, edges=[0, 1]),
)


def raw_attributes(state: Board, goal: Board) -> list[int]:
    """The paper's 18 attributes: each cell of the board and of the goal."""
    return [board >> cell & 1 for board in (state, goal) for cell in range(9)]
