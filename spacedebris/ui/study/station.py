"""`study check`: is this machine fit for a visit?"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Literal, NamedTuple

import pygame
from msgspec.structs import replace

from spacedebris import play
from spacedebris.errors import InputError
from spacedebris.play.pacing import TICK, Ticker
from spacedebris.scene import theme
from spacedebris.scene.field.listener import follow
from spacedebris.scene.widgets import draw_hints, draw_title
from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.study import Study
from spacedebris.study.protocol.schedule import plan_each_group
from spacedebris.study.protocol.schema import Protocol
from spacedebris.study.protocol.steps import Break, Instructions, Practice, RecordedPlay, Schedule
from spacedebris.study.results.changes import protocol_changes
from spacedebris.study.results.quality import MOST_DROPPED
from spacedebris.study.store.disk_space import require_room, require_writable
from spacedebris.ui.app import App, Screen
from spacedebris.ui.drawing.canvas import SurfaceCanvas
from spacedebris.ui.input.controls import Action, Input
from spacedebris.ui.study.window import require_glyphs, require_pictures, spelt_out, study_app
from spacedebris.ui.widgets.menus import Button, column
from spacedebris.ui.window import NoDisplayError

WARM_UP_SECONDS, PACING_SECONDS = 0.5, 3
KEYS_PATIENCE_SECONDS = 30
DIAGONALS = {
    f"{vertical} + {horizontal} + Space": {one, other, pygame.KSCAN_SPACE}
    for (vertical, one), (horizontal, other) in product(
        (("Up", pygame.KSCAN_UP), ("Down", pygame.KSCAN_DOWN)),
        (("Left", pygame.KSCAN_LEFT), ("Right", pygame.KSCAN_RIGHT)),
    )
}


class Check(NamedTuple):
    verdict: Literal["ok", "warning", "not tested", "FAILED"]
    subject: str
    detail: str


def check_station(study: Study, protocol: Protocol, ask_for_keys: bool) -> Iterator[Check]:
    schedules = plan_each_group(protocol)
    schedule = schedules[0]
    yield Check("ok", "Protocol", _summary(protocol.digest, schedule))
    for change in protocol_changes(protocol, study.visits):
        yield Check("warning", "Protocol", change)
    for gap in study.gaps(quick=True):
        yield Check("warning", "Folder", gap.message)
    yield _tried("Folder", lambda: require_writable(study.folder), f"{study.folder} is writable.")
    yield _tried("Disk space", lambda: require_room(study.folder, schedule), "Room for {:,} visits.")
    if any(isinstance(step, Instructions) and step.picture for step in schedule.steps):
        yield _tried("Pictures", lambda: require_pictures(study, schedules), "They can all be shown.")
    yield (font := _font(study, schedules))
    try:
        shown = schedule.presentation
        if font.verdict == "FAILED":  # The rest can still be tested, with the game's own font.
            shown = replace(shown, font="")
        checks = [Check("not tested", "Display", "The window was closed before the tests ended.")]
        with study_app(study, shown) as app:
            checks = [_pacing(app, schedule), _audio(app, protocol), _keys(app, ask_for_keys)]
    except NoDisplayError:
        why = "There is no display here. Pilots can run, but visits cannot."
        checks = [
            Check("not tested", subject, why) for subject in ("Frame pacing", "Audio", "Key combinations")
        ]
    yield from checks


def _tried(subject: str, test: Callable[[], object], success: str) -> Check:
    try:
        result = test()
    except InputError as error:
        return Check("FAILED", subject, str(error))
    return Check("ok", subject, success if result is None else success.format(result))


def _font(study: Study, schedules: list[Schedule]) -> Check:
    try:
        borrowed = require_glyphs(study, schedules)
    except InputError as error:
        return Check("FAILED", "Font", str(error))
    if borrowed:
        risk = "Another font stands in here, but other stations may lack it. Set station.font."
        return Check("warning", "Font", f"Glyphs are missing from the font for {spelt_out(borrowed)}. {risk}")
    return Check("ok", "Font", "It has a glyph for every letter.")


def _summary(digest: str, schedule: Schedule) -> str:
    seconds = sum(each.seconds for each in schedule.steps if isinstance(each, Practice | Break))
    seconds += sum(game.settings.rules["seconds"] for game in schedule.games)
    return (
        f"{digest}. Questions: {len(schedule.questions)}. Recorded games: {len(schedule.games)}. "
        f"Practice, games and breaks take about {math.ceil(seconds / 60)} min."
    )


def _pacing(app: App, schedule: Schedule) -> Check:
    frames = app.run(PacingTest(app, schedule.games[0]))
    late = sum(max(0, round(seconds / TICK) - 1) for seconds in frames) / (sum(frames) / TICK)
    width, height = app.window.get_surface().size
    detail = (
        f"{len(frames) / sum(frames):.0f} frames a second at {width}x{height} ({app.field().drawing}), "
        f"{late:.0%} late, the slowest {1000 * max(frames):.0f} ms."
    )
    if late > MOST_DROPPED:
        return Check("warning", "Frame pacing", f"{detail} Close other programs, or lower the resolution.")
    return Check("ok", "Frame pacing", detail)


def _audio(app: App, protocol: Protocol) -> Check:
    if not protocol.station.sound:
        return Check("ok", "Audio", "The protocol turns sound off.")
    if not app.sound.available:
        return Check("warning", "Audio", "There is no audio device, so games here will be silent.")
    return Check("ok", "Audio", "A device is open. You should have heard the game.")


def _keys(app: App, ask: bool) -> Check:
    subject = "Key combinations"
    if not ask:
        return Check("not tested", subject, "Run `study check --keys`, and hold the keys that it shows.")
    seen = app.run(KeysTest(app))
    if missing := [name for name in DIAGONALS if name not in seen]:
        remedy = "Use another keyboard, or tell participants to fire with X."
        return Check("warning", subject, f"Not seen: {', '.join(missing)}. {remedy}")
    return Check("ok", subject, "Fire works with all four diagonals.")


class PacingTest(Screen[list[float]]):
    """A bot plays from a third of the way into a game. Finishes with the length of each frame."""

    def __init__(self, app: App, game: RecordedPlay) -> None:
        super().__init__(app)
        setup = game.settings.setup()
        self._game = play.Game(play.Setup(setup.seed, setup.rules, bot="tactical", bot_seed=1))
        world = self._game.world
        while world.tick < world.rules.seconds * TICKS_PER_SECOND // 3 and world.lives == world.rules.lives:
            self._game.tick()
        self._view = follow(self._game, app.settings, app.wording, app.sound)
        self._ticker, self._age = Ticker(), 0.0
        self._frames: list[float] = []

    def update(self, seconds: float) -> None:
        if self._age > WARM_UP_SECONDS:
            self._frames.append(seconds)
        self._age += seconds
        for _ in range(self._ticker.advance(seconds).ticks):
            if not self._game.world.over:
                self._game.tick()
        if sum(self._frames) > PACING_SECONDS:
            self.finish(self._frames)

    def draw(self, canvas: SurfaceCanvas) -> None:
        self._view.draw(canvas, self._ticker.blend)
        canvas.heading("Testing picture and sound", (theme.CENTER_X, 730), 20, theme.ACCENT)


class KeysTest(Screen[set[str]]):
    """Many keyboards drop the third key of certain threes. Finishes with the combinations that arrived."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._seen: set[str] = set()
        self._idle = 0.0
        ticks = {name: partial(self._seen.__contains__, name) for name in DIAGONALS}
        self._boxes = column(
            [Button(name, tick, lettering=False, checked=tick) for name, tick in ticks.items()], 290
        )

    def handle(self, event: Input) -> None:
        self._idle = 0
        held = self.app.controls.held_keys()
        self._seen |= {name for name, keys in DIAGONALS.items() if keys <= held}
        if event.action is Action.BACK or len(self._seen) == len(DIAGONALS):
            self.finish(self._seen)

    def update(self, seconds: float) -> None:
        self._idle += seconds
        if self._idle > KEYS_PATIENCE_SECONDS:
            self.finish(self._seen)

    def draw(self, canvas: SurfaceCanvas) -> None:
        super().draw(canvas)
        draw_title(canvas, "Keyboard test", 170)
        canvas.text("Hold down each set of three keys.", (theme.CENTER_X, 240), anchor="center")
        for box in self._boxes:
            box.draw(canvas, focused=False)
        draw_hints(canvas, [("Esc", "The rest do not work")])
