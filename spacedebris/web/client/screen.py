"""What every game in the browser has: its frames, its input and its pause."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from spacedebris.play.steering import FIRE_REST
from spacedebris.scene.hints import ship_hints
from spacedebris.scene.pause import choice_box
from spacedebris.scene.theme import Box
from spacedebris.scene.widgets import Hints
from spacedebris.telemetry import Field
from spacedebris.web.client.canvas import PageCanvas, PageSpeaker
from spacedebris.web.client.controls import KEYS, Pad, PageControls, Press
from spacedebris.web.client.page import Page
from spacedebris.web.client.pause import PauseMenu


@dataclass
class Options:
    """How the study presents its games."""

    words: Mapping[str, str]
    caption: str = ""
    sound: bool = False
    reduce_flash: bool = False
    reduce_shake: bool = False
    custom_font: bool = False
    hints: bool = False  # in Dot Master
    device: str = "keyboard"  # with which the game was started


class Screen(ABC):
    """`static/stage.js` calls the public methods. Input acts at once, since a hidden tab gets no frames."""

    def __init__(self, page: Page, options: Options) -> None:
        self._page, self._options, self._words = page, options, options.words
        self._canvas, self._speaker = PageCanvas(page, options.custom_font), PageSpeaker(page, options.sound)
        self._controls = PageControls(options.device)
        self._field = Field(0, 0, 0, 0)
        self._paused = self._stopped = False
        self._menu = PauseMenu()
        self._time, self._fired_at = 0.0, -math.inf

    def frame(self, seconds: float, pads: str = "[]") -> bool:
        """Moves on and paints. Returns whether the game has finished. `pads` is a JSON list of `Pad`."""
        self._time += seconds
        for press in self._controls.read_pads([Pad(*pad) for pad in json.loads(pads)]):
            self._handle(press)
        if not self._paused:
            self._advance(seconds)
        self._draw()
        if self._paused:
            self._menu.draw(self._canvas, self._words, self._pause_hints())
        self._canvas.paint()
        self._shown()
        return self._finished or self._stopped

    def key_down(self, key: str, repeat: bool) -> None:
        if press := self._controls.key_down(key, repeat):
            self._handle(press)

    def key_up(self, key: str) -> None:
        self._controls.key_up(key)

    def let_go(self) -> None:
        self._controls.let_go()

    def point(self, x: float, y: float, click: bool) -> None:
        for index in range(len(self._menu.choices)) if self._paused else ():
            if is_inside(choice_box(index), x, y):
                self._menu.focus = index
                if click:
                    self._choose()

    def interrupt(self, cause: str) -> None:
        """The page has lost the `focus`, or a `gamepad` has been unplugged."""
        self._controls.let_go()
        if cause == "gamepad":
            self._controls.device = "keyboard"
        self._pause(cause)

    def place(self, left: int, top: int, width: int, height: int) -> None:
        self._field = Field(left, top, width, height)

    def result(self) -> str:
        """The fields of the form that tells the server how this ended, as a JSON object."""
        return json.dumps({"stop": 1} if self._stopped else self._fields())

    @property
    @abstractmethod
    def _finished(self) -> bool: ...

    @abstractmethod
    def _advance(self, seconds: float) -> None: ...

    @abstractmethod
    def _draw(self) -> None: ...

    @abstractmethod
    def _fields(self) -> dict[str, object]:
        """What the server stores of a game that is not recorded."""

    def _shown(self) -> None:
        return

    def _pause(self, cause: str) -> None:
        self._paused = True

    def _resume(self) -> None:
        self._paused, self._menu = False, PauseMenu()
        self._controls.forget_presses()

    def _press(self, press: Press) -> None:
        return

    def _handle(self, press: Press) -> None:
        still_firing = press.action == "fire" and self._time - self._fired_at < FIRE_REST
        if press.action == "fire":
            self._fired_at = self._time
        if press.action == "pause" and self._paused:
            self._resume()
        elif press.action == "pause":
            self._pause("player")
        elif not self._paused:
            self._press(press)
        elif press.action in ("up", "down"):
            self._menu.focus = int(press.action == "down")
        elif press.confirms and not still_firing:
            self._choose()

    def _choose(self) -> None:
        match self._menu.choose():
            case "resume":
                self._resume()
            case "stop_yes":
                self._stopped = True

    def _ship_hints(self, escape: str = "control_pause") -> Hints:
        labels = {action: [self._page.label(key) for key in keys] for action, keys in KEYS.items()}
        return ship_hints(self._words, self._controls.device, labels, escape)

    def _pause_hints(self) -> Hints:
        return self._ship_hints("resume")


def is_inside(box: Box, x: float, y: float) -> bool:
    left, top, width, height = box
    return left <= x < left + width and top <= y < top + height
