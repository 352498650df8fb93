from collections import Counter

import pytest

from spacedebris.bots import STYLES, Bot
from spacedebris.sim import COMPILED, IDLE, KINDS, Rules, Scene, World, command, step


def commands(bot, seed=3):
    world = World(seed, Rules(seconds=15))
    played = []
    while not world.over:
        # A bare Scene has no dice, no coming waves and no totals: only what is on the screen.
        scene = Scene(world.rules)
        scene.tick, scene.ship, scene.bodies = world.tick, world.ship, world.bodies
        played.append(bot.command(scene))
        step(world, played[-1])
    return played


@pytest.mark.parametrize("style", STYLES)
def test_a_bot_repeats_itself_only_with_the_same_seeds(style):
    game = commands(Bot(style, 1, 1))
    assert game == commands(Bot(style, 1, 1))
    assert game != commands(Bot(style, 1, 2))
    assert game != commands(Bot(style, 2, 1))


def test_a_bot_is_named_by_style_and_seed():
    assert Bot("novice", 7, 1).player == Bot("novice", 7, 2).player == "bot-novice-7"
    with pytest.raises(ValueError, match="aggressive, tactical"):
        Bot("reckless", 1)


@pytest.mark.parametrize("held", [IDLE, command(fire=True), command(-1, 1), command(1, -1, True)], ids=repr)
def test_not_playing_loses(held):
    for seed in range(5):
        world = World(seed, Rules())
        while not world.over:
            step(world, held)
        assert world.outcome == "lost"


@pytest.mark.skipif(not COMPILED, reason="400 games take minutes uncompiled")
@pytest.mark.parametrize(
    ("style", "least", "most", "weapon"),
    [
        ("aggressive", 55, 90, "player_laser"),
        ("tactical", 55, 90, "asteroid"),
        ("defensive", 55, 90, None),
        ("novice", 10, 40, None),
    ],
)
def test_the_game_is_balanced(style, least, most, weapon):
    wins, kills = 0, Counter()
    for seed in range(100):
        world, bot = World(seed, Rules()), Bot(style, seed, seed)
        while not world.over:
            step(world, bot.command(world))
            for event in world.events:
                if event.type == "kill" and KINDS[event.kind] in ("carrier", "fighter"):
                    kills[KINDS[event.cause]] += 1
        wins += world.outcome == "won"
    assert least <= wins <= most
    assert weapon is None or kills[weapon] > kills.total() / 2
