"""Dot Master in the browser. It is loaded only where it is played, since its models need NumPy."""

from spacedebris.play import Setup
from spacedebris.play.clock import WallClock
from spacedebris.play.dots import DotsSitting
from spacedebris.play.steering import WAYS
from spacedebris.scene.dots.sitting import BUTTONS, KEYS, DotsScene
from spacedebris.scene.hints import dots_hints
from spacedebris.scene.menu import neighbour
from spacedebris.scene.starfield import draw_starfield
from spacedebris.scene.widgets import Hints, draw_hints
from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.web.client.chunks import DotsChunks
from spacedebris.web.client.controls import Press
from spacedebris.web.client.page import Page
from spacedebris.web.client.screen import Options, Screen, is_inside

_BUTTON_OF_KEY = {key: name for name, keys in KEYS.items() for key in keys}


class DotsScreen(Screen):
    def __init__(self, page: Page, options: Options, setup: Setup, seconds: int, recorded: bool) -> None:
        super().__init__(page, options)
        clock = WallClock()
        self._chunks = DotsChunks(clock, page.send if recorded else lambda *_: None)
        self._sitting = DotsSitting(setup, self._chunks, options.hints, clock)
        self._scene = DotsScene(self._sitting, self._words, self._speaker, seconds)
        self._names, self._seconds = self._scene.buttons, seconds
        self._labels = {name: page.label(KEYS[name][0]) for name in self._names}
        self._focus: int | None = None
        self._last_cut = 0.0

    def point(self, x: float, y: float, click: bool) -> None:
        if self._paused:
            super().point(x, y, click)
        elif under := [index for index, name in enumerate(self._names) if is_inside(BUTTONS[name], x, y)]:
            self._move_to(under[0])
            if click:
                self._press_button()

    def _fields(self) -> dict[str, object]:
        return {"ticks": self._seconds * TICKS_PER_SECOND}

    @property
    def _finished(self) -> bool:
        return self._scene.seconds_left == 0

    @property
    def _focused(self) -> str | None:
        return None if self._focus is None else self._names[self._focus]

    def _advance(self, seconds: float) -> None:
        self._scene.advance(min(seconds, 1))  # A computer that froze or slept does not use up the time.
        if self._finished or self._time - self._last_cut >= 1:
            self._last_cut = self._time
            self._chunks.cut(self._sitting.game.board, last=self._finished)

    def _draw(self) -> None:
        if self._paused:  # The clock stands still, so the puzzle is hidden.
            draw_starfield(self._canvas, self._time)
        else:
            self._scene.draw(self._canvas, self._time, self._focused, self._labels)
            draw_hints(self._canvas, dots_hints(self._words, self._controls.device, self._labels))

    def _shown(self) -> None:
        self._sitting.shown(self._field)

    def _pause(self, cause: str) -> None:
        super()._pause(cause)
        self._sitting.pause(cause)
        self._chunks.cut(self._sitting.game.board, urgent=True)

    def _resume(self) -> None:
        super()._resume()
        self._sitting.resume()

    def _pause_hints(self) -> Hints:
        key = "key_start" if self._controls.device == "gamepad" else "key_escape"
        return [(self._words[key], self._words["resume"])]

    def _press(self, press: Press) -> None:
        if _BUTTON_OF_KEY.get(press.key) in self._names:
            self._focus = self._names.index(_BUTTON_OF_KEY[press.key])
            self._press_button()
        elif press.confirms:
            self._press_button()
        elif press.action in WAYS:
            boxes = [BUTTONS[name] for name in self._names]
            centers = [(left + width / 2, top + height / 2) for left, top, width, height in boxes]
            self._move_to(neighbour(centers, self._focus, WAYS[press.action]))

    def _move_to(self, index: int | None) -> None:
        if index is not None and index != self._focus:
            self._focus = index
            self._speaker.play("move")

    def _press_button(self) -> None:
        name = self._focused
        if name is None or not self._scene.is_enabled(name):
            self._speaker.play("refuse")
            return
        self._speaker.play("select")
        if name == "skip":
            self._scene.skip()
        else:
            self._scene.play(name)
