"""Boards, and the nine actions on them. The paper does not list its actions: these are a reconstruction."""

from collections.abc import Callable, Mapping
from functools import cache
from types import MappingProxyType

Board = int  # bit `3 * row + column` is set where there is a dot; row 0 is the top
Cell = tuple[int, int]  # column, row

BOARDS = range(512)
CELLS = tuple((column, row) for row in range(3) for column in range(3))
CENTRE = 1 << 4

# Where each action takes the dot in a cell. A dot that passes an edge comes back at the other side.
MOTIONS: dict[str, Callable[[int, int], Cell]] = {
    "up": lambda column, row: (column, row - 1),
    "down": lambda column, row: (column, row + 1),
    "left": lambda column, row: (column - 1, row),
    "right": lambda column, row: (column + 1, row),
    "anticlockwise": lambda column, row: (row, 2 - column),
    "clockwise": lambda column, row: (2 - row, column),
    "mirror": lambda column, row: (2 - column, row),
}
ACTIONS = (*MOTIONS, "add", "remove")


def cells(board: Board) -> list[Cell]:
    """The cells that hold a dot."""
    return [cell for index, cell in enumerate(CELLS) if board >> index & 1]


@cache
def groups(board: Board) -> int:
    """How many clumps the dots form. Neighbours share a side, and the edges do not wrap."""
    left, found = set(cells(board)), 0
    while left:
        found += 1
        clump = [left.pop()]
        for column, row in clump:
            beside = left & {(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)}
            left -= beside
            clump += beside
    return found


def show(board: Board) -> str:
    """The rows from the top, with `o` for a dot.

    >>> show(0b000_010_001)
    'o../.o./...'
    """
    marks = "".join("o" if board >> index & 1 else "." for index in range(9))
    return "/".join([marks[:3], marks[3:6], marks[6:]])


def parse(text: str) -> Board:
    """The board that `show` writes as this text."""
    board = sum(1 << index for index, mark in enumerate(text.replace("/", "")[:9]) if mark == "o")
    if show(board) != text:
        raise ValueError(f"{text!r} is not a board, such as 'o../.o./...'")
    return board


@cache
def options(board: Board) -> Mapping[str, Board]:
    """Each available action and the board that it leads to. One that would change nothing is unavailable."""
    results = {}
    for action, motion in MOTIONS.items():
        moved = [motion(*cell) for cell in cells(board)]
        results[action] = sum(1 << (row % 3 * 3 + column % 3) for column, row in moved)
    results |= {"add": board | CENTRE, "remove": board & ~CENTRE}
    return MappingProxyType({action: result for action, result in results.items() if result != board})


@cache
def _moves_from(start: Board) -> dict[Board, int]:
    moves = {start: 0}
    queue = [start]
    for board in queue:
        for result in options(board).values():
            if result not in moves:
                moves[result] = moves[board] + 1
                queue.append(result)
    return moves


def fewest_moves(board: Board, goal: Board) -> int:
    return _moves_from(goal)[board]  # every action can be undone by one action, so either end will do


def best_action(board: Board, goal: Board) -> str:
    """The first step of a shortest solution."""
    return min(options(board), key=lambda action: fewest_moves(options(board)[action], goal))
