"""Buttons, menus and text boxes that work by keyboard, gamepad and mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pygame
from pygame import FRect
from pygame.typing import RectLike

from spacedebris.ui import theme
from spacedebris.ui.app import App
from spacedebris.ui.canvas import LINE_SPACING, Canvas
from spacedebris.ui.controls import DIRECTIONS, Action, Input, key_name
from spacedebris.ui.theme import CENTER_X, HEIGHT, Color, Point


@dataclass
class Button:
    label: str
    press: Callable[[], object]
    rect: FRect = field(default_factory=FRect)
    enabled: bool = True
    lettering: bool = True  # False for text that must keep its case, or may need several lines.
    checked: Callable[[], bool] | None = None  # Shows a tick box.
    adjust: Callable[[int], object] | None = None  # Takes left (-1) and right (1) while it has the focus.

    def draw(self, canvas: Canvas, focused: bool) -> None:
        ink = self.draw_plate(canvas, focused)
        room = self.rect.inflate(-36, 0)
        if self.checked:
            _tick_box(canvas, (room.left + 11, room.centery), self.checked(), ink)
            room = FRect(room.left + 38, room.top, room.width - 38, room.height)
        if self.lettering:
            at, anchor = (room.midleft, "midleft") if self.checked else (room.center, "center")
            canvas.heading(self.label, at, 19, ink, anchor, fit=room.width)
            return
        size = theme.BODY
        while size > 11 and canvas.paragraph_height(self.label, room.width, size) > room.height:
            size -= 1
        top = room.centery - canvas.paragraph_height(self.label, room.width, size) / 2
        canvas.paragraph(self.label, (room.left, top), room.width, size, ink, centered=not self.checked)

    def draw_plate(self, canvas: Canvas, focused: bool) -> Color:
        """Draws the empty button, and returns the colour that reads on it."""
        if focused:
            # Dark on light against light on dark, so that the focus shows without colour vision.
            canvas.panel(self.rect, theme.ACCENT if self.enabled else theme.EDGE, theme.INK, 1, cut=10)
            return theme.SPACE if self.enabled else theme.INK
        canvas.panel(self.rect, theme.RAISED, theme.EDGE, 0.8 if self.enabled else 0.25, cut=10)
        return theme.INK if self.enabled else theme.EDGE


def column(
    buttons: Sequence[Button], top: float, width: float = 340, height: float = 48, x: float = CENTER_X
) -> list[Button]:
    """Stacks the buttons, centred on `x`."""
    for index, button in enumerate(buttons):
        button.rect = FRect(x - width / 2, top + index * (height + 10), width, height)
    return list(buttons)


def row(buttons: Sequence[Button], top: float, width: float = 240, height: float = 48) -> list[Button]:
    """Puts the buttons side by side in the middle of the screen."""
    left = CENTER_X - (len(buttons) * (width + 14) - 14) / 2
    for index, button in enumerate(buttons):
        button.rect = FRect(left + index * (width + 14), top, width, height)
    return list(buttons)


class Menu:
    """Buttons in any layout, one of which has the focus. A direction moves it to the nearest one that way."""

    def __init__(self, app: App, buttons: Sequence[Button], focus: int = 0) -> None:
        self.buttons, self.focus = list(buttons), focus
        self._sound = app.sound

    @property
    def focused(self) -> Button:
        return self.buttons[self.focus]

    def handle(self, event: Input) -> None:
        if event.pointer:
            under = [
                index for index, each in enumerate(self.buttons) if each.rect.collidepoint(event.pointer)
            ]
            if under:
                self._move_to(under[0])
                if event.click:
                    self._press()
        elif event.action is Action.CONFIRM:
            self._press()
        elif event.action in (Action.LEFT, Action.RIGHT) and self.focused.adjust:
            self.focused.adjust(DIRECTIONS[event.action][0])
            self._sound.play("move")
        elif event.action in DIRECTIONS:
            self._move_to(self._neighbour(pygame.Vector2(DIRECTIONS[event.action]), wrap=not event.repeat))

    def draw(self, canvas: Canvas) -> None:
        for index, button in enumerate(self.buttons):
            button.draw(canvas, index == self.focus)

    def _press(self) -> None:
        self._sound.play("select" if self.focused.enabled else "refuse")
        if self.focused.enabled:
            self.focused.press()

    def _move_to(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self._sound.play("move")

    def _neighbour(self, way: pygame.Vector2, wrap: bool) -> int:
        offsets = [pygame.Vector2(each.rect.center) - self.focused.rect.center for each in self.buttons]
        ahead = [index for index, offset in enumerate(offsets) if offset.dot(way) > 1]
        behind = [index for index, offset in enumerate(offsets) if wrap and offset.dot(way) < -1]
        # A step sideways costs little up and down, so that no row is skipped, and much along a row.
        detour = 0.1 if way.y else 20
        return min(
            ahead or behind or [self.focus],
            key=lambda index: offsets[index].dot(way) + detour * abs(offsets[index].cross(way)),
        )


class TextField:
    """Free text, input methods included. The screen must have `typing` set while the field is in use."""

    def __init__(self, app: App, rect: RectLike, text: str = "", limit: int = 2000) -> None:
        self.rect, self.text = FRect(rect), text
        self._app, self._limit = app, limit
        self._composing = ""

    def handle(self, event: Input) -> None:
        if event.composing is not None:
            self._composing = event.composing
        elif event.text:
            self.text, self._composing = (self.text + event.text)[: self._limit], ""
        elif event.key == pygame.KSCAN_BACKSPACE and not self._composing:
            self.text = self.text[:-1]

    def draw(self, canvas: Canvas, focused: bool = True) -> None:
        canvas.panel(self.rect, theme.SPACE, theme.ACCENT if focused else theme.EDGE, cut=10)
        room = self.rect.inflate(-36, -20)
        spacing = theme.BODY * LINE_SPACING
        shown = self.text + self._composing
        # The last character stands in for the caret, so that trailing spaces move it.
        *above, last = canvas.wrap(shown + "|", room.width)[-max(1, int(room.height / spacing)) :]
        for index, line in enumerate([*above, last[:-1]]):
            drawn = canvas.text(line, (room.left, room.top + (index + 0.5) * spacing), anchor="midleft")
        if focused:
            caret = FRect(drawn.right + 2, drawn.centery - 12, 2, 24)
            pygame.key.set_text_input_rect(canvas.pixels(caret).move(canvas.area.topleft))
            if self._app.time % 1 < 0.6:
                canvas.rect(caret, theme.ACCENT)


class ScrollingText:
    """Text of any length in a box. Up, down, the page keys and the wheel scroll it."""

    def __init__(self, text: str, rect: RectLike, size: float = theme.BODY) -> None:
        self.rect = FRect(rect)
        self._text, self._size = text, size
        self._offset = self._overflow = 0.0

    @property
    def at_end(self) -> bool:
        return self._offset >= self._overflow

    def handle(self, event: Input) -> None:
        lines = event.scroll * 2 + (DIRECTIONS[event.action][1] * 2 if event.action in DIRECTIONS else 0)
        pages = (event.key == pygame.KSCAN_PAGEDOWN) - (event.key == pygame.KSCAN_PAGEUP)
        moved = lines * self._size * LINE_SPACING + pages * self.rect.height * 0.85
        self._offset = pygame.math.clamp(self._offset + moved, 0, self._overflow)

    def draw(self, canvas: Canvas) -> None:
        box, width = self.rect, self.rect.width - 20
        height = canvas.paragraph_height(self._text, width, self._size)
        self._overflow = max(0, height - box.height)
        with canvas.clipped(box):
            canvas.paragraph(self._text, (box.left, box.top - self._offset), width, self._size)
        if self._overflow:
            shown = box.height / height
            canvas.rect((box.right - 6, box.top, 6, box.height), theme.RAISED)
            canvas.rect((box.right - 6, box.top + self._offset * shown, 6, box.height * shown), theme.ACCENT)


def draw_title(canvas: Canvas, title: str, y: float = 72, color: Color = theme.INK) -> None:
    """A screen's heading, between two rules."""
    box = canvas.heading(title, (CENTER_X, y), 36, color, fit=760)
    for edge, way in ((box.left - 22, -1), (box.right + 22, 1)):
        canvas.line((edge, y), (edge + way * 84, y), theme.EDGE, 2)
        canvas.polygon([(edge, y - 5), (edge + way * 12, y), (edge, y + 5)], theme.ACCENT)


def draw_hints(canvas: Canvas, hints: Sequence[tuple[str, str]], y: float = HEIGHT - 30) -> None:
    """A centred line of keys and what they do: [("Enter", "Select"), ("Esc", "Back")]."""
    caps = [max(26, canvas.measure(key, 14) + 16) for key, _ in hints]
    widths = [cap + 8 + canvas.measure(meaning, 16) for cap, (_, meaning) in zip(caps, hints, strict=True)]
    left = CENTER_X - (sum(widths) + 24 * (len(hints) - 1)) / 2
    for (key, meaning), cap, width in zip(hints, caps, widths, strict=True):
        canvas.panel((left, y - 12, cap, 24), theme.RAISED, theme.EDGE, cut=5)
        canvas.text(key, (left + cap / 2, y), 14, theme.INK, "center")
        canvas.text(meaning, (left + cap + 8, y), 16, theme.MUTED, "midleft")
        left += width + 24


def menu_hints(app: App, back: str | None = "Back") -> list[tuple[str, str]]:
    """The usual hints, for the device that was used last."""
    move, select, leave = (
        ("D-pad", "A", "B") if app.controls.device == "gamepad" else ("Arrows", "Enter", "Esc")
    )
    return [(move, "Move"), (select, "Select"), *([(leave, back)] if back else [])]


def _tick_box(canvas: Canvas, center: Point, ticked: bool, ink: Color) -> None:
    x, y = center
    canvas.rect((x - 11, y - 11, 22, 22), ink, 2)
    if ticked:
        tick = ((-7, 0), (-4.5, -2.5), (-2, 1), (5, -7), (7.5, -4.5), (-2, 6))
        canvas.polygon([(x + across, y + down) for across, down in tick], ink)


def play_hints(app: App, escape: str | None, pause: bool = True) -> list[tuple[str, str]]:
    """The ship's controls as they are bound now. `escape` names the wording for what Escape does."""
    keys = app.settings.keys
    if app.controls.device == "gamepad":
        named = {
            "control_move": "Stick",
            "control_fire": "A",
            ("control_pause" if pause else escape): "Start",
        }
    else:
        sets = [
            " ".join(map(key_name, each))
            for each in zip(keys.up, keys.left, keys.down, keys.right, strict=True)
        ]
        named = {
            "control_move": " / ".join(sets).replace("Up Left Down Right", app.wording["control_arrows"]),
            "control_fire": " / ".join(map(key_name, keys.fire)),
            "control_pause" if pause else None: key_name(keys.pause[0]),
            escape: "Esc",
        }
    return [(key, app.wording[meaning]) for meaning, key in named.items() if meaning]
