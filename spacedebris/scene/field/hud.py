"""Score, time, lives, shield, the boss's health, and the banners between waves."""

import math
from collections.abc import Mapping

from spacedebris.scene import theme
from spacedebris.scene.canvas import Canvas
from spacedebris.scene.theme import CENTER_X, WIDTH, Color
from spacedebris.sim import TICKS_PER_SECOND, Rules
from spacedebris.sim.bodies import BOSS
from spacedebris.telemetry import Frame

MOST_SHIPS = 4  # more lives than this are shown as a number


def clock_text(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def draw_hud(
    canvas: Canvas, frame: Frame, rules: Rules, wording: Mapping[str, str], with_score: bool = True
) -> None:
    if with_score:
        canvas.panel((12, 10, 204, 54), opacity=0.62, cut=12)
        canvas.heading(wording["hud_score"], (28, 24), 11, theme.MUTED, "midleft", fit=170)
        canvas.heading(f"{frame.score:,}", (27, 45), 27, theme.INK, "midleft", fit=176)

    played = (frame.tick + 1) / TICKS_PER_SECOND
    length = int(rules.seconds)
    left = max(0, math.ceil(length - played))
    canvas.panel((CENTER_X - 70, 10, 140, 54), opacity=0.62, cut=12)
    canvas.heading(clock_text(left), (CENTER_X, 32), 27, theme.GOLD if left <= 10 else theme.INK)
    canvas.rect((CENTER_X - 52, 52, 104, 3), theme.EDGE)
    canvas.rect((CENTER_X - 52, 52, 104 * min(1, played / length), 3), theme.ACCENT)

    share = frame.shield / rules.shield
    color = theme.ACCENT if share > 0.3 else theme.DANGER
    canvas.panel((WIDTH - 252, 10, 240, 54), opacity=0.62, cut=12)
    canvas.heading(wording["hud_shield"], (WIDTH - 236, 26), 11, theme.MUTED, "midleft", fit=100)
    _gauge(canvas, WIDTH - 236, 42, 168, 10, share, color)
    canvas.heading(str(frame.shield), (WIDTH - 24, 48), 15, color, "midright")
    for index in range(frame.lives if frame.lives <= MOST_SHIPS else 1):
        canvas.sprite("player", (WIDTH - 36 - 26 * index, 25), 0.23)
    if frame.lives > MOST_SHIPS:
        canvas.heading(f"{frame.lives}×", (WIDTH - 52, 26), 16, theme.INK, "midright")


def draw_wingman_score(canvas: Canvas, points: int, wording: Mapping[str, str]) -> None:
    canvas.panel((222, 10, 132, 54), opacity=0.62, cut=12)
    canvas.heading(wording["hud_wingman"], (238, 24), 11, theme.MUTED, "midleft", fit=100)
    canvas.heading(f"+{points:,}", (237, 46), 19, theme.LIME, "midleft", fit=104)


def draw_boss_bar(canvas: Canvas, frame: Frame, rules: Rules, wording: Mapping[str, str]) -> None:
    for boss in (body for body in frame.bodies if body.kind == BOSS and body.health):
        # Along the bottom edge, since the boss itself flies along the top.
        canvas.panel((CENTER_X - 270, 732, 540, 28), edge=theme.DANGER, opacity=0.55, cut=8)
        canvas.heading(wording["hud_boss"], (CENTER_X - 256, 746), 12, theme.INK, "midleft", fit=124)
        _gauge(canvas, CENTER_X - 124, 740, 382, 3, boss.health / rules.boss_hits, theme.DANGER)


def draw_banner(canvas: Canvas, words: str, life: float, color: Color = theme.INK, size: float = 34) -> None:
    """Words that slide in, stay and fade as `life` runs from 0 to 1."""
    if 0 <= life < 1:
        arrived, y = 1 - (1 - min(1, life * 6)) ** 3, 270
        opacity = min(arrived, (1 - life) * 5)
        canvas.heading(words, (CENTER_X - 40 * (1 - arrived), y), size, color, opacity=opacity)
        reach = (canvas.measure(words, size, lettering=True, fit=WIDTH - 80) / 2 + 50) * opacity
        for rule in (y - size * 0.85, y + size * 0.85):
            canvas.rect((CENTER_X - reach, rule, 2 * reach, 2), theme.mix(theme.RAISED, color, 0.6 * opacity))


def _gauge(
    canvas: Canvas, left: float, top: float, width: float, cells: int, share: float, color: Color
) -> None:
    pitch = width / cells
    for index in range(cells):
        x, filled = left + index * pitch, min(1, share * cells - index)
        for part, ink in ((filled < 1, theme.RAISED), (filled, color)):
            if part > 0:
                right = x + (pitch - 5) * part
                canvas.polygon([(x + 3, top), (right + 3, top), (right, top + 11), (x, top + 11)], ink)
