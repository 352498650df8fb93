"""The tokenizer: frames in, words out, the same during play and afterwards."""

from typing import Literal, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from spacedebris.errors import InputError
from spacedebris.telemetry.frames import Frames
from spacedebris.telemetry.grid import ENTITY_BITS, cell_codes
from spacedebris.telemetry.holistic import context
from spacedebris.telemetry.sampling import ACTIONS, Sampling, milliseconds, take_samples

WORDS_VERSION = 1  # raise it with any change to what a frame's words are

Kind = Literal["grid", "holistic"]
Cells = Literal["states", "entities"]


class Word(NamedTuple):
    tick: int
    time_ms: int
    trigger: str  # interval or event
    word: str


def check_choices(kind: str, cells: str) -> None:
    if kind not in ("grid", "holistic"):
        raise InputError(f"kind must be grid or holistic, not {kind!r}")
    if cells not in ("states", "entities"):
        raise InputError(f"cells must be states or entities, not {cells!r}")


def tokenize(
    frames: Frames, kind: Kind, sampling: Sampling, cells: Cells = "states", previous_command: int = 0
) -> list[Word]:
    """`previous_command` is that of the tick before these frames, if they are not a game's first."""
    check_choices(kind, cells)
    samples = take_samples(frames.ticks, sampling, previous_command)
    sampled = frames.take(samples.index)
    if kind == "grid":
        codes = cell_codes(sampled, sampling.grid)
        if cells == "entities":
            codes &= ENTITY_BITS
        status = [sampled.ticks[name] for name in ("score", "lives", "shield")]
        words = _spell(np.column_stack([codes, *status]))
    else:
        pairs = zip(samples.action.tolist(), _spell(context(sampled)), strict=True)
        words = [f"{ACTIONS[action]}_{features}" for action, features in pairs]
    rows = zip(sampled.ticks["tick"].tolist(), samples.by_event.tolist(), words, strict=True)
    return [
        Word(tick, milliseconds(tick), "event" if by_event else "interval", word)
        for tick, by_event, word in rows
    ]


def _spell(numbers: NDArray[np.integer]) -> list[str]:
    """Each row joined by `_`. A JSON encoder writes integers several times as fast as `str`."""
    words: list[str] = []
    for start in range(0, len(numbers), 1000):
        text = msgspec.json.encode(numbers[start : start + 1000].tolist())
        words += text[2:-2].replace(b",", b"_").decode("ascii").split("]_[")
    return words
