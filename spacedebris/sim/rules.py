"""Every tunable number. Each recording stores them all."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Final

from mypy_extensions import i64

RULES_VERSION: Final = 1  # raise it with any change to play, here or elsewhere in this package
MAX_SECONDS: Final = 3600


def _within(default: int, low: int, high: int) -> Any:
    # The ranges keep every value inside its bits in a frame, and every product inside 64 bits.
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True)
class Rules:
    """Speeds are in pixels a second, and damage is in points of shield."""

    seconds: i64 = _within(180, 1, MAX_SECONDS)
    lives: i64 = _within(3, 1, 99)
    shield: i64 = _within(100, 1, 1000)

    ship_speed: i64 = _within(360, 60, 900)
    reload_ticks: i64 = _within(11, 4, 120)
    laser_speed: i64 = _within(900, 300, 1500)
    safe_ticks: i64 = _within(150, 0, 600)

    wave_seconds: i64 = _within(12, 8, 60)
    enemy_percent: i64 = _within(100, 0, 300)
    asteroid_percent: i64 = _within(100, 0, 300)
    powerup_percent: i64 = _within(100, 0, 300)
    difficulty_step_percent: i64 = _within(20, 0, 24)

    windup_ticks: i64 = _within(20, 1, 120)
    point_blank_pixels: i64 = _within(170, 0, 600)
    ram_damage: i64 = _within(35, 0, 1000)

    carrier_hits: i64 = _within(5, 1, 100)
    carrier_speed: i64 = _within(75, 30, 600)
    carrier_reload_ticks: i64 = _within(130, 30, 1200)
    carrier_laser_speed: i64 = _within(270, 120, 1200)
    carrier_laser_damage: i64 = _within(25, 0, 1000)
    carrier_points: i64 = _within(150, 0, 10_000)

    fighter_hits: i64 = _within(4, 1, 100)
    fighter_speed: i64 = _within(150, 30, 600)
    fighter_reload_ticks: i64 = _within(110, 30, 1200)
    fighter_laser_speed: i64 = _within(420, 120, 1200)
    fighter_laser_damage: i64 = _within(15, 0, 1000)
    fighter_points: i64 = _within(100, 0, 10_000)

    boss_hits: i64 = _within(120, 1, 1000)
    boss_speed: i64 = _within(75, 30, 600)
    boss_reload_ticks: i64 = _within(100, 30, 1200)
    boss_phase_seconds: i64 = _within(13, 1, 600)
    boss_points: i64 = _within(3000, 0, 100_000)

    asteroid_speed: i64 = _within(66, 30, 300)
    energized_speed: i64 = _within(330, 60, 900)
    energy_ticks: i64 = _within(130, 30, 1200)
    asteroid_grace_ticks: i64 = _within(30, 0, 120)
    asteroid_damage: i64 = _within(20, 0, 1000)
    asteroid_boss_hits: i64 = _within(12, 1, 1000)

    powerup_speed: i64 = _within(90, 30, 300)
    powerup_hits: i64 = _within(3, 1, 100)
    shield_refill: i64 = _within(50, 0, 1000)
    pickup_points: i64 = _within(50, 0, 10_000)
    life_left_points: i64 = _within(500, 0, 10_000)

    hit_ticks: i64 = _within(12, 1, 120)
    firing_ticks: i64 = _within(8, 1, 120)
    destroyed_ticks: i64 = _within(30, 1, 120)

    def __post_init__(self) -> None:
        _check(self.as_dict())

    def as_dict(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in RANGES}


RANGES: Final[dict[str, tuple[int, int]]] = {rule.name: rule.metadata["range"] for rule in fields(Rules)}


def rules_from(settings: Mapping[str, Any]) -> Rules:
    """For settings from outside. Compiled, `Rules` cannot take a number past 64 bits, even to refuse it."""
    _check(settings)
    return Rules(**settings)


def _check(settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        if name not in RANGES:
            raise ValueError(f"there is no rule {name!r}: choose from {', '.join(RANGES)}")
        low, high = RANGES[name]
        if type(value) is not int or not low <= value <= high:
            raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
