from unittest.mock import MagicMock

import pytest

from spacedebris.play import Game, Setup
from spacedebris.play.live import LiveGame
from spacedebris.scene.game import GameScene
from spacedebris.sim import Rules, command
from spacedebris.ui.settings import Settings
from spacedebris.wording import GAME_WORDING


def words_in(scene):
    canvas = MagicMock(measure=lambda *_, **__: 100)
    scene.draw(canvas, [])
    return {call.args[0] for call in canvas.text.call_args_list + canvas.heading.call_args_list}


@pytest.mark.parametrize("wingman", ["nearest", None])
def test_a_wingman_is_introduced_and_its_points_are_shown(wingman):
    game = Game(Setup(1, Rules(seconds=20), wingman=wingman))
    scene = GameScene(LiveGame(game, MagicMock(device="keyboard")), Settings(), GAME_WORDING, MagicMock())
    assert (GAME_WORDING["your_wingman"] in words_in(scene)) == bool(wingman)
    for _ in range(600):
        game.tick(command(fire=True))
    assert (f"+{game.world.wingman_score:,}" in words_in(scene)) == bool(wingman)
    assert bool(game.world.wingman_score) == bool(wingman)
