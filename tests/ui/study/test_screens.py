import shutil

import pygame
import pytest
from msgspec.structs import replace

from spacedebris.errors import InputError
from spacedebris.play import Setup
from spacedebris.play.dots import DotsSitting
from spacedebris.scene.assets import ASSETS
from spacedebris.study import select
from spacedebris.study.appointment import Appointment
from spacedebris.study.host import Stopped
from spacedebris.study.pilot import Pilot
from spacedebris.study.protocol.schedule import plan
from spacedebris.study.protocol.steps import Instructions, Key
from spacedebris.study.protocol.wording import WORDING, all_wording
from spacedebris.study.results.ratings import RatingQueue
from spacedebris.study.visit.endings import Ending
from spacedebris.ui.app import Quit
from spacedebris.ui.screens.dots import DotsScreen
from spacedebris.ui.study import rating
from spacedebris.ui.study.host import WindowHost
from spacedebris.ui.study.pages import BreakPage
from spacedebris.ui.study.station import KeysTest
from spacedebris.ui.study.window import require_glyphs, study_app

SEEN = 34  # Frames until a screen takes presses.


@pytest.fixture
def host(desk, study):
    desk.app.wording |= WORDING
    return WindowHost(desk.app, plan(study.protocol()).presentation, study.folder)


def pressing(desk, *turns):
    """Each turn is some keys, pressed once the screen has been seen."""

    def script():
        for keys in turns:
            yield SEEN
            desk.tap(*keys.split())
        yield SEEN

    desk.follow(script())


@pytest.mark.parametrize(
    ("keys", "agreed"), [(["LEFT LEFT RETURN"], True), (["RIGHT RETURN", "RETURN"], False)]
)
def test_consent_needs_a_deliberate_choice(desk, host, keys, agreed):
    pressing(desk, "RETURN SPACE ESCAPE DOWN RETURN", *keys)
    assert (host.consent() is not None) is agreed


@pytest.mark.parametrize(("key", "confirmed"), [("LEFT", True), ("RIGHT", False)])
def test_resuming_shows_the_id_and_needs_a_deliberate_yes(desk, host, monkeypatch, key, confirmed):
    shown, run = [], desk.app.run
    monkeypatch.setattr(desk.app, "run", lambda page: shown.append(page.body.rows[0].text) or run(page))
    pressing(desk, "RETURN SPACE", f"{key} RETURN", "RETURN")
    assert host.welcome_back("p17") is confirmed
    assert "p17" in shown[0]


def test_a_long_consent_must_be_read_to_the_end(desk, host, study, edit):
    edit("May we record your games?", "A line.\\n" * 40)
    host = WindowHost(desk.app, plan(study.protocol()).presentation, study.folder)

    def script():
        yield SEEN
        desk.tap("LEFT", "RETURN")
        yield 2
        read.append(True)
        desk.tap(*["PAGEDOWN"] * 3)
        yield 3
        desk.tap("RETURN")
        yield 2

    read = []
    desk.follow(script())
    assert host.consent() is not None and read


@pytest.mark.parametrize(("keys", "ticked"), [("", set()), ("DOWN DOWN RETURN", {"share"})])
def test_consent_options_are_ticked_one_by_one(desk, study, keys, ticked):
    desk.app.wording |= WORDING
    shown = replace(plan(study.protocol()).presentation, consent_options={"mail": "Mail", "share": "Share"})
    pressing(desk, f"{keys} LEFT RETURN")
    assert WindowHost(desk.app, shown, study.folder).consent() == ticked


def test_stopping_must_be_confirmed(desk, host):
    step = Instructions(Key("instructions"), "instructions", "Fly.")
    pressing(desk, "ESCAPE", "RETURN", "RETURN")
    host.instruct(step)
    pressing(desk, "ESCAPE", "RIGHT RETURN")
    with pytest.raises(Stopped):
        host.instruct(step)
    assert desk.app.offer_to_stop is None


def test_time_on_the_stop_page_is_no_part_of_a_response_time(desk, host, study):
    def script():
        yield SEEN
        desk.tap("ESCAPE")
        yield 300
        desk.tap("RETURN")
        yield SEEN
        desk.tap("4", "RETURN", "RETURN")
        yield SEEN

    desk.follow(script())
    step = next(each for each in plan(study.protocol()).steps if each.name == "question fun")
    reply = host.ask(step, {}, may_go_back=False)["fun"]
    assert reply.value == 4 and reply.response_ms == pytest.approx(2 * SEEN * 1000 / 60, abs=50)


def test_a_pages_time_goes_on_after_going_back_from_it(desk, host, study):
    def script():
        yield 300
        desk.tap("TAB", "LEFT", "RETURN")
        yield SEEN
        desk.tap("4", "RETURN", "RETURN")
        yield SEEN

    desk.follow(script())
    step = next(each for each in plan(study.protocol()).steps if each.name == "question fun")
    assert host.ask(step, {}, may_go_back=True) is None
    reply = host.ask(step, {}, may_go_back=True)["fun"]
    assert reply.value == 4 and reply.response_ms == pytest.approx((300 + SEEN) * 1000 / 60, abs=50)


def test_dot_master_lasts_its_time_and_keeps_its_hints(desk, host):
    sitting = DotsSitting(Setup(1, game="dots"), hints=False)
    screen = DotsScreen(desk.app, sitting, seconds=2)
    desk.tap("H", "N")
    desk.frames(screen)
    assert (sitting.hints, sitting.game.puzzle, screen.finished) == (False, 2, False)
    screen.update(2)
    assert screen.finished


def test_a_study_has_no_tip_but_its_own():
    assert all_wording({})["tip"] == ""
    assert all_wording({"tip": "Have fun."})["tip"] == "Have fun."


def test_a_break_cannot_be_cut_short(desk, host):
    page = BreakPage(desk.app, 1, "", 0.5)
    for frames, finished in ((40, False), (30, True)):
        desk.frames(page, frames)
        desk.tap("RETURN")
        desk.frames(page)
        assert page.finished is finished


def test_only_ctrl_shift_q_leaves(desk, host):
    def script():
        for shift in (False, True):
            if shift:
                desk.hold("LSHIFT")
            desk.post(pygame.KEYDOWN, scancode=pygame.KSCAN_Q, key=pygame.K_q, mod=pygame.KMOD_LCTRL)
            desk.release("Q")
            tried.append(shift)
            yield 3

    tried = []
    desk.follow(script())
    with pytest.raises(Quit):
        host.thank(Ending("finished", "Goodbye.", None))
    assert tried == [False, True]


def test_trouble_waits_for_the_researcher(desk, host):
    pressing(desk, "RETURN", "LEFT RETURN")
    host.trouble(InputError("full"))
    pressing(desk, "RIGHT RETURN")
    with pytest.raises(InputError, match="full"):
        host.trouble(InputError("full"))


def test_a_players_saved_settings_do_not_reach_a_visit(desk, study):
    desk.app.settings.keys.bind("fire", 0, pygame.KSCAN_F)
    desk.app.save(desk.app.settings)
    app = study_app(study, plan(study.protocol()).presentation)
    assert (app.settings.keys.fire[0], app.settings.fullscreen, app.home) == (pygame.KSCAN_SPACE, True, None)


def test_wording_covers_the_game_too_and_a_wrong_key_is_explained(study, edit):
    edit("[styles]", '[wording]\nagree = "Ja"\npaused = "Pause"\n[styles]')
    assert {"agree": "Ja", "paused": "Pause"}.items() < all_wording(study.protocol().wording).items()
    edit("agree", "agre")
    with pytest.raises(InputError, match=r"'agre'.*nearest valid name is 'agree'"):
        all_wording(study.protocol().wording)


def test_fonts_and_glyphs_are_checked(study, edit):
    shutil.copy(next(ASSETS.glob("fonts/*.ttf")), study.folder / "Mine.ttf")
    edit("[styles]", '[station]\nfont = "Mien.ttf"\n[styles]')
    with pytest.raises(InputError, match=r"station\.font.*'Mine\.ttf'"):
        require_glyphs(study, [plan(study.protocol())])
    edit("Mien", "Mine")
    edit("Right", "Правая")
    assert "П" in require_glyphs(study, [plan(study.protocol())])
    edit("Left", "\U0010fffd")
    with pytest.raises(InputError, match=r"U\+10FFFD"):
        require_glyphs(study, [plan(study.protocol())])


def test_the_key_test_counts_only_keys_held_together(desk):
    screen = KeysTest(desk.app)
    desk.tap("UP", "LEFT", "SPACE")
    for key in ("DOWN", "RIGHT", "SPACE", "ESCAPE"):
        desk.hold(key)
    assert desk.app.run(screen) == {"Down + Right + Space"}


def test_a_rater_rates_goes_back_stops_and_resumes(desk, host, study):
    with Appointment(study, "p01", "novice") as appointment:
        appointment.conduct(Pilot(appointment))
    study.read()
    sitting = RatingQueue(study, "Ann")
    first, second = (game.session for game in sitting.games)
    pressing(desk, "RETURN", "9 2", "BACKSPACE", "3", "ESCAPE")
    rating.rate(desk.app, sitting)
    assert select([study.folder]).labels["rater Ann"] == {first: ("defensive",)}
    study.read()
    twice_seen = 2 * SEEN * 1000 / 60
    assert RatingQueue(study, "Ann").rating_of(sitting.games[0]).viewing_ms == pytest.approx(
        twice_seen, abs=70
    )
    pressing(desk, "RETURN", "KP_1", "RETURN")
    rating.rate(desk.app, RatingQueue(study, "Ann"))
    assert select([study.folder]).labels["rater Ann"] == {first: ("defensive",), second: ("aggressive",)}
