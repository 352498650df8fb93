"""Bags of terms: how a term is coded, counted and weighted, and how bags become a matrix.

A term is one integer: its group, three symbols and two time bins. So counting never touches a string.
"""

from array import array
from collections.abc import Iterable
from enum import IntEnum
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spacedebris.errors import InputError
from spacedebris.styles.arrays import Floats, Ints, Matrix


class Group(IntEnum):
    CELL = 0  # A grid cell in one state.
    CONTEXT = 1  # An action with one binned feature of its context.
    STANDING = 2  # The same, for features that say how well the game is going.
    WORD = 3
    PAIR = 4
    TRIPLE = 5
    FIELD = 6  # One number in a word that is made of numbers.
    GAP = 7  # Two successive actions, with the time between them.
    REPEAT = 8  # One action three times over, whatever comes between, with both times.
    SINCE = 9  # An action, with the time since each recent one.
    BEAT = 10  # Three successive actions, with both times between them.
    SKIP = 11  # Four successive actions, with the first and last times between them. The third may be any.
    GRID_WORD = 12
    HOLISTIC_WORD = 13


VOCABULARIES = {
    "grid": (Group.CELL,),
    "holistic": (Group.CONTEXT, Group.STANDING),
    "rhythm": (Group.GAP, Group.REPEAT, Group.SINCE, Group.BEAT, Group.SKIP),
    "grid-words": (Group.GRID_WORD,),
    "holistic-words": (Group.HOLISTIC_WORD,),
    "words": (Group.WORD,),
    "sequences": (Group.PAIR, Group.TRIPLE),
    "fields": (Group.FIELD,),
}

# Each group's share of a session's squared length. Rhythm is personal and differs most between games, so a
# style is judged mainly on what is done. Standing gets little, lest clusters follow the score.
_STYLE_SHARES = dict.fromkeys(Group, 16.0) | dict.fromkeys(VOCABULARIES["rhythm"], 1.0)
_STYLE_SHARES |= {Group.CONTEXT: 32, Group.STANDING: 2, Group.PAIR: 8, Group.TRIPLE: 8}
# One person is told from another by timing, far better than by bare words.
_MATCH_SHARES = _STYLE_SHARES | {Group.WORD: 0.6, Group.PAIR: 0.3, Group.TRIPLE: 0.3}

# No weighting looks beyond the session itself, so none can carry anything from held-out sessions.
# Square roots of counts point the same way however long the game. Logarithms keep more of rare habits.
WEIGHTINGS: dict[str, tuple[Any, dict[Group, float]]] = {
    "sqrt": (np.sqrt, _STYLE_SHARES),
    "log": (np.log1p, _STYLE_SHARES),
    "raw": (np.positive, _STYLE_SHARES),
    "match": (np.log1p, _MATCH_SHARES),
}
FOR_STYLES, FOR_MATCHING = "sqrt", "match"

MOST_TERMS = 100_000
SYMBOLS = 1 << 14
TIME_BINS = 1 << 8
GROUP_SHIFT = 58
BAGS_AT_ONCE = 100


class Bag(NamedTuple):
    """A session's distinct terms, with a count or a weight for each."""

    codes: Ints
    values: NDArray[np.float32]


class Term(NamedTuple):
    group: Group
    a: int
    b: int
    c: int
    first_bin: int
    second_bin: int


def coded(group: Group, a: Any, b: Any = 0, c: Any = 0) -> Ints:
    """Codes for arrays of symbols. Time bins are added: `first * TIME_BINS + second`."""
    codes: Ints = (int(group) << GROUP_SHIFT) + ((np.asarray(a, np.int64) * SYMBOLS + b) * SYMBOLS + c << 16)
    return codes


def decoded(code: int) -> Term:
    a, b, c = ((code >> shift) % SYMBOLS for shift in (44, 30, 16))
    return Term(Group(code >> GROUP_SHIFT), a, b, c, (code >> 8) % TIME_BINS, code % TIME_BINS)


def counted(codes: Ints, amounts: Floats | None = None) -> Bag:
    if amounts is None:
        distinct, counts = np.unique(codes, return_counts=True)
        return Bag(distinct, counts.astype(np.float32))
    distinct, places = np.unique(codes, return_inverse=True)
    totals = np.bincount(places, amounts, len(distinct)).astype(np.float32)
    return Bag(distinct[totals > 0], totals[totals > 0])


def joined(bags: Iterable[Bag]) -> Bag:
    """One bag from several that share no group."""
    nothing = Bag(np.zeros(0, np.int64), np.zeros(0, np.float32))
    return Bag(*map(np.concatenate, zip(nothing, *bags, strict=True)))


def only(bag: Bag, vocabularies: Iterable[str]) -> Bag:
    wanted = np.zeros(len(Group), bool)
    wanted[[group for name in vocabularies for group in VOCABULARIES[name]]] = True
    kept = wanted[bag.codes >> GROUP_SHIFT]
    return Bag(bag.codes[kept], bag.values[kept])


def weighted(bag: Bag, weighting: str) -> Bag:
    """Damp the counts, then scale each group of terms to its share, and the whole to a length of 1."""
    if weighting not in WEIGHTINGS:
        raise InputError(f"There is no weighting '{weighting}'. Choose from {', '.join(WEIGHTINGS)}.")
    damp, shares = WEIGHTINGS[weighting]
    values = damp(bag.values.astype(np.float64))
    groups = bag.codes >> GROUP_SHIFT
    values *= np.sqrt(
        np.array([shares[group] for group in Group])[groups] / np.bincount(groups, values**2)[groups]
    )
    return Bag(bag.codes, (values / (np.linalg.norm(values) or 1)).astype(np.float32))


def vocabulary(bags: Iterable[Bag]) -> Bag:
    """Every term, in order, with the number of bags that hold it."""

    def merged(parts: list[Bag]) -> Bag:
        codes, holders = joined(parts)
        return counted(codes, holders.astype(np.float64))

    parts, rest = [joined([])], iter(bags)
    while batch := [bag.codes for bag in islice(rest, BAGS_AT_ONCE)]:
        parts.append(counted(np.concatenate(batch)))
        # Merging only when the new parts outweigh the old keeps both time and memory linear.
        if sum(len(part.codes) for part in parts[1:]) > len(parts[0].codes):
            parts = [merged(parts)]
    return merged(parts)


def widespread(terms: Bag) -> Bag:
    """The part of a `vocabulary` that becomes columns: all, or the `MOST_TERMS` that the most bags hold."""
    if not len(terms.codes):
        raise InputError("These sessions have none of the chosen terms. Choose other --terms.")
    kept = np.sort(np.argsort(-terms.values, kind="stable")[:MOST_TERMS])
    return Bag(terms.codes[kept], terms.values[kept])


def stacked(bags: Iterable[Bag], codes: Ints) -> Matrix:
    """A sparse matrix with a row for each bag and a column for each of `codes`. Other terms are dropped."""
    padded = np.append(codes, -1)
    # These grow in place, so a large matrix is never held twice.
    columns, values, ends = array("i"), array("f"), [0]
    for bag in bags:
        places = np.searchsorted(codes, bag.codes)
        known = padded[places] == bag.codes
        columns.frombytes(places[known].astype(np.int32).tobytes())
        values.frombytes(bag.values[known].tobytes())
        ends.append(len(values))
    parts = (np.asarray(values), np.asarray(columns), np.array(ends, np.int32))
    matrix = sparse.csr_array(parts, shape=(len(ends) - 1, len(codes)))
    matrix.sort_indices()
    return matrix
