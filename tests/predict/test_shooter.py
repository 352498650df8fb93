from spacedebris.bots import Bot
from spacedebris.predict.recorded import shooter_moves
from spacedebris.predict.shooter import Choice, Keys, Summary, sightings
from spacedebris.recording import Header, record_game
from spacedebris.sim import PIXEL, Rules
from spacedebris.sim.bodies import (
    ASTEROID,
    CARRIER,
    CARRIER_LASER,
    DESTROYED,
    ENERGIZED,
    FIGHTER,
    LIFE,
    PLAYER,
)

RULES = Rules(ship_speed=360, shield=200)  # 60 pixels in a moment
SHIP = (PLAYER, 500, 600, 0, 0, 0, 150)


def test_a_staged_scene():
    scene = [
        SHIP,
        (CARRIER, 570, 100, 0, 0, 0, 5),
        (FIGHTER, 900, 700, 0, 0, 0, 4),  # below the ship
        (FIGHTER, 500, 200, 0, 0, DESTROYED, 0),
        (FIGHTER, 500, -50, 0, 0, 0, 4),  # not yet on the field
        (ASTEROID, 300, 300, 0, 0, 0, 1),
        (LIFE, 800, 200, 0, 0, 0, 3),
        (CARRIER_LASER, 500, 450, 0, 5 * PIXEL, 0, 25),  # on course for the ship
        (CARRIER_LASER, 500, 700, 0, 5 * PIXEL, 0, 25),  # already past
    ]
    choice = Choice(scene, Keys(fire=True), RULES)
    assert choice.state == Summary(
        x=500,
        y=600,
        enemies=2,
        enemy_offset=-70,
        asteroid_offset=200,
        powerup_distance=500,
        danger=1,
        shield_missing=25,
        unused_shot=-1,
        fire=1,
    )
    assert choice[Keys(dx=1)] == choice.state._replace(
        x=560,
        enemy_offset=-10,
        asteroid_offset=260,
        powerup_distance=467,
        danger=0,
        unused_shot=1,
        dx=1,
        fire=0,
    )
    assert choice[Keys(-1, -1)][:2] == (458, 558)
    assert len(choice) == len(set(choice)) == 17
    assert Keys(fire=True) not in choice


def test_an_option_can_fly_into_danger_but_not_off_the_field():
    choice = Choice(
        [(PLAYER, 60, 600, 0, 0, 0, 1), (ASTEROID, 160, 500, 0, 5 * PIXEL, ENERGIZED, 1)], Keys(), RULES
    )
    assert (choice.state.danger, choice[Keys(dx=1)].danger) == (0, 1)
    assert choice[Keys(dx=-1)].x == 46


def test_a_recording_gives_the_moves_that_were_seen_live(tmp_path):
    bot, held, live = Bot("aggressive", 1, 1), [Keys()], []

    def player(world):
        command = bot.command(world)
        keys = Keys.of(command)
        if world.tick and keys != held[0]:
            choice = Choice(sightings(world), held[0], world.rules)
            live.append((choice.state, dict(choice), keys))
        held[0] = keys
        return command

    path = record_game(tmp_path, Header(seed=1, settings=Rules(seconds=20).as_dict()), player)
    assert len(live) > 30
    assert [(move.state, dict(move.options), move.action) for move in shooter_moves(path)] == live
