import sys

import av
import msgspec
import numpy as np
import pygame
import pytest

from spacedebris.errors import InputError
from spacedebris.recording import Header, Recorder, load
from spacedebris.recording.writer import Writer
from spacedebris.ui.drawing.canvas import SurfaceCanvas
from spacedebris.ui.settings import Settings
from spacedebris.ui.viewer.layout import Layout, facts
from spacedebris.ui.viewer.overlay import Overlay
from spacedebris.ui.viewer.playback import Playback
from spacedebris.ui.viewer.screen import ViewerScreen
from spacedebris.ui.viewer.timeline import BAR, LASER_KILL
from spacedebris.ui.viewer.video import write_video


@pytest.fixture(scope="module")
def session(bot_recording):
    return load(bot_recording)


def picture(playback):
    playback.view.draw(canvas := SurfaceCanvas())
    return pygame.surfarray.array3d(canvas.surface)


def rewritten(session, folder, **changes):
    """The same game under another header."""
    writer = Writer(folder, msgspec.structs.replace(session.header, **changes))
    writer.append(*({"type": "second", **msgspec.structs.asdict(each)} for each in session.game.seconds))
    writer.close(msgspec.structs.asdict(session.game.end))
    return load(writer.path)


def test_seeking_shows_what_playing_would(session):
    played, sought = Playback(session, Settings()), Playback(session, Settings())
    kills = session.events["tick"][session.events["type"] == "kill"]
    for target in [kills[2] + 5, kills[9] + 30, 2250, played.last]:
        for tick in range(played.tick, target + 1):
            played.seek(tick)
        sought.seek(sought.last)
        sought.seek(0)
        sought.seek(target)
        assert np.array_equal(picture(played), picture(sought))


def test_the_keys_pause_step_skip_and_change_speed(desk, session):
    viewer = ViewerScreen(desk.app, session)

    def ticks_moved(*keys, frames=1):
        before = viewer.playback.tick
        desk.tap(*keys)
        desk.frames(viewer, frames)
        return viewer.playback.tick - before

    assert ticks_moved(frames=8) == 8
    assert ticks_moved(*["UP"] * 5, frames=8) == 64
    assert ticks_moved(*["DOWN"] * 9, frames=8) == 2
    assert ticks_moved("RIGHT", "SPACE", frames=8) == 300
    assert [ticks_moved(key) for key in ("RIGHT", "LEFT", "PERIOD", "COMMA")] == [1, -1, 1, -1]
    ticks_moved("PAGEDOWN")
    assert viewer.playback.tick > 374 and viewer.playback.tick in session.events["tick"]
    ticks_moved("END", "RIGHT", "TAB")
    assert viewer.playback.tick == session.ticks - 1
    desk.post(pygame.MOUSEBUTTONDOWN, button=1, pos=desk.app.canvas.pixels(BAR).center)
    desk.frames(viewer)
    assert viewer.playback.tick == pytest.approx(session.ticks / 2, abs=20)


def test_nothing_of_an_earlier_frame_stays_on_the_screen(session):
    playback, used, fresh = Playback(session, Settings()), SurfaceCanvas(), SurfaceCanvas()
    layout = Layout(playback)
    for tick, layout.shows_overlay in [(900, True), (2000, False), (300, False)]:
        playback.seek(tick)
        layout.draw(used, 1, 1, playing=tick > 300)
    Layout(playback).draw(fresh, 1, 1, playing=False)
    assert used.surface.get_buffer().raw == fresh.surface.get_buffer().raw


def test_the_overlay_shows_the_last_stored_words(session):
    overlay = Overlay(session)
    for kind in ("grid", "holistic"):
        assert overlay.words(1000)[kind] == [word for word in session.words(kind) if word.tick <= 1000][-1]


def test_a_cut_file_and_other_rules_are_shown(session, tmp_path):
    (cut := tmp_path / "cut.sdrec").write_bytes(session.path.read_bytes()[:20_000])
    other = rewritten(session, tmp_path, rules_version=0, settings=session.header.settings | {"gravity": 3})
    assert facts(load(cut))["File"] == "Incomplete"
    assert "Rules" in facts(other)
    playbacks = [Playback(each, Settings()) for each in (session, load(cut), other)]
    for playback in playbacks:
        playback.seek(300)
    assert all(np.array_equal(picture(playbacks[0]), picture(each)) for each in playbacks[1:])


def test_an_anonymous_viewer_looks_the_same_whoever_played(desk, session, tmp_path):
    def shown(game, anonymous):
        desk.frames(ViewerScreen(desk.app, game, anonymous))
        return pygame.image.tobytes(desk.app.canvas.surface, "RGB")

    renamed = rewritten(session, tmp_path, player="Ζωή", bot=None, started="2001-01-01T00:00:00")
    assert shown(session, True) == shown(renamed, True)
    assert shown(session, False) != shown(renamed, False)


def test_a_file_with_no_play_is_refused(tmp_path):
    with Recorder(tmp_path, Header(seed=1, settings={})) as recorder:
        pass
    with pytest.raises(InputError, match="no play"):
        Playback(load(recorder.path), Settings())


@pytest.mark.parametrize("name", ["clip é.mp4", "clip.WEBM"])
def test_a_video_shows_the_game_for_the_time_asked(session, tmp_path, name):
    write_video(session, tmp_path / name, start=10, end=10.5)
    with av.open(tmp_path / name) as file:
        frames = [frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)]
    playback = Playback(session, Settings())
    playback.seek(600)
    assert len(frames) == 15
    assert np.abs(frames[0].swapaxes(0, 1).astype(int) - picture(playback)).mean() < 3
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_video_that_cannot_be_made_says_why(session, tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"must end in \.mp4"):
        write_video(session, session.path)
    with pytest.raises(InputError, match="lasts 48"):
        write_video(session, tmp_path / "late.mp4", start=50)
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(InputError, match="pip install"):
        write_video(session, tmp_path / "clip.mp4")


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv", "clip.mov", "clip.webm"])
def test_a_video_is_tagged_and_replaces_only_an_unedited_one_of_ours(session, tmp_path, name):
    path = tmp_path / name
    for end in (0.03, 0.06):
        write_video(session, path, end=end)
    with av.open(path) as file:
        assert [frame.colorspace for frame in file.decode(video=0)] == [1, 1]  # BT.709
    for theirs in (path.read_bytes() + b"edited", b"holiday", b""):
        path.write_bytes(theirs)
        with pytest.raises(InputError, match=f"would replace .*{name}"):
            write_video(session, path, end=0.03)
        assert [each.read_bytes() for each in tmp_path.iterdir()] == [theirs]


def test_a_rater_sees_no_score_points_or_marks(desk, bot_recording, monkeypatch):
    def seen(anonymous):
        screen, canvas, lines = ViewerScreen(desk.app, session, anonymous), SurfaceCanvas(), []
        screen.playback.seek(kill + 5)
        monkeypatch.setattr(SurfaceCanvas, "text", lambda _, line, *rest, **more: lines.append(line) or BAR)
        screen.draw(canvas)
        colors = set(map(tuple, pygame.surfarray.array3d(canvas.surface.subsurface(BAR)).reshape(-1, 3)))
        return "Score" in lines, any(line.startswith("+") for line in lines), LASER_KILL.color in colors

    session = load(bot_recording)
    kill = next(int(event["tick"]) for event in session.events if event["type"] == "kill" and event["value"])
    assert (seen(False), seen(True)) == ((True, True, True), (False, False, False))
