"""A live game's picture and sound, from the countdown to the last explosion."""

import math
from collections.abc import Mapping

from spacedebris.play.live import ENDING, LiveGame
from spacedebris.play.pacing import TICK
from spacedebris.scene import theme
from spacedebris.scene.canvas import Canvas
from spacedebris.scene.field.hud import draw_banner, draw_wingman_score
from spacedebris.scene.field.listener import follow
from spacedebris.scene.field.sounds import Speaker
from spacedebris.scene.field.view import Look
from spacedebris.scene.theme import CENTER_X, HEIGHT
from spacedebris.scene.widgets import Hints, draw_hints
from spacedebris.sim import PIXEL
from spacedebris.sim.waves import boss_wave


class GameScene:
    """Call `play_sounds` after each change to the live game, and `draw` as often as the display wants."""

    def __init__(
        self, live: LiveGame, look: Look, wording: Mapping[str, str], speaker: Speaker, caption: str = ""
    ) -> None:
        self._live, self._wording, self._speaker, self._caption = live, wording, speaker, caption
        self._view = follow(live.game, look, wording, speaker)
        self._last_number, self._ended = 0, False

    def play_sounds(self) -> None:
        """The music, the countdown and the ending. Each tick's own sounds are played as it happens."""
        live, world = self._live, self._live.world
        if world.over:
            if not self._ended:
                self._ended = True
                self._speaker.music(None)
                self._speaker.play(world.outcome)
        elif live.paused:
            self._speaker.music(None)
        elif (number := math.ceil(live.countdown)) != self._last_number:
            self._last_number = number
            self._speaker.play("count" if number else "go")
        elif not number:
            self._speaker.music("boss" if world.wave >= boss_wave(world.rules) else "battle")

    def draw(self, canvas: Canvas, hints: Hints) -> None:
        """`hints` are shown before the first tick. While the game is paused this draws only the field."""
        live, world = self._live, self._live.world
        self._view.draw(canvas, live.ticker.blend + live.over_for / TICK)
        if world.wingman:
            draw_wingman_score(canvas, world.wingman_score, self._wording)
        if self._caption:
            canvas.heading(self._caption, (20, HEIGHT - 22), 15, theme.MUTED, "midleft", fit=210)
        if world.over:
            canvas.dim(round(0.8 * min(1, live.over_for), 2))
            color = theme.GOLD if world.lives else theme.DANGER
            draw_banner(canvas, self._wording[world.outcome], 0.8 * live.over_for / ENDING, color, 60)
        elif live.countdown > 0 and not live.paused:
            self._draw_countdown(canvas, live.countdown)
            if not world.tick:
                canvas.text(self._wording["tip"], (CENTER_X, 510), color=theme.GOLD, anchor="center", fit=960)
                draw_hints(canvas, hints, 556)
                if world.wingman:
                    beside = int(world.wingman.x) / PIXEL + 44, int(world.wingman.y) / PIXEL
                    canvas.text(
                        self._wording["your_wingman"], beside, theme.SMALL, theme.LIME, "midleft", fit=280
                    )

    def _draw_countdown(self, canvas: Canvas, count: float) -> None:
        left = count % 1
        canvas.heading(self._wording["get_ready"], (CENTER_X, 262), 26, theme.ACCENT)
        canvas.circle((CENTER_X, 384), 84 - 14 * left**3, theme.mix(theme.RAISED, theme.ACCENT, left), 3)
        canvas.heading(str(math.ceil(count)), (CENTER_X, 384), 104, opacity=min(1, 0.3 + 2 * left))
