"""What happened on a tick, for sound, effects and analysis."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

NOTHING: Final = -1  # as a kind or a cause


@mypyc_attr(acyclic=True)
class Event:
    """`type` is shot, hit, kill, pickup, respawn, wave or phase. `x` and `y` are whole pixels."""

    def __init__(self, tick: i64, type: str, kind: i64, cause: i64, x: i64, y: i64, value: i64) -> None:
        self.tick: i64 = tick
        self.type: str = type
        self.kind: i64 = kind
        self.cause: i64 = cause
        self.x: i64 = x
        self.y: i64 = y
        self.value: i64 = value
