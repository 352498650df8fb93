"""Scripted players, for balancing the game, piloting studies and testing the analysis."""

from spacedebris.bots.bot import Bot
from spacedebris.bots.habits import STYLES, style_named

__all__ = ["STYLES", "Bot", "style_named"]
