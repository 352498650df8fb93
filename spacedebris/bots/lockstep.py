"""Many games stepped together for learning agents, with no Python between one game and the next."""

from typing import Final

from librt.strings import BytesWriter, write_f32_le
from mypy_extensions import i64

from spacedebris.bots.observation import Observations
from spacedebris.sim.commands import command
from spacedebris.sim.tick import step
from spacedebris.sim.world import World

ACTIONS: Final = [command(dx, dy, fire) for dx in (0, -1, 1) for dy in (0, -1, 1) for fire in (False, True)]


def step_all(
    worlds: list[World], actions: bytes, resting: bytes, observations: Observations
) -> tuple[bytes, bytes]:
    """Plays one of ACTIONS in each world, except where `resting` is 1, and observes the world.

    Returns the points that each scored, as 32-bit floats, and a byte for each that is 1 if it is over.
    """
    points, over = BytesWriter(), BytesWriter()
    for index in range(i64(len(worlds))):
        world = worlds[index]
        before = world.score
        if resting[index] == 0:
            step(world, ACTIONS[actions[index]])
        write_f32_le(points, float(world.score - before))
        over.append(1 if world.over else 0)
        observations.observe(index, world)
    return points.getvalue(), over.getvalue()
