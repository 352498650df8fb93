"""One penalized softmax regression over many people's moves.

An option's score is the sum of its weighted cues, a leaning for each kind of move that it belongs to, and the
output of a small network. The network learns how the cues' worth depends on the position and on the player.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacedebris.predict.belief import Array

UNITS = 32  # in the network's one hidden layer
FEWEST_FOR_NETWORK = 8000  # moves; with fewer it learns more noise than play, so it gets no units
# The variances of the beliefs before any move is seen. They keep what few moves support near zero.
LEANING_VARIANCE, HIDDEN_VARIANCE, OUTPUT_VARIANCE = 0.04, 0.015, 0.1
FARTHEST = 6  # standard deviations; an input beyond this counts as no larger
STEPS, MOST_BATCHES, SMALLEST_BATCH = 800, 100, 200
RATE = 0.004


class Example(NamedTuple):
    """One move. Each field but the last has a row for each option."""

    inputs: Array  # the cues come first
    kinds: list[list[Hashable]]
    chosen: int


@dataclass(eq=False)
class Network:
    centre: Array
    scale: Array
    hidden: Array  # a row for each input and one for the bias, and a column for each unit
    output: Array

    def standardize(self, inputs: Array) -> Array:
        standard = ((inputs - self.centre) * self.scale).clip(-FARTHEST, FARTHEST)
        return np.concatenate([standard, np.ones((len(inputs), 1))], axis=1)

    def units(self, standard: Array) -> Array:
        units: Array = np.maximum(standard @ self.hidden, 0)
        return units


@dataclass(eq=False)
class Fit:
    weights: Array  # of the cues
    leanings: dict[Hashable, float]  # how much more than its cues say people like each kind of move
    network: Network

    def corrections(self, inputs: Array, kinds: list[list[Hashable]]) -> Array:
        """What each option's score has beyond its weighted cues."""
        network = self.network
        scores: Array = network.units(network.standardize(inputs)) @ network.output
        scores += [sum([self.leanings.get(kind, 0.0) for kind in option]) for option in kinds]
        return scores.round(9)  # so that equal options tie, however the products were rounded


class _Numbered(NamedTuple):
    """An example in a fraction of the memory, with a number for each kind."""

    inputs: NDArray[np.float32]
    kinds: NDArray[np.int32]
    chosen: int


def fit(examples: Iterable[Example], means: Array, variances: Array) -> Fit:
    """`means` and `variances` are the first beliefs in the cues' weights."""
    numbers: dict[Hashable, int] = {}
    moves = []
    for inputs, kinds, chosen in examples:
        numbered = [[numbers.setdefault(kind, len(numbers)) for kind in option] for option in kinds]
        moves.append(_Numbered(inputs.astype(np.float32), np.array(numbered, np.int32), chosen))
    # A kind that occurs once is unlikely to occur again, so it gets no leaning.
    recurs = np.bincount(np.concatenate([move.kinds for move in moves]).ravel()) > 1
    places = recurs * recurs.cumsum()  # in `leanings`; all the rest share place 0, which stays zero
    dice = np.random.default_rng(0)
    weights, leanings, network = means.copy(), np.zeros(recurs.sum() + 1), _new_network(moves, dice)
    count = min(math.ceil(len(moves) / SMALLEST_BATCH), MOST_BATCHES)
    moves = [moves[index] for index in dice.permutation(len(moves))]
    batches = [_Batch(moves[start::count], len(means), places, network) for start in range(count)]

    def gradients(step: int) -> list[Array]:
        """Of the penalized log loss of all the moves, as one batch estimates it."""
        batch = batches[step % count]
        standard = batch.standard.astype(float)
        units = network.units(standard)
        scores = batch.cues @ weights + leanings[batch.kinds].sum(1) + units @ network.output
        errors = count * batch.errors(scores)
        by_kind = np.bincount(batch.kinds.ravel(), errors.repeat(batch.kinds.shape[1]), len(leanings))
        by_kind[0] = 0
        by_unit = np.outer(errors, network.output) * (units > 0)
        return [
            errors @ batch.cues + (weights - means) / variances,
            by_kind + leanings / LEANING_VARIANCE,
            standard.T @ by_unit + network.hidden / HIDDEN_VARIANCE,
            errors @ units + network.output / OUTPUT_VARIANCE,
        ]

    _descend([weights, leanings, network.hidden, network.output], gradients)
    return Fit(weights, dict(zip(compress(numbers, recurs), leanings[1:].tolist(), strict=True)), network)


def _new_network(moves: Sequence[_Numbered], dice: np.random.Generator) -> Network:
    units = UNITS if len(moves) >= FEWEST_FOR_NETWORK else 0
    sample = moves[:: 1 + len(moves) // FEWEST_FOR_NETWORK]
    inputs = np.concatenate([move.inputs for move in sample], dtype=float)
    spread = inputs.std(0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-9)
    hidden, output = dice.normal(0, 0.05, (len(scale) + 1, units)), dice.normal(0, 0.05, units)
    return Network(inputs.mean(0), scale, hidden, output)


class _Batch:
    """Some moves, with a row for each option of each."""

    def __init__(
        self, moves: Sequence[_Numbered], cues: int, places: NDArray[np.intp], network: Network
    ) -> None:
        inputs = np.concatenate([move.inputs for move in moves], dtype=float)
        self.cues, self.standard = inputs[:, :cues].copy(), network.standardize(inputs).astype(np.float32)
        self.kinds = places[np.concatenate([move.kinds for move in moves])]
        self._sizes = np.array([len(move.inputs) for move in moves])
        self._starts = self._sizes.cumsum() - self._sizes
        self._chosen = self._starts + [move.chosen for move in moves]

    def errors(self, scores: Array) -> Array:
        """Each option's chance, less 1 if it was chosen."""
        odds = np.exp(scores - np.maximum.reduceat(scores, self._starts).repeat(self._sizes))
        errors: Array = odds / np.add.reduceat(odds, self._starts).repeat(self._sizes)
        errors[self._chosen] -= 1
        return errors


def _descend(parameters: list[Array], gradients: Callable[[int], list[Array]]) -> None:
    """Adam, in place. Its rate falls to zero, so that the last batches count for no more than the others."""
    moments = [np.zeros((2, *each.shape)) for each in parameters]
    for step in range(1, STEPS + 1):
        rate = RATE * min(1, 2 * (1 - step / STEPS)) * math.sqrt(1 - 0.99**step)
        for values, (mean, square), gradient in zip(parameters, moments, gradients(step), strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            values -= rate * mean / (np.sqrt(square) + 1e-8)
