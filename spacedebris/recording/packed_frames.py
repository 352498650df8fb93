"""How each second's frames are laid out as bytes. See docs/format.md."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from spacedebris.recording.compression import PackingError, deflate, inflate
from spacedebris.recording.game import Second
from spacedebris.sim import HEIGHT, KINDS, STATES, TICKS_PER_SECOND, WIDTH
from spacedebris.sim.bodies import PLAYER
from spacedebris.sim.tape import STATUS
from spacedebris.sim.world import MAX_BODIES
from spacedebris.telemetry.frames import BODY, FRAME, Frames, Table, spans

COLUMNS = ("variant", "x", "y", "vx", "vy", "state", "health", "timer")
TRACK_FIELDS = 4 + len(COLUMNS)  # id, kind, first tick, length, and the first value of each column

Integers = NDArray[np.integer]


def pack_frames(frames: Frames) -> list[bytes]:
    """The bytes of each second. Rows are grouped by body and stored as differences, which compress well."""
    ticks = frames.ticks
    second = np.arange(len(ticks), dtype=np.int64) // TICKS_PER_SECOND
    track = np.repeat(second << 32, ticks["bodies"])
    track |= frames.bodies["id"]
    order = np.argsort(track, kind="stable")
    track, bodies = track.take(order), frames.bodies.take(order)
    firsts = np.flatnonzero(np.append(len(track) > 0, track[1:] != track[:-1]))

    values = np.array([bodies[name] for name in COLUMNS], "<i2")
    heads, lengths = bodies.take(firsts), np.diff(firsts, append=len(bodies))
    begins = (heads["tick"] - ticks["tick"][:1]) % TICKS_PER_SECOND
    tracks = np.array([heads["id"], heads["kind"], begins, lengths, *values[:, firsts]], "<i4")
    changes = _differences(values)
    changes[:, firsts] = 0
    status = np.array([ticks[name] for name in STATUS[1:]], "<i4")
    status_changes = _differences(status)
    status_changes[:, ::TICKS_PER_SECOND] = status[:, ::TICKS_PER_SECOND]

    edges = np.array([*range(0, max(len(ticks), 1), TICKS_PER_SECOND), len(ticks)])
    cuts = np.column_stack([edges, firsts.searchsorted(frames.starts[edges]), frames.starts[edges]])
    packed = []
    for (start, first, row), (stop, end, end_row) in pairwise(cuts.tolist()):
        parts = status_changes[:, start:stop], tracks[:, first:end], changes[:, row:end_row]
        data = (end - first).to_bytes(4, "little") + b"".join(part.tobytes() for part in parts)
        packed.append(deflate(data))
    return packed


def unpack_frames(seconds: Sequence[Second]) -> Frames:
    """Unpacks successive seconds together, which is much quicker than one by one."""
    statuses, tracks_by_second, changes = zip(*map(_split, seconds), strict=True)
    tracks = np.concatenate(tracks_by_second, axis=1, dtype=np.int64)
    ids, kinds, starts, lengths = tracks[:4]
    first, count = seconds[0].tick, seconds[-1].end_tick - seconds[0].tick
    begins, ends = np.repeat(
        [[second.tick - first for second in seconds], [second.end_tick - first for second in seconds]],
        [part.shape[1] for part in tracks_by_second],
        axis=1,
    )
    misplaced = (starts < 0) | (lengths < 1) | (begins + starts + lengths > ends)
    if (misplaced | (kinds < 0) | (kinds >= len(KINDS))).any():
        raise PackingError("its bodies do not fit its ticks")
    index = spans(begins + starts, lengths).astype(np.min_scalar_type(count))  # small types sort fastest

    ticks = np.empty(count, FRAME)
    ticks["tick"] = np.arange(first, first + count)
    ticks["command"] = np.frombuffer(b"".join(second.commands for second in seconds), np.uint8)
    ticks["wingman_command"] = np.frombuffer(
        b"".join(second.wingman for second in seconds) or b"\0", np.uint8
    )
    ticks["bodies"] = np.bincount(index, minlength=count)
    for name, column in zip(STATUS[1:], np.concatenate(statuses, axis=1), strict=True):
        ticks[name] = column

    values = np.concatenate(changes, axis=1).cumsum(1, np.int16)
    values += np.repeat(tracks[4:].astype(np.int16) - values[:, lengths.cumsum() - lengths], lengths, axis=1)
    bodies = np.empty(len(index), BODY)
    bodies["tick"] = index.astype(np.int32) + first
    bodies["id"] = np.repeat(ids, lengths)
    bodies["kind"] = np.repeat(kinds, lengths)
    for name, column in zip(COLUMNS, values, strict=True):
        bodies[name] = column
    frames = Frames(ticks, bodies.take(np.argsort(index, kind="stable")))

    if (
        ((ticks["bodies"] < 1) | (ticks["bodies"] > MAX_BODIES)).any()
        or (values[COLUMNS.index("state")] >> len(STATES)).any()
        or not _is_ship_on_field(frames.ship)
    ):
        raise PackingError("its frames hold impossible bodies")
    return frames


def _is_ship_on_field(rows: Table) -> bool:
    x, y = rows["x"], rows["y"]
    return bool(((rows["kind"] == PLAYER) & (x >= 0) & (x < WIDTH) & (y >= 0) & (y < HEIGHT)).all())


def _split(second: Second) -> tuple[Integers, Integers, Integers]:
    data, count = inflate(second.frames, second), len(second.commands)
    track_count = int.from_bytes(data[:4], "little")
    tracks_at = 1 + (len(STATUS) - 1) * count
    changes_at = tracks_at + TRACK_FIELDS * track_count
    rows, spare = divmod(len(data) - 4 * changes_at, 2 * len(COLUMNS))
    if spare or not track_count <= rows <= count * MAX_BODIES:
        raise PackingError("its frames have the wrong size")
    numbers = np.frombuffer(data, "<i4", changes_at)
    tracks = numbers[tracks_at:].reshape(TRACK_FIELDS, track_count)
    if sum(tracks[3].tolist()) != rows:
        raise PackingError("its tracks do not fill its frames")
    status = numbers[1:tracks_at].reshape(len(STATUS) - 1, count).cumsum(1, np.int32)
    return status, tracks, np.frombuffer(data, "<i2", offset=4 * changes_at).reshape(len(COLUMNS), rows)


def _differences(values: Integers) -> Integers:
    changes = values.copy()
    changes[:, 1:] -= values[:, :-1]
    return changes
