"""The browser's Python, run here against a page that only takes notes. tests/browser has the real thing."""

import base64
import json

import pytest

from spacedebris.play import Setup
from spacedebris.sim import Rules, Tape, command
from spacedebris.study.protocol.wording import all_wording
from spacedebris.web.client.dot_master import DotsScreen
from spacedebris.web.client.screen import Options
from spacedebris.web.client.shooter import ShooterScreen, TutorialScreen

OPTIONS = Options(all_wording({}), sound=True)


class Page:
    def __init__(self):
        self.chunks, self.tracks = [], []

    def paint(self, calls):
        self.calls = calls

    def covers(self, font, text):
        return text.isascii()

    def measure(self, line, font, size):
        return len(line) * size / 2

    def wrap(self, words, font, size, width):
        return json.dumps([words])

    def play(self, name, left, right):
        pass

    def music(self, track, loudness):
        self.tracks.append(track)

    def label(self, key):
        return {"W": "Z", "A": "Q"}.get(key, key)

    def send(self, chunk, urgent):
        self.chunks.append(json.loads(chunk) | {"urgent": urgent})

    def texts(self):
        return [call[1] for call in json.loads(self.calls) if call[0] == "text"]


def begun(setup):
    page = Page()
    screen = ShooterScreen(page, OPTIONS, setup, recorded=True)
    while screen.live.countdown > 0:
        screen.frame(0.1)
    return page, screen


def pad(*pressed, axes=(0, 0), standard=True):
    return json.dumps([[0, standard, [float(number in pressed) for number in range(17)], axes]])


def codes(page, name="commands"):
    return b"".join(base64.b64decode(chunk[name]) for chunk in page.chunks)


@pytest.mark.parametrize("hertz", [30, 60, 75, 144, 240])
def test_game_time_keeps_to_real_time_at_any_rate_of_the_display(hertz):
    _, screen = begun(Setup(1))
    for _ in range(2 * hertz):
        screen.frame(1 / hertz)
    assert screen.live.world.tick in (119, 120)


def test_the_chunks_hold_the_whole_game_with_its_pause_and_a_time_for_every_tick():
    setup = Setup(1, Rules(seconds=2), wingman="nearest")
    page, screen = begun(setup)
    screen.key_down("Left", False)
    while screen.live.world.tick < 70:
        screen.frame(1 / 60)
    screen.interrupt("focus")
    assert page.tracks == ["battle", ""]
    screen.key_down("Enter", False)
    while not screen.frame(0.04):
        pass

    sizes = [(len(base64.b64decode(chunk["commands"])), chunk["urgent"]) for chunk in page.chunks]
    assert sizes == [(60, False), (10, True), (50, True)]
    assert page.chunks[1]["events"] == [[70, "pause", 0, "focus"]]
    assert codes(page) == bytes([command(dx=-1).code] * 70 + [0] * 50)
    assert len(codes(page, "wingman")) == sum(len(chunk["shown"]) for chunk in page.chunks) == 120


def test_the_digest_is_that_of_the_commands():
    setup = Setup(1, Rules(seconds=1))
    page, screen = begun(setup)
    screen.key_down("Space", True)  # held since before the game
    while not screen.frame(0.05):
        pass
    tape = Tape(keep=False)
    tape.play(setup.new_world(), codes(page))
    assert (codes(page)[0], page.chunks[-1]["digest"]) == (command(fire=True).code, str(tape.digest))


def test_a_stick_does_not_chatter_and_unplugging_pauses():
    page, screen = begun(Setup(1))
    screen.frame(1 / 120)
    for tilt in (0.4, 0.5, 0.4, 0.3):
        screen.frame(1 / 60, pad(axes=(tilt, 0)))
    screen.interrupt("gamepad")
    assert codes(page) == bytes([0, command(dx=1).code, command(dx=1).code, 0])
    screen.frame(0, pad(7, standard=False))  # Start, on a pad of unknown layout
    assert not screen.live.paused


def test_a_lesson_does_not_run_out_while_the_tab_is_left_and_hints_follow_the_layout():
    page = Page()
    screen = TutorialScreen(page, OPTIONS)
    screen.frame(0)
    assert "Arrows / Z Q S D" in page.texts()
    stars = json.loads(page.calls)[1]  # They move with the game's ticks.
    screen.interrupt("focus")
    screen.frame(0.1)
    assert "PAUSED" in page.texts()
    assert json.loads(page.calls)[1] == stars
    screen.key_down("Escape", False)
    screen.frame(0.1)
    assert json.loads(page.calls)[1] != stars


def test_a_gamepad_plays_dot_master():
    page = Page()
    screen = DotsScreen(page, OPTIONS, Setup(1, game="dots"), 2, recorded=True)
    for pressed in ([0], [], *[[14], []] * 4, [0], []):  # A does nothing until left has lit a button.
        screen.frame(0.1, pad(*pressed))
    while not screen.frame(0.5):
        pass
    assert [each[1:] for chunk in page.chunks for each in chunk["inputs"]] == [["play", "down"]]
    assert [chunk["last"] for chunk in page.chunks] == [False, True]


def test_a_pause_hides_the_puzzle():
    page = Page()
    screen = DotsScreen(page, OPTIONS, Setup(1, game="dots"), 2, recorded=True)
    screen.frame(0)
    assert "GOAL" in page.texts()
    screen.key_down("Escape", False)
    screen.frame(0)
    assert "PAUSED" in page.texts() and "GOAL" not in page.texts()


@pytest.mark.parametrize(
    ("keys", "stopped"),
    [
        ("Escape Down Enter Up Enter", True),
        ("Escape Down Enter Enter Enter", False),
        ("Escape Down Enter Escape Escape Up Enter", False),
        ("Space P Down Space Up Space Down Space Up Space", False),  # They have not noticed the pause.
    ],
)
def test_stopping_from_the_pause_menu_must_be_meant(keys, stopped):
    _, screen = begun(Setup(1))
    for key in keys.split():
        screen.key_down(key, False)
        screen.key_up(key)
        finished = screen.frame(0.1)
    assert finished == ("stop" in json.loads(screen.result())) == stopped
