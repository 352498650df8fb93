"""The tokenizer: frames in, words out, the same during play and afterwards."""

from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from spacedebris.telemetry.frames import Frames
from spacedebris.telemetry.grid import ENTITY_BITS, cell_codes
from spacedebris.telemetry.holistic import context
from spacedebris.telemetry.samples import ACTIONS, Samples, milliseconds, take_samples
from spacedebris.telemetry.settings import Cells, Kind, Sampling, check_choices


class Word(NamedTuple):
    tick: int
    time_ms: int
    trigger: str  # interval or event
    word: str


def tokenize(frames: Frames, kind: Kind, sampling: Sampling, cells: Cells = "states") -> list[Word]:
    check_choices(kind, cells)
    samples = take_samples(frames.ticks, sampling)
    sampled = frames.take(samples.index)
    words = (
        _grid_words(sampled, sampling.grid, cells) if kind == "grid" else _holistic_words(sampled, samples)
    )
    ticks = sampled.ticks["tick"].tolist()
    return list(map(Word, ticks, map(milliseconds, ticks), _triggers(samples), words))


def word_rows(frames: Frames, sampling: Sampling, previous_command: int) -> list[tuple[int, str, str, str]]:
    """Both kinds, as recordings hold them. `previous_command` is that of the tick before these frames."""
    samples = take_samples(frames.ticks, sampling, previous_command)
    sampled = frames.take(samples.index)
    words = _grid_words(sampled, sampling.grid, "states"), _holistic_words(sampled, samples)
    return list(zip(sampled.ticks["tick"].tolist(), _triggers(samples), *words, strict=True))


def grid_fields(sampled: Frames, grid: tuple[int, int], cells: Cells) -> NDArray[np.int32]:
    """The numbers of each frame's grid word: its cell codes, then score, lives and shield."""
    codes = cell_codes(sampled, grid)
    if cells == "entities":
        codes &= ENTITY_BITS
    return np.column_stack([codes, *(sampled.ticks[name] for name in ("score", "lives", "shield"))])


def _grid_words(sampled: Frames, grid: tuple[int, int], cells: Cells) -> list[str]:
    return _spell(grid_fields(sampled, grid, cells))


def _holistic_words(sampled: Frames, samples: Samples) -> list[str]:
    pairs = zip(samples.action.tolist(), _spell(context(sampled)), strict=True)
    return [f"{ACTIONS[action]}_{features}" for action, features in pairs]


def _triggers(samples: Samples) -> list[str]:
    return ["event" if by_event else "interval" for by_event in samples.by_event.tolist()]


def _spell(numbers: NDArray[np.integer]) -> list[str]:
    """Each row joined by `_`. A JSON encoder writes integers several times as fast as `str`."""
    words: list[str] = []
    for start in range(0, len(numbers), 1000):
        text = msgspec.json.encode(numbers[start : start + 1000].tolist())
        words += text[2:-2].replace(b",", b"_").decode("ascii").split("]_[")
    return words
