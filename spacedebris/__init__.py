"""An arcade shooter that records every game, replays it exactly, and models the player."""

__version__ = "0.1.0"
