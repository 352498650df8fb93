"""Keeps the game's 60 ticks a second in step with real time, whatever the rate of the display."""

import time
from typing import NamedTuple

TICK = 1 / 60
# A longer gap between two frames is a stall. Its time is dropped, since nobody could have played through it.
STALL = 0.1


class Clock:
    """The time between frames. Tests put another in its place."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._last, self._last_by_wall = time.perf_counter(), time.time()
        self._due = self._last

    def wait(self, refresh_rate: float) -> float:
        """Sleeps until the next frame is due, and returns the seconds since the last one."""
        # Slightly faster than the display, so that vsync sets the pace where there is any.
        self._due = max(self._due + 1 / (refresh_rate + 1), time.perf_counter())
        time.sleep(max(0.0, self._due - time.perf_counter()))
        now, now_by_wall = time.perf_counter(), time.time()
        elapsed, by_wall = now - self._last, now_by_wall - self._last_by_wall
        self._last, self._last_by_wall = now, now_by_wall
        # On Linux and macOS only the wall clock runs while a laptop sleeps.
        return by_wall if by_wall > elapsed + 1 else elapsed


class Due(NamedTuple):
    ticks: int
    stalled: bool


class Ticker:
    """Turns frames of any length into whole ticks, and carries the remainder to the next frame."""

    def __init__(self) -> None:
        self.blend = 0.0  # How far the present lies between the last tick and the next, from 0 to 1.

    def advance(self, seconds: float, speed: float = 1) -> Due:
        if seconds > STALL:
            return Due(1, True)
        ticks, self.blend = divmod(self.blend + speed * seconds / TICK, 1)
        return Due(int(ticks), False)
