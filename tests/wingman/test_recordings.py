import numpy as np
import pytest

import spacedebris
from spacedebris.play import Game, Setup
from spacedebris.play.headers import header_for
from spacedebris.recording import Recorder
from spacedebris.reports.export import export
from spacedebris.sim import Rules
from spacedebris.styles.terms.habits import measure_habits
from spacedebris.telemetry import CELL_STATES, FEATURES
from tests.tables import read_table


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """The player never fires, so every shot and kill is the wingman's."""
    setup = Setup(1, Rules(seconds=8, ram_damage=0, powerup_percent=0), wingman="model")
    recorder = Recorder(tmp_path_factory.mktemp("wingman"), header_for(setup))
    Game(setup, recorder).play_out()
    return spacedebris.load(recorder.path)


def test_only_a_game_with_a_wingman_needs_the_second_format(game, short_game):
    assert (game.header.format, game.header.wingman) == (2, "model")
    assert spacedebris.load(short_game).header.format == 1
    assert game.frames["wingman_command"].tobytes() == game.game.wingman_commands


def test_replay_verifies_without_the_model(game, run_cli):
    result = run_cli("replay", "--deep", game.path, PYTHONVERBOSE="1")
    assert (result.returncode, "verified" in result.stdout) == (0, True)
    assert "spacedebris.recording.replay" in result.stderr
    assert "spacedebris.predict" not in result.stderr


@pytest.mark.parametrize(
    ("keys", "status"),
    [(bytes(60), "diverged"), (bytes(59), "damaged"), (b" " * 60, "damaged"), (b"", "damaged")],
)
def test_changed_wingman_commands_are_found(game, forge, keys, status):
    assert (
        spacedebris.verify(forge(game.path, lambda records: records[3].update(wingman=keys))).status == status
    )


def test_its_shots_and_kills_are_not_the_players_in_words_or_habits(game):
    assert (game.events["cause"][game.events["type"] == "kill"] == "wingman_laser").any()
    players_doing = sum(
        1 << bit
        for bit, (kind, state) in enumerate(CELL_STATES)
        if kind == "player_laser"
        or state in ("hit_by_laser", "destroyed")
        or (kind, state) == ("player", "firing")
    )
    grid = np.array([word.word.split("_") for word in game.words("grid")], int)
    assert not (grid[:, :-3] & players_doing).any()
    assert not grid[:, -3].any()  # the score
    for word in game.words("holistic"):
        fields = dict(zip(FEATURES, word.word.split("_")[1:], strict=True))
        assert {fields[name] for name in ("player_lasers", "carrier_hits", "fighter_hits", "score")} == {"0"}
    habits = measure_habits(game)
    assert habits["shots_per_minute"] == habits["laser_kills_per_minute"] == habits["time_firing"] == 0


def test_tables_count_them_apart(game, tmp_path):
    assert export([game.path], tmp_path).problems == []
    [session], [wave] = (read_table(tmp_path, name) for name in ("sessions", "waves"))
    assert [session[name] for name in ("wingman", "shots", "shots_on_target", "laser_kills")] == [
        "model",
        *"000",
    ]
    assert int(session["wingman_points"]) == 150 * int(session["wingman_kills"]) > 0
    assert (wave["points"], wave["wingman_points"]) == ("0", session["wingman_points"])


def test_a_server_records_the_same_game_from_its_commands(game, tmp_path):
    world = game.header.new_world()
    with Recorder(tmp_path, game.header) as recorder:
        for second in game.game.seconds:
            with pytest.raises(ValueError, match="wingman"):
                recorder.play_commands(world, second.commands, [], 0)
            assert (
                recorder.play_commands(world, second.commands, [], 0, wingman=second.wingman) == second.digest
            )
    assert spacedebris.verify(recorder.path, deep=True).status == "verified"


@pytest.mark.parametrize(
    ("options", "kind"), [(["--wingman"], "model"), (["--wingman-rule", "follow"], "follow")]
)
def test_simulate_adds_one(run_cli, tmp_path, options, kind):
    result = run_cli(
        "simulate", "--style", "novice", "--seconds", 14, "--adaptive", "--out", tmp_path, *options
    )
    assert result.returncode == 0, result.stderr
    [path] = tmp_path.glob("*.sdrec")
    assert (spacedebris.load(path).header.wingman, spacedebris.verify(path).status) == (kind, "verified")
