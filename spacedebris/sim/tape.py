"""Frames as the simulation gives them out: packed integers, and a digest of those same integers."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from spacedebris.sim.commands import COMMANDS, Command
from spacedebris.sim.events import Event
from spacedebris.sim.tick import step
from spacedebris.sim.units import PIXEL_BITS
from spacedebris.sim.world import World

# One integer each for every tick, in this order.
STATUS: Final = (
    "bodies",
    "score",
    "lives",
    "shield",
    "wave",
    "life_upgrades",
    "shield_upgrades",
    "asteroid_hits",
    "carrier_hits",
    "fighter_hits",
)
# Two integers for every body: (field, which integer, lowest bit, bits, what was added to keep it positive).
PACKING: Final[list[tuple[str, int, int, int, int]]] = [
    ("id", 0, 32, 24, 0),
    ("kind", 0, 28, 4, 0),
    ("variant", 0, 24, 4, 0),
    ("x", 0, 12, 12, 2048),
    ("y", 0, 0, 12, 2048),
    ("vx", 1, 45, 14, 8192),
    ("vy", 1, 31, 14, 8192),
    ("state", 1, 22, 9, 0),
    ("health", 1, 12, 10, 0),
    ("timer", 1, 0, 12, 0),
]


def _fold(digest: i64, value: i64) -> i64:
    """A multiply-with-carry hash. With `value` below 2**60 the sum stays below 2**62."""
    return (digest & 0x7FFFFFFF) * 1_073_741_409 + (digest >> 31) + value


class Tape:
    """Takes down a game. With `keep=False` it only keeps the digest, which is all that `replay` needs."""

    def __init__(self, keep: bool = True) -> None:
        self.keep: bool = keep
        self.digest: i64 = 1
        self.commands: list[int] = []
        self.digests: list[int] = []
        self.status: list[int] = []
        self.bodies: list[int] = []
        self.events: list[Event] = []

    def clear(self) -> None:
        """Drop what was kept. The digest runs on."""
        self.commands, self.digests, self.status, self.bodies, self.events = [], [], [], [], []

    def capture(self, world: World, command: Command) -> None:
        """Take down the tick that `command` has just played."""
        self._status(len(world.bodies))
        self._status(world.score)
        self._status(world.lives)
        self._status(world.ship.health)
        self._status(world.wave)
        self._status(world.life_upgrades)
        self._status(world.shield_upgrades)
        self._status(world.asteroid_hits)
        self._status(world.carrier_hits)
        self._status(world.fighter_hits)
        digest = _fold(_fold(self.digest, command.code), world.dice.state)
        keep = self.keep
        for body in world.bodies:
            x, y = (body.x >> PIXEL_BITS) + 2048, (body.y >> PIXEL_BITS) + 2048
            place = body.id << 32 | body.kind << 28 | body.variant << 24 | x << 12 | y
            motion = (body.vx + 8192) << 45 | (body.vy + 8192) << 31
            motion |= body.state << 22 | body.health << 12 | body.timer
            digest = _fold(_fold(digest, place), motion)
            if keep:
                self.bodies.append(place)
                self.bodies.append(motion)
        self.digest = digest
        if keep:
            self.commands.append(command.code)
            self.digests.append(digest)
            if world.events:
                self.events.extend(world.events)

    def play(self, world: World, codes: bytes) -> i64:
        """Play stored commands until they or the game end. Returns how many were played."""
        played: i64 = 0
        while played < len(codes) and not world.over:
            command = COMMANDS[codes[played]]
            step(world, command)
            self.capture(world, command)
            played += 1
        return played

    def follow(self, world: World, player: Callable[[World], Command], until: i64) -> None:
        """Play what `player` commands, up to the tick `until` or the end of the game."""
        while world.tick < until and not world.over:
            command = player(world)
            step(world, command)
            self.capture(world, command)

    def _status(self, value: i64) -> None:
        self.digest = _fold(self.digest, value)
        if self.keep:
            self.status.append(value)
