"""What the results screen says about a game."""

from dataclasses import dataclass, field

from spacedebris.sim import World
from spacedebris.sim.bodies import ASTEROID, BOSS, CARRIER, FIGHTER, LIFE, PLAYER, PLAYER_LASER, SHIELD
from spacedebris.sim.units import PIXEL
from spacedebris.ui.theme import Point

PATH_EVERY = 4  # ticks


@dataclass
class Tally:
    shots: int = 0
    hits: int = 0  # on enemies and asteroids
    laser_kills: int = 0
    asteroid_kills: int = 0
    pickups: int = 0
    powerups: set[int] = field(default_factory=set)  # the ids of all that came
    path: list[Point] = field(default_factory=list)
    deaths: list[Point] = field(default_factory=list)

    @property
    def accuracy(self) -> float:
        return self.hits / max(1, self.shots)

    def count(self, world: World) -> None:
        """Adds the tick that was just played."""
        if world.tick % PATH_EVERY == 1:
            self.path.append((world.ship.x / PIXEL, world.ship.y / PIXEL))
            self.powerups.update(powerup.id for powerup in world.powerups)
        for event in world.events:
            if event.type == "shot":
                self.shots += event.kind == PLAYER
            elif event.type == "hit":
                self.hits += event.cause == PLAYER_LASER and event.kind not in (LIFE, SHIELD)
            elif event.type == "pickup":
                self.pickups += 1
            elif event.type == "kill" and event.kind == PLAYER:
                self.deaths.append((int(event.x), int(event.y)))
            elif event.type == "kill" and event.kind in (CARRIER, FIGHTER, BOSS):
                self.laser_kills += event.cause == PLAYER_LASER
                self.asteroid_kills += event.cause == ASTEROID
