"""The holistic vocabulary: where the ship is heading, and the paper's context features."""

import numpy as np
from numpy.typing import NDArray

from spacedebris.sim import HEIGHT, PIXEL, WIDTH
from spacedebris.sim import bodies as kinds
from spacedebris.telemetry.frames import Frames
from spacedebris.telemetry.grid import on_field

# The fields of a word after its action. `x` and `y` together are one of the paper's 16 features.
FEATURES = (
    "target_x",
    "target_y",
    "enemies_very_close",
    "enemies_close",
    "enemies",
    "player_lasers",
    "carrier_lasers",
    "fighter_lasers",
    "x",
    "y",
    "life_upgrades",
    "shield_upgrades",
    "asteroid_hits",
    "asteroids",
    "carrier_hits",
    "fighter_hits",
    "score",
    "lives",
    "shield",
)
VERY_CLOSE, CLOSE = 150, 300
LOOKAHEAD_TICKS = 15
# Where the ship can go. Not taken from `sim`, so that new rules cannot change an old game's words.
REACH_X, REACH_Y = (46, 978), (170, 720)


def context(frames: Frames) -> NDArray[np.int64]:
    """A row for each frame, with a column for each of FEATURES."""
    bodies, ship = frames.bodies, frames.ship
    frame = np.repeat(np.arange(len(frames)), frames.ticks["bodies"])
    kind = np.where(on_field(bodies) & (bodies["state"] & kinds.DESTROYED == 0), bodies["kind"], -1)

    def count(which: NDArray[np.bool_]) -> NDArray[np.intp]:
        return np.bincount(frame[which], minlength=len(frames))

    def ahead(speed: str) -> NDArray[np.int64]:
        return np.asarray(np.rint(ship[speed] * (LOOKAHEAD_TICKS / PIXEL)), np.int64)

    x, y = ship["x"].astype(np.int64), ship["y"].astype(np.int64)
    enemy = (kind == kinds.CARRIER) | (kind == kinds.FIGHTER) | (kind == kinds.BOSS)
    distance_squared = (bodies["x"] - x[frame]) ** 2 + (bodies["y"] - y[frame]) ** 2
    seen = {
        "target_x": np.clip(x + ahead("vx"), *REACH_X) - WIDTH // 2,
        "target_y": HEIGHT // 2 - np.clip(y + ahead("vy"), *REACH_Y),
        "enemies_very_close": count(enemy & (distance_squared <= VERY_CLOSE**2)),
        "enemies_close": count(enemy & (distance_squared <= CLOSE**2)),
        "enemies": count(enemy),
        "player_lasers": count(kind == kinds.PLAYER_LASER),
        "carrier_lasers": count(kind == kinds.CARRIER_LASER),
        "fighter_lasers": count(kind == kinds.FIGHTER_LASER),
        "x": x - WIDTH // 2,
        "y": HEIGHT // 2 - y,
        "asteroids": count(kind == kinds.ASTEROID),
    }
    return np.column_stack([seen[name] if name in seen else frames.ticks[name] for name in FEATURES])
