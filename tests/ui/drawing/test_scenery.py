from functools import partial

import numpy as np
import pygame
import pytest

from spacedebris.recording import load
from spacedebris.recording.game import read_game
from spacedebris.scene import theme
from spacedebris.ui.drawing import scenery
from spacedebris.ui.drawing.scenery import WindowCanvas
from spacedebris.ui.settings import Settings
from spacedebris.ui.viewer.layout import SIDE, Layout
from spacedebris.ui.viewer.playback import Playback


def picture(draw, halve, size=(1100, 768)):
    target = pygame.Surface(size, 0, 32)
    draw(WindowCanvas(target, halve=halve))
    return pygame.surfarray.array3d(target).astype(int)


@pytest.mark.parametrize("size", [(1102, 768), (1100, 767)])
def test_halved_scenery_shows_the_same_things_in_the_same_places(bot_recording, size):
    playback = Playback(load(bot_recording), Settings())
    playback.seek(playback.last - 200)
    full, half = (picture(playback.view.draw, halve, size) for halve in (False, True))
    moved = [np.abs(np.roll(full, by, axis) - half).mean() for by in (-2, 2) for axis in (0, 1)]
    assert 0 < np.abs(full - half).mean() < min(moved)


def test_text_in_halved_scenery_stays_sharp_and_shakes_with_it():
    def draw(canvas):
        with canvas.scenery() as drawn_on:
            drawn_on.heading("Wave 3", (512, 270), 34, theme.INK)
            drawn_on.shift(4, -2)

    full, half = picture(draw, False), picture(draw, True)
    assert full.any() and np.array_equal(full, half)


@pytest.mark.parametrize(
    ("rows", "full", "half", "halved"),
    [
        (1440, 0.003, 0.001, False),
        (1446, 0.008, 0.003, True),
        (1452, 0.008, 0.009, False),
        (1080, 1, 0, False),
    ],
)
def test_scenery_is_halved_only_where_that_is_needed_and_helps(monkeypatch, rows, full, half, halved):
    def seconds(canvas):
        with canvas.scenery():
            return half if canvas.halved else full

    monkeypatch.setattr(scenery, "_busy_frame_seconds", seconds)
    canvas = WindowCanvas(pygame.Surface((2000, rows), 0, 32))
    with canvas.scenery() as drawn_on:
        assert (drawn_on is not canvas) == canvas.halved == halved


def test_the_viewer_halves_its_field_on_a_large_screen_and_keeps_the_rest_sharp(bot_recording):
    layout = Layout(Playback(load(bot_recording), Settings()))
    draw = partial(layout.draw, blend=1, speed=1, playing=True)
    full, half = (picture(draw, halve, (2560, 1920)) for halve in (False, True))
    beside = round(2.5 * SIDE.left)
    assert np.array_equal(full[beside:], half[beside:]) and full[beside:].any()
    assert 0 < np.abs(full[:beside:7] - half[:beside:7]).mean() < 3


def test_the_recording_says_how_the_field_was_drawn_and_keeps_its_place(desk, live_game):
    desk.app.canvas = WindowCanvas(desk.app.window.get_surface(), halve=True)
    game = live_game()
    desk.frames(game, 2)
    (place,) = read_game(game.recorded().path).placements
    assert (place.width, place.height, place.drawing) == (320, 240, "half direct")
