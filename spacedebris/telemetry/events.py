"""Events as analysts see them: the simulation's, with names for numbers, and the window's notes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spacedebris.sim import KINDS
from spacedebris.sim.events import Event
from spacedebris.telemetry.frames import Table

_NAMES = (*KINDS, "")  # so that NOTHING, which is -1, has no name

# Things that happen in real time, which no replay can give again.
NOTES = {
    "pause": "the game was paused before this tick; `cause` says why",
    "resume": "play went on; `value` is the pause's length in ms",
    "stall": "the machine froze before this tick, for `value` ms",
    "dropped": "`value` frames were not drawn on time",
    "device": "the player changed to the input device in `cause`",
}
EVENT = np.dtype(
    [
        ("tick", "i4"),
        ("type", "U16"),
        ("kind", "U16"),
        ("cause", "U16"),
        ("x", "i4"),
        ("y", "i4"),
        ("value", "i8"),
    ]
)


class EventView(NamedTuple):
    tick: int
    type: str
    kind: str = ""
    cause: str = ""
    x: int = 0
    y: int = 0
    value: int = 0


def name_events(events: Iterable[Event]) -> list[EventView]:
    """`world.events` in the form that recordings hold."""
    return [EventView(e.tick, e.type, _NAMES[e.kind], _NAMES[e.cause], e.x, e.y, e.value) for e in events]


def event_table(rows: Iterable[tuple[int, str, str, str, int, int, int]]) -> Table:
    return np.array(list(rows), EVENT)
