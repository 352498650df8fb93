"""The viewer's picture: the field, with facts beside it and the timeline below."""

from pygame import FRect, Surface

from spacedebris.recording import Session
from spacedebris.scene import theme
from spacedebris.scene.field.hud import clock_text
from spacedebris.sim import RULES_VERSION, TICKS_PER_SECOND
from spacedebris.ui.drawing.canvas import SurfaceCanvas
from spacedebris.ui.viewer.overlay import Overlay
from spacedebris.ui.viewer.playback import Playback
from spacedebris.ui.viewer.timeline import BAR, Timeline, draw_legend

FIELD = FRect(12, 12, 792, 594)
SIDE = FRect(812, 12, 200, 594)
BELOW = FRect(12, 614, 1000, 114)


class Layout:
    """If `anonymous`, nothing says whose game it is or how it went, and SIDE is left empty for the caller."""

    def __init__(self, playback: Playback, anonymous: bool = False, overlay: bool = False) -> None:
        self.timeline, self.shows_overlay = Timeline(playback.session, marked=not anonymous), overlay
        self._anonymous = anonymous
        self._playback, self._overlay = playback, Overlay(playback.session)
        self._facts = {} if anonymous else facts(playback.session)
        self._background: tuple[object, Surface] | None = None  # what it depends on, and the picture

    def draw(self, canvas: SurfaceCanvas, blend: float, speed: float, playing: bool) -> None:
        tick = self._playback.tick
        self._draw_background(canvas)
        field = canvas.inset(FIELD)
        self._playback.view.shows_score = not self._anonymous
        self._playback.view.draw(field, blend)
        if self.shows_overlay:
            self._overlay.draw_grid(field, tick)
            self._overlay.draw_states(canvas, SIDE, tick)
            self._overlay.draw_words(canvas, BAR.left, 667, tick)
        elif not self._anonymous:
            canvas.text(f"Tick {tick:,}", (24, 696), 15, theme.MUTED, "midleft")
        canvas.rect(FIELD, theme.EDGE, 1)
        self.timeline.draw(canvas, tick)
        if playing:
            canvas.polygon([(26, 631), (42, 640), (26, 649)], theme.ACCENT)
        for left in () if playing else (26, 36):
            canvas.rect((left, 631, 6, 18), theme.ACCENT)
        canvas.heading(clock_text((tick + 1) / TICKS_PER_SECOND), (52, 633), 17, anchor="midleft")
        canvas.heading(f"{speed:g}×", (52, 650), 13, theme.MUTED, "midleft")

    def _draw_background(self, canvas: SurfaceCanvas) -> None:
        """All that stands still is drawn once, since on a large screen it takes as long as the field."""
        surface = canvas.surface
        depends_on = surface.size, self.shows_overlay
        if not self._background or self._background[0] != depends_on:
            surface.fill(theme.SPACE)
            canvas.panel(SIDE, cut=12)
            canvas.panel(BELOW, cut=12)
            self.timeline.draw_marks(canvas)
            if not self.shows_overlay and not self._anonymous:
                self._draw_facts(canvas)
                draw_legend(canvas, 696)
            self._background = depends_on, surface.copy()
        hole = canvas.pixels(FIELD).inflate(-8, -8)  # The field covers it.
        for left, top, width, height in (
            (0, 0, surface.width, hole.top),
            (0, hole.top, hole.left, hole.height),
            (hole.right, hole.top, surface.width, hole.height),
            (0, hole.bottom, surface.width, surface.height),
        ):
            surface.blit(self._background[1], (left, top), (left, top, width, height))

    def _draw_facts(self, canvas: SurfaceCanvas) -> None:
        for index, (label, value) in enumerate(self._facts.items()):
            left, y = SIDE.left + 16, SIDE.top + 28 + 62 * index
            canvas.heading(label, (left, y), 12, theme.ACCENT, "midleft")
            canvas.text(value, (left, y + 23), 20, anchor="midleft", fit=SIDE.width - 32)


def facts(session: Session) -> dict[str, str]:
    header = session.header
    other_rules = header.rules_version != RULES_VERSION
    known = {
        "Player": (header.player or "Not named")[:32],
        "Bot": header.bot,
        "Played (UTC)": header.started[:16].replace("T", " "),
        "Outcome": (session.outcome or "unknown").capitalize(),
        "Score": f"{session.score:,}",
        "Seed": str(header.seed),
        "Difficulty": "Adaptive" if header.adaptive else None,
        "Wingman": header.wingman and header.wingman.capitalize(),
        "Rules": f"Version {header.rules_version}, not today's" if other_rules else None,
        "File": session.harm.status.capitalize() if session.harm else None,
    }
    return {label: value for label, value in known.items() if value}
