"""A recorded game of the shooter, as its records: one for each second of play, and one for the end."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from spacedebris.errors import InputError
from spacedebris.recording.container import Contents, FaultError, UnreadableError, read_container
from spacedebris.recording.header import Header, Text
from spacedebris.sim import MAX_SECONDS, RANGES, TICKS_PER_SECOND, World
from spacedebris.sim.tape import check_wingman_codes

MAX_SHOWN = 2 * TICKS_PER_SECOND  # times in one record
UNKNOWN_GAME = "it is of a game that this release does not have"

Outcome = Literal["won", "lost", "quit"]
Count = Annotated[int, Meta(ge=0)]
Bounded = Annotated[int, Meta(ge=-(2**36), le=2**36)]  # as ms, two years: every sum of them is still a date


def outcome_so_far(world: World) -> Outcome:
    """The outcome of a game that stops now."""
    return "quit" if not world.over else "won" if world.lives else "lost"


class OtherGameError(InputError):
    """A good recording, but not of the shooter."""


class Second(Struct, tag="second", gc=False):
    tick: Count  # the number of its first tick
    commands: Annotated[bytes, Meta(max_length=TICKS_PER_SECOND)]
    digest: int  # of the game up to the last tick
    score: Count
    elapsed_ms: Count  # real time since the recording began
    frames: bytes
    words: bytes
    events: bytes
    # When the ticks shown since the last record were shown: ms since `started`, then the changes.
    shown: Annotated[tuple[Bounded, ...], Meta(max_length=MAX_SHOWN)] = ()
    wingman: bytes = b""  # its command for each tick, in a game that has one

    @property
    def end_tick(self) -> int:
        return self.tick + len(self.commands)


class Placement(Struct, tag="field"):
    """Where the field was on the screen, from `tick` on."""

    tick: Bounded
    time_ms: Bounded  # since the header's `started`
    left: Bounded
    top: Bounded
    width: Bounded
    height: Bounded
    drawing: Text = ""


class End(Struct):
    outcome: Outcome
    ticks: Count
    score: Count


@dataclass(frozen=True)
class RecordedGame:
    """A shooter recording with its frames still packed: quick to read, for when they are not needed."""

    path: Path
    header: Header
    seconds: list[Second]
    end: End | None
    fault: FaultError | None
    placements: list[Placement] = field(default_factory=list)

    @property
    def ticks(self) -> int:
        return self.seconds[-1].end_tick if self.seconds else 0

    @property
    def score(self) -> int:
        return self.seconds[-1].score if self.seconds else 0

    @property
    def commands(self) -> bytes:
        return b"".join(second.commands for second in self.seconds)

    @property
    def wingman_commands(self) -> bytes:
        return b"".join(second.wingman for second in self.seconds)

    @property
    def outcome(self) -> Outcome | None:
        """None if the file does not reach the end of the game."""
        return self.end.outcome if self.end else None

    def new_world(self) -> World:
        """The world as this game began. Only for files of today's rules version."""
        try:
            if self.header.settings.keys() != RANGES.keys():
                raise ValueError("they are not those of its rules version")
            return self.header.new_world()
        except ValueError as error:
            raise UnreadableError(self.path, f"its settings are not valid: {error}") from error

    def up_to(self, count: int, detail: str) -> "RecordedGame":
        """A copy with only the first `count` records, marked as damaged for the reason in `detail`."""
        return replace(self, seconds=self.seconds[:count], end=None, fault=FaultError("damaged", detail))


def read_game(path: Path) -> RecordedGame:
    return parse_game(read_container(path))


def parse_game(contents: Contents) -> RecordedGame:
    path, header = contents.path, contents.header
    if header.game != "shooter":
        name = "Dot Master" if header.game == "dots" else repr(header.game)
        raise OtherGameError(f"{path}: a recording of {name}, and this needs one of the shooter")
    game = RecordedGame(path, header, [], None, contents.fault)
    try:
        for record in contents.records:
            if record["type"] == "field":
                game.placements.append(msgspec.convert(record, Placement))
            elif record["type"] == "second":  # other types are for later releases
                second = msgspec.convert(record, Second, builtin_types=(bytes,))
                if second.tick != game.ticks or second.end_tick > MAX_SECONDS * TICKS_PER_SECOND:
                    return game.up_to(len(game.seconds), "a record is out of sequence")
                check_wingman_codes(second.commands, second.wingman, bool(header.wingman))
                game.seconds.append(second)
        end = msgspec.convert(contents.end, End | None)
    except (msgspec.ValidationError, ValueError) as error:
        return game.up_to(len(game.seconds), f"a record is not valid ({error})")
    if end and (end.ticks, end.score) != (game.ticks, game.score):
        return game.up_to(len(game.seconds), "the end record does not match the game")
    return replace(game, end=end)
