"""Terms from a recording: (cell, state) pairs, actions in context, rhythm, and the whole words."""

import math

import numpy as np
from numpy.typing import NDArray

from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.styles.arrays import Ints
from spacedebris.styles.terms.bags import GROUP_SHIFT, Bag, Group, Term, coded, counted, joined
from spacedebris.styles.terms.rhythm import describe_rhythm, rhythm_terms
from spacedebris.styles.terms.settings import Terms
from spacedebris.telemetry import ACTIONS, CELL_STATES, FEATURES, Frames, context, take_samples
from spacedebris.telemetry.words import grid_fields

_COUNT = (1, 2, 3)
_TOTAL = (1, 5, 15, 40)
# Where each of a feature's bins begins, after the first, and how to say it: with a range, or for each bin.
CONTEXT_BINS: dict[str, tuple[tuple[int, ...], str | tuple[str, ...]]] = {
    "target_x": ((0, 1), ("while heading left", "with no sideways motion", "while heading right")),
    "target_y": ((0, 1), ("while heading down", "with no vertical motion", "while heading up")),
    "enemies_very_close": (_COUNT, "with {} enemies very close"),
    "enemies_close": (_COUNT, "with {} enemies close"),
    "enemies": ((1, 3, 5, 8), "with {} enemies on screen"),
    "player_lasers": (_COUNT, "with {} of its shots in flight"),
    "carrier_lasers": ((1, 3, 6), "with {} carrier shots in flight"),
    "fighter_lasers": ((1, 3, 6), "with {} fighter shots in flight"),
    "x": (
        (-300, -100, 100, 300),
        ("far left", "left of centre", "in the centre", "right of centre", "far right"),
    ),
    "y": (
        (-280, -200, -100, 0),
        (
            "at the very bottom",
            "near the bottom",
            "low on the field",
            "just below midfield",
            "above midfield",
        ),
    ),
    "life_upgrades": (_COUNT, "after collecting {} lives"),
    "shield_upgrades": ((1, 3, 6), "after collecting {} shields"),
    "asteroid_hits": (_TOTAL, "after {} hits on asteroids"),
    "asteroids": ((1, 3, 5), "with {} asteroids on screen"),
    "carrier_hits": (_TOTAL, "after {} hits on carriers"),
    "fighter_hits": (_TOTAL, "after {} hits on fighters"),
    "score": ((1000, 4000, 10_000), "at a score of {}"),
    "lives": ((2, 3, 4), "with {} lives left"),
    "shield": ((34, 67, 100), "with the shield at {}"),
}
_IS_STANDING = np.isin(FEATURES, ["life_upgrades", "shield_upgrades", "score", "lives", "shield"])
_VERBS = {"idle": "idles", "move": "moves", "stop": "stops", "fire": "fires", "cease": "ceases fire"}


def recording_terms(frames: Frames, terms: Terms) -> Bag:
    for_grid = frames.take(take_samples(frames.ticks, terms.sampling("interval")).index)
    words = grid_fields(for_grid, terms.grid, terms.cells)
    samples = take_samples(frames.ticks, terms.sampling("events"))
    actions, features = samples.action.astype(np.int64), context(frames.take(samples.index))
    return joined(
        [
            cell_terms(words, terms.grid),
            _whole(Group.GRID_WORD, words),
            context_terms(actions, features),
            rhythm_terms(actions, np.asarray(samples.index * (1000 / TICKS_PER_SECOND), np.float64)),
            _whole(Group.HOLISTIC_WORD, np.column_stack([actions, features])),
        ]
    )


def cell_terms(words: NDArray[np.integer], grid: tuple[int, int]) -> Bag:
    """From the rows of `grid_fields`."""
    codes = words[:, : math.prod(grid)].ravel()
    filled = np.flatnonzero(codes != 0)
    is_in_state = codes[filled, None] & (1 << np.arange(len(CELL_STATES))) != 0
    which, state = np.divmod(np.flatnonzero(is_in_state), len(CELL_STATES))
    row, column = np.divmod(filled[which] % math.prod(grid), grid[0])
    return counted(coded(Group.CELL, state, row, column))


def context_terms(actions: Ints, features: NDArray[np.integer]) -> Bag:
    """From each sample's action, and its row of `context`."""
    values = dict(zip(FEATURES, features.T, strict=True))
    # The target lies next to the position, so all that it adds is the heading.
    values |= {f"target_{axis}": values[f"target_{axis}"] - values[axis] for axis in "xy"}
    bins = np.column_stack([np.digitize(values[name], CONTEXT_BINS[name][0]) for name in FEATURES])
    return joined(
        counted(coded(group, actions[:, None], np.flatnonzero(own), bins[:, own]).ravel())
        for group, own in ((Group.CONTEXT, ~_IS_STANDING), (Group.STANDING, _IS_STANDING))
    )


def describe_recorded(term: Term) -> str:
    match term.group:
        case Group.CELL:
            kind, state = CELL_STATES[term.a]
            body = f"{kind} ({state})" if state else kind
            return f"{body.replace('_', ' ')} in row {term.b + 1}, column {term.c + 1}"
        case Group.CONTEXT | Group.STANDING:
            edges, phrase = CONTEXT_BINS[FEATURES[term.b]]
            when = phrase.format(_range(edges, term.c)) if isinstance(phrase, str) else phrase[term.c]
            return f"{_VERBS[ACTIONS[term.a]]} {when}"
        case Group.GRID_WORD | Group.HOLISTIC_WORD:
            return "whole word #" + "".join(f"{part:04x}" for part in term[1:4])
    return describe_rhythm(term, ACTIONS)


def _whole(group: Group, words: NDArray[np.integer]) -> Bag:
    """Whole words, each known by a 58-bit hash of its numbers."""
    factors = np.random.default_rng(0).integers(1 << 63, size=words.shape[1], dtype=np.uint64) * 2 + 1
    hashes = (words.astype(np.uint64) @ factors) >> (64 - GROUP_SHIFT)
    return counted(hashes.astype(np.int64) + (int(group) << GROUP_SHIFT))


def _range(edges: tuple[int, ...], place: int) -> str:
    low = edges[place - 1] if place else 0
    if place == len(edges):
        return f"{low:,} or more"
    return f"{low:,}" if edges[place] == low + 1 else f"{low:,} to {edges[place] - 1:,}"
