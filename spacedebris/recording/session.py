"""A recorded game of the shooter, loaded for analysis."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spacedebris.recording.container import HarmError, UnreadableError
from spacedebris.recording.header import Header
from spacedebris.recording.packing import EventRow, PackingError, unpack_events, unpack_frames, unpack_words
from spacedebris.recording.seconds import Game, Outcome, Second, read_game
from spacedebris.telemetry import Frames, Word, parse_grid, tokenize
from spacedebris.telemetry.events import event_table
from spacedebris.telemetry.frames import Table
from spacedebris.telemetry.sampling import Mode
from spacedebris.telemetry.words import Cells, Kind, check_choices

MAX_EVENTS = 1_000_000
RECORDS_AT_ONCE = 15  # enough to spread NumPy's overhead, few enough to stay in the cache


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
        grid: tuple[int, int] | str | None = None,
        interval_ms: int | None = None,
        sample: Mode | None = None,
        cells: Cells = "states",
    ) -> list[Word]:
        """The stored words, unless an argument asks for others. What is not given is as recorded."""
        check_choices(kind, cells)
        grid = parse_grid(grid) if isinstance(grid, str) else grid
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
    events: list[EventRow] = []

    def parts(start: int, stop: int, at_once: int) -> Iterator[Frames]:
        nonlocal game
        for first in range(start, stop, at_once):
            seconds = game.seconds[first : first + at_once]
            if not seconds:
                return
            try:
                frames = unpack_frames(seconds)
                events.extend(_events(seconds, MAX_EVENTS - len(events)))
            except PackingError as error:
                if at_once == 1:
                    game = game.up_to(first, str(error))
                yield from parts(first, first + at_once, 1)  # to keep all before the bad one
            else:
                yield frames

    reel = Frames.join(parts(0, len(game.seconds), RECORDS_AT_ONCE))
    return Session(game, reel, event_table(events))


def _events(seconds: list[Second], room: int) -> list[EventRow]:
    rows: list[EventRow] = []
    for second in seconds:
        rows += unpack_events(second)
        if len(rows) > room:
            raise PackingError(f"the game has over {MAX_EVENTS:,} events")
    return rows
