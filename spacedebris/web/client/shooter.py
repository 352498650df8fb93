"""The shooter and its tutorial in the browser."""

from spacedebris.play import Game, Setup
from spacedebris.play.clock import WallClock
from spacedebris.play.live import LiveGame
from spacedebris.play.tutorial import Tutorial
from spacedebris.scene.game import GameScene
from spacedebris.scene.tutorial import TutorialScene
from spacedebris.web.client.chunks import ShooterChunks
from spacedebris.web.client.page import Page
from spacedebris.web.client.screen import Options, Screen


class ShooterScreen(Screen):
    def __init__(self, page: Page, options: Options, setup: Setup, recorded: bool) -> None:
        super().__init__(page, options)
        game, clock = Game(setup), WallClock()
        if recorded:
            game.listeners.append(ShooterChunks(game.world, bool(setup.wingman), clock, page.send))
        self.live = LiveGame(game, self._controls, clock)
        self._scene = GameScene(self.live, options, self._words, self._speaker, options.caption)

    def _fields(self) -> dict[str, object]:
        return {"ticks": self.live.world.tick}

    @property
    def _finished(self) -> bool:
        return self.live.finished

    def _advance(self, seconds: float) -> None:
        self.live.advance(seconds)
        self._scene.play_sounds()

    def _draw(self) -> None:
        self._scene.draw(self._canvas, () if self.live.world.tick else self._ship_hints())

    def _shown(self) -> None:
        self.live.shown(self._field)

    def _pause(self, cause: str) -> None:
        self.live.pause(cause)
        self._paused = self.live.paused
        self._scene.play_sounds()

    def _resume(self) -> None:
        super()._resume()
        self.live.resume()


class TutorialScreen(Screen):
    def __init__(self, page: Page, options: Options) -> None:
        super().__init__(page, options)
        self._tutorial = Tutorial()
        self._scene = TutorialScene(self._tutorial, options, self._words, self._speaker)

    def _fields(self) -> dict[str, object]:
        return {"lessons": " ".join(self._tutorial.passed)}

    @property
    def _finished(self) -> bool:
        return self._tutorial.finished

    def _advance(self, seconds: float) -> None:
        self._tutorial.advance(seconds, self._controls)
        self._scene.play_sounds()

    def _draw(self) -> None:
        self._scene.draw(self._canvas, self._ship_hints(), self._time)
