"""How dangerous it would be to fly one way."""

from typing import Final

from mypy_extensions import i64

from spacedebris.sim.bodies import Body
from spacedebris.sim.ship import HIGHEST, LEFTMOST, LOWEST, RIGHTMOST
from spacedebris.sim.units import PIXEL, clamp, size

HORIZON: Final = 40  # ticks looked ahead
STRIDE: Final = 5
FLIGHT: Final = 20  # ticks for which the direction is imagined to be held
ROOM: Final = 26 * PIXEL  # a miss by less than this is uncomfortable


def within_reach(ship: Body, threats: list[Body], speed: i64) -> list[Body]:
    """The threats that could matter, whichever way the ship flies."""
    reach = speed * FLIGHT + ROOM
    return [
        threat
        for threat in threats
        if size(threat.x + threat.vx * HORIZON // 2 - ship.x)
        < reach + ship.half_width + threat.half_width + size(threat.vx) * HORIZON // 2
        and size(threat.y + threat.vy * HORIZON // 2 - ship.y)
        < reach + ship.half_height + threat.half_height + size(threat.vy) * HORIZON // 2
    ]


def danger(ship: Body, threats: list[Body], vx: i64, vy: i64) -> i64:
    total: i64 = 0
    for threat in threats:
        worst: i64 = 0
        for ticks in range(i64(STRIDE), HORIZON + 1, STRIDE):
            flown = min(ticks, FLIGHT)
            x = clamp(ship.x + vx * flown, LEFTMOST, RIGHTMOST)
            y = clamp(ship.y + vy * flown, HIGHEST, LOWEST)
            gap = max(
                size(threat.x + threat.vx * ticks - x) - threat.half_width - ship.half_width,
                size(threat.y + threat.vy * ticks - y) - threat.half_height - ship.half_height,
            )
            if gap < ROOM:
                closeness = (ROOM - gap) // PIXEL + (30 if gap < 0 else 0)
                worst = max(worst, closeness * (HORIZON + 20 - ticks))
        total += worst
    return total
