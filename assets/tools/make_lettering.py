"""Builds assets/fonts/lettering.ttf, the capitals of the titles and the HUD, from the pen strokes below.

Run `python assets/tools/make_lettering.py` after changing a letter. fontTools comes with Matplotlib.
"""

from itertools import pairwise
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

HEIGHT, PEN, GAP, UNIT = 8, 1.62, 1.65, 72
RING = "1.5,0 5.5,0 7,1.5 7,6.5 5.5,8 1.5,8 0,6.5 0,1.5 1.5,0"
DIGIT_RING = "1.3,0 4.7,0 6,1.3 6,6.7 4.7,8 1.3,8 0,6.7 0,1.3 1.3,0"

# The path of the pen's centre, x to the right and y down. A bar lifts the pen.
STROKES = {
    "A": "0,8 0,2.2 2.2,0 7,0 7,8 | 0,5 7,5",
    "B": "0,8 0,0 5.4,0 6.6,1.2 6.6,2.7 5.4,3.9 | 0,3.9 5.7,3.9 7,5.2 7,6.7 5.7,8 0,8",
    "C": "6.7,0 1.5,0 0,1.5 0,6.5 1.5,8 6.7,8",
    "D": "0,0 5,0 7,2 7,6 5,8 0,8 0,0",
    "E": "6.4,0 1.5,0 0,1.5 0,8 6.4,8 | 0,4 5.2,4",
    "F": "6.4,0 1.5,0 0,1.5 0,8 | 0,4.2 5.2,4.2",
    "G": "6.7,0 1.5,0 0,1.5 0,6.5 1.5,8 7,8 7,4.2 4,4.2",
    "H": "0,0 0,8 | 7,0 7,8 | 0,4 7,4",
    "I": "0,0 0,8",
    "J": "5.6,0 5.6,6.5 4.1,8 1.2,8 0,6.8 0,6",
    "K": "0,0 0,8 | 6.2,0 2.8,4 6.2,8 | 0,4 2.4,4",
    "L": "0,0 0,6.5 1.5,8 6,8",
    "M": "0,8 0,0 0.6,0 4.3,5 8,0 8.6,0 8.6,8",
    "N": "0,8 0,0 0.6,0 6.4,8 7,8 7,0",
    "O": RING,
    "P": "0,8 0,0 5.4,0 6.8,1.4 6.8,3.4 5.4,4.8 0,4.8",
    "Q": RING + " | 4.4,5.2 6.8,8",
    "R": "0,8 0,0 5.5,0 6.9,1.4 6.9,3.2 5.5,4.6 0,4.6 | 4.2,5.1 6.4,8",
    "S": "6.6,0 1.3,0 0,1.3 0,2.7 1.3,4 5.6,4 6.9,5.3 6.9,6.7 5.6,8 0.2,8",
    "T": "0,0 7,0 | 3.5,0 3.5,8",
    "U": "0,0 0,6.5 1.5,8 5.5,8 7,6.5 7,0",
    "V": "0.3,0 3.4,8 4,8 7.1,0",
    "W": "0,0 0,8 0.6,8 4.3,3 8,8 8.6,8 8.6,0",
    "X": "0.7,0 6.5,8 | 6.5,0 0.7,8",
    "Y": "0,0 0,3 1.5,4.5 5.5,4.5 7,3 7,0 | 3.5,4.5 3.5,8",
    "Z": "0,0 6.6,0 6.6,1 0,7 0,8 6.6,8",
    "0": DIGIT_RING,
    "1": "1,0 3.2,0 3.2,8 | 0.6,8 5.6,8",
    "2": "0.2,0 4.7,0 6,1.3 6,2.8 4.7,4.1 1.3,4.1 0,5.4 0,8 6,8",
    "3": "0,0 4.7,0 6,1.3 6,6.7 4.7,8 0,8 | 2,4 6,4",
    "4": "0,0 0,3.7 1.3,5 6,5 | 6,0 6,8",
    "5": "5.8,0 0,0 0,3.8 4.7,3.8 6,5.1 6,6.7 4.7,8 0,8",
    "6": "5.2,0 1.3,0 0,1.3 0,6.7 1.3,8 4.7,8 6,6.7 6,5.1 4.7,3.8 0,3.8",
    "7": "0,0 6,0 6,1.8 2.6,8",
    "8": DIGIT_RING + " | 0,4 6,4",
    "9": "0.8,8 4.7,8 6,6.7 6,1.3 4.7,0 1.3,0 0,1.3 0,2.9 1.3,4.2 6,4.2",
    ".": "0,7.9 0,8",
    ",": "0.4,7.6 0.4,8.4 0,9.6",
    ":": "0,2.2 0,2.3 | 0,6.4 0,6.5",
    "!": "0,0 0,4.6 | 0,7.9 0,8",
    "?": "0,0 4.2,0 5.4,1.2 5.4,3 4.2,4.2 2.2,4.2 2.2,4.8 | 2.2,7.9 2.2,8",
    "'": "0,0 0,1.8",
    "-": "0,4.2 3.4,4.2",
    "+": "0,4 5,4 | 2.5,1.5 2.5,6.5",
    "×": "0.6,2.6 4.6,7 | 4.6,2.6 0.6,7",
    "/": "4.4,0 0.4,8",
    "%": "6.4,0 1.2,8 | 0.4,0.2 0.4,1.6 | 7.2,6.4 7.2,7.8",
    "(": "1.8,0 1.3,0 0,1.3 0,6.7 1.3,8 1.8,8",
    ")": "0,0 0.5,0 1.8,1.3 1.8,6.7 0.5,8 0,8",
    "·": "0,4 0,4.1",
}


def unit(vector):
    return vector / abs(vector)


def quads(points):
    """The outline of one stroke, as a mitred quadrilateral for each segment. Points are complex numbers."""
    headings = [unit(end - start) for start, end in pairwise(points)]
    if points[0] == points[-1]:
        corners = pairwise([headings[-1], *headings, headings[0]])
    else:
        corners = pairwise([headings[0], *headings, headings[-1]])
        points = [cap(points[0], -headings[0]), *points[1:-1], cap(points[-1], headings[-1])]
    mitres = [1j * PEN * (into + out) / abs(into + out) ** 2 for into, out in corners]
    for (start, near), (end, far) in pairwise(zip(points, mitres, strict=True)):
        yield [start - near, end - far, end + far, start + near]


def cap(point, heading):
    # A stroke that runs into the top or the baseline overshoots, to be cut off level.
    runs_out = (point.imag, True) in ((0, heading.imag < -0.1), (HEIGHT, heading.imag > 0.1))
    return point + heading * (2 * PEN if runs_out else PEN / 2)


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


def glyph(character):
    strokes = [
        [complex(*map(float, point.split(","))) for point in stroke.split()]
        for stroke in STROKES[character].split("|")
    ]
    bottom = 2 * HEIGHT if character == "," else HEIGHT + PEN / 2
    pen = TTGlyphPen(None)
    for quad in (quad for stroke in strokes for quad in quads(stroke)):
        first, *rest = (
            (round((point.real + (PEN + GAP) / 2) * UNIT), round((HEIGHT + PEN / 2 - point.imag) * UNIT))
            for point in cut(cut(quad, -PEN / 2, 1), bottom, -1)
        )
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    outline = pen.glyph()
    outline.flags[0] |= 0x40  # The contours overlap.
    # Digits share a width, so that a running score does not jiggle.
    width = 6 if character.isdigit() else max(point.real for stroke in strokes for point in stroke)
    return outline, (round((width + PEN + GAP) * UNIT), min(x for x, _ in outline.coordinates))


def main():
    names = {character: f"uni{ord(character):04X}" for character in [" ", *STROKES]}
    blank = TTGlyphPen(None).glyph(), (5 * UNIT, 0)
    glyphs = {".notdef": blank, names[" "]: blank} | {names[each]: glyph(each) for each in STROKES}
    font = FontBuilder(1000, isTTF=True)
    font.updateHead(created=0, modified=0)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(character): name for character, name in names.items()})
    font.setupGlyf({name: outline for name, (outline, _) in glyphs.items()})
    font.setupHorizontalMetrics({name: metrics for name, (_, metrics) in glyphs.items()})
    font.setupHorizontalHeader(ascent=896, descent=-204)
    font.setupNameTable({"familyName": "SpaceDebris Lettering", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=896, sTypoDescender=-204, usWinAscent=896, usWinDescent=204, fsType=0)
    font.setupPost()
    font.save(Path(__file__).parents[1] / "fonts" / "lettering.ttf")


if __name__ == "__main__":
    main()
