"""Measures, wraps and renders text in any script."""

from bisect import bisect_left
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from fontTools.unicodedata import script  # type: ignore[import-untyped]

from spacedebris.scene.theme import Color
from spacedebris.ui.drawing import unicode
from spacedebris.ui.drawing.fonts import LETTERING, Style, dejavu, is_drawn, sized_font


class Line(NamedTuple):
    """One line of a wrapped text. Its characters' `places` were worked out in its whole paragraph."""

    text: str
    places: tuple[unicode.Place, ...]
    right_to_left: bool
    start: int = 0  # its place in the whole text

    def trimmed(self) -> "Line":
        text = self.text.rstrip()
        return Line(text, self.places[: len(text)], self.right_to_left)


class Run(NamedTuple):
    """A stretch of a line in one font, script and direction."""

    text: str
    font: pygame.Font
    start: int
    backwards: bool

    def shown(self, count: int | None = None) -> str:
        return "".join(each for each in self.text[:count] if not unicode.is_direction_mark(each))

    def width(self, count: int | None = None) -> int:
        return self.font.size(self.shown(count))[0]


@lru_cache(maxsize=1024)
def alone(text: str) -> Line:
    """A text that is not wrapped."""
    right_to_left = unicode.is_right_to_left(text)
    return Line(text, unicode.arrange(text, right_to_left), right_to_left)


@lru_cache(maxsize=512)
def render(line: Line, style: Style, color: Color) -> pygame.Surface:
    runs = [run for run in runs_of(line, style) if run.width()]
    pictures = [run.font.render(run.shown(), True, color) for run in runs]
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
def measure(line: Line, style: Style) -> int:
    return sum(run.width() for run in runs_of(line, style))


@lru_cache(maxsize=128)
def edges(line: Line, style: Style) -> dict[int, int]:
    """For each place between letters, how many pixels from the line's left a caret there stands."""
    found, left = {0: 0}, 0
    stops = {0, *unicode.letter_breaks(line.text)}
    for run in runs_of(line, style):
        width = run.width()
        # A caret follows the letter before it, so only the line's first run places its own start.
        for count in range(bool(run.start), len(run.text) + 1):
            if run.start + count in stops:
                found[run.start + count] = left + (
                    width - run.width(count) if run.backwards else run.width(count)
                )
        left += width
    return found


@lru_cache(maxsize=512)
def wrap(text: str, style: Style, width: int) -> tuple[Line, ...]:
    """Each line keeps the spaces at its end, which may overhang `width`."""
    lines, start, right_to_left = [], 0, unicode.is_right_to_left(text)
    for paragraph in text.split("\n"):
        backwards = unicode.is_right_to_left(paragraph, default=right_to_left)
        whole = Line(paragraph, unicode.arrange(paragraph, backwards), backwards)
        lines += [line._replace(start=start + line.start) for line in _wrap_paragraph(whole, style, width)]
        start += len(paragraph) + 1
    return tuple(lines)


def _wrap_paragraph(whole: Line, style: Style, width: int) -> list[Line]:
    def part(start: int, end: int) -> Line:
        return Line(whole.text[start:end], whole.places[start:end], whole.right_to_left, start)

    def fits(start: int, end: int) -> bool:
        return measure(part(start, end).trimmed(), style) <= width

    lines, start, end = [], 0, 0
    for stop in unicode.line_breaks(whole.text):
        # Only a word that is wider than a whole line, such as a path, is broken between its letters.
        stops = (
            [stop] if fits(end, stop) else [end + at for at in unicode.letter_breaks(whole.text[end:stop])]
        )
        while stops:
            fitting = bisect_left(stops, True, key=lambda each: not fits(start, each))
            if fitting or end == start:
                end, *stops = stops[max(fitting - 1, 0) :]
            else:
                lines.append(part(start, end))
                start = end
    return [*lines, part(start, end)]


def runs_of(line: Line, style: Style) -> list[Run]:
    """From left to right."""
    text = unicode.drawable(line.text)
    if text and style.own_font:
        text = text.upper() if style.own_font == LETTERING else text
        return [Run(text, sized_font(style.own_font, "Latn", False, style.pixels), 0, False)]
    font, system = style.typeface.custom or dejavu(), "Latn"
    looks = []
    for each, (level, _) in zip(text, line.places, strict=True):
        if is_drawn(each) and script(each) != "Zinh":
            font = style.typeface.font_for(each) or dejavu()
            # Arabic and Indic letters join only if the font is told their script. Zyyy is punctuation.
            system = system if script(each) == "Zyyy" else script(each)
        looks.append((font, system, level))
    runs, start = [], 0
    for (font, system, level), stretch in groupby(looks):
        end, backwards = start + len(list(stretch)), level % 2 == 1
        runs.append(Run(text[start:end], sized_font(font, system, backwards, style.pixels), start, backwards))
        start = end
    return sorted(runs, key=lambda run: line.places[run.start].rank)
