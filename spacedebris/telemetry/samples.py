"""When words are taken: on an interval, on the player's actions, or both."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacedebris.sim import COMMANDS, TICKS_PER_SECOND
from spacedebris.telemetry.settings import Sampling

ACTIONS = ("idle", "move", "stop", "fire", "cease")
IDLE, MOVE, STOP, FIRE, CEASE = range(len(ACTIONS))

_DIRECTION = np.array([command.dx + 3 * command.dy for command in COMMANDS], np.int8)  # 0 is none
_FIRING = np.array([command.fire for command in COMMANDS])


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
