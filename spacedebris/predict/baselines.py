"""Predictors that see nothing of the game: only the player's earlier actions, and their timing."""

import numpy as np

from spacedebris.predict.batch import Context, History, Run, Tally, shares
from spacedebris.predict.belief import Array

NAMES = ("most-common", "previous-action", "recent-actions")
WAITS = (5, 9, 13, 20)  # ticks; the lowest of each range


class Baselines:
    def __init__(self) -> None:
        self._history, self._tally = History(), Tally()

    def __call__(self, run: Run) -> list[Array]:
        """The chances by each of NAMES."""
        last, earlier = self._history.before(run)
        wait = np.searchsorted(WAITS, run.waited, "right")
        contexts: list[Context] = [(0,), (1, last), (2, last, wait), (3, last, earlier, wait)]
        overall, after_last, *finer = self._tally.before(contexts, run.taken).swapaxes(0, 1)
        previous = shares(run, after_last)
        # A row of the fine table has few moves, so it is averaged with the coarser ones.
        recent = sum((shares(run, votes, previous) for votes in finer), previous) / 3
        return [shares(run, overall), previous, recent]
