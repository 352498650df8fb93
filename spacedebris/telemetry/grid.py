"""The grid vocabulary: which of the paper's cell states each cell holds."""

import numpy as np
from numpy.typing import NDArray

from spacedebris.sim import HEIGHT, KINDS, STATES, WIDTH
from spacedebris.telemetry.frames import Frames

# Bit `n` of a cell code is entry `n`: a kind, and the state that it must be in, if any.
CELL_STATES: tuple[tuple[str, str], ...] = (
    ("asteroid", ""),
    ("life", ""),
    ("shield", ""),
    ("player", ""),
    ("carrier", ""),
    ("fighter", ""),
    ("player_laser", ""),
    ("carrier_laser", ""),
    ("fighter_laser", ""),
    ("asteroid", "energized"),
    ("player", "hit_by_carrier"),
    ("player", "hit_by_fighter"),
    ("player", "destroyed"),
    ("player", "firing"),
    ("carrier", "hit_by_laser"),
    ("carrier", "hit_by_asteroid"),
    ("carrier", "firing"),
    ("carrier", "destroyed"),
    ("fighter", "hit_by_laser"),
    ("fighter", "hit_by_asteroid"),
    ("fighter", "firing"),
    ("fighter", "destroyed"),
    ("life", "hit_by_laser"),
    ("shield", "hit_by_laser"),
)
ENTITY_BITS = 0x1FF


def _code_table() -> NDArray[np.int32]:
    table = np.zeros((len(KINDS), 1 << len(STATES)), np.int32)
    states = np.arange(table.shape[1])
    for bit, (kind, state) in enumerate(CELL_STATES):
        needed = 1 << STATES.index(state) if state else 0
        table[KINDS.index(kind), states & needed == needed] |= 1 << bit
    table[KINDS.index("boss")] = table[KINDS.index("carrier")]
    return table


_CODES = _code_table()  # by kind and state


def on_field(bodies: NDArray[np.void]) -> NDArray[np.bool_]:
    x, y = bodies["x"], bodies["y"]
    return np.asarray((x >= 0) & (x < WIDTH) & (y >= 0) & (y < HEIGHT))


def cell_codes(frames: Frames, grid: tuple[int, int]) -> NDArray[np.int32]:
    """A row for each frame, with the code of each cell, row by row from the top left."""
    columns, rows = grid
    bodies = frames.bodies
    frame = np.repeat(np.arange(len(frames)), frames.ticks["bodies"])
    column = bodies["x"].astype(np.intp) * columns // WIDTH
    row = bodies["y"].astype(np.intp) * rows // HEIGHT
    cell = (frame * rows + row) * columns + column
    seen = on_field(bodies)
    codes = np.zeros(len(frames) * rows * columns, np.int32)
    np.bitwise_or.at(codes, cell[seen], _CODES[bodies["kind"], bodies["state"]][seen])
    return codes.reshape(len(frames), rows * columns)
