"""What makes one bot player differ from another, and from its own last game."""

from typing import Final

from mypy_extensions import i64

from spacedebris.errors import InputError
from spacedebris.sim.dice import Dice

STYLES: Final = ("aggressive", "tactical", "defensive", "novice")

# The range of each trait in each style, in the order of STYLES. The ranges overlap on purpose.
_TRAITS: Final[dict[str, list[tuple[int, int]]]] = {
    "reaction": [(16, 26), (16, 26), (15, 24), (22, 34)],
    "pace": [(9, 14), (9, 14), (10, 15), (13, 19)],
    "aim": [(6, 22), (2, 8), (10, 28), (25, 55)],
    "lapses": [(33, 47), (40, 54), (22, 34), (27, 41)],  # lining up a shot takes the eyes off threats
    "caution": [(70, 110), (90, 130), (140, 200), (60, 100)],
    "hunt": [(75, 95), (3, 12), (5, 18), (25, 45)],
    "bank": [(2, 10), (75, 95), (2, 10), (0, 8)],
    "rest": [(2, 10), (2, 10), (65, 90), (5, 20)],
    "wander": [(0, 6), (0, 4), (0, 8), (35, 60)],
    "greed": [(40, 75), (45, 80), (90, 100), (25, 60)],
    "spray": [(25, 55), (0, 4), (0, 8), (35, 70)],
    "trigger": [(85, 100), (8, 22), (45, 75), (50, 80)],
    "burst": [(25, 70), (4, 9), (12, 35), (6, 30)],
    "row": [(470, 600), (590, 680), (650, 715), (540, 700)],
    "column": [(400, 624), (400, 624), (330, 694), (300, 724)],
}


def style_named(text: str) -> str:
    """One of STYLES, however it was typed."""
    style = text.strip().lower()
    if style not in STYLES:
        raise InputError(f"there is no bot style {text!r}: choose from {', '.join(STYLES)}")
    return style


class Habits:
    """A player's lasting traits, each nudged by their form on the day."""

    def __init__(self, style: str, player: Dice, game: Dice) -> None:
        trait: dict[str, int] = {}
        for name, ranges in _TRAITS.items():
            low, high = ranges[STYLES.index(style)]
            swing = (high - low + 3) // 6
            trait[name] = max(player.between(low, high) + game.between(-swing, swing), 0)
        self.reaction: i64 = trait["reaction"]  # ticks before something new is noticed
        self.pace: i64 = trait["pace"]  # ticks between decisions
        self.aim: i64 = trait["aim"]  # largest aiming error, in pixels
        self.lapses: i64 = trait["lapses"]  # percent of threats that are overlooked
        self.caution: i64 = trait["caution"]  # the weight of danger against the plan
        self.hunt: i64 = trait["hunt"]  # this and the next three: the odds of each plan
        self.bank: i64 = trait["bank"]
        self.rest: i64 = trait["rest"]
        self.wander: i64 = trait["wander"]
        self.greed: i64 = trait["greed"]  # percent of power-ups that are chased
        self.spray: i64 = trait["spray"]  # percent chance of firing at nothing
        self.trigger: i64 = trait["trigger"]  # percent of enemies shot at when they pass overhead
        self.burst: i64 = trait["burst"]  # ticks that the fire key is held
        self.row: i64 = trait["row"]  # where the player likes to be, in pixels
        self.column: i64 = trait["column"]
