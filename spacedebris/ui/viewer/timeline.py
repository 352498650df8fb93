"""The bar that shows where in the game we are, and what happened when."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from pygame import FRect

from spacedebris.recording import Session
from spacedebris.scene import theme
from spacedebris.scene.theme import Color, Point
from spacedebris.telemetry import ENEMIES
from spacedebris.ui.drawing.canvas import SurfaceCanvas

BAR = FRect(128, 618, 872, 44)


class Mark(NamedTuple):
    label: str
    color: Color
    row: float
    shape: tuple[Point, ...]


LASER_KILL = Mark("Laser kill", theme.ACCENT, -13, ((-0.6, -5), (0.6, -5), (0.6, 5), (-0.6, 5)))
ROCK_KILL = Mark("Asteroid kill", theme.GOLD, -13, ((0, -5), (4, 0), (0, 5), (-4, 0)))
PICKUP = Mark("Power-up", theme.GOOD, 13, ((0, -5), (5, 4), (-5, 4)))
HURT = Mark("Hit", theme.DANGER, 13, ((-2, -2), (2, -2), (2, 2), (-2, 2)))
DEATH = Mark("Life lost", theme.WHITE, 13, ((-7, -6), (7, -6), (0, 7)))
BREAK = Mark("Pause or stall", theme.VIOLET, 0, ((-1.5, -8), (1.5, -8), (1.5, 8), (-1.5, 8)))
MARKS = (LASER_KILL, ROCK_KILL, HURT, PICKUP, DEATH, BREAK)


class Timeline:
    def __init__(self, session: Session, marked: bool = True) -> None:
        self._last = max(1, session.ticks - 1)
        rows = session.events[["tick", "type", "kind", "cause"]].tolist()
        marks = [(tick, mark) for tick, *event in rows if marked and (mark := _mark_of(*event))]
        self._ticks = sorted({tick for tick, _ in marks})
        self._waves = [self._x(tick) for tick, type, *_ in rows if type == "wave"]
        # Marks that fall on one pixel are drawn once, and the rarer kinds on top.
        places = {(round(self._x(tick)), mark) for tick, mark in marks}
        self._marks = sorted(places, key=lambda each: (MARKS.index(each[1]), each[0]))

    def tick_at(self, x: float) -> int:
        return round((x - BAR.left) / BAR.width * self._last)

    def neighbour(self, tick: int, way: int) -> int:
        """The tick of the next (1) or the previous (-1) mark, or the end of the game that way."""
        index = bisect_right(self._ticks, tick) if way > 0 else bisect_left(self._ticks, tick) - 1
        return self._ticks[index] if 0 <= index < len(self._ticks) else way * self._last

    def draw_marks(self, canvas: SurfaceCanvas) -> None:
        for place, mark in self._marks:
            _draw_mark(canvas, mark, place, BAR.centery + mark.row)

    def draw(self, canvas: SurfaceCanvas, tick: int) -> None:
        """The bar and its handle, over what `draw_marks` drew."""
        x, y = self._x(tick), BAR.centery
        canvas.rect((BAR.left, y - 2, BAR.width, 4), theme.EDGE)
        canvas.rect((BAR.left, y - 2, x - BAR.left, 4), theme.INK)
        for wave in self._waves:
            canvas.rect((wave - 1, y - 2, 3, 4), theme.PANEL)
        canvas.rect((x - 1, BAR.top, 2, BAR.height), theme.WHITE)
        canvas.circle((x, y), 6, theme.WHITE)

    def _x(self, tick: int) -> float:
        return BAR.left + BAR.width * tick / self._last


def draw_legend(canvas: SurfaceCanvas, y: float) -> None:
    x = BAR.left + 6
    for mark in MARKS:
        _draw_mark(canvas, mark, x, y)
        x = canvas.text(mark.label, (x + 13, y), 15, theme.MUTED, "midleft").right + 34


def _draw_mark(canvas: SurfaceCanvas, mark: Mark, x: float, y: float) -> None:
    canvas.polygon([(x + across, y + down) for across, down in mark.shape], mark.color)


def _mark_of(type: str, kind: str, cause: str) -> Mark | None:
    if kind == "player":
        return {"kill": DEATH, "hit": HURT}.get(type)
    if type == "kill" and kind in ENEMIES:
        return {"asteroid": ROCK_KILL, "player_laser": LASER_KILL}.get(cause)
    return {"pickup": PICKUP, "pause": BREAK, "stall": BREAK}.get(type)
