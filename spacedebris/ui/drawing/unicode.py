"""Unicode's rules for the order of mixed scripts and for where text may break, as ICU applies them."""

import re
import unicodedata
from typing import NamedTuple

import icu

from spacedebris.wording import GROUPED_NUMBER

_LINES = icu.BreakIterator.createLineInstance(icu.Locale("@lb=strict"))
_LETTERS = icu.BreakIterator.createCharacterInstance(icu.Locale.getRoot())
_WORDS = icu.BreakIterator.createWordInstance(icu.Locale.getRoot())


class Place(NamedTuple):
    """Where a character stands in its paragraph."""

    level: int  # odd where the text runs right to left
    rank: int  # its order from the left


def is_right_to_left(text: str, default: bool = False) -> bool:
    """Whether a text runs right to left. One with no letters, or with both kinds, may follow `default`.

    Words are counted too, because the first letter misleads when a Hebrew sentence begins with a Latin name.
    """
    starts = [icu.Bidi.getBaseDirection(_for_icu(word)) for word in text.split()]
    backwards, forwards = starts.count(icu.UBiDiDirection.RTL), starts.count(icu.UBiDiDirection.LTR)
    if not backwards:
        return default and not forwards
    return (
        default
        or backwards >= forwards
        or icu.Bidi.getBaseDirection(_for_icu(text)) == icu.UBiDiDirection.RTL
    )


def arrange(paragraph: str, right_to_left: bool) -> tuple[Place, ...]:
    if not paragraph:
        return ()
    bidi = icu.Bidi()
    # Unicode would put a number's groups in reverse order, so ICU is shown each one as a single number.
    joined = GROUPED_NUMBER.sub(lambda found: re.sub(r"\D", "0", found[0]), paragraph)
    bidi.setPara(_for_icu(joined), int(right_to_left))
    levels, ranks = bidi.getLevels(), bidi.getLogicalMap()
    return tuple(Place(levels[unit], ranks[unit]) for unit in _units(paragraph)[:-1])


def line_breaks(text: str) -> list[int]:
    return _boundaries(_LINES, text)


def letter_breaks(text: str) -> list[int]:
    """Where each letter ends, with its accents."""
    return _boundaries(_LETTERS, text)


def word_breaks(text: str) -> list[int]:
    return _boundaries(_WORDS, text)


def is_direction_mark(character: str) -> bool:
    return bool(icu.Char.hasBinaryProperty(ord(character), icu.UProperty.BIDI_CONTROL))


def drawable(text: str) -> str:
    """Control characters and the undecodable bytes of a file name would make SDL and ICU raise."""
    return "".join(" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)


def _boundaries(rules: icu.BreakIterator, text: str) -> list[int]:
    index_of = {unit: index for index, unit in enumerate(_units(text))}
    rules.setText(_for_icu(text))
    return [index_of[unit] for unit in rules]


def _for_icu(text: str) -> icu.UnicodeString:
    return icu.UnicodeString(drawable(text))


def _units(text: str) -> list[int]:
    """Where each character starts, and the text ends, in the UTF-16 units that ICU counts."""
    units = [0]
    for each in text:
        units.append(units[-1] + 1 + (each > "\uffff"))
    return units
