"""Drawing in the field's 1024×768 units, straight onto the pixels of a window of any size."""

from collections.abc import Sequence
from pathlib import Path

import pygame
from pygame import FRect
from pygame.typing import RectLike

from spacedebris.scene import theme
from spacedebris.scene.canvas import Canvas, Light
from spacedebris.scene.theme import HEIGHT, LINE_SPACING, WIDTH, Color, Point
from spacedebris.ui.drawing import sprites
from spacedebris.ui.drawing.fonts import Style, Typeface
from spacedebris.ui.drawing.nebula import nebula_picture
from spacedebris.ui.drawing.text import Line, alone, measure, render, wrap


class SurfaceCanvas(Canvas):
    """An `anchor` names the point of a picture that is placed, as pygame.Rect does: "center", "midleft"…"""

    def __init__(self, target: pygame.Surface | None = None, font: Path | None = None) -> None:
        self.typeface = Typeface(font)
        self._blacked_out = (0, 0)
        self.attach(target or pygame.Surface((WIDTH, HEIGHT), 0, 32))

    def attach(self, target: pygame.Surface) -> None:
        """Takes the largest 4:3 part of `target`, and blacks out the rest if the size is new."""
        self.scale = min(target.width / WIDTH, target.height / HEIGHT)
        width, height = max(1, round(WIDTH * self.scale)), max(1, round(HEIGHT * self.scale))
        self.area = pygame.Rect((target.width - width) // 2, (target.height - height) // 2, width, height)
        self.surface = target.subsurface(self.area)
        if target.size == self._blacked_out:
            return
        self._blacked_out = target.size
        for bar in (
            (0, 0, self.area.left, target.height),
            (self.area.right, 0, target.width, target.height),
            (0, 0, target.width, self.area.top),
            (0, self.area.bottom, target.width, target.height),
        ):
            target.fill((0, 0, 0), bar)

    def inset(self, rect: RectLike) -> "SurfaceCanvas":
        """A canvas that is shrunk into a 4:3 part of this one."""
        return SurfaceCanvas(self.surface.subsurface(self.pixels(rect)), self.typeface.custom)

    def from_pixels(self, x: float, y: float) -> Point:
        return (x - self.area.left) / self.scale, (y - self.area.top) / self.scale

    def pixels(self, rect: RectLike) -> pygame.Rect:
        x, y, width, height = (value * self.scale for value in FRect(rect))
        return pygame.Rect(round(x), round(y), max(1, round(width)), max(1, round(height)))

    def clip(self, rect: RectLike | None) -> None:
        self.surface.set_clip(None if rect is None else self.pixels(rect))

    def backdrop(self, scrolled: float) -> None:
        nebula = nebula_picture(self.surface.size)
        top = round(scrolled * self.scale) % nebula.height
        self.surface.fblits([(nebula, (0, top)), (nebula, (0, top - nebula.height))])

    def stars(self, lights: Sequence[Light]) -> None:
        scale, star = self.scale, sprites.star
        glows = [
            (star(radius * scale, color, strength), (left * scale, top * scale))
            for left, top, radius, color, strength in lights
        ]
        self.surface.fblits(glows, pygame.BLEND_RGB_ADD)

    def side_glow(self, width: float, color: Color) -> None:
        left, right = sprites.side_lights(round(width * self.scale), color)
        self._repeat_down(left, 0, pygame.BLEND_RGB_ADD)
        self._repeat_down(right, self.surface.width - right.width, pygame.BLEND_RGB_ADD)

    def shift(self, across: float, down: float) -> None:
        self.surface.scroll(round(across * self.scale), round(down * self.scale))

    def rect(self, rect: RectLike, color: Color, width: float = 0) -> None:
        pygame.draw.rect(self.surface, color, self.pixels(rect), self._stroke(width))

    def line(self, start: Point, end: Point, color: Color, width: float = 1) -> None:
        pygame.draw.aaline(self.surface, color, self._point(start), self._point(end), self._stroke(width))

    def circle(self, center: Point, radius: float, color: Color, width: float = 0) -> None:
        pygame.draw.aacircle(
            self.surface, color, self._point(center), radius * self.scale, self._stroke(width)
        )

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        corners = [self._point(point) for point in points]
        pygame.draw.aalines(self.surface, color, True, corners)
        pygame.draw.polygon(self.surface, color, corners)

    def panel(
        self,
        rect: RectLike,
        fill: Color = theme.PANEL,
        edge: Color | None = theme.EDGE,
        opacity: float = 0.92,
        cut: float = 16,
    ) -> None:
        area = self.pixels(rect)
        plate = sprites.plate(area.size, cut * self.scale, fill, opacity, edge, self._stroke(1.4))
        self.surface.blit(plate, area)

    def dim(self, opacity: float = 0.65) -> None:
        self._repeat_down(sprites.veil(self.surface.width, theme.SPACE, opacity), 0)

    def glow(self, center: Point, radius: float, color: Color, strength: float = 1) -> None:
        # Few levels of brightness, so that a fading light finds its pictures in the cache.
        if strength > 0.05:
            level = 1 if strength > 1 else int(strength * 10 + 0.5) / 10
            scale = self.scale
            reach = int(radius * scale + 0.5) or 1
            corner = center[0] * scale - reach, center[1] * scale - reach
            self.surface.blit(sprites.glow(reach, color, level), corner, None, pygame.BLEND_RGB_ADD)

    def sprite(self, name: str, center: Point, size: float = 1, angle: float = 0, opacity: float = 1) -> None:
        scale, degrees = self.scale * size, round(angle / 2) * 2 % 360
        picture = sprites.turned(name, scale, degrees) if degrees else sprites.sprite(name, scale)
        left, top = round(center[0] * self.scale), round(center[1] * self.scale)
        self._blit(picture, (left - picture.width // 2, top - picture.height // 2), opacity)

    def picture(
        self, picture: pygame.Surface, at: Point, anchor: str = "topleft", opacity: float = 1
    ) -> FRect:
        """Draws a surface that is already at the screen's resolution."""
        area = picture.get_rect(**{anchor: (round(at[0] * self.scale), round(at[1] * self.scale))})
        self._blit(picture, area.topleft, opacity)
        return FRect([value / self.scale for value in area])

    def text(
        self,
        line: str,
        at: Point,
        size: float = theme.BODY,
        color: Color = theme.INK,
        anchor: str = "topleft",
        *,
        lettering: bool = False,
        fit: float | None = None,
        opacity: float = 1,
    ) -> FRect:
        """Returns the space that the line took."""
        style = self.style(line, size, lettering, fit)
        return self.picture(render(alone(line), style, color), at, anchor, opacity)

    def paragraph(
        self,
        words: str,
        at: Point,
        width: float,
        size: float = theme.BODY,
        color: Color = theme.INK,
        centered: bool = False,
    ) -> float:
        """Returns the y below the text."""
        left, top = at
        style = self.style(words, size)
        for line in self.wrap(words, width, size):
            if -2 * size < top < HEIGHT:
                anchor, x = ("midright", left + width) if line.right_to_left else ("midleft", left)
                anchor, x = ("center", left + width / 2) if centered else (anchor, x)
                self.picture(render(line.trimmed(), style, color), (x, top + size * LINE_SPACING / 2), anchor)
            top += size * LINE_SPACING
        return top

    def paragraph_height(self, words: str, width: float, size: float = theme.BODY) -> float:
        return len(self.wrap(words, width, size)) * size * LINE_SPACING

    def wrap(self, words: str, width: float, size: float = theme.BODY) -> tuple[Line, ...]:
        words = "\n".join(words.expandtabs(4).splitlines())
        return wrap(words, self.style(words, size), round(width * self.scale)) if words else ()

    def measure(
        self, line: str, size: float = theme.BODY, lettering: bool = False, fit: float | None = None
    ) -> float:
        return measure(alone(line), self.style(line, size, lettering, fit)) / self.scale

    def style(self, words: str, size: float, lettering: bool = False, fit: float | None = None) -> Style:
        style = self.typeface.style(words, round(size * self.scale), lettering)
        if fit and (width := measure(alone(words), style) / self.scale) > fit:
            return self.style(words, size * fit / width * 0.97, lettering)
        return style

    def _blit(self, picture: pygame.Surface, corner: Point, opacity: float) -> None:
        if opacity >= 1:
            self.surface.blit(picture, corner)
        elif opacity > 0:
            picture.set_alpha(round(255 * opacity))
            self.surface.blit(picture, corner)
            picture.set_alpha(255)

    def _repeat_down(self, band: pygame.Surface, left: int, blend: int = 0) -> None:
        self.surface.fblits(
            [(band, (left, top)) for top in range(0, self.surface.height, band.height)], blend
        )

    def _point(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale

    def _stroke(self, width: float) -> int:
        return max(1, round(width * self.scale)) if width else 0
