"""An arcade shooter that records every game, replays it exactly, and models the player."""

import lazy_loader

from spacedebris.compiled import prefer_source_if_stale

__version__ = "0.1.0"
# Each name in __init__.pyi is imported when first used, so a command or a worker loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

prefer_source_if_stale()
