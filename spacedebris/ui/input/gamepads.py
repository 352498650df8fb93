"""Gamepads that come and go, reduced to presses and releases of a few named buttons."""

import pygame
from pygame._sdl2 import controller

from spacedebris.play.steering import is_pushed

_STANDARD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "shoulder",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
# A pad that SDL has no layout for: the usual order on plain USB pads.
_PLAIN_BUTTONS = {0: "a", 1: "b", 2: "x", 3: "y", 7: "start", 9: "start"}
_STICK = {0: ("left", "right"), 1: ("up", "down")}

Button = tuple[int, str, str]  # The pad, the part of it, and the button's name.


class Gamepads:
    def __init__(self) -> None:
        controller.init()
        pygame.joystick.init()
        self._pads: dict[int, controller.Controller | pygame.joystick.JoystickType] = {}
        self._down: set[Button] = set()

    def changes(self, event: pygame.Event) -> list[tuple[Button, bool]]:
        """The buttons that this event presses (True) or releases."""
        changed = [(each, down) for each, down in self._read(event) if down != (each in self._down)]
        self._down ^= {each for each, _ in changed}
        return changed

    def _read(self, event: pygame.Event) -> list[tuple[Button, bool]]:
        pad = getattr(event, "instance_id", -1)
        plain = isinstance(self._pads.get(pad), pygame.joystick.JoystickType)
        match event.type:
            case pygame.JOYDEVICEADDED:
                self._open(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._pads.pop(pad, None)
                return [(each, False) for each in self._down if each[0] == pad]
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP if event.button in _STANDARD_BUTTONS:
                name = _STANDARD_BUTTONS[event.button]
                return [((pad, "button", name), event.type == pygame.CONTROLLERBUTTONDOWN)]
            case pygame.CONTROLLERAXISMOTION if event.axis == pygame.CONTROLLER_AXIS_TRIGGERRIGHT:
                return [self._tilt((pad, "trigger", "shoulder"), event.value / 32767)]
            case pygame.CONTROLLERAXISMOTION:
                return self._stick(pad, event.axis, event.value / 32767)
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP if plain and event.button in _PLAIN_BUTTONS:
                return [((pad, "button", _PLAIN_BUTTONS[event.button]), event.type == pygame.JOYBUTTONDOWN)]
            case pygame.JOYAXISMOTION if plain:
                return self._stick(pad, event.axis, event.value)
            case pygame.JOYHATMOTION if plain:
                x, y = event.value
                return self._stick(pad, 0, x, "hat") + self._stick(pad, 1, -y, "hat")
        return []

    def _open(self, index: int) -> None:
        try:
            stick = pygame.joystick.Joystick(index)
            standard = controller.is_controller(index)
            self._pads[stick.get_instance_id()] = controller.Controller(index) if standard else stick
        except (pygame.error, controller.error):  # type: ignore[attr-defined]
            return  # It was unplugged again before we heard of it.

    def _stick(self, pad: int, axis: int, value: float, part: str = "stick") -> list[tuple[Button, bool]]:
        ends = zip(_STICK.get(axis, ()), (-value, value), strict=False)
        return [self._tilt((pad, part, name), amount) for name, amount in ends]

    def _tilt(self, button: Button, amount: float) -> tuple[Button, bool]:
        return button, is_pushed(amount, button in self._down)
