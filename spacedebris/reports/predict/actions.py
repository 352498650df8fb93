"""actions.csv: a row for each action, with every method's guess and the chance that it gave the action."""

from collections.abc import Iterator, Sequence

import numpy as np

from spacedebris.predict.comparison import METHODS, Cohort
from spacedebris.predict.recorded import DOMAINS
from spacedebris.reports.output import Draft
from spacedebris.reports.tables import csv_cells, csv_text

COLUMNS = ["game", "bot", "player", "session", "number", "tick", "action"]
COLUMNS += [
    f"{name}_{sees}_{part}".replace("-", "_") for name, sees in METHODS for part in ("guess", "chance")
]


def write_actions(path: Draft, cohorts: Sequence[Cohort]) -> None:
    with path.open() as file:
        file.write(csv_text([COLUMNS]).encode())
        for cohort in cohorts:
            for lines in _games(cohort):
                file.write(lines.encode(errors="backslashreplace"))


def _games(cohort: Cohort) -> Iterator[str]:
    """The lines of each game. There may be millions, so they are formatted without the csv module."""
    names = np.array([str(action) for action in DOMAINS[cohort.game].actions], object)
    form = "%s,%d,%d,%s" + ",%s,%.4g" * len(METHODS) + "\n"
    for player, scores in zip(cohort.players, cohort.scores, strict=True):
        start = 0
        for recording in player.recordings:
            rows = np.arange(start, min(start + recording.actions, len(scores.actions)))
            start += recording.actions
            cells = np.empty((len(rows), 4 + 2 * len(METHODS)), object)
            cells[:, 0] = csv_cells(cohort.game, str(int(cohort.bots)), player.name, recording.header.session)
            cells[:, 1], cells[:, 2], cells[:, 3] = rows + 1, scores.ticks[rows], names[scores.actions[rows]]
            cells[:, 4::2], cells[:, 5::2] = names[scores.guesses[rows]], scores.chances[rows]
            yield form * len(rows) % tuple(cells.ravel())
