"""How a second's frames, words and events are squeezed into bytes. See docs/format.md."""

import zlib
from collections.abc import Iterator, Sequence
from typing import Annotated

import msgpack
import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from spacedebris.recording.container import unpack
from spacedebris.recording.seconds import Second
from spacedebris.sim import KINDS, STATES
from spacedebris.sim.bodies import PLAYER
from spacedebris.sim.tape import STATUS
from spacedebris.sim.world import MAX_BODIES
from spacedebris.telemetry import Frames, Word, milliseconds
from spacedebris.telemetry.frames import BODY, FRAME, spans
from spacedebris.telemetry.words import Kind

MAX_INFLATED_BYTES = 2 << 20
COLUMNS = ("variant", "x", "y", "vx", "vy", "state", "health", "timer")

Int32 = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Name = Annotated[str, Meta(max_length=16)]
EventRow = tuple[Int32, Name, Name, Name, Int32, Int32, int]
WordRow = tuple[int, str, str, str]  # tick, trigger, grid word, holistic word


class PackingError(ValueError):
    """The checksum held, but the bytes inside are not what a recorder writes."""


def pack_rows(rows: Sequence[tuple[object, ...]]) -> bytes:
    return zlib.compress(msgpack.packb(rows))


def unpack_events(second: Second) -> list[EventRow]:
    try:
        return msgspec.convert(unpack(_inflate(second.events)), list[EventRow])
    except (ValueError, msgpack.UnpackException) as error:
        raise PackingError(f"its events cannot be unpacked ({error})") from error


def unpack_words(second: Second, kind: Kind) -> list[Word]:
    try:
        rows = msgspec.convert(unpack(_inflate(second.words)), list[WordRow])
    except (ValueError, msgpack.UnpackException) as error:
        raise PackingError(f"its words cannot be unpacked ({error})") from error
    return [
        Word(tick, milliseconds(tick), trigger, grid if kind == "grid" else holistic)
        for tick, trigger, grid, holistic in rows
    ]


def pack_frames(frames: Frames) -> bytes:
    """A body changes little from tick to tick, so rows go body by body, and as differences."""
    ticks, bodies = frames.ticks, frames.bodies.take(np.argsort(frames.bodies["id"], kind="stable"))
    firsts = np.flatnonzero(_differences(bodies["id"] + 1))
    heads = bodies.take(firsts)
    lengths = np.diff(firsts, append=len(bodies))
    tracks = [_differences(heads["id"]), heads["kind"], heads["tick"] - ticks["tick"][:1], lengths]
    parts = [
        np.array([len(firsts)], "<i4"),
        _differences(np.array([ticks[name] for name in STATUS[1:]], "<i4")),
        np.array(tracks, "<i4"),
        _differences(np.array([bodies[name] for name in COLUMNS], "<i2")),
    ]
    return zlib.compress(b"".join(part.tobytes() for part in parts))


def unpack_frames(seconds: Sequence[Second]) -> Frames:
    """Successive seconds at once, as that is much quicker than one by one."""
    status, tracks, columns = (
        np.concatenate(parts, axis=1) for parts in zip(*map(_split, seconds), strict=True)
    )
    first, count = seconds[0].tick, seconds[-1].end_tick - seconds[0].tick
    ids, kinds, starts, lengths = tracks
    index = spans(starts - first, lengths).astype(np.min_scalar_type(count))  # small types sort fastest
    order = np.argsort(index, kind="stable")

    ticks = np.empty(count, FRAME)
    ticks["tick"] = np.arange(first, first + count)
    ticks["command"] = np.frombuffer(b"".join(second.commands for second in seconds), np.uint8)
    ticks["bodies"] = np.bincount(index, minlength=count)
    for name, column in zip(STATUS[1:], status, strict=True):
        ticks[name] = column

    bodies = np.empty(len(index), BODY)
    bodies["tick"] = index.astype(np.int32) + first
    bodies["id"] = np.repeat(ids, lengths)
    bodies["kind"] = np.repeat(kinds, lengths)
    for name, column in zip(COLUMNS, columns, strict=True):
        bodies[name] = column
    frames = Frames(ticks, bodies.take(order))

    if count and not (
        1 <= ticks["bodies"].min() <= ticks["bodies"].max() <= MAX_BODIES
        and 0 <= kinds.min() <= kinds.max() < len(KINDS)
        and not (columns[COLUMNS.index("state")] >> len(STATES)).any()
        and (frames.ship["kind"] == PLAYER).all()
    ):
        raise PackingError("its frames hold impossible bodies")
    return frames


def _split(second: Second) -> Iterator[NDArray[np.integer]]:
    data, count = _inflate(second.frames), len(second.commands)
    track_count = int.from_bytes(data[:4], "little")
    tracks_at = 4 + 4 * (len(STATUS) - 1) * count
    columns_at = tracks_at + 16 * track_count
    rows, spare = divmod(len(data) - columns_at, 2 * len(COLUMNS))
    if spare or not track_count <= rows <= count * MAX_BODIES:
        raise PackingError("its frames have the wrong size")
    numbers = np.frombuffer(data, "<i4", columns_at // 4)
    tracks = numbers[tracks_at // 4 :].reshape(4, track_count).astype(np.int64)
    _, _, starts, lengths = tracks
    if lengths.sum() != rows or ((starts < 0) | (lengths < 1) | (starts + lengths > count)).any():
        raise PackingError("its bodies do not fit its ticks")
    tracks[0] = tracks[0].cumsum()
    tracks[2] += second.tick
    yield numbers[1 : tracks_at // 4].reshape(len(STATUS) - 1, count).cumsum(1, np.int32)
    yield tracks
    yield np.frombuffer(data, "<i2", offset=columns_at).reshape(len(COLUMNS), rows).cumsum(1, np.int16)


def _differences(values: NDArray[np.integer]) -> NDArray[np.integer]:
    changes = values.copy()
    changes[..., 1:] -= values[..., :-1]
    return changes


def _inflate(data: bytes) -> bytes:
    inflater = zlib.decompressobj()
    try:
        inflated = inflater.decompress(data, MAX_INFLATED_BYTES)
    except zlib.error as error:
        raise PackingError("its compressed data is broken") from error
    if not inflater.eof:
        raise PackingError(f"its compressed data is cut, or inflates past {MAX_INFLATED_BYTES >> 20} MB")
    return inflated
