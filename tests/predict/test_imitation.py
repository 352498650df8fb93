from random import Random

import numpy as np
import pytest

from spacedebris.errors import InputError
from spacedebris.predict.imitation import Imitator
from spacedebris.recording import Header, load, record_game
from spacedebris.sim import COMMANDS, PIXEL, Rules, World, command, step

RULES = Rules(seconds=25, lives=50, enemy_percent=0)


def play(folder, player, seed):
    return load(record_game(folder, Header(seed=seed, settings=RULES.as_dict()), player))


def homebody(column, press_ticks):
    """Wanders about one column, and holds and releases fire in turn."""
    dice, dx = Random(1), [0]

    def player(world):
        if world.tick % 8 == 0:
            dx[0] = int(np.sign(column + dice.gauss(0, 60) - world.ship.x / PIXEL))
        return command(dx[0], 0, world.tick // press_ticks % 2 == 1)

    return player


@pytest.mark.parametrize(("column", "press_ticks"), [(250, 6), (750, 30)])
def test_the_model_flies_where_and_fires_as_its_player_does(tmp_path, column, press_ticks):
    imitator = Imitator.from_recordings([play(tmp_path, homebody(column, press_ticks), 1).path])
    flown = play(tmp_path, imitator.pilot(seed=5), 2)
    firing = [COMMANDS[code].fire for code in flown.frames["command"]]
    assert np.median(flown.stored_frames.ship["x"]) == pytest.approx(column, abs=50)
    assert np.median(np.diff(np.flatnonzero(np.diff(firing)))) == pytest.approx(press_ticks, rel=0.25)
    assert (play(tmp_path, imitator.pilot(seed=5), 2).frames == flown.frames).all()


def test_the_model_returns_to_its_players_places_from_one_that_they_never_visited(tmp_path):
    imitator = Imitator.from_recordings([play(tmp_path, homebody(500, 6), 1).path])
    world, pilot = World(2, RULES), imitator.pilot()
    usual = world.ship.y
    world.ship.y = 250 * PIXEL
    for _ in range(180):
        step(world, pilot(world))
    assert abs(world.ship.y - usual) < 120 * PIXEL


def test_the_model_knows_when_the_keys_will_change(tmp_path):
    learned, new = (
        play(tmp_path, lambda world: command(fire=world.tick // 9 % 2 == 1), seed) for seed in (1, 2)
    )
    chances = Imitator.from_recordings([learned.path]).change_chances(new.stored_frames, RULES)
    changed = np.diff(new.frames["command"]) != 0
    assert chances[changed].mean() > 0.8
    assert chances[~changed].mean() < 0.03


def test_no_games_are_refused():
    with pytest.raises(InputError, match="at least one game"):
        Imitator([])
