"""The pause menu in the browser, from which a participant plays on or stops taking part."""

from collections.abc import Mapping

from spacedebris.scene.canvas import Canvas
from spacedebris.scene.pause import draw_pause
from spacedebris.scene.widgets import Hints

# Keys of the wording. "No" lies where "Stop" was, so that a double click stops nobody.
FIRST_CHOICES, CONFIRMING_CHOICES = ("resume", "stop_taking_part"), ("stop_yes", "stop_no")


class PauseMenu:
    def __init__(self) -> None:
        self.choices, self.focus = FIRST_CHOICES, 0

    def choose(self) -> str:
        """Presses the button that has the focus, and returns its key."""
        choice = self.choices[self.focus]
        if choice == "stop_taking_part":
            self.choices = CONFIRMING_CHOICES
        elif choice == "stop_no":
            self.choices, self.focus = FIRST_CHOICES, 0
        return choice

    def draw(self, canvas: Canvas, words: Mapping[str, str], hints: Hints) -> None:
        title = words["paused" if self.choices == FIRST_CHOICES else "stop_title"]
        draw_pause(canvas, title, [words[each] for each in self.choices], self.focus, hints)
