"""What marks each cluster. Having been found in the same data as the clusters, marks test nothing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from spacedebris.styles.arrays import ROWS_AT_ONCE, Floats, Ints, Matrix, means_by
from spacedebris.styles.models.player_habits import PlayerHabits
from spacedebris.styles.reading.corpus import Corpus
from spacedebris.styles.terms.bags import VOCABULARIES, Term, decoded
from spacedebris.styles.terms.habit_table import HabitTable

MOST_HABITS, MOST_KEY_HABITS = 4, 2
TERMS_PER_VOCABULARY = 2
# In standard deviations: a "medium" effect.
LEAST_EFFECT = 0.5


@dataclass(frozen=True)
class Mark:
    """`effect` is the cluster's distance from the other sessions, in standard deviations of all."""

    phrase: str
    effect: float
    detail: str


@dataclass(frozen=True)
class Profile:
    cluster: int
    sessions: int
    players: int
    typical_session: str
    median_length: float
    median_score: float | None
    habits: list[Mark]
    key_habits: list[Mark]
    terms: list[Mark]


def profiles(
    corpus: Corpus, cohort: PlayerHabits, clusters: Ints, matrix: Matrix, codes: Ints
) -> list[Profile]:
    """`clusters` are the sessions', and `matrix` holds their weights for the terms with these `codes`."""
    games, table = corpus.games, cohort.habits
    play = table.places("choices", "shooting", "results")
    rows = cohort.evened(play)
    away = np.linalg.norm(rows - means_by(clusters, rows)[clusters], axis=1)
    *_, term_effects = _contrasts(clusters, matrix)
    marks = zip(habit_marks(table, play, clusters, MOST_HABITS), key_marks(table, clusters), strict=True)
    found = []
    for cluster, (habits, keys) in enumerate(marks):
        members = np.flatnonzero(clusters == cluster)
        own = [games[member] for member in members]
        found.append(
            Profile(
                cluster + 1,
                len(own),
                len(set(cohort.players[members])),
                own[int(away[members].argmin())].session,
                float(np.median([game.length for game in own])),
                None if corpus.is_log else float(np.median([game.score or 0 for game in own])),
                habits,
                keys,
                _term_marks(term_effects[cluster], codes, corpus.describe),
            )
        )
    return found


def key_marks(table: HabitTable, clusters: Ints) -> list[list[Mark]]:
    return habit_marks(table, table.places("keys"), clusters, MOST_KEY_HABITS)


def habit_marks(table: HabitTable, places: Ints, clusters: Ints, most: int) -> list[list[Mark]]:
    """For each cluster, those of the habits at `places` in which it differs most."""
    inside, outside, _ = _contrasts(clusters, table.values[:, places])
    *_, effects = _contrasts(clusters, table.scaled[:, places])
    found: list[list[Mark]] = [[] for _ in effects]
    for cluster, own in enumerate(effects):
        for place in np.argsort(-np.abs(own), kind="stable")[:most]:
            if abs(own[place]) >= LEAST_EFFECT:
                habit = table.columns[places[place]]
                here, elsewhere = (format(side[cluster, place], habit.form) for side in (inside, outside))
                detail = f"{here} {habit.unit}, against {elsewhere} elsewhere"
                found[cluster].append(
                    Mark(habit.high if own[place] > 0 else habit.low, float(own[place]), detail)
                )
    return found


def _contrasts(clusters: Ints, rows: Matrix) -> tuple[Floats, Floats, Floats]:
    """For each cluster and column: the mean inside, the mean outside, and the standardised difference."""
    sizes = np.bincount(clusters)[:, None]
    inside = means_by(clusters, rows)
    total = (sizes * inside).sum(axis=0)
    if len(sizes) == 1:
        return inside, inside, np.zeros_like(inside)
    outside = (total - sizes * inside) / (len(clusters) - sizes)
    blocks = (rows[top : top + ROWS_AT_ONCE] for top in range(0, len(clusters), ROWS_AT_ONCE))
    squares = sum((block * block).sum(axis=0).astype(np.float64) for block in blocks)
    variance = squares / len(clusters) - (total / len(clusters)) ** 2
    return inside, outside, (inside - outside) / np.sqrt(variance.clip(1e-10))


def _term_marks(effects: Floats, codes: Ints, describe: Callable[[Term], str]) -> list[Mark]:
    """The strongest terms of each vocabulary, passing over those that only restate a stronger one."""
    strong = np.flatnonzero(effects >= LEAST_EFFECT)
    strongest = [
        (decoded(int(codes[i])), effects[i]) for i in strong[np.argsort(-effects[strong], kind="stable")]
    ]
    marks: list[Mark] = []
    for name, groups in VOCABULARIES.items():
        subjects: dict[tuple[int, int], Mark] = {}
        for term, effect in strongest:
            if term.group in groups and len(subjects) < TERMS_PER_VOCABULARY:
                subjects.setdefault((term.a, term.b), Mark(describe(term), float(effect), name))
        marks += subjects.values()
    return sorted(marks, key=lambda mark: -mark.effect)
