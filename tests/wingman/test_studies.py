import pytest

from spacedebris.errors import InputError
from spacedebris.study import Study, init_study
from spacedebris.study.protocol.orders import Assignment
from spacedebris.study.protocol.schedule import plan
from tests.commands import invoke
from tests.tables import read_table


def protocol_with(folder, **wingmen):
    path = init_study(folder)
    text = path.read_text("utf-8").replace("wingman = false", "wingman = true")
    text += "".join(f'\n[[conditions]]\nname = "{name}"\n{line}\n' for name, line in wingmen.items())
    path.write_text(text, "utf-8")
    return Study(folder).protocol()


def test_conditions_choose_the_model_a_fixed_rule_or_none(tmp_path):
    protocol = protocol_with(tmp_path, a="", b='wingman = "Nearest"', c="wingman = false")
    games = plan(protocol, Assignment("", ("a", "b", "c"))).games
    found = {game.condition: game.settings.setup().wingman for game in games}
    assert found == {"a": "model", "b": "nearest", "c": None}


@pytest.mark.parametrize("value", ['"closest"', '"true"', "1"])
def test_any_other_value_is_explained(tmp_path, value):
    with pytest.raises(InputError, match="choose from model, nearest, follow, or write true or false"):
        protocol_with(tmp_path, a="", b=f"wingman = {value}")


def test_a_pilot_flies_with_it_and_the_report_has_the_teams_score(tmp_path):
    (tmp_path / "study.toml").write_text(
        'title = "Pairs"\n[texts]\nconsent = "Yes?"\ninstructions = "Fly."\nthanks = "Bye."\n'
        "[practice]\ntutorial = false\nseconds = 0\n"
        '[games]\ncount = 1\nseconds = 8\n[analysis]\nprimary = ["team_score"]\n'
        '[[conditions]]\nname = "alone"\n[[conditions]]\nname = "paired"\nwingman = "nearest"\n',
        "utf-8",
    )
    for words in (
        ["run", tmp_path, "--participant", "p1", "--bot", "defensive"],
        ["report", tmp_path, "--out", tmp_path / "report"],
    ):
        result = invoke("study", *words)
        assert result.exit_code == 0, result.output
    rows = read_table(tmp_path / "report", "scores")
    alone, paired = sorted(rows, key=lambda row: row["condition"])
    assert alone["team_score"] == alone["score"]
    assert float(alone["wingman_points"]) == float(alone["wingman_kills"]) == 0
    points, team = float(paired["wingman_points"]), float(paired["team_score"])
    assert team - float(paired["score"]) == points == 150 * float(paired["wingman_kills"]) > 0
    assert float(paired["wingman_share"]) == pytest.approx(points / team, abs=1e-3)
