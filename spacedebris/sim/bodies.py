"""The things on the field. `Body` holds what a player can see; its subclasses add what they cannot."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from spacedebris.sim.units import HEIGHT, PIXEL, WIDTH, size

# Kinds and states are stored in recordings, so their numbers never change.
PLAYER: Final = 0
CARRIER: Final = 1
FIGHTER: Final = 2
BOSS: Final = 3
ASTEROID: Final = 4
LIFE: Final = 5
SHIELD: Final = 6
PLAYER_LASER: Final = 7
CARRIER_LASER: Final = 8
FIGHTER_LASER: Final = 9
WINGMAN_LASER: Final = 10
WINGMAN: Final = 11
KINDS: Final = (
    "player",
    "carrier",
    "fighter",
    "boss",
    "asteroid",
    "life",
    "shield",
    "player_laser",
    "carrier_laser",
    "fighter_laser",
    "wingman_laser",
    "wingman",
)

ENERGIZED: Final = 1
HIT_BY_LASER: Final = 2
HIT_BY_ASTEROID: Final = 4
HIT_BY_CARRIER: Final = 8
HIT_BY_FIGHTER: Final = 16
FIRING: Final = 32
DESTROYED: Final = 64
WINDING_UP: Final = 128
SAFE: Final = 256
STATES: Final = (
    "energized",
    "hit_by_laser",
    "hit_by_asteroid",
    "hit_by_carrier",
    "hit_by_fighter",
    "firing",
    "destroyed",
    "winding_up",
    "safe",
)
PASSING: Final = HIT_BY_LASER | HIT_BY_ASTEROID | HIT_BY_CARRIER | HIT_BY_FIGHTER | FIRING
NEVER: Final = 1 << 40  # a tick that no game reaches

# Half the width and height of each kind's hit area, in pixels. Asteroids go by their variant.
HIT_AREAS: Final[list[tuple[int, int]]] = [
    (22, 26),
    (40, 58),
    (30, 28),
    (120, 62),
    (0, 0),
    (20, 20),
    (20, 20),
    (4, 14),
    (8, 8),
    (4, 10),
    (4, 14),
    (0, 0),
]
ASTEROID_RADII: Final[list[int]] = [26, 34, 42]


@mypyc_attr(acyclic=True)  # A body refers to no other, so the garbage collector can pass it by.
class Body:
    def __init__(self, kind: i64, x: i64, y: i64, variant: i64 = 0) -> None:
        self.id: i64 = 0
        self.born: i64 = 0
        self.kind: i64 = kind
        self.variant: i64 = variant
        self.x: i64 = x
        self.y: i64 = y
        self.vx: i64 = 0
        self.vy: i64 = 0
        self.state: i64 = 0
        self.health: i64 = 0  # hits left; the ship's shield; a laser's damage
        self.timer: i64 = 0  # ticks left of being energized, winding up, destroyed or safe
        self.gone: bool = False
        self.next_fade: i64 = NEVER  # the first tick on which a passing state may end
        self.shown_until: dict[int, int] = {}
        across, down = HIT_AREAS[kind]
        if kind == ASTEROID:
            across = down = ASTEROID_RADII[variant]
        self.half_width: i64 = across * PIXEL
        self.half_height: i64 = down * PIXEL

    def touches(self, other: "Body", reach: i64 = 0) -> bool:
        across = size(self.x - other.x) - self.half_width - other.half_width
        down = size(self.y - other.y) - self.half_height - other.half_height
        return max(across, down) < reach  # One test, seldom true, is easier on the processor than two.

    def near_field(self, margin: i64 = 0) -> bool:
        """Whether the centre is on the field, or within `margin` of it."""
        return -margin <= self.x < WIDTH * PIXEL + margin and -margin <= self.y < HEIGHT * PIXEL + margin

    def is_powerup(self) -> bool:
        return LIFE <= self.kind <= SHIELD

    def is_laser(self) -> bool:
        return PLAYER_LASER <= self.kind <= WINGMAN_LASER

    def is_enemy_shot(self) -> bool:
        return CARRIER_LASER <= self.kind <= FIGHTER_LASER

    def alive(self) -> bool:
        return self.state & DESTROYED == 0 and not self.gone

    def show(self, passing_state: i64, until: i64) -> None:
        self.state |= passing_state
        self.shown_until[passing_state] = until
        self.next_fade = min(self.next_fade, until)

    def fade(self, tick: i64) -> None:
        """End the passing states whose time is up."""
        self.next_fade = NEVER
        flag: i64 = HIT_BY_LASER
        while flag <= FIRING:
            if self.state & flag:
                until: i64 = self.shown_until[flag]
                if until <= tick:
                    self.state &= ~flag
                else:
                    self.next_fade = min(self.next_fade, until)
            flag <<= 1


# Keep to two subclasses: with more, mypyc checks every body's type by a slow call.
@mypyc_attr(acyclic=True)
class Enemy(Body):
    def __init__(self, kind: i64, x: i64, y: i64, path: i64, side: i64) -> None:
        super().__init__(kind, x, y)
        self.path: i64 = path
        self.side: i64 = side  # -1 or 1: which way it veers
        self.reload: i64 = 0
        self.strength: i64 = 100  # percent, from its wave's difficulty


@mypyc_attr(acyclic=True)
class Asteroid(Body):
    def __init__(self, x: i64, y: i64, variant: i64) -> None:
        super().__init__(ASTEROID, x, y, variant)
        self.kills: i64 = 0
