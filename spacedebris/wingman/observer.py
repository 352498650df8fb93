"""Teaching the wingman's model from a game in progress."""

from spacedebris.sim import PIXEL, TICKS_PER_SECOND, World
from spacedebris.sim.bodies import (
    BOSS,
    CARRIER_LASER,
    DESTROYED,
    FIGHTER_LASER,
    HIT_BY_ASTEROID,
    PLAYER,
    Body,
)
from spacedebris.wingman.player_model import Exposure, PlayerModel
from spacedebris.wingman.situations import Approach, Prospect, approach, prospects, ticks_to_row
from spacedebris.wingman.targeting import LOOK_TICKS, under_attack

CLOSING_TICKS = 120  # an enemy is approaching from this long before it is level with the player
PASSED = 60 * PIXEL  # one this far below the player has been dodged


class Observer:
    """Watches one game, and teaches the model what the player does.

    The wingman's own kills must not pass for enemies that the player would have left or dodged. So attacks
    are learned a second at a time, and an approach that ends in the enemy's being shot teaches nothing.
    """

    def __init__(self, world: World, model: PlayerModel) -> None:
        self._world, self._model = world, model
        self._prospects: dict[Body, Prospect] = {}
        self._approaches: dict[Body, Approach] = {}

    def watch(self) -> None:
        """Call it once a tick."""
        for event in self._world.events:
            if event.kind == PLAYER and event.type == "hit":
                self._learn_from_hit(event.cause, event.value)
        if self._world.tick % TICKS_PER_SECOND == LOOK_TICKS // 2:  # never in the same frame as a choice
            self._learn_from_second()

    def _learn_from_hit(self, cause: int, damage: int) -> None:
        self._model.learn_exposure(Exposure(0, 0, damage, damage * (cause in (CARRIER_LASER, FIGHTER_LASER))))
        for enemy in list(self._approaches):
            if enemy.kind == cause and enemy.state & DESTROYED and enemy.touches(self._world.ship):
                self._model.learn_dodge(self._approaches.pop(enemy), "collide")

    def _learn_from_second(self) -> None:
        world, ship = self._world, self._world.ship
        for enemy, prospect in self._prospects.items():
            self._model.learn_attack(prospect, _attack_on(world, enemy))
        for enemy in list(self._approaches):
            if enemy.y > ship.y + PASSED:
                self._model.learn_dodge(self._approaches.pop(enemy), "dodge")
            elif not enemy.alive():
                del self._approaches[enemy]

        ahead = [each for each in world.enemies if each.alive() and each.near_field() and each.y < ship.y]
        self._model.learn_exposure(Exposure(1, len(ahead), 0, 0))
        small = [enemy for enemy in ahead if enemy.kind != BOSS]
        self._prospects = dict(zip(small, prospects(world, small), strict=True))
        for enemy in small:
            if enemy not in self._approaches and ticks_to_row(enemy, ship.y) < CLOSING_TICKS:
                self._approaches[enemy] = approach(ship, enemy)


def _attack_on(world: World, enemy: Body) -> str:
    if HIT_BY_ASTEROID in enemy.shown_until:
        return "asteroid"
    return "laser" if enemy.state & DESTROYED and under_attack(world, enemy) else "leave"
