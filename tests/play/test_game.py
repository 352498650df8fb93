import pytest

import spacedebris
from spacedebris.play import Game, Listener, Setup
from spacedebris.play.headers import header_for
from spacedebris.recording import Recorder, read_game
from spacedebris.sim import Rules


class Commands(Listener):
    def __init__(self):
        self.codes = bytearray()

    def capture(self, world, command):
        self.codes.append(command.code)


@pytest.mark.parametrize("adaptive", [False, True])
def test_a_game_is_the_same_tick_by_tick_and_at_full_speed(tmp_path, adaptive):
    setup = Setup(5, Rules(seconds=14, lives=9), adaptive, bot="novice", bot_seed=2)
    recorder, heard, unrecorded = Recorder(tmp_path, header_for(setup)), Commands(), Game(setup)
    Game(setup, recorder).play_out()
    Game(setup, listeners=[heard]).play_out()
    unrecorded.play_out()
    recorded = read_game(recorder.path)
    assert (recorded.commands, recorded.score) == (heard.codes, unrecorded.world.score)
    assert any(code >> 5 for code in heard.codes) == adaptive == recorded.header.adaptive
    assert (recorded.header.player, recorded.header.device) == ("bot-novice-2", "bot")
    assert spacedebris.verify(recorder.path, deep=True).status == "verified"


def test_a_samples_setup_gives_that_sample_again(repository):
    sample = read_game(repository / "recordings/samples/tactical.sdrec")
    bot_seed, heard = int(sample.header.player.rpartition("-")[2]), Commands()
    Game(Setup(sample.header.seed, bot="tactical", bot_seed=bot_seed), listeners=[heard]).play_out()
    assert heard.codes == sample.commands
