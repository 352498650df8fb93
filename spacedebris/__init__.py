"""An arcade shooter that records every game, replays it exactly, and models the player."""

from spacedebris.compiled import prefer_source_if_stale

__version__ = "0.1.0"

prefer_source_if_stale()
