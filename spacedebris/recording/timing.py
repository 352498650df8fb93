"""When a recording's ticks were on the screen, and where. docs/synchronising.md says how exact each is."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacedebris.recording.game import RecordedGame
from spacedebris.recording.header import Header
from spacedebris.recording.packed_rows import EventRow
from spacedebris.sim import TICKS_PER_SECOND

TICK_MS = 1000 / TICKS_PER_SECOND
SLEEP_MS = 1000  # a shortfall of `elapsed_ms` beyond this means that the computer slept


class TickTimes(NamedTuple):
    source: Literal["measured", "derived"]
    ms: NDArray[np.int64]  # for each tick, since the header's `started`


def tick_times(game: RecordedGame, events: Sequence[EventRow]) -> TickTimes | None:
    """When each tick was first shown. None if the game was not played in real time."""
    shown = _measured(game)[: game.ticks]
    if len(shown):
        # After a crash, the file lacks the times of its last frame's ticks.
        rest = shown[-1] + TICK_MS * np.arange(1, game.ticks - len(shown) + 1)
        return TickTimes("measured", np.concatenate([shown, rest]).round().astype(np.int64))
    if not game.ticks or game.seconds[-1].elapsed_ms < 0.9 * TICK_MS * max(1, game.ticks - 1):
        return None
    return TickTimes("derived", _derived(game, events).round().astype(np.int64))


def utc(header: Header, ms: NDArray[np.int64]) -> NDArray[Any]:
    """Times since the header's `started` as datetime64, which are NaT if it holds no time."""
    try:
        start = (datetime.fromisoformat(header.started) - datetime.fromtimestamp(0, UTC)) // timedelta(
            milliseconds=1
        )
    except (ValueError, TypeError):
        return np.full(len(ms), "NaT", "datetime64[ms]")
    return (start + ms).astype("datetime64[ms]")


def _measured(game: RecordedGame) -> NDArray[np.int64]:
    stored = [second.shown for second in game.seconds if second.shown]
    sizes = np.fromiter(map(len, stored), np.int64)
    steps = np.fromiter(chain.from_iterable(stored), np.int64, sizes.sum())
    # Each record's changes start again from zero.
    totals, starts = np.cumsum(steps), np.cumsum(sizes) - sizes
    return np.asarray(totals - np.repeat((totals - steps)[starts], sizes))


def _derived(game: RecordedGame, events: Sequence[EventRow]) -> NDArray[np.float64]:
    """A full record was written as its last tick was played. Timing events space the ticks before that."""
    gaps = np.full(game.ticks, TICK_MS)  # before each tick
    for tick, type, *_, value in events:
        if not 0 <= tick < game.ticks:
            continue
        if type in ("resume", "stall"):
            gaps[tick] += value - TICK_MS * (type == "stall")
        elif type == "dropped" and value > 0:  # one late frame played the ticks that were due
            gaps[tick] += value * TICK_MS
            gaps[tick + 1 : tick + 1 + value] -= TICK_MS
    times = np.cumsum(gaps)
    offset, slept = None, 0.0
    for second in (second for second in game.seconds if second.commands):
        found = second.elapsed_ms + slept - times[second.end_tick - 1]
        if offset is None:
            offset = found
        elif second.end_tick % TICKS_PER_SECOND == 0:  # any other was written later, at a pause or on leaving
            if found < offset - SLEEP_MS:
                slept += offset - found
            else:
                offset = found
        times[second.tick : second.end_tick] += offset
    return np.maximum.accumulate(times)
