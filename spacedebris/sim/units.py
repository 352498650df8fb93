"""The field, the clock and fixed-point arithmetic.

Positions are in 1/256 pixel from the top left, y down, and velocities in 1/256 pixel a tick.
"""

from math import isqrt
from typing import Final

from mypy_extensions import i64

TICKS_PER_SECOND: Final = 60
WIDTH: Final = 1024
HEIGHT: Final = 768
PIXEL: Final = 256
PIXEL_BITS: Final = 8


def per_tick(pixels_per_second: i64) -> i64:
    return pixels_per_second * PIXEL // TICKS_PER_SECOND


def clamp(value: i64, low: i64, high: i64) -> i64:
    return low if value < low else high if value > high else value


def size(value: i64) -> i64:
    """`abs`, which the compiler would take through Python's integers."""
    return -value if value < 0 else value


def scale(value: i64, times: i64, over: i64) -> i64:
    """`value * times / over`, rounded towards zero so that left and right behave alike."""
    product = value * times
    return product // over if product >= 0 else -(-product // over)


def length(x: i64, y: i64) -> i64:
    """The length of a vector; at least 1, so that it can be divided by."""
    return isqrt(x * x + y * y) or 1
