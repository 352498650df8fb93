"""The rules: one `Command` in, one tick forward. Integers only; no clock, files or pygame.

>>> world = World(seed=1, rules=Rules(seconds=10))
>>> while not world.over:
...     step(world, command(dx=1, fire=True))
>>> world.outcome
'won'
"""

from types import FunctionType

from spacedebris.sim.bodies import KINDS, STATES
from spacedebris.sim.commands import COMMANDS, EASIEST, HARDEST, IDLE, Command, command
from spacedebris.sim.dice import MAX_SEED
from spacedebris.sim.rules import MAX_SECONDS, RANGES, RULES_VERSION, Rules, rules_from
from spacedebris.sim.tape import Tape
from spacedebris.sim.tick import step
from spacedebris.sim.units import HEIGHT, PIXEL, TICKS_PER_SECOND, WIDTH
from spacedebris.sim.world import Scene, World

COMPILED = not isinstance(step, FunctionType)

__all__ = [
    "COMMANDS",
    "COMPILED",
    "EASIEST",
    "HARDEST",
    "HEIGHT",
    "IDLE",
    "KINDS",
    "MAX_SECONDS",
    "MAX_SEED",
    "PIXEL",
    "RANGES",
    "RULES_VERSION",
    "STATES",
    "TICKS_PER_SECOND",
    "WIDTH",
    "Command",
    "Rules",
    "Scene",
    "Tape",
    "World",
    "command",
    "rules_from",
    "step",
]
