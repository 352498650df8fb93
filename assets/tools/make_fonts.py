"""Builds the game's two fonts in assets/fonts from the pen strokes in strokes.py.

lettering.ttf has wide, heavy capitals for titles and the HUD, and text.ttf is for sentences.
Run `python assets/tools/make_fonts.py` after changing a letter.
"""

import cmath
import unicodedata
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from strokes import ACCENTS, BASELINE, CAPITALS, DOTLESS, FOR_TEXT, X_HEIGHT


class Face(NamedTuple):
    name: str
    strokes: dict[str, str]
    pen: float
    gap: float
    space: float
    squeeze: float
    unit: int  # thousandths of the type size
    rounded: bool


FACES = (
    Face("lettering", CAPITALS, 1.62, 1.65, 5, 1, 72, rounded=False),
    Face("text", CAPITALS | FOR_TEXT, 1.06, 1.55, 3.7, 0.84, 78, rounded=True),
)


def parse(drawing):
    """Points are complex numbers."""
    return [
        [complex(*map(float, point.split(","))) for point in stroke.split()] for stroke in drawing.split("|")
    ]


def letters(face):
    """The face's own letters, and each Latin letter that is one of them with an accent."""
    drawn = {character: parse(drawing) for character, drawing in face.strokes.items()}
    for character in map(chr, range(0xC0, 0x220)):
        base, *marks = unicodedata.normalize("NFD", character)
        if base in face.strokes and len(marks) == 1 and marks[0] in ACCENTS:
            strokes, accent = parse(face.strokes[DOTLESS.get(base, base)]), parse(ACCENTS[marks[0]])
            points = [point for stroke in strokes for point in stroke]
            above = accent[0][0].imag < 0
            top = min(X_HEIGHT, *(point.imag for point in points)) - face.pen + 1 if above else 0
            shift = complex(max(point.real for point in points) / 2, top)
            drawn.setdefault(character, strokes + [[point + shift for point in each] for each in accent])
    return drawn


def unit(vector):
    return vector / abs(vector)


def rounded(points):
    """Turns each cut corner, a diagonal between an upright and a level segment, into a quarter circle."""
    closed = points[0] == points[-1]
    padded = [points[-2] if closed else points[0], *points, points[1] if closed else points[-1]]
    curve = [points[0]]
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        into, across, out = start - before, end - start, after - end
        square = into and out and (into.real == out.imag == 0 or into.imag == out.real == 0)
        if square and across.real and across.imag and abs(across) < 3.2:
            along = 1j * across.imag if into.real == 0 else across.real
            turns = (cmath.rect(1, step * cmath.pi / 12) for step in range(1, 6))
            curve += [start + along * turn.imag + (across - along) * (1 - turn.real) for turn in turns]
        curve.append(end)
    return curve


def quads(points, pen):
    """The outline of one stroke, as a mitred quadrilateral for each segment."""
    top, bottom = min(point.imag for point in points), max(point.imag for point in points)

    def cap(point, heading):
        # An end at the stroke's top or bottom overshoots, to be cut off level.
        runs_out = (point.imag, True) in ((top, heading.imag < -0.5), (bottom, heading.imag > 0.5))
        return point + heading * (2 * pen if runs_out else pen / 2)

    headings = [unit(end - start) for start, end in pairwise(points)]
    if points[0] == points[-1]:
        corners = pairwise([headings[-1], *headings, headings[0]])
    else:
        corners = pairwise([headings[0], *headings, headings[-1]])
        points = [cap(points[0], -headings[0]), *points[1:-1], cap(points[-1], headings[-1])]
    mitres = [1j * pen * (into + out) / abs(into + out) ** 2 for into, out in corners]
    for (start, near), (end, far) in pairwise(zip(points, mitres, strict=True)):
        yield cut(
            cut([start - near, end - far, end + far, start + near], top - pen / 2, 1), bottom + pen / 2, -1
        )


def cut(polygon, level, side):
    """The part of a polygon below (side 1) or above (side -1) a level."""
    kept = []
    for start, end in pairwise([*polygon, polygon[0]]):
        here, there = side * (start.imag - level), side * (end.imag - level)
        if here >= 0:
            kept.append(start)
        if here * there < 0:
            kept.append(start + (end - start) * here / (here - there))
    return kept


def glyph(character, strokes, face):
    strokes = [[complex(point.real * face.squeeze, point.imag) for point in stroke] for stroke in strokes]
    margin = face.pen + face.gap
    pen = TTGlyphPen(None)
    for stroke in strokes:
        for quad in quads(rounded(stroke) if face.rounded else stroke, face.pen):
            first, *rest = (
                (
                    round((at.real + margin / 2) * face.unit),
                    round((BASELINE + face.pen / 2 - at.imag) * face.unit),
                )
                for at in quad
            )
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
    outline = pen.glyph()
    outline.flags[0] |= 0x40  # The contours overlap.
    # Digits share a width, so that a running score does not jiggle.
    width = 6 * face.squeeze if character.isdigit() else max(at.real for stroke in strokes for at in stroke)
    return outline, (round((width + margin) * face.unit), min(x for x, _ in outline.coordinates))


def build(face):
    blank = TTGlyphPen(None).glyph(), (round(face.space * face.unit), 0)
    drawn = {" ": blank} | {each: glyph(each, strokes, face) for each, strokes in letters(face).items()}
    names = {character: f"uni{ord(character):04X}" for character in drawn}
    glyphs = {".notdef": blank} | {names[character]: each for character, each in drawn.items()}
    font = FontBuilder(1000, isTTF=True)
    font.updateHead(created=0, modified=0)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(character): name for character, name in names.items()})
    font.setupGlyf({name: outline for name, (outline, _) in glyphs.items()})
    font.setupHorizontalMetrics({name: metrics for name, (_, metrics) in glyphs.items()})
    # Capitals sit in the middle of the line, so that centring the line centres them.
    font.setupHorizontalHeader(ascent=990, descent=-296)
    font.setupNameTable({"familyName": f"SpaceDebris {face.name.title()}", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=990, sTypoDescender=-296, usWinAscent=990, usWinDescent=296, fsType=0)
    font.setupPost()
    font.save(Path(__file__).parents[1] / "fonts" / f"{face.name}.ttf")


if __name__ == "__main__":
    for face in FACES:
        build(face)
