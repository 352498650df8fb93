import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import spacedebris
from spacedebris.sim import COMPILED

PACKAGE = Path(spacedebris.__file__).parent
needs_build = pytest.mark.skipif(not COMPILED, reason="the simulation is not compiled")


def random_games(**variables):
    command = [sys.executable, Path(__file__).with_name("random_games.py"), "0", "40"]
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)} | variables
    result = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result


def test_random_play_under_random_settings_is_sound_and_the_same_in_both_builds():
    plain = random_games(SPACEDEBRIS_UNCOMPILED="1")
    assert plain.stderr.split() == ["uncompiled"]
    assert len(plain.stdout.splitlines()) == 40
    assert random_games().stdout == plain.stdout


@needs_build
def test_an_edit_is_never_hidden_by_a_stale_build(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "spacedebris", ignore=shutil.ignore_patterns("assets", "__pycache__"))
    rules = tmp_path / "spacedebris/sim/rules.py"
    rules.write_text(rules.read_text("utf-8").replace("_within(180,", "_within(181,"), "utf-8")
    probe = "import spacedebris.sim as sim; print(sim.COMPILED, sim.Rules().seconds)"
    result = subprocess.run(
        [sys.executable, "-c", probe], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert result.stdout.split() == ["False", "181"]
    assert "pip install -e ." in result.stderr
