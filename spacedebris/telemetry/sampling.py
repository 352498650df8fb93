"""When words are taken: on an interval, on the player's actions, or both."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from spacedebris.errors import InputError
from spacedebris.sim import COMMANDS, HEIGHT, MAX_SECONDS, TICKS_PER_SECOND, WIDTH

Mode = Literal["interval", "events", "both"]
ACTIONS = ("idle", "move", "stop", "fire", "cease")
IDLE, MOVE, STOP, FIRE, CEASE = range(len(ACTIONS))
MAX_CELLS = 64 * 48

_DIRECTION = np.array([command.dx + 3 * command.dy for command in COMMANDS], np.int8)  # 0 is none
_FIRING = np.array([command.fire for command in COMMANDS])


@dataclass(frozen=True)
class Sampling:
    sample: Mode = "both"
    interval_ms: int = 500
    grid: tuple[int, int] = (11, 8)  # columns, rows

    def __post_init__(self) -> None:
        if self.sample not in get_args(Mode):
            raise InputError(f"sample must be interval, events or both, not {self.sample!r}")
        if not 1 <= self.interval_ms <= MAX_SECONDS * 1000:
            raise InputError(f"the interval must be 1 to {MAX_SECONDS * 1000} ms, not {self.interval_ms}")
        columns, rows = self.grid
        if not (1 <= columns <= WIDTH and 1 <= rows <= HEIGHT and columns * rows <= MAX_CELLS):
            raise InputError(f"a grid needs from 1 to {MAX_CELLS} cells, as in 11x8, not {columns}x{rows}")


def parse_grid(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", text)
    if not match:
        raise InputError(f"{text!r} is not a grid: write columns x rows, as in 11x8")
    return int(match[1]), int(match[2])


class Samples(NamedTuple):
    """In order of tick. Within a tick: the interval sample, then move or stop, then fire or cease."""

    index: NDArray[np.intp]  # type: ignore[assignment]  # of each sample's frame
    by_event: NDArray[np.bool_]
    action: NDArray[np.intp]  # an index into ACTIONS


def milliseconds(tick: int) -> int:
    return tick * 1000 // TICKS_PER_SECOND


def take_samples(ticks: NDArray[np.void], sampling: Sampling, previous_command: int = 0) -> Samples:
    """Sample `Frames.ticks`. `previous_command` is that of the tick before the first."""
    commands = np.concatenate([[previous_command], ticks["command"]])
    direction, firing = _DIRECTION[commands], _FIRING[commands]
    moving, held = direction[1:] != 0, firing[1:]
    due = np.zeros((len(ticks), 3), bool)
    if sampling.sample != "events":
        # The first tick at or after each multiple of the interval.
        now, period = ticks["tick"].astype(np.int64) * 1000, sampling.interval_ms * TICKS_PER_SECOND
        due[:, 0] = now // period != (now - 1000) // period
    if sampling.sample != "interval":
        due[:, 1] = direction[1:] != direction[:-1]
        due[:, 2] = firing[1:] != firing[:-1]
    index, slot = np.nonzero(due)
    moving, held = moving[index], held[index]
    on_interval = np.where(held, FIRE, np.where(moving, MOVE, IDLE))
    action = np.choose(slot, [on_interval, np.where(moving, MOVE, STOP), np.where(held, FIRE, CEASE)])
    return Samples(index, slot > 0, action)
