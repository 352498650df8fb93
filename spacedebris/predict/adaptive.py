"""Adaptive difficulty: each wave is set, as it begins, to suit the player."""

from collections.abc import Iterator
from dataclasses import replace

from spacedebris.predict.model import GoalModel
from spacedebris.predict.shooter import GOAL, MEASURES, Choice, Keys, sightings
from spacedebris.sim import EASIEST, HARDEST, MAX_SEED, Command, Rules, World, command, step
from spacedebris.sim.bodies import BOSS, PLAYER
from spacedebris.sim.enemies import make_enemy
from spacedebris.sim.waves import wave_ticks

REHEARSALS = 2
REHEARSAL_PACE = 15  # ticks between the model's decisions
TYPICAL_SHARE = 0.25  # of the damage that the model takes in rehearsal, a player takes about this much
TYPICAL_WEIGHT = 2.0  # shields of rehearsed damage after which the player's own share counts as much
SPEND = 0.8  # the share of their lives and shield that the rest of the game should cost the player
RAMP = 4  # wave n's part of that cost is in proportion to n + RAMP, so that the game still builds
LARGEST_STEP = 2


class DamageDirector:
    """The control. It has no model: a wave that hurt makes the next a step easier, and the reverse.

    Make one director for each game, and pass every command through it before the command is recorded.
    """

    HURT, UNHURT = 0.45, 0.2  # shields lost in one wave

    def __init__(self) -> None:
        self.difficulty = 0
        self._damage = 0

    def __call__(self, world: World, asked: Command) -> Command:
        self._damage += _damage_taken(world)
        if world.tick and world.tick % wave_ticks(world.rules) == 0:
            self.difficulty = min(max(self._choose(world), EASIEST), HARDEST)
            self._damage = 0
        return command(asked.dx, asked.dy, asked.fire, self.difficulty)

    def _choose(self, world: World) -> int:
        lost = self._damage / world.rules.shield
        return self.difficulty + (lost < self.UNHURT) - (lost > self.HURT)


class Director(DamageDirector):
    """Learns a model of the player, lets it fly the coming wave, and sets that wave from how it fared.

    Make one for each game, and pass every command through it before the command is recorded:

    >>> world, director = World(1, Rules(seconds=30)), Director()
    >>> while not world.over:
    ...     step(world, director(world, command(fire=True)))
    """

    def __init__(self, classifier: str = "means-ends") -> None:
        super().__init__()
        self.model = GoalModel(MEASURES, classifier)
        self.forecast = 0.0  # the damage expected in this wave, at its difficulty
        self._held = Keys()
        self._rehearsal: Iterator[int] = iter(())
        self._coming = 0.0  # damage in rehearsal of the coming wave, at normal difficulty
        self._present = 0.0  # the same for this wave, at its difficulty
        self._rehearsed = self._taken = 0.0  # totals over the waves that are over

    def __call__(self, world: World, asked: Command) -> Command:
        directed = super().__call__(world, asked)
        ticks = wave_ticks(world.rules)
        left = -world.tick % ticks
        if left == ticks // 2 and world.tick + left < world.ticks:
            self._rehearsal = self._rehearse(world)
        keys = Keys.of(asked)
        # One use of the model a tick, so that no frame is held up.
        if keys != self._held:
            choice = Choice(sightings(world), self._held, world.rules)
            self.model.learn(choice.state, GOAL, choice, keys)
        else:
            self._coming += next(self._rehearsal, 0) / REHEARSALS
        self._held = keys
        return directed

    def _rehearse(self, real: World) -> Iterator[int]:
        """The damage after each of the model's decisions, in other worlds that begin with the coming wave."""
        rules, ticks = replace(real.rules, lives=99), wave_ticks(real.rules)
        for rehearsal in range(REHEARSALS):
            world = World((real.seed + real.wave * REHEARSALS + rehearsal) % MAX_SEED, rules)
            world.wave, world.tick = real.wave, real.wave * ticks
            for boss in (enemy for enemy in real.enemies if enemy.kind == BOSS and enemy.alive()):
                double = make_enemy(rules, BOSS, boss.x, boss.y)
                double.health, double.variant = boss.health, boss.variant
                world.add(double)
            keys = Keys()
            for _ in range(ticks // REHEARSAL_PACE):
                choice = Choice(sightings(world), keys, rules)
                keys = self.model.predict(choice.state, GOAL, choice)
                damage = 0
                for _ in range(min(REHEARSAL_PACE, world.ticks - world.tick)):
                    step(world, command(*keys))
                    damage += _damage_taken(world)
                yield damage

    def _choose(self, world: World) -> int:
        rules = world.rules
        self._coming += sum(self._rehearsal) / REHEARSALS  # left over only if keys changed on most ticks
        if self._present:
            self._rehearsed += self._present
            self._taken += self._damage
        # The model flies worse than the player, so its damage is scaled by how the two have compared so far.
        typical = TYPICAL_WEIGHT * int(rules.shield)
        share = (self._taken + TYPICAL_SHARE * typical) / (self._rehearsed + typical)
        affordable = _affordable_damage(world)
        steps = range(
            max(self.difficulty - LARGEST_STEP, EASIEST), min(self.difficulty + LARGEST_STEP, HARDEST) + 1
        )
        difficulty = min(
            steps, key=lambda each: (abs(share * self._coming * _harm(rules, each) - affordable), abs(each))
        )
        self._present, self._coming = self._coming * _harm(rules, difficulty), 0.0
        self.forecast = share * self._present
        return difficulty


def _damage_taken(world: World) -> int:
    return sum(event.value for event in world.events if event.type == "hit" and event.kind == PLAYER)


def _harm(rules: Rules, difficulty: int) -> float:
    """Damage beside a normal wave's: strength scales each hit, and half as much the ships and their fire."""
    strength = 1 + difficulty * rules.difficulty_step_percent / 100
    return strength * ((1 + strength) / 2) ** 2


def _affordable_damage(world: World) -> float:
    shield = world.ship.health or world.rules.shield  # a lost life is already off the count
    reserve: int = (world.lives - 1) * world.rules.shield + shield
    to_come = range(world.wave + 1, -(-world.ticks // wave_ticks(world.rules)) + 1)
    return SPEND * reserve * (to_come[0] + RAMP) / sum(wave + RAMP for wave in to_come)
