"""Dot Master's screen."""

from spacedebris.ui.dots.screen import DotsScreen, new_sitting

__all__ = ["DotsScreen", "new_sitting"]
