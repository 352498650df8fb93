"""Label sessions by cosine similarity, with each fold left out of both LSA and the labels' centres."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacedebris.styles.arrays import Floats, Ints, gram, unit
from spacedebris.styles.models.spaces import fold_in
from spacedebris.styles.terms.bags import Bag, stacked, vocabulary


@dataclass(frozen=True)
class HeldOut:
    """For each fold: the sessions that were learned from, and every session's place in their space."""

    folds: list[tuple[NDArray[np.bool_], NDArray[np.float32]]]

    @classmethod
    def of(cls, places: Floats, folds: Ints) -> "HeldOut":
        """For places that owe nothing to which sessions are learned from."""
        return cls([(folds != fold, places.astype(np.float32)) for fold in np.unique(folds)])

    def name_again(self, labels: Floats, weights: Floats, blend: Floats | None = None) -> Ints:
        """`name`, with the centres found again under each column of the sessions' `weights`."""
        return self.name(labels[:, None] * weights[:, :, None], blend)

    def name(self, labellings: Floats, blend: Floats | None = None) -> Ints:
        """From sessions × labellings × labels, the label nearest to each session under each labelling.

        With `blend`, sessions × sessions, each session stands for that mixture of sessions in its fold.
        """
        named = np.zeros(labellings.shape[:2], np.int64)
        for known, places in self.folds:
            asked = places[~known] if blend is None else blend[~known] @ places
            centres = places[known].T @ labellings[known].reshape(known.sum(), -1).astype(np.float32)
            lengths = np.linalg.norm(centres, axis=0)
            scores = np.where(lengths > 0, asked @ centres / np.maximum(lengths, 1e-12), -np.inf)
            named[~known] = scores.reshape(len(asked), *labellings.shape[1:]).argmax(axis=2)
        return named


def cosines(bags: Sequence[Bag]) -> Floats:
    """The similarity of every pair of weighted bags."""
    return gram(stacked(bags, vocabulary(bags).codes))


def held_out_spaces(products: Floats, folds: Ints, sizes: Sequence[int | None]) -> Iterator[HeldOut]:
    """One space for each number of dimensions. None compares the terms as they are, before LSA."""
    knowns = [folds != fold for fold in np.unique(folds)]
    largest = max(size or 1 for size in sizes)
    reduced = [fold_in(products, known, largest) for known in knowns]
    for size in sizes:
        if size is None:
            squares, axes = np.linalg.eigh(products)
            yield HeldOut.of(axes * np.sqrt(squares.clip(0)), folds)
        else:
            places = [unit(own[:, :size]).astype(np.float32) for own in reduced]
            yield HeldOut(list(zip(knowns, places, strict=True)))
