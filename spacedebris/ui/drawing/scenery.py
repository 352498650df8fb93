"""On a screen with more pixels than can be filled in time, the scenery is drawn at half the resolution.

Text, the HUD and enemy fire always have the screen's own.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from pygame import FRect
from pygame.surfarray import pixels2d
from pygame.typing import RectLike

from spacedebris.scene import theme
from spacedebris.scene.canvas import Canvas
from spacedebris.scene.theme import HEIGHT, WIDTH, Point
from spacedebris.ui.drawing.canvas import SurfaceCanvas

FEWEST_ROWS = 720  # The scenery is never drawn with fewer.
# Seconds that the trial picture may take. A game's busiest frames take nearly twice as long, and a frame at
# 120 Hz lasts 8 ms.
BUDGET = 0.004
_ROWS_AT_ONCE = 32  # few enough to stay in the processor's cache


class WindowCanvas(SurfaceCanvas):
    """Times both resolutions when scenery is first drawn at a size, unless `halve` says which to use."""

    def __init__(self, target: pygame.Surface, font: Path | None = None, halve: bool | None = None) -> None:
        super().__init__(target, font)
        self._halve, self._half = halve, _HalfCanvas(self)
        self._inset: WindowCanvas | None = None  # It is kept, because its half-size picture is slow to make.

    def attach(self, target: pygame.Surface) -> None:
        super().attach(target)
        self.halved = False  # whether scenery has since been drawn at half the resolution

    @contextmanager
    def scenery(self) -> Iterator[Canvas]:
        self.halved = self._should_halve()
        if self.halved:
            self._half.begin()
            yield self._half
            self._half.finish()
        else:
            yield self

    def inset(self, rect: RectLike) -> SurfaceCanvas:
        area = self.pixels(rect)
        if area.height < 2 * FEWEST_ROWS or not self._should_halve():
            return super().inset(rect)
        # Even sides can be enlarged the quick way.
        steps = round(area.width / 8)
        part = self.surface.subsurface(pygame.Rect(0, 0, 8 * steps, 6 * steps).move_to(center=area.center))
        self._inset = self._inset or WindowCanvas(part, self.typeface.custom, halve=True)
        self._inset.attach(part)
        return self._inset

    def _should_halve(self) -> bool:
        return _is_better_halved(self.surface.size) if self._halve is None else self._halve


class _HalfCanvas(SurfaceCanvas):
    """Its text waits until the picture has been enlarged, so it stays sharp and lies on top."""

    def __init__(self, full: SurfaceCanvas) -> None:
        super().__init__(pygame.Surface((4, 3)), full.typeface.custom)
        self._full = full
        self._texts: list[Callable[[], object]] = []

    def begin(self) -> None:
        full = self._full.surface
        if (size := (full.width // 2, full.height // 2)) != self.surface.size:
            self.surface = pygame.Surface(size, 0, full)
        self.scale, self._texts, self._moved = self._full.scale / 2, [], pygame.Vector2()

    def shift(self, across: float, down: float) -> None:
        super().shift(across, down)
        self._moved += across, down

    def text(self, line: str, at: Point, *look: Any, **options: Any) -> FRect:
        def draw() -> FRect:
            return self._full.text(line, (at[0] + self._moved.x, at[1] + self._moved.y), *look, **options)

        self._texts.append(draw)
        return FRect(at, (0, 0))  # Scenes ignore it.

    def finish(self) -> None:
        _enlarge(self.surface, self._full.surface)
        for draw in self._texts:
            draw()


def _enlarge(small: pygame.Surface, large: pygame.Surface) -> None:
    if large.get_bytesize() != 4 or large.size != (2 * small.width, 2 * small.height):
        pygame.transform.scale(small, large.size, large)
        return
    # Twice as fast as pygame's scaling: each 32-bit pixel is repeated in a 64-bit number, on two rows.
    rows = pixels2d(small).T
    pairs = pixels2d(large).T.view(np.uint64).reshape(small.height, 2, small.width)
    for top in range(0, small.height, _ROWS_AT_ONCE):
        wide = rows[top : top + _ROWS_AT_ONCE].astype(np.uint64)
        wide *= np.uint64(1 + 2**32)
        pairs[top : top + _ROWS_AT_ONCE] = wide[:, None]


@cache
def _is_better_halved(size: tuple[int, int]) -> bool:
    if size[1] < 2 * FEWEST_ROWS:
        return False
    target = pygame.Surface(size, 0, 32)
    whole = _busy_frame_seconds(WindowCanvas(target, halve=False))
    return whole > BUDGET and _busy_frame_seconds(WindowCanvas(target, halve=True)) < whole


def _busy_frame_seconds(canvas: WindowCanvas) -> float:
    """The best of a few tries, since the first makes the pictures and other programs may interrupt any."""
    times = []
    for _ in range(5):
        began = time.perf_counter()
        with canvas.scenery() as scenery:
            scenery.backdrop(0)
            for index in range(150):
                spot = index * 97 % WIDTH, index * 61 % HEIGHT
                scenery.glow(spot, 60, theme.FIRE)
                scenery.sprite("asteroid1a", spot)
            scenery.shift(3, 3)
        times.append(time.perf_counter() - began)
    return min(times)
