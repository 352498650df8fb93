from collections import Counter

import pytest

from spacedebris.bots import Bot
from spacedebris.errors import InputError
from spacedebris.play import Game, Setup
from spacedebris.sim import IDLE, PIXEL, Rules, World, command, step
from spacedebris.sim import bodies as b
from spacedebris.sim.enemies import HOLD, make_enemy
from spacedebris.sim.units import per_tick
from spacedebris.wingman import WINGMEN
from spacedebris.wingman.partner import Partner
from spacedebris.wingman.player_model import PlayerModel
from spacedebris.wingman.situations import Approach, Prospect, prospects
from spacedebris.wingman.targeting import Follower, Nearest

EMPTY = Rules(enemy_percent=0, asteroid_percent=0, powerup_percent=0)


def stage(*columns):
    """The ship is at (512, 660), and the wingman at (682, 700)."""
    world = World(1, EMPTY, wingman=True)
    enemies = [make_enemy(EMPTY, b.CARRIER, x * PIXEL, 150 * PIXEL, HOLD) for x in columns]
    for enemy in enemies:
        world.add(enemy)
    return world, enemies


def fly(wingman, player=lambda world: IDLE, ticks=10**6):
    world, events = wingman.world, []
    while not world.over and world.tick < ticks:
        step(world, wingman.join(player(world)))
        events += world.events
    return events


def model_of(style):
    model = PlayerModel()
    for seed in (1, 2):
        world = World(seed, Rules(seconds=140), wingman=True)
        fly(Partner(world, model), Bot(style, seed, seed).command)
    return model


@pytest.fixture(scope="module")
def models():
    return {style: model_of(style) for style in ("aggressive", "tactical", "defensive")}


def test_the_model_learns_how_each_kind_of_player_treats_an_enemy(models):
    fates = {style: model.fate(Prospect(100, 1, 2), 4) for style, model in models.items()}
    assert [max(fates, key=lambda style: fates[style][index]) for index in range(3)] == list(models)
    assert [sum(fate[:3]) for fate in fates.values()] == pytest.approx([1, 1, 1])


def test_the_model_learns_of_shots_and_rams_that_hurt_the_player():
    world, model, usual = World(1, Rules(seconds=60, lives=9), wingman=True), PlayerModel(), PlayerModel()
    fly(Partner(world, model))  # The player sits still, so the wingman soon stops fighting.
    assert model.damage_per_second > 2 * usual.damage_per_second
    assert model.shot_damage_per_enemy_second > 2 * usual.shot_damage_per_enemy_second
    assert model.chance_of_collision(Approach(0)) > usual.chance_of_collision(Approach(0))
    assert model.chance_of_collision(Approach(400)) < usual.chance_of_collision(Approach(400))


def test_a_model_that_is_not_learning_stays_as_it_was():
    world, model = World(1, Rules(seconds=20), wingman=True), PlayerModel()
    fly(Partner(world, model, learning=False))
    assert model.fate(Prospect(), 3) == PlayerModel().fate(Prospect(), 3)


@pytest.mark.parametrize(("vx", "flying_at_it"), [(3, True), (-3, False)])
def test_an_asteroid_is_followed_through_its_bounce_off_the_top(vx, flying_at_it):
    world, [enemy] = stage(760)
    asteroid = b.Asteroid(560 * PIXEL, 150 * PIXEL, 1)
    asteroid.vx, asteroid.vy, asteroid.state, asteroid.timer = vx * PIXEL, -4 * PIXEL, b.ENERGIZED, 100
    world.add(asteroid)
    assert (prospects(world, [enemy])[0].asteroid == 0) == flying_at_it
    while world.tick < 100:
        step(world, IDLE)
    assert enemy.alive() != flying_at_it


def descending():
    world = World(1, EMPTY, wingman=True)
    world.add(enemy := make_enemy(EMPTY, b.CARRIER, 800 * PIXEL, 50 * PIXEL))
    enemy.reload = 10**6
    step(world, IDLE)
    return world, enemy


def test_it_waits_longer_for_a_player_who_attacks_than_for_a_dodger(models):
    destroyed_at = {}
    for style, model in models.items():
        world, enemy = descending()
        fly(Partner(world, model, learning=False), lambda _: command(fire=True), ticks=600)
        assert world.wingman_score == EMPTY.carrier_points
        destroyed_at[style] = enemy.y
    assert destroyed_at["defensive"] < min(destroyed_at["aggressive"], destroyed_at["tactical"])


@pytest.mark.parametrize(("lives", "waits"), [(3, True), (1, False)])
def test_it_stops_waiting_when_the_player_is_near_to_losing(models, lives, waits):
    world, enemy = descending()
    world.lives, world.ship.health, world.ticks = lives, 20, 15 * 60
    enemy.y = 200 * PIXEL
    wingman = Partner(world, models["aggressive"], learning=False)
    assert wingman.choose([enemy]) is (None if waits else enemy)


def test_it_turns_away_from_an_enemy_that_its_shots_in_flight_will_finish():
    world, [enemy] = stage(900)
    enemy.health, wingman = 1, Partner(world)
    enemy.y, enemy.vy = 500 * PIXEL, PIXEL
    assert wingman.choose([enemy]) is enemy
    world.add(shot := b.Body(b.WINGMAN_LASER, enemy.x, 650 * PIXEL))
    shot.vy = -15 * PIXEL
    assert wingman.choose([enemy]) is None


@pytest.mark.parametrize(("style", "spared"), [("tactical", True), ("defensive", False)])
def test_it_spares_an_enemy_beyond_an_asteroid_only_for_a_player_who_uses_them(models, style, spared):
    world, [enemy] = stage(760)
    enemy.vy = per_tick(EMPTY.carrier_speed)
    world.add(b.Asteroid(520 * PIXEL, 450 * PIXEL, 1))
    assert Partner(world, models[style]).choose([enemy]) is (None if spared else enemy)


def test_it_leaves_the_enemy_that_the_player_is_shooting_and_takes_the_other(models):
    world, [theirs, other] = stage(512, 950)
    theirs.health = 2
    theirs.y = other.y = 350 * PIXEL
    theirs.vy = other.vy = 2 * PIXEL
    theirs.show(b.HIT_BY_LASER, 12)
    wingman = Partner(world, models["aggressive"], learning=False)
    fly(wingman, ticks=1)
    assert (wingman.flight.target, wingman.flight.spared) == (other, [theirs])


def test_the_fixed_rules_attack_the_nearest_and_what_the_player_attacks():
    for rule, expected in ((Nearest, 1), (Follower, 0)):
        world, enemies = stage(450, 800)
        wingman = rule(world)
        fly(wingman, ticks=1)
        assert wingman.flight.target is enemies[expected]


def test_with_nothing_to_attack_it_shoots_down_a_shot_aimed_at_the_player():
    world, _ = stage()
    shot = b.Body(b.CARRIER_LASER, world.ship.x, 10 * PIXEL)
    shot.vy, shot.health = 4 * PIXEL, 25
    world.add(shot)
    fly(Partner(world), ticks=200)
    assert world.ship.health == 100


@pytest.mark.parametrize("kind", WINGMEN)
def test_it_does_not_play_for_a_player_who_has_left(kind):
    game = Game(Setup(1, wingman=kind))
    game.play_out()
    assert game.world.outcome == "lost"


def test_it_flies_smoothly_keeps_clear_of_the_player_and_leaves_their_keys_alone():
    world = World(3, Rules(seconds=60), wingman=True)
    wingman, bot, seen = Partner(world), Bot("novice", 3, 3), Counter()
    body, ship = world.wingman, world.ship
    while not world.over:
        asked, speed = bot.command(world), body.vx
        joined = wingman.join(command(asked.dx, asked.dy, asked.fire, difficulty=1))
        assert (joined.code & 31, joined.difficulty) == (asked.code, 1)
        step(world, joined)
        seen["jerks"] += abs(body.vx - speed) > PIXEL // 2
        seen["overlaps"] += max(abs(body.x - ship.x), abs(body.y - ship.y)) < 60 * PIXEL
    assert world.wingman_score > 0
    assert max(seen.values()) < 0.02 * world.tick


def test_a_wingman_is_asked_for_by_name():
    assert [Setup(1, wingman=each).wingman for each in (True, " Nearest", False)] == [
        "model",
        "nearest",
        None,
    ]
    with pytest.raises(InputError, match="choose from model, nearest, follow"):
        Setup(1, wingman="closest")
