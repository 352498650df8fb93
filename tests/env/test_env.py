import numpy as np
import pytest

import spacedebris
from spacedebris.errors import InputError
from spacedebris.sim import RANGES

gymnasium = pytest.importorskip("gymnasium")

NAME = "spacedebris.env:SpaceDebris-v0"
LEFT, FIRE = 6, 1


@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_checker_in_every_render_mode(monkeypatch):
    from gymnasium.utils.env_checker import check_env

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with gymnasium.make(NAME) as env:
        assert env.action_space == gymnasium.spaces.Discrete(18)
        check_env(env.unwrapped)


def test_the_picture_shows_the_ship_where_it_is():
    with gymnasium.make(NAME, render_mode="rgb_array") as env:
        env.reset(seed=1)
        before = env.render()
        for _ in range(30):
            env.step(LEFT)
        after = env.render()
    assert before.shape == (768, 1024, 3)
    assert min(before[675, 503].min(), after[675, 323].min()) > 2 * after[675, 503].max()


def test_the_observation_is_as_documented_as_slots_fill_overflow_and_empty():
    env = gymnasium.make(NAME, rules={"seconds": 50, "enemy_percent": 300, "lives": 9})
    env.reset(seed=4)
    scene, most = env.unwrapped.scene, 0
    while scene.tick < 2000:
        for _ in range(20):
            observation, *_ = env.step(FIRE)
        ship, slots = scene.ship, observation[8:].reshape(22, 8)
        expected = [int(ship.alive()), 0.5, 660 / 1024, ship.health / 100, scene.lives / 10]
        assert observation[:5] == pytest.approx(expected, abs=1e-5)
        for kinds, group in (((1, 2, 3), slots[:8]), ((4,), slots[8:12]), ((8, 9), slots[14:])):
            rows = [
                (1, (body.x - ship.x) / 2**18, (body.y - ship.y) / 2**18, body.vx / 5120, body.vy / 5120)
                for body in scene.bodies
                if body.kind in kinds and body.alive() and body.near_field()
            ]
            most = max(most, len(rows) - len(group))
            rows = sorted(rows, key=lambda row: np.hypot(row[1], row[2]))[: len(group)]
            assert group[: len(rows), :5] == pytest.approx(np.reshape(rows, (-1, 5)), abs=1e-5)
            assert not group[len(rows) :].any()
    assert most > 0


@pytest.mark.parametrize("end", [0, 1])
def test_observations_stay_in_bounds_under_extreme_rules(end):
    rules = {name: limits[end] for name, limits in RANGES.items()}
    rules |= {"seconds": 40, "wave_seconds": 8, "enemy_percent": 300, "carrier_reload_ticks": 30, "lives": 99}
    envs = gymnasium.make_vec(NAME, 4, rules=rules | {"point_blank_pixels": 0, "asteroid_percent": 300})
    envs.reset(seed=1)
    for actions in np.random.default_rng(1).integers(18, size=(2400, 4)):
        assert np.abs(envs.step(actions)[0]).max() <= 1


def test_the_vector_form_gives_what_single_environments_do_across_resets():
    ours, theirs = (
        gymnasium.make_vec(NAME, 3, mode, rules={"seconds": 6}) for mode in ("vector_entry_point", "sync")
    )
    assert np.array_equal(ours.reset(seed=5)[0], theirs.reset(seed=5)[0])
    ends = 0
    for actions in np.random.default_rng(0).integers(18, size=(800, 3)):
        results = ours.step(actions)
        for got, expected in zip(results[:4], theirs.step(actions)[:4], strict=True):
            assert np.array_equal(got, expected)
        ends += results[2].sum()
    assert ends == 6


def test_episodes_are_recorded_as_ordinary_games(tmp_path):
    with gymnasium.make(NAME, rules={"seconds": 8}, record=tmp_path, player="ppo-1") as env:
        env.reset(seed=1)
        points = sum(env.step(FIRE)[1] for _ in range(480))
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(FIRE)
        env.reset(seed=2)
        env.reset(seed=3)
        env.step(LEFT)
    games = sorted(map(spacedebris.load, tmp_path.glob("*.sdrec")), key=lambda game: game.header.seed)
    found = [(game.header.seed, game.header.player, game.outcome, game.ticks, game.score) for game in games]
    assert found == [(1, "ppo-1", "won", 480, points), (3, "ppo-1", "quit", 1, 0)]
    assert {spacedebris.verify(game.path, deep=True).status for game in games} == {"verified"}


def test_the_vector_form_records_every_episode(tmp_path):
    envs = gymnasium.make_vec(NAME, 2, rules={"seconds": 1}, record=tmp_path)
    envs.reset(seed=1)
    for _ in range(70):
        envs.step([FIRE, LEFT])
    envs.close()
    games = [spacedebris.load(path).game.commands for path in tmp_path.glob("*.sdrec")]
    assert sorted(games) == [b"\x01" * 9, b"\x01" * 60, b"\x10" * 9, b"\x10" * 60]


@pytest.mark.parametrize("action", [18, -1, 0.5, 256])
def test_a_bad_action_is_refused(action):
    env, envs = gymnasium.make(NAME).unwrapped, gymnasium.make_vec(NAME, 2)
    for each, given in ((env, action), (envs, [0, action])):
        each.reset()
        with pytest.raises(InputError, match="0 to 17"):
            each.step(given)


def test_bad_options_are_refused_before_any_training(tmp_path):
    (tmp_path / "file").touch()
    for options in (
        {"rules": {"secs": 3}},
        {"rules": {"lives": 2**64}},
        {"record": tmp_path / "file"},
        {"record": tmp_path, "player": ""},
    ):
        with pytest.raises(InputError):
            gymnasium.make(NAME, **options)
