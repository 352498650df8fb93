import numpy as np
import pytest

from spacedebris.bots import Bot
from spacedebris.predict.adaptive import DamageDirector, Director
from spacedebris.predict.shooter import Keys
from spacedebris.recording import Header, load, record_game, verify
from spacedebris.sim import IDLE, Rules, World, command, step
from spacedebris.sim.bodies import PLAYER, SAFE


def difficulties(director, player, rules, seed=1):
    world, waves = World(seed, rules), []
    while not world.over:
        asked = player(world)
        directed = director(world, asked)
        assert Keys.of(directed) == Keys.of(asked)
        step(world, directed)
        waves += [event.value for event in world.events if event.type == "wave"]
    return waves


@pytest.mark.parametrize("new_director", [Director, DamageDirector])
def test_waves_ease_for_a_player_in_trouble_and_harden_for_a_safe_one(new_director):
    hurt = difficulties(new_director(), lambda world: IDLE, Rules(seconds=120))
    safe = Rules(seconds=120, lives=20, carrier_laser_damage=1, fighter_laser_damage=1, ram_damage=1)
    unhurt = difficulties(new_director(), Bot("defensive", 1, 1).command, safe)
    assert hurt[0] == unhurt[0] == 0
    assert sum(hurt) < 0
    assert unhurt[-1] == 3


def test_an_adaptive_game_repeats_and_replays_without_the_model(tmp_path):
    def record():
        bot, director = Bot("novice", 2, 2), Director()
        header = Header(seed=2, settings=Rules(seconds=60).as_dict(), adaptive=True)
        return record_game(tmp_path, header, lambda world: director(world, bot.command(world)))

    first, second = record(), record()
    assert verify(first, deep=True).status == "verified"
    events = load(first).events
    assert events[events["type"] == "wave"]["value"].any()
    assert (load(first).frames == load(second).frames).all()


@pytest.mark.parametrize("seconds", [40, 60])
def test_a_short_game_is_eased_for_weak_players_and_not_for_strong_ones(seconds):
    def mean(new_player, games=60):
        rules = Rules(seconds=seconds)
        return np.mean([difficulties(Director(), new_player(seed), rules, seed)[1:] for seed in range(games)])

    novices = mean(lambda seed: Bot("novice", seed, seed).command)
    assert novices < -1
    for style in ("aggressive", "tactical", "defensive"):
        assert mean(lambda seed, style=style: Bot(style, seed, seed).command) > novices + 1


def test_jiggling_the_keys_does_not_pass_for_skill():
    def jiggle(world):
        return command(dx=(1, -1)[world.tick // 6 % 2])

    for seed in range(5):
        assert max(difficulties(Director(), jiggle, Rules(seconds=40), seed)[1:]) < 0


def second_wave(steer, fire=False):
    """Its difficulty, after a first wave in which the player cannot be hurt."""
    world, director = World(1, Rules(seconds=40, asteroid_percent=200, asteroid_damage=0)), Director()
    while world.wave < 2:
        world.ship.state, world.ship.timer = SAFE, 2
        step(world, director(world, command(dx=steer(world.tick), fire=fire)))
    return director.difficulty


def test_before_any_damage_fine_steering_or_use_of_asteroids_brings_a_harder_wave():
    def sweep(tick):
        return (1, -1)[(tick + 60) // 120 % 2]

    assert second_wave(sweep) < 0
    assert second_wave(sweep, fire=True) > 0
    assert second_wave(lambda tick: sweep(tick) * (tick % 16 < 8)) > 0


def test_the_forecast_is_of_this_players_damage():
    forecasts, damage = [], []
    for seed in range(6):
        for player in (Bot("aggressive", seed, seed).command, lambda world: IDLE):
            world, director = World(seed, Rules(seconds=48, lives=99, difficulty_step_percent=0)), Director()
            damage.append(0)
            while not world.over:
                step(world, director(world, player(world)))
                hits = [each.value for each in world.events if (each.type, each.kind) == ("hit", PLAYER)]
                damage[-1] += sum(hits) * (world.wave == 3)
                if world.tick == 25 * 60:
                    forecasts.append(director.forecast)
    assert np.corrcoef(forecasts, damage)[0, 1] > 0.8
    assert 0.5 < sum(forecasts) / sum(damage) < 2


@pytest.mark.parametrize(
    "rules",
    [
        Rules(seconds=1),
        Rules(seconds=61, wave_seconds=60, lives=99, ship_speed=900, enemy_percent=300),
        Rules(seconds=25, wave_seconds=8, lives=1, shield=1),
        Rules(seconds=40, wave_seconds=8, enemy_percent=0),
        Rules(seconds=40, carrier_laser_damage=0, fighter_laser_damage=0, powerup_percent=300),
        Rules(seconds=41, wave_seconds=8, lives=99, difficulty_step_percent=0),
        Rules(
            seconds=41, wave_seconds=8, lives=99, shield=1, safe_ticks=0, destroyed_ticks=1, enemy_percent=300
        ),
    ],
)
def test_odd_rules_are_played_to_the_end(rules):
    assert difficulties(Director(), Bot("novice", 1, 1).command, rules)[0] == 0
