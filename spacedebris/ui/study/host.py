"""A visit in the window."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from spacedebris import play
from spacedebris.errors import InputError
from spacedebris.play import Setup
from spacedebris.play.dots import DotsSitting
from spacedebris.recording import Recorder
from spacedebris.scene.field.hud import clock_text
from spacedebris.study.appointment import Appointment
from spacedebris.study.host import Stopped
from spacedebris.study.protocol.reading import picture_file
from spacedebris.study.protocol.schedule import plan_each_group
from spacedebris.study.protocol.steps import (
    Break,
    Form,
    Instructions,
    Key,
    Practice,
    Presentation,
    RecordedPlay,
)
from spacedebris.study.visit.answers import Replies
from spacedebris.study.visit.endings import Ending
from spacedebris.ui.app import App, Result, Screen
from spacedebris.ui.forms.choices import option_rows
from spacedebris.ui.forms.rows import Picture, Response, Row, load_picture
from spacedebris.ui.forms.screen import FormScreen
from spacedebris.ui.input.controls import Input
from spacedebris.ui.screens.dots import DotsScreen
from spacedebris.ui.screens.game import GameScreen
from spacedebris.ui.screens.tutorial import TutorialScreen
from spacedebris.ui.study.pages import BreakPage, page, text_rows
from spacedebris.ui.study.questions import QuestionScreen
from spacedebris.ui.study.window import require_glyphs, require_pictures, study_app
from spacedebris.wording import filled


def conduct_in_window(appointment: Appointment) -> None:
    """Returns when the visit ends or the window is closed."""
    study, schedule = appointment.study, appointment.schedule
    # A newcomer's group is not known until they have consented.
    possible = [schedule] if appointment.visit else plan_each_group(appointment.protocol)
    require_glyphs(study, possible)
    require_pictures(study, possible)
    with study_app(study, schedule.presentation) as app:
        app.send_marker = appointment.send_marker
        appointment.conduct(WindowHost(app, schedule.presentation, study.folder))


class WindowHost:
    def __init__(self, app: App, presentation: Presentation, folder: Path) -> None:
        self.progress = 0.0
        self._app, self._texts, self._words, self._folder = app, presentation, app.wording, folder
        self._score = ""  # Of the game just played, for the next page to show.
        self._drafts: dict[Key, tuple[Replies, float]] = {}  # of the pages that were left by going back
        app.intercept = self._researcher_leaves

    @property
    def device(self) -> str:
        return self._app.controls.device

    def consent(self) -> frozenset[str] | None:
        app = self._app
        title, *buttons = (self._words[key] for key in ("consent_title", "agree", "decline"))
        ticked: Response[tuple[str, ...]] = Response((), lambda: app.time)
        rows = text_rows(app.canvas, self._texts.consent)
        if options := self._texts.consent_options:
            rows += [Row(12), *option_rows(app, options, ticked, several=True)]
        if app.run(FormScreen(app, title, rows, buttons, undecided=True)) == 0:
            return frozenset(ticked.value)
        self._tell("thanks_title", self._words["declined"], "close")
        return None

    def welcome_back(self, participant: str) -> bool:
        title, *buttons = (self._words[key] for key in ("welcome_title", "id_is_mine", "id_is_not_mine"))
        question = filled(self._words["confirm_id"], id=participant)
        if participant not in question:  # A translation may have lost the {id}.
            question += f"\n{participant}"
        confirmed = self._app.run(page(self._app, title, question, buttons, undecided=True)) == 0
        if confirmed:
            self._tell("welcome_title", self._words["welcome"])
        else:
            self._tell("trouble_title", self._words["wrong_id"], "close")
        return confirmed

    def ask(self, step: Form, earlier: Replies, may_go_back: bool) -> Replies | None:
        earlier, shown_for = self._drafts.pop(step.key, (earlier, 0))
        screen = QuestionScreen(self._app, step, earlier, may_go_back, self.progress, shown_for)
        self._run_step(screen)
        if not screen.went_back:
            return screen.replies()
        self._drafts[step.key] = screen.draft()
        return None

    def instruct(self, step: Instructions) -> None:
        rows = text_rows(self._app.canvas, step.text)
        if step.picture:
            rows.insert(0, Picture(load_picture(picture_file(self._folder, step.picture))))
        title = step.title(self._words)
        screen = FormScreen(self._app, title, rows, [self._words["next"]], self.progress)
        (self._app.run if step.purpose == "debriefing" else self._run_step)(screen)

    def teach(self) -> tuple[str, ...]:
        screen = TutorialScreen(self._app, kiosk=True)
        self._run_game(screen)
        return tuple(screen.tutorial.passed)

    def practise(self, setup: Setup, seconds_left: int) -> int:
        self._announce_practice(seconds_left)
        game = play.Game(setup)
        self._run_game(GameScreen(self._app, game, caption=self._words["practice_title"], kiosk=True))
        return game.world.tick

    def rest(self, step: Break) -> None:
        self._run_step(BreakPage(self._app, step.seconds, self._take_score(), self.progress))

    def announce(self, step: RecordedPlay) -> None:
        title = filled(self._words["game_title"], number=step.number, count=step.count)
        text = self._take_score() + self._words["game"]
        self._run_step(page(self._app, title, text, [self._words["start"]], self.progress))

    def play(self, setup: Setup, start_recording: Callable[..., Recorder]) -> None:
        with start_recording() as recorder:
            game = play.Game(setup, recorder)
            self._run_game(GameScreen(self._app, game, kiosk=True))
        self._score = filled(self._words["last_score"], score=game.world.score) + "\n"

    def play_dots(self, step: Practice | RecordedPlay, begin: Callable[..., DotsSitting]) -> None:
        seconds = step.seconds if isinstance(step, Practice) else step.settings.seconds
        if isinstance(step, Practice):
            self._announce_practice(seconds)
        with begin() as sitting:
            self._run_game(DotsScreen(self._app, sitting, seconds))
            sitting.finish()

    def thank(self, ending: Ending) -> None:
        self._tell("thanks_title", ending.text, "close")

    def trouble(self, error: InputError) -> None:
        buttons = [self._words["try_again"], self._words["stop"]]
        if self._app.run(page(self._app, self._words["trouble_title"], str(error), buttons, undecided=True)):
            raise error

    def _announce_practice(self, seconds: int) -> None:
        text = filled(self._words["practice"], time=clock_text(seconds))
        self._run_step(
            page(self._app, self._words["practice_title"], text, [self._words["start"]], self.progress)
        )

    def _run_game(self, screen: Screen[Result]) -> None:
        try:
            self._run_step(screen)
        finally:
            self._app.sound.music(None)
        self._app.controls.hush()

    def _run_step(self, screen: Screen[Result]) -> Result:
        """Shows a screen from which the participant may stop."""
        with self._offering(self._offer_to_stop):
            return self._app.run(screen)

    def _offer_to_stop(self) -> None:
        title, text, *buttons = (
            self._words[key] for key in ("stop_title", "stop_question", "stop_no", "stop_yes")
        )
        asked_at = self._app.time
        with self._offering(None):
            if self._app.run(page(self._app, title, text, buttons, escape=0)):
                raise Stopped
        self._app.time = asked_at  # Time on this page is no part of an answer's response time.

    @contextmanager
    def _offering(self, to_stop: Callable[[], None] | None) -> Iterator[None]:
        before, self._app.offer_to_stop = self._app.offer_to_stop, to_stop
        try:
            yield
        finally:
            self._app.offer_to_stop = before

    def _take_score(self) -> str:
        score, self._score = self._score, ""
        return score

    def _tell(self, title: str, text: str, button: str = "next") -> None:
        self._app.run(page(self._app, self._words[title], text, [self._words[button]], self.progress))

    def _researcher_leaves(self, event: Input) -> bool:
        # Three keys, because players rest a finger on Ctrl and Q lies beside W and A.
        shift = self._app.controls.held_keys() & {pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT}
        if leaving := bool(shift and event.shortcut == "q"):
            self._app.quit()
        return leaving
