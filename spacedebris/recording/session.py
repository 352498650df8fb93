"""A recorded game of the shooter, loaded for analysis."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spacedebris.recording.container import HarmError, UnreadableError
from spacedebris.recording.header import Header
from spacedebris.recording.packing import EventRow, PackingError, unpack_events, unpack_frames, unpack_words
from spacedebris.recording.seconds import Game, Outcome, read_game
from spacedebris.telemetry import Frames, Word, tokenize
from spacedebris.telemetry.events import event_table
from spacedebris.telemetry.frames import Table
from spacedebris.telemetry.sampling import Mode
from spacedebris.telemetry.words import Cells, Kind, check_choices

MAX_EVENTS = 1_000_000
RECORDS_AT_ONCE = 30  # enough to spread NumPy's overhead, few enough to stay in the cache


@dataclass(frozen=True, eq=False, repr=False)
class Session:
    game: Game
    reel: Frames  # `reel[tick]` is one frame, ready to draw
    events: Table

    @property
    def path(self) -> Path:
        return self.game.path

    @property
    def header(self) -> Header:
        return self.game.header

    @property
    def outcome(self) -> Outcome | None:
        """`won`, `lost` or `quit`; None if the file does not reach the end of the game."""
        return self.game.outcome

    @property
    def harm(self) -> HarmError | None:
        """None for an intact file; otherwise its `status` and `detail`."""
        return self.game.harm

    @property
    def ticks(self) -> int:
        return self.game.ticks

    @property
    def score(self) -> int:
        return self.game.score

    @property
    def frames(self) -> Table:
        """A row for each tick: its command, score, lives, shield, wave and totals."""
        return self.reel.ticks

    @property
    def bodies(self) -> Table:
        """A row for each body on each tick."""
        return self.reel.bodies

    def words(
        self,
        kind: Kind,
        grid: tuple[int, int] | None = None,
        interval_ms: int | None = None,
        sample: Mode | None = None,
        cells: Cells = "states",
    ) -> list[Word]:
        """The stored words, unless an argument asks for others. What is not given is as recorded."""
        check_choices(kind, cells)
        asked: dict[str, Any] = {"grid": grid, "interval_ms": interval_ms, "sample": sample}
        changes = {name: value for name, value in asked.items() if value is not None}
        if changes or cells != "states":
            return tokenize(self.reel, kind, replace(self.header.sampling, **changes), cells)
        try:
            return [word for second in self.game.seconds for word in unpack_words(second, kind)]
        except PackingError as error:
            raise UnreadableError(
                self.path, f"{error}; give a grid or interval to make them afresh"
            ) from error

    def __repr__(self) -> str:
        return f"<Session {self.header.session}: {self.ticks} ticks, {self.outcome}, score {self.score}>"


def load(path: str | os.PathLike[str]) -> Session:
    """Load a recording, or as much of it as is good. Raises InputError if that is nothing."""
    return unpack_game(read_game(Path(path)))


def unpack_game(game: Game) -> Session:
    parts: list[Frames] = []
    events: list[EventRow] = []
    good = 0
    try:
        for count, frames, rows in _unpack(game, 0, len(game.seconds), RECORDS_AT_ONCE):
            if len(events) + len(rows) > MAX_EVENTS:
                raise PackingError(f"the game has over {MAX_EVENTS:,} events")
            parts.append(frames)
            events += rows
            good += count
    except PackingError as error:
        game = game.up_to(good, f"a record passes its checksum, but {error}")
    return Session(game, Frames.join(parts), event_table(events))


def _unpack(game: Game, start: int, stop: int, at_once: int) -> Iterator[tuple[int, Frames, list[EventRow]]]:
    for first in range(start, stop, at_once):
        seconds = game.seconds[first : first + at_once]
        try:
            yield len(seconds), unpack_frames(seconds), [row for s in seconds for row in unpack_events(s)]
        except PackingError:
            if at_once == 1:
                raise
            yield from _unpack(game, first, first + len(seconds), 1)  # to keep all before the bad one
