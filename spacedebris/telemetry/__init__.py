"""Frames → samples → words."""

from spacedebris.telemetry.events import NOTES, EventView, name_events
from spacedebris.telemetry.frames import BodyView, Frame, Frames, snapshot
from spacedebris.telemetry.grid import CELL_STATES, cell_codes
from spacedebris.telemetry.holistic import FEATURES, context
from spacedebris.telemetry.sampling import ACTIONS, Samples, Sampling, milliseconds, parse_grid, take_samples
from spacedebris.telemetry.words import WORDS_VERSION, Word, tokenize

__all__ = [
    "ACTIONS",
    "CELL_STATES",
    "FEATURES",
    "NOTES",
    "WORDS_VERSION",
    "BodyView",
    "EventView",
    "Frame",
    "Frames",
    "Samples",
    "Sampling",
    "Word",
    "cell_codes",
    "context",
    "milliseconds",
    "name_events",
    "parse_grid",
    "snapshot",
    "take_samples",
    "tokenize",
]
