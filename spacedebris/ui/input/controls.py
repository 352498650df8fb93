"""Keyboard, gamepad and mouse, as presses for the screens and as a held direction for the ship."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache

import pygame

from spacedebris.play.steering import FIRE_REST, WAYS, steering_of
from spacedebris.scene.theme import Point
from spacedebris.ui.input.gamepads import Gamepads
from spacedebris.ui.settings import Settings

REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.08
DOUBLE_PRESS = 0.5  # seconds between the halves of a slow double click
_ERASERS = pygame.KSCAN_BACKSPACE, pygame.KSCAN_DELETE
_DIGITS = {
    first + index: (index + 1) % 10 for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1) for index in range(10)
}


class Action(StrEnum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    FIRE = auto()
    PAUSE = auto()
    EXTRA = auto()  # Tab, or the gamepad's Y: for whatever else a screen offers.
    INTERRUPT = auto()  # The window lost the focus, or a gamepad was unplugged.


DIRECTIONS = {Action(name): way for name, way in WAYS.items()}

# These work in menus whatever the player has bound.
_MENU_KEYS = {
    pygame.KSCAN_UP: Action.UP,
    pygame.KSCAN_DOWN: Action.DOWN,
    pygame.KSCAN_LEFT: Action.LEFT,
    pygame.KSCAN_RIGHT: Action.RIGHT,
    pygame.KSCAN_RETURN: Action.CONFIRM,
    pygame.KSCAN_KP_ENTER: Action.CONFIRM,
    pygame.KSCAN_ESCAPE: Action.BACK,
    pygame.KSCAN_TAB: Action.EXTRA,
}
_PAD_IN_PLAY = {name.value: name for name in DIRECTIONS} | {
    "a": Action.FIRE,
    "x": Action.FIRE,
    "shoulder": Action.FIRE,
    "start": Action.PAUSE,
}
_PAD_IN_MENUS = _PAD_IN_PLAY | {"a": Action.CONFIRM, "b": Action.BACK, "y": Action.EXTRA}


@dataclass(frozen=True)
class Input:
    """One thing that the user did. Only the fields that apply are set."""

    action: Action | None = None  # What it means in a menu.
    bound: Action | None = None  # What it means in play.
    key: int = 0  # A scancode, such as pygame.KSCAN_H.
    shortcut: str = ""  # The key's letter, if Ctrl or Cmd is down: "q".
    shift: bool = False
    repeat: bool = False
    text: str = ""
    composing: str | None = None  # Text that an input method has not yet committed.
    pointer: Point | None = None
    click: bool = False
    drag: bool = False
    scroll: int = 0
    cause: str = ""  # Of an interruption: "focus" or "gamepad".

    @property
    def digit(self) -> int | None:
        return _DIGITS.get(self.key)


class Controls:
    def __init__(self, settings: Settings, locate: Callable[[float, float], Point]) -> None:
        self._gamepads = Gamepads()
        self.device = "keyboard"  # Or "gamepad": whichever was pressed last.
        self._settings = settings
        self._locate = locate
        self._held: dict[Hashable, Input] = {}
        self._tapped: list[Action | None] = []
        self._repeating: Hashable = None
        self._repeat_in = self._firing_for = self._hushed_for = 0.0
        # The system repeats the last key pressed as text, a letter at a time.
        self._last_key: Hashable = None
        self._held_over: set[Hashable] = set()  # Keys that went down before this screen.
        self.set_typing(False)

    def set_typing(self, typing: bool) -> None:
        """Text input is off outside text fields, so that an input method cannot swallow the game's keys."""
        self.typing = typing
        if typing:
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def held_keys(self) -> set[int]:
        return {press.key for press in self._held.values() if press.key}

    def steering(self) -> tuple[int, int, bool]:
        """(dx, dy, fire) for one tick, y down. A press counts even if it was released before the tick."""
        actions = [press.bound for press in self._held.values()] + self._tapped
        self._tapped = []
        if Action.FIRE in actions:
            self._firing_for = FIRE_REST
        return steering_of(actions)

    def forget_presses(self) -> None:
        """Keeps what was pressed on one screen from acting on the next."""
        self._tapped = []
        self._repeating = None
        self._held_over = set(self._held)

    def hush(self) -> None:
        """After a game: the ship's keys mean nothing until they have all been left alone for a moment."""
        self._hushed_for = FIRE_REST

    def repeats(self, seconds: float) -> list[Input]:
        self._repeat_in -= seconds
        self._firing_for -= seconds
        self._hushed_for -= seconds
        if self._repeating not in self._held or self._repeat_in > 0:
            return []
        self._repeat_in = REPEAT_EVERY
        return [replace(self._held[self._repeating], repeat=True)]

    def translate(self, event: pygame.Event) -> list[Input]:
        match event.type:
            case pygame.KEYDOWN:
                self.device = "keyboard"
                self._last_key = event.scancode
                press = replace(self._key(event.scancode), shift=bool(event.mod & pygame.KMOD_SHIFT))
                return self._press(event.scancode, replace(press, shortcut=_shortcut(event)))
            case pygame.KEYUP:
                self._release(event.scancode)
            case pygame.KEYMAPCHANGED:
                key_name.cache_clear()
            case pygame.TEXTINPUT if self._last_key not in self._held_over or len(event.text) > 1:
                return [Input(text=event.text)]
            case pygame.TEXTEDITING:
                return [Input(composing=event.text)]
            case pygame.MOUSEMOTION:
                return [Input(pointer=self._locate(*event.pos), drag=bool(event.buttons[0]))]
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return [Input(pointer=self._locate(*event.pos), click=True)]
            case pygame.MOUSEWHEEL:
                return [Input(scroll=-event.y)]
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self._held.clear()
                self.forget_presses()
                return [Input(Action.INTERRUPT, cause="focus")]
        return self._gamepad(event)

    def _gamepad(self, event: pygame.Event) -> list[Input]:
        inputs = []
        for button, down in self._gamepads.changes(event):
            if down:
                self.device = "gamepad"
                inputs += self._press(button, Input(_PAD_IN_MENUS[button[2]], _PAD_IN_PLAY.get(button[2])))
            else:
                self._release(button)
        if event.type == pygame.JOYDEVICEREMOVED:
            self.device = "keyboard"
            inputs.append(Input(Action.INTERRUPT, cause="gamepad"))
        return inputs

    def _key(self, key: int) -> Input:
        if self.typing:
            return Input(_MENU_KEYS.get(key), key=key)
        bound = self._binding(key)
        return Input(Action.CONFIRM if key == pygame.KSCAN_SPACE else _MENU_KEYS.get(key, bound), bound, key)

    def _binding(self, key: int) -> Action | None:
        return next((Action(name) for name, keys in self._settings.keys if key in keys), None)

    def _release(self, source: Hashable) -> None:
        self._held.pop(source, None)
        self._held_over.discard(source)

    def _press(self, source: Hashable, press: Input) -> list[Input]:
        if source in self._held:
            return []
        if self._hushed_for > 0 and (press.bound or self._binding(press.key)):
            self._hushed_for, self._held[source] = FIRE_REST, press
            self._held_over.add(source)
            return []
        if press.bound is Action.FIRE and press.action is Action.CONFIRM and self._firing_for > 0:
            self._firing_for, press = FIRE_REST, replace(press, action=Action.FIRE)
        self._held[source] = press
        self._tapped.append(press.bound)
        if press.action in DIRECTIONS or press.key in _ERASERS:
            self._repeating, self._repeat_in = source, REPEAT_AFTER
        return [press]


def _shortcut(event: pygame.Event) -> str:
    # Windows reports AltGr, which types letters, as Ctrl and Alt together.
    if not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) or event.mod & pygame.KMOD_ALT:
        return ""
    # In a layout without Latin letters, shortcuts go by where the key is.
    if event.key > 127 and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        return chr(ord("a") + event.scancode - pygame.KSCAN_A)
    return pygame.key.name(event.key)


@cache
def key_name(scancode: int) -> str:
    """What is printed on the key in the current layout: the key bound as W shows as Z in France."""
    # pygame maps key codes to scancodes only inside this wrapper, so it is given scancodes to index.
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    characters = (code for code in range(1, 0x700) if scancode_of[code] == scancode)
    return pygame.key.name(next(characters, scancode | 1 << 30), use_compat=False) or f"Key {scancode}"
