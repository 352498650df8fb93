"""How keys, buttons and sticks become the ship's controls, in every host."""

from collections.abc import Sequence

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
# For this many seconds after firing, a fire key presses no button, so that it cannot answer a question.
FIRE_REST = 0.7
# A stick is released at a smaller tilt than it is pushed at, or it would chatter at the threshold.
_PUSHED, _RELEASED = 0.45, 0.35


def steering_of(actions: Sequence[str | None]) -> tuple[int, int, bool]:
    """(dx, dy, fire), from the actions in the order of pressing. Of two opposite keys the later wins.

    >>> steering_of(["left", "fire", "up", "right"])
    (1, -1, True)
    """
    dx = dy = 0
    for x, y in (WAYS[action] for action in actions if action in WAYS):
        dx, dy = x or dx, y or dy
    return dx, dy, "fire" in actions


def is_pushed(tilt: float, was_pushed: bool) -> bool:
    return tilt > (_RELEASED if was_pushed else _PUSHED)
