"""Scripted players, for balancing the game, piloting studies and testing the analysis."""

from spacedebris.bots.bot import Bot
from spacedebris.bots.habits import STYLES

__all__ = ["STYLES", "Bot"]
