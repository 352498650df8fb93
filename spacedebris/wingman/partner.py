"""The wingman that foresees what the player will do, and does the rest."""

from collections.abc import Sequence
from math import exp, sqrt, tau

from spacedebris.sim import PIXEL, TICKS_PER_SECOND, Command, World
from spacedebris.sim.bodies import BOSS, WINGMAN_LASER, Body
from spacedebris.sim.enemies import points_for
from spacedebris.sim.units import per_tick
from spacedebris.wingman.observer import Observer
from spacedebris.wingman.player_model import PlayerModel
from spacedebris.wingman.situations import Prospect, approach, prospects, ticks_to_row
from spacedebris.wingman.targeting import Wingman

# The weights were set by trial with simulated players.
# What it costs to take an enemy that the player would have destroyed, as a share of the enemy's points:
LASER_LOSS = 1.1  # the team loses no points, but the kill was the player's to make
ASTEROID_LOSS = 2.2  # an asteroid's kills score two to five times over
# How much of the damage that an enemy is forecast to do is counted:
RAM_WEIGHT = 1.5
FIRE_WEIGHT = 0.8
WIN_POINTS = 15_000  # what a win is worth to it
LATER_WAVES = 1.3  # the waves to come do this many times the damage of those so far
DOUBT = 0.4  # the standard deviation of the player's rate of damage, as a share of its forecast
BOSS_WORTH = 60  # points a second
GUARD_ENEMIES = 4  # shooting down shots is worth as much as silencing this many enemies
LOYALTY = 1.4  # another enemy must be worth this many times as much before the wingman turns to it
LINING_UP_TICKS = 20
CONTACT = 60 * PIXEL  # an enemy this far above the player can ram them
SWERVE = 20 * PIXEL  # how far an enemy may veer into a shot that would have missed it


class Partner(Wingman):
    """Attacks the enemy that adds most to the team for the time that it takes.

    It teaches `model`, a new one by default, unless `learning` is False.
    """

    def __init__(self, world: World, model: PlayerModel | None = None, learning: bool = True) -> None:
        super().__init__(world)
        self.model = model or PlayerModel()
        self._observer = Observer(world, self.model) if learning else None

    def join(self, player: Command) -> Command:
        if self._observer:
            self._observer.watch()
        return super().join(player)

    def choose(self, enemies: Sequence[Body]) -> Body | None:
        flight, price = self.flight, self._price_of_damage()
        shots = [body for body in self.world.bodies if body.kind == WINGMAN_LASER]
        worth = {
            enemy: self._worth(enemy, prospect, _hits_left(enemy, shots), price)
            for enemy, prospect in zip(enemies, prospects(self.world, enemies), strict=True)
        }
        if flight.target in worth:
            worth[flight.target] *= LOYALTY
        most = max(worth.values(), default=0)
        flight.spared = [enemy for enemy in enemies if worth[enemy] <= 0]
        flight.guarding = most <= GUARD_ENEMIES * self.model.shot_damage_per_enemy_second * price
        return max(worth, key=worth.__getitem__) if most > 0 else None

    def _worth(self, enemy: Body, prospect: Prospect, hits: int, price: float) -> float:
        """The points that the team can expect to gain for each second that is spent on the enemy."""
        if enemy.kind == BOSS:
            return BOSS_WORTH
        if hits <= 0:
            return 0
        rules = self.rules
        flying = abs(self.offset(self.body, enemy)) // per_tick(rules.ship_speed)
        needed = int(LINING_UP_TICKS + flying + hits * rules.reload_ticks)
        in_time = min(1, ticks_to_row(enemy, self.body.y) / needed) ** 2
        return self._gain(enemy, prospect, needed, price) * in_time * TICKS_PER_SECOND / needed

    def _gain(self, enemy: Body, prospect: Prospect, needed: int, price: float) -> float:
        """The points gained by destroying the enemy instead of leaving it to the player."""
        model, ship, points = self.model, self.world.ship, int(points_for(self.rules, enemy))
        if enemy.y > ship.y:
            return points
        # The player has until the wingman would have to be halfway through its own attack.
        ticks = ticks_to_row(enemy, ship.y - CONTACT) - needed / 2
        fate = model.fate(prospect, ticks / TICKS_PER_SECOND)
        ramming = fate.left * model.chance_of_collision(approach(ship, enemy)) * int(self.rules.ram_damage)
        firing = fate.seconds * model.shot_damage_per_enemy_second
        share = fate.left - LASER_LOSS * fate.laser - ASTEROID_LOSS * fate.asteroid
        return points * share + price * (RAM_WEIGHT * ramming + FIRE_WEIGHT * firing)

    def _price_of_damage(self) -> float:
        """In points: its share of a life's bonus, and of the win by the chance that it decides the game."""
        world, rules = self.world, self.rules
        reserve = int((world.lives - 1) * rules.shield + (world.ship.health or rules.shield))
        seconds = int(world.ticks - world.tick) / TICKS_PER_SECOND
        expected = LATER_WAVES * self.model.damage_per_second * seconds
        hit = int(rules.carrier_laser_damage) + 1
        spread = hit + sqrt(hit * expected + (DOUBT * expected) ** 2)
        margin = max(reserve - expected, 0) / spread  # It never gives up on a player who is likely to lose.
        decisive = exp(-(margin**2) / 2) / (spread * sqrt(tau))  # the normal density
        return int(rules.life_left_points) / int(rules.shield) + WIN_POINTS * decisive


def _hits_left(enemy: Body, shots: Sequence[Body]) -> int:
    """The enemy's health once the shots that are on their way to it have landed."""
    hits = int(enemy.health)
    for shot in shots:
        ticks = int(shot.y - enemy.y) // int(enemy.vy - shot.vy)
        hits -= ticks > 0 and abs(enemy.x + enemy.vx * ticks - shot.x) < enemy.half_width + SWERVE
    return hits
