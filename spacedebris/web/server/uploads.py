"""What a game's page sends, as JSON.

A page may be older than the server, after an upgrade. So unknown fields are ignored, and a new field needs a
default.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.telemetry import Field
from spacedebris.web.server.limits import MOST_CHUNKS, MOST_CHUNKS_AT_ONCE, MOST_EVENTS

Number = Annotated[int, Meta(ge=0, lt=2**31)]
Word = Annotated[str, Meta(pattern=r"\A([a-z][a-z_]{0,15})?\Z")]
CommandCodes = Annotated[bytes, Meta(max_length=TICKS_PER_SECOND)]
TimingEvent = tuple[Number, Word, Number, Word]  # tick, type, value, cause
DotsInput = tuple[Number, Literal["play", "skip", "hints", "pause", "resume"], Word]  # ms, what, its argument


class Start(Struct):
    step: str
    device: Literal["keyboard", "gamepad"] = "keyboard"


class Chunk(Struct, gc=False):
    """About a second of play. Times are in ms since the game began."""

    elapsed_ms: Number
    digest: str  # of the game after this chunk, as the browser has it
    field: Field | None = None
    # The shooter's:
    commands: CommandCodes = b""
    wingman: CommandCodes = b""
    events: Annotated[list[TimingEvent], Meta(max_length=MOST_EVENTS)] = []
    shown: list[Number] = []
    # Dot Master's:
    inputs: Annotated[list[DotsInput], Meta(max_length=MOST_EVENTS)] = []
    last: bool = False


class Upload(Struct, gc=False):
    attempt: str
    first: Annotated[int, Meta(ge=0, le=MOST_CHUNKS)]  # the number of the first chunk, from 0
    chunks: Annotated[list[Chunk], Meta(max_length=MOST_CHUNKS_AT_ONCE)]


class Receipt(Struct, gc=False):
    next: int  # All chunks before this one are on the disk.
    wait: float  # seconds until the next upload
    finished: bool
    stop: bool  # The visit has gone on in another tab.
    no_place: bool = False  # Nothing was taken, because the study filled up while they were away.
