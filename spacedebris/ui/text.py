"""Turns text in any script into pixels: choice of font, direction of writing, and line breaks."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype
from fontTools.unicodedata import script  # type: ignore[import-untyped]

from spacedebris.errors import InputError
from spacedebris.ui.assets import ASSETS
from spacedebris.ui.theme import Color

LETTERING = ASSETS / "fonts" / "lettering.ttf"
TEXT_FONT = ASSETS / "fonts" / "text.ttf"

# For the scripts that even DejaVu Sans lacks: on Windows, macOS, then Linux.
SYSTEM_FONTS = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui"),
    *("arialunicode", "arialunicodems"),
    *("notosanscjksc", "droidsansfallback", "notosansdevanagari", "notosansthai", "freesans"),
)


class Typeface(NamedTuple):
    """The game's fonts, behind the font file that a researcher has chosen, if any."""

    custom: Path | None = None

    def style(self, text: str, pixels: int, lettering: bool) -> "Style":
        """Our own fonts are used only if they have all of `text`, so that no word is set in two."""
        if lettering and _covers(LETTERING, text.upper()):
            return Style(self, pixels, LETTERING)
        return Style(self, pixels, TEXT_FONT if not self.custom and _covers(TEXT_FONT, text) else None)

    def font_for(self, character: str) -> Path | None:
        return next((font for font in self._fonts() if _has(font, character)), None)

    def missing(self, text: str) -> list[str]:
        """The characters that no font on this machine can show."""
        return sorted(each for each in set(text) if _is_drawn(each) and self.font_for(each) is None)

    def _fonts(self) -> Iterator[Path]:
        if self.custom:
            yield self.custom
        yield _dejavu()
        yield from _system_fonts()


class Style(NamedTuple):
    typeface: Typeface
    pixels: int
    own_font: Path | None


class _Run(NamedTuple):
    text: str
    font: pygame.Font


@lru_cache(maxsize=512)
def render(line: str, style: Style, color: Color) -> pygame.Surface:
    runs = [run for run in _runs(line, style) if run.font.size(run.text)[0]]
    pictures = [run.font.render(run.text, True, color) for run in runs]
    if len(pictures) == 1:
        return pictures[0]
    baseline = max((run.font.get_ascent() for run in runs), default=0)
    tops = [baseline - run.font.get_ascent() for run in runs]
    height = max((top + each.height for top, each in zip(tops, pictures, strict=True)), default=style.pixels)
    joined = pygame.Surface((sum(each.width for each in pictures), height), pygame.SRCALPHA)
    left = 0
    for top, picture in zip(tops, pictures, strict=True):
        left = joined.blit(picture, (left, top)).right
    return joined


@lru_cache(maxsize=4096)
def measure(line: str, style: Style) -> int:
    return sum(run.font.size(run.text)[0] for run in _runs(line, style))


@lru_cache(maxsize=128)
def wrap(text: str, style: Style, width: int) -> tuple[str, ...]:
    """Breaks at spaces, and inside a word that is wider than a line (a path, or Chinese)."""
    lines = []
    for paragraph in text.expandtabs(4).splitlines():
        line = ""
        for word in re.findall(r" *[^ ]+", paragraph):
            for piece in [word] if measure(word, style) <= width else word:
                if line and measure(line + piece, style) > width:
                    lines.append(line)
                    line = piece.lstrip()
                else:
                    line += piece
        lines.append(line)
    return tuple(lines)


def is_right_to_left(text: str) -> bool:
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return next(strong, "L") != "L"


def _runs(line: str, style: Style) -> list[_Run]:
    """Stretches of one font, script and direction, from left to right."""
    # Control characters and the undecodable bytes of a file name would make SDL raise.
    line = "".join(" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in line)
    if line and style.own_font:
        line = line.upper() if style.own_font == LETTERING else line
        return [_Run(line, _font(style.own_font, "Latn", False, style.pixels))]
    font, system = style.typeface.custom or _dejavu(), "Latn"
    looks = []
    for each, backwards in zip(line, _backwards(line), strict=True):
        if _is_drawn(each) and script(each) != "Zinh":
            font = style.typeface.font_for(each) or _dejavu()
            # Arabic and Indic letters join only if the font is told their script. Zyyy is punctuation.
            system = system if script(each) == "Zyyy" else script(each)
        looks.append((font, system, backwards))
    runs = [
        (look[2], _Run("".join(each for each, _ in stretch), _font(*look, style.pixels)))
        for look, stretch in groupby(zip(line, looks, strict=True), key=lambda each: each[1])
    ]
    phrases = [
        [run for _, run in phrase][:: -1 if backwards else 1]
        for backwards, phrase in groupby(runs, key=lambda each: each[0])
    ]
    return [run for phrase in phrases[:: -1 if is_right_to_left(line) else 1] for run in phrase]


def _backwards(line: str) -> list[bool]:
    """Whether each character runs right to left. Spaces and marks between two directions follow the line."""
    base = last = is_right_to_left(line)
    sides: list[bool | None] = []
    for kind in map(unicodedata.bidirectional, line):
        last = kind != "L" if kind in ("L", "R", "AL") else last
        # To its neighbours, a number has the direction of the words before it.
        sides.append(last if kind in ("L", "R", "AL", "EN", "AN") else None)
    for pair in re.finditer(r"\([^()]*\)|\[[^\[\]]*\]", line):  # both brackets face the same way
        before = next((side for side in reversed(sides[: pair.start()]) if side is not None), base)
        inside = base if base in sides[pair.start() : pair.end()] else before
        sides[pair.start()] = sides[pair.end() - 1] = inside
    result: list[bool] = []
    for side, stretch in groupby(sides):
        end = len(result) + len(list(stretch))
        if side is None:
            between = bool(result) and end < len(sides) and result[-1] == sides[end]
            side = result[-1] if between else base
        result += [side] * (end - len(result))
    for number in re.finditer(r"\d+(?:[.,:/]\d+)*%?", line):
        result[number.start() : number.end()] = [False] * len(number[0])
    return result


def _is_drawn(character: str) -> bool:
    return unicodedata.category(character)[0] != "Z" and unicodedata.category(character) not in ("Cc", "Cf")


@lru_cache(maxsize=96)
def _font(path: Path, system: str, backwards: bool, pixels: int) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(path, max(pixels, 4))
    font.set_script(system)
    if backwards:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@lru_cache(maxsize=1024)
def _covers(font: Path, text: str) -> bool:
    return all(_has(font, each) for each in set(text) - {"\n"})


@cache
def _has(font: Path, character: str) -> bool:
    return _face(font).get_metrics(character)[0] is not None


@cache
def _face(font: Path) -> pygame.freetype.Font:
    # pygame.font reports the empty box as a glyph, so only pygame.freetype can tell what a font lacks.
    pygame.freetype.init()
    try:
        return pygame.freetype.Font(font, 16, ucs4=True)
    except OSError as error:
        raise InputError(f"{font} cannot be read as a font. Choose a .ttf or .otf file.") from error


@cache
def _dejavu() -> Path:
    """Latin, Greek, Cyrillic, Hebrew, Arabic and more. Matplotlib installs it, but is too slow to import."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    return Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf"


@cache
def _system_fonts() -> list[Path]:
    return [Path(found) for found in map(pygame.font.match_font, SYSTEM_FONTS) if found]
