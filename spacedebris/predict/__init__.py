"""Goal-directed player modelling (Thue and Bulitko, 2006): predict a player's next action, in any game."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
