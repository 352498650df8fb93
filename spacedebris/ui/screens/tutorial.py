"""The tutorial in the window."""

import pygame

from spacedebris.play.tutorial import Tutorial
from spacedebris.scene.tutorial import TutorialScene
from spacedebris.ui.app import App, Screen
from spacedebris.ui.drawing.canvas import SurfaceCanvas
from spacedebris.ui.input.controls import Action, Input
from spacedebris.ui.screens.pause import PauseScreen
from spacedebris.ui.widgets.hints import play_hints


class TutorialScreen(Screen[bool]):
    """Returns whether it was played to the end. In a `kiosk` it cannot be skipped."""

    shows_pointer = False

    def __init__(self, app: App, kiosk: bool = False) -> None:
        super().__init__(app)
        self.tutorial, self._kiosk = Tutorial(), kiosk
        self._scene = TutorialScene(self.tutorial, app.settings, app.wording, app.sound)

    def handle(self, event: Input) -> None:
        app = self.app
        # A lesson's time is limited, so in a kiosk it must not run out unseen.
        interrupted = self._kiosk and event.action is Action.INTERRUPT
        if event.key == pygame.KSCAN_ESCAPE or event.bound is Action.PAUSE or interrupted:
            skip = f"{app.wording['control_skip']} the tutorial"
            if not app.run(PauseScreen(app, self.draw, lambda: play_hints(app, "resume"), self._kiosk, skip)):
                self.finish(False)

    def update(self, seconds: float) -> None:
        self.tutorial.advance(seconds, self.app.controls)
        self._scene.play_sounds()
        if self.tutorial.finished:
            self.finish(True)

    def draw(self, canvas: SurfaceCanvas) -> None:
        self._scene.draw(canvas, play_hints(self.app), self.app.time)
