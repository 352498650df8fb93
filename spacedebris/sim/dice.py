"""Seeded random numbers that are the same on every machine."""

from typing import Final

from mypy_extensions import i64

MAX_SEED: Final = 2**53 - 1  # R, JavaScript and spreadsheets hold integers exactly up to here
_MASK: Final = 0xFFFFFFFF


def scramble(value: i64) -> i64:
    """Mix 32 bits. The factors are below 2**31, so no product overflows 64 bits."""
    value &= _MASK
    value = (value ^ (value >> 16)) * 0x45D9F3B & _MASK
    value = (value ^ (value >> 16)) * 0x45D9F3B & _MASK
    return value ^ (value >> 16)


class Dice:
    def __init__(self, seed: i64) -> None:
        self.state: i64 = scramble(seed ^ scramble((seed >> 32) + 1))

    def between(self, low: i64, high: i64) -> i64:
        """A number from `low` to `high`, both included."""
        self.state = (self.state + 0x1E3779B9) & _MASK
        return low + (scramble(self.state) * (high - low + 1) >> 32)

    def chance(self, percent: i64) -> bool:
        return self.between(0, 99) < percent
