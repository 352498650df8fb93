"""Adaptive difficulty: each wave is set, as it begins, to suit the player."""

import math
from dataclasses import replace

from spacedebris.sim import EASIEST, HARDEST, TICKS_PER_SECOND, Command, Rules, World, command
from spacedebris.sim.bodies import BOSS, CARRIER, FIGHTER, PLAYER
from spacedebris.sim.waves import LIVES_PER_100_WAVES, SHIELDS_PER_100_WAVES, boss_wave, squads, wave_ticks

LARGEST_STEP = 2  # from one wave's difficulty to the next
FULL_GAME_SECONDS = 180  # a shorter game is paced as the opening of one this long
HURT = 0.25  # DamageDirector eases off after a wave that takes this share of a shield

# These were fitted on simulated players, so that the stronger styles meet about normal difficulty.
BOSS_THREAT = 7  # in ordinary enemies
DAMAGE_POWER = 1.7  # damage grows as this power of a wave's strength
RESPONSE = 2.0  # differences between players are raised to this power, so that a short game shows them
SKILLED_DAMAGE = 0.128  # from each enemy, in enemy shots, to a player whose skill is 1
UNSKILLED_TIMES = 2.7  # a player whose skill is 0 is expected to take this many times as much
SKILL_WEIGHT = 30  # in enemies, against those that the player has met
TAP_TICKS = 12  # a move that is no longer than this is a tap
SKILLED_TAPS = 0.5  # the share of moves that are taps, at a skill of 1
SKILLED_ASTEROID_HITS = 1.0  # a second, at a skill of 1
HIGHEST_SKILL = 1.6
SHOTS_PER_ENEMY = 1.3  # fired at a typical player, under the default rules
TYPICAL_UPTAKE = 0.6  # the share of power-ups that is collected
TYPICAL_UPTAKE_WEIGHT = 1  # in power-ups
USEFUL = 0.7  # the share of a power-up's worth that is not wasted on a full shield, or too late
FORECAST_TIMES = 1.2  # the budget's estimate of damage runs low
STRAGGLER_THREAT = 1.6  # of an enemy left from the last wave, which is already close
KEPT_BACK = 0.4  # the share of the starting lives and shield that is never counted as spare


class DamageDirector:
    """The control: a wave that hurt makes the next easier, and one that did not, harder.

    Make one director for each game, and pass every command through it before the command is recorded.
    """

    def __init__(self) -> None:
        self.difficulty = 0
        self._damage = 0  # in this wave

    def __call__(self, world: World, asked: Command) -> Command:
        for event in world.events:
            if event.type == "hit" and event.kind == PLAYER:
                self._damage += event.value
        if world.tick and world.tick % wave_ticks(world.rules) == 0:
            self.difficulty = min(max(self._choose(world), EASIEST), HARDEST)
            self._damage = 0
        return command(asked.dx, asked.dy, asked.fire, self.difficulty)

    def _choose(self, world: World) -> int:
        return self.difficulty + (self._damage == 0) - (self._damage > HURT * int(world.rules.shield))


class Steering:
    """Counts the player's moves, each a direction held without a break, and the taps among them."""

    def __init__(self) -> None:
        self.moves = self.taps = 0
        self._direction, self._ticks = (0, 0), 0

    def watch(self, asked: Command) -> None:
        if (asked.dx, asked.dy) != self._direction:
            if any(self._direction):
                self.moves += 1
                self.taps += self._ticks <= TAP_TICKS
            self._direction, self._ticks = (asked.dx, asked.dy), 0
        self._ticks += 1


class Director(DamageDirector):
    """Learns the damage that this player takes from an enemy and the share of power-ups that they collect.

    A few waves' damage is mostly luck, so its estimate starts from how well they handle the ship. Each wave
    gets the difficulty that the player could keep up until the end of the game.

    >>> from spacedebris.sim import step
    >>> world, director = World(1, Rules(seconds=30)), Director()
    >>> while not world.over:
    ...     step(world, director(world, command(fire=True)))
    >>> director.difficulty < 0
    True
    """

    def __init__(self) -> None:
        super().__init__()
        self.forecast = 0.0  # the damage expected in this wave, from the second on
        self._steering = Steering()
        self._shots = 0  # fired by enemies in this wave
        self._threat = 0.0  # of this wave, at its difficulty
        self._threat_met = self._damage_taken = 0.0  # in the waves that are over

    def __call__(self, world: World, asked: Command) -> Command:
        self._steering.watch(asked)
        for event in world.events:
            self._shots += event.type == "shot" and event.kind in (CARRIER, FIGHTER, BOSS)
        return super().__call__(world, asked)

    def _choose(self, world: World) -> int:
        rules, wave = world.rules, int(world.wave) + 1
        self._end_wave(world)
        per_enemy = self._per_enemy(world)
        full_game = replace(rules, seconds=max(rules.seconds, FULL_GAME_SECONDS))
        to_come = range(wave, math.ceil(int(full_game.seconds) / int(rules.wave_seconds)) + 1)
        expected = per_enemy * sum(threat(full_game, each) for each in to_come)
        affordable = max(_spare(world) + _refills(world) * len(to_come), 0)
        hardest = strength(rules, HARDEST)
        wanted = min(math.pow(affordable / expected, RESPONSE), hardest) if expected else hardest
        steps = range(
            max(self.difficulty - LARGEST_STEP, EASIEST), min(self.difficulty + LARGEST_STEP, HARDEST) + 1
        )
        difficulty = min(steps, key=lambda each: (abs(strength(rules, each) - wanted), abs(each)))
        self._threat = coming_threat(world) * strength(rules, difficulty)
        self.forecast = forecast_damage(world, difficulty, per_enemy)
        return difficulty

    def _end_wave(self, world: World) -> None:
        """Count the wave half by its size and half by its shots, to be fair to killers and to dodgers."""
        rules = world.rules
        by_size = self._threat if world.wave > 1 else _enemies(rules, 1)
        by_shots = self._shots * _shot_power(rules, self.difficulty) / _shots_per_enemy(rules)
        self._threat_met += (by_size + by_shots) / 2
        self._damage_taken += self._damage
        self._shots = 0

    def _per_enemy(self, world: World) -> float:
        """This player's damage from each enemy, drawn towards that of players with the same skill."""
        presumed = damage_per_enemy(world.rules, self._skill(world))
        return (self._damage_taken + presumed * SKILL_WEIGHT) / (self._threat_met + SKILL_WEIGHT)

    def _skill(self, world: World) -> float:
        """The better of two signs, because strong players differ: fine steering, and use of asteroids."""
        # Anyone can jiggle the keys, so taps alone never mark a player as better than skilled.
        steering = min(self._steering.taps / max(self._steering.moves, 1) / SKILLED_TAPS, 1)
        asteroids = int(world.asteroid_hits) * TICKS_PER_SECOND / int(world.tick) / SKILLED_ASTEROID_HITS
        return max(steering, min(asteroids**2, HIGHEST_SKILL))


def damage_per_enemy(rules: Rules, skill: float) -> float:
    shot = int(rules.carrier_laser_damage + rules.fighter_laser_damage) / 2
    return SKILLED_DAMAGE * shot * math.pow(UNSKILLED_TIMES, 1 - skill)


def forecast_damage(world: World, difficulty: int, per_enemy: float) -> float:
    """The damage in the wave that is about to begin."""
    stragglers = sum(each.kind != BOSS and each.alive() and each.y < world.ship.y for each in world.enemies)
    enemies = coming_threat(world) + STRAGGLER_THREAT * stragglers
    return FORECAST_TIMES * per_enemy * enemies * strength(world.rules, difficulty)


def threat(rules: Rules, wave: int, boss_alive: bool = True) -> float:
    """A wave at normal difficulty, counted in ordinary enemies."""
    boss = boss_alive and wave >= boss_wave(rules) and rules.enemy_percent > 0
    return _enemies(rules, wave) + BOSS_THREAT * boss


def coming_threat(world: World) -> float:
    """The threat of the wave that is about to begin, less what the end of the game cuts off."""
    rules, wave = world.rules, world.wave + 1
    boss_alive = wave == boss_wave(rules) or any(each.kind == BOSS and each.alive() for each in world.enemies)
    played = min(int(world.ticks - world.tick) / int(wave_ticks(rules)), 1)
    return threat(rules, wave, boss_alive) * played**2  # a wave does little harm while it is still entering


def strength(rules: Rules, difficulty: int) -> float:
    """A wave's damage at this difficulty, beside that of a normal one."""
    return math.pow(_shot_power(rules, difficulty), DAMAGE_POWER)


def _shot_power(rules: Rules, difficulty: int) -> float:
    return 1 + difficulty * int(rules.difficulty_step_percent) / 100


def _shots_per_enemy(rules: Rules) -> float:
    usual, now = (int(each.carrier_reload_ticks + each.fighter_reload_ticks) for each in (Rules(), rules))
    return SHOTS_PER_ENEMY * usual / now


def _enemies(rules: Rules, wave: int) -> float:
    return sum(squad.ships for squad in squads(rules, wave)) * int(rules.enemy_percent) / 100


def _refills(world: World) -> float:
    """The lives and shield that this player can expect to collect in a wave, in points of shield."""
    rules = world.rules
    shields, lives = (
        rate * int(rules.powerup_percent) for rate in (SHIELDS_PER_100_WAVES, LIVES_PER_100_WAVES)
    )
    sent = sum(int(world.wave) * rate // 10_000 for rate in (shields, lives))
    in_reach = sum(each.alive() and each.y < world.ship.y for each in world.powerups)
    collected = int(world.life_upgrades + world.shield_upgrades)
    uptake = (collected + TYPICAL_UPTAKE * TYPICAL_UPTAKE_WEIGHT) / (sent - in_reach + TYPICAL_UPTAKE_WEIGHT)
    worth = shields * int(min(rules.shield_refill, rules.shield)) + lives * int(rules.shield)
    return USEFUL * uptake * worth / 10_000


def _spare(world: World) -> float:
    """The damage that the player can take now, and keep some lives and shield in reserve."""
    rules = world.rules
    shield = world.ship.health or rules.shield  # a lost life is already off the count
    return int((world.lives - 1) * rules.shield + shield) - KEPT_BACK * int(rules.lives * rules.shield)
