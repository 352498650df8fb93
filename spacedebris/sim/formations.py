"""The waves, as designed: who comes, when, where and how."""

from typing import Final, NamedTuple

from spacedebris.sim.bodies import CARRIER, FIGHTER
from spacedebris.sim.enemies import DIVE, STRAIGHT, SWEEP, WEAVE


class Squad(NamedTuple):
    """Ships that enter in a row. The seed mirrors each wave and shifts each squad."""

    tick: int  # from the start of the wave
    kind: int
    path: int
    ships: int
    x: int  # of the first ship, in pixels
    dx: int  # from each ship to the next
    gap: int  # ticks from each ship to the next


# Squads enter in a wave's first seven seconds, which leaves a breath before the next.
OPENING: Final[list[list[Squad]]] = [
    # One thing at a time.
    [Squad(40, CARRIER, STRAIGHT, 3, 300, 210, 110)],
    [Squad(0, FIGHTER, WEAVE, 3, 280, 0, 55), Squad(220, FIGHTER, WEAVE, 3, 740, 0, 55)],
    [Squad(0, CARRIER, STRAIGHT, 2, 330, 360, 0), Squad(200, FIGHTER, SWEEP, 4, 140, 0, 48)],
    # Divers, which find a ship that sits still.
    [Squad(0, CARRIER, WEAVE, 2, 250, 520, 70), Squad(130, FIGHTER, DIVE, 4, 160, 230, 70)],
    # A wall, for one well-aimed asteroid.
    [Squad(0, CARRIER, STRAIGHT, 5, 190, 160, 14), Squad(330, FIGHTER, WEAVE, 2, 350, 320, 0)],
    # Scissors.
    [
        Squad(0, FIGHTER, SWEEP, 4, 120, 0, 45),
        Squad(90, FIGHTER, SWEEP, 4, 900, 0, 45),
        Squad(260, CARRIER, STRAIGHT, 1, 512, 0, 0),
    ],
    # A convoy and its escort.
    [
        Squad(0, CARRIER, STRAIGHT, 3, 512, 0, 130),
        Squad(60, FIGHTER, WEAVE, 3, 250, 0, 80),
        Squad(60, FIGHTER, WEAVE, 3, 774, 0, 80),
    ],
    # An arrowhead.
    [
        Squad(0, FIGHTER, STRAIGHT, 4, 512, -105, 22),
        Squad(22, FIGHTER, STRAIGHT, 3, 617, 105, 22),
        Squad(210, CARRIER, WEAVE, 3, 220, 290, 40),
    ],
    # Crossfire from the flanks.
    [
        Squad(0, CARRIER, SWEEP, 2, 130, 0, 150),
        Squad(0, CARRIER, SWEEP, 2, 890, 0, 150),
        Squad(170, FIGHTER, DIVE, 5, 820, -150, 55),
    ],
    # A swarm.
    [
        Squad(0, FIGHTER, WEAVE, 5, 200, 150, 30),
        Squad(120, CARRIER, STRAIGHT, 2, 170, 680, 0),
        Squad(230, FIGHTER, SWEEP, 5, 880, 0, 42),
    ],
    # A staircase with divers behind it.
    [Squad(0, CARRIER, STRAIGHT, 6, 150, 145, 50), Squad(150, FIGHTER, DIVE, 5, 860, -170, 60)],
    # Everything.
    [
        Squad(0, CARRIER, WEAVE, 4, 200, 205, 25),
        Squad(80, FIGHTER, SWEEP, 4, 120, 0, 42),
        Squad(260, FIGHTER, DIVE, 4, 850, -220, 45),
    ],
]

# The boss arrives alone, then calls for help.
ESCORTS: Final[list[list[Squad]]] = [
    [],
    [Squad(60, FIGHTER, SWEEP, 2, 120, 0, 60), Squad(300, FIGHTER, SWEEP, 2, 900, 0, 60)],
    [Squad(0, CARRIER, STRAIGHT, 2, 150, 720, 0), Squad(180, FIGHTER, DIVE, 3, 200, 310, 80)],
]
