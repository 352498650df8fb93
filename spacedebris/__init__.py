"""An arcade shooter that records every game, replays it exactly, and models the player."""

from typing import TYPE_CHECKING, Any

from spacedebris.compiled import prefer_source_if_stale

if TYPE_CHECKING:
    from spacedebris.recording import Session, find_recordings, load, simulate, verify

__version__ = "0.1.0"
__all__ = ["Session", "find_recordings", "load", "simulate", "verify"]

prefer_source_if_stale()


def __getattr__(name: str) -> Any:
    """Import NumPy and the simulation only for those who use them."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from spacedebris import recording

    return getattr(recording, name)
