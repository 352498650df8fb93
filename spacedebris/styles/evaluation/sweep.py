"""The paper's open questions in one run: vocabulary, grid, sampling, dimensions and number of games."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from spacedebris.styles.arrays import Floats, Ints
from spacedebris.styles.evaluation.agreement import Labels
from spacedebris.styles.evaluation.held_out import HeldOut, cosines, held_out_spaces
from spacedebris.styles.evaluation.statistics import Bootstrapped, Players, kappa
from spacedebris.styles.evaluation.variants import Variant
from spacedebris.styles.models.matcher import Matcher
from spacedebris.styles.terms.bags import Bag, stacked, vocabulary, widespread

SWEEP_SESSIONS = 600
DIMENSIONS = (2, 5, 10, 20, 50, 100, 300)
MOST_GAMES = 10
# Comparisons fixed beforehand, made at the analysis's own number of dimensions where both sides exist.
CONTRASTS = {
    "Holistic terms, against grid terms": (("Vocabulary", "holistic"), ("Vocabulary", "grid")),
    "Rhythm terms, against grid terms": (("Vocabulary", "rhythm"), ("Vocabulary", "grid")),
    "Whole grid words, against their terms": (("Vocabulary", "grid-words"), ("Vocabulary", "grid")),
    "Rhythm terms, against single words": (("Vocabulary", "rhythm"), ("Vocabulary", "words")),
    "Sequences, against single words": (("Vocabulary", "sequences"), ("Vocabulary", "words")),
    "A 12x6 grid, against 11x8": (("Grid 12x6", "every 500 ms"), ("Grid 11x8", "every 500 ms")),
    "Grid every 2000 ms, against 250 ms": (("Grid 11x8", "every 2000 ms"), ("Grid 11x8", "every 250 ms")),
    "Grid on actions, against every 500 ms": (("Grid 11x8", "on actions"), ("Grid 11x8", "every 500 ms")),
    "Holistic on actions, against every 500 ms": (("Holistic", "on actions"), ("Holistic", "every 500 ms")),
}


@dataclass(frozen=True)
class Cell:
    question: str
    variant: str
    dimensions: int | None
    score: Bootstrapped


@dataclass
class Task:
    """One thing to recognise: the player (share named right), or the style in a set of labels (kappa).

    `default` was chosen beforehand. `best` is the highest cell, which flatters, and `best_on_others` is what
    the cell that is best on some players scores on the rest.
    """

    labels: str | None
    chance: float
    cells: list[Cell]
    default: Cell
    best: Cell
    best_on_others: Bootstrapped
    contrasts: dict[str, Bootstrapped]
    by_games: list[Bootstrapped] = field(default_factory=list)
    by_games_players: int = 0


@dataclass(frozen=True)
class Sweep:
    sessions: int
    tasks: list[Task]


class _Scorer:
    """Names the `scored` sessions, and scores that under each draw of their players."""

    def __init__(self, labels: Floats, scored: Ints, players: Ints, is_style: bool) -> None:
        self.labels, self.scored, self.is_style = labels, scored, is_style
        self.people = Players(players[scored])
        self.weights = self.people.draws().T[self.people.index]

    def name(self, space: HeldOut, blend: Floats | None = None) -> Ints:
        """Sessions × draws. A style's centre depends on who is drawn; a player's own does not."""
        if not self.is_style:
            return space.name(self.labels[:, None])[self.scored]
        weights = np.zeros((len(self.labels), self.weights.shape[1]))
        weights[self.scored] = self.weights
        return space.name_again(self.labels, weights, blend)[self.scored].astype(np.int8)

    def score(self, named: Ints, weights: Floats) -> Floats:
        held = self.labels[self.scored] > 0
        if self.is_style:
            return kappa(named, held[:, None], weights)
        right = held[np.arange(len(held)), named[:, 0]]
        return np.asarray(right @ weights / np.maximum(weights.sum(axis=0), 1))

    def estimate(self, scores: Floats) -> Bootstrapped:
        return self.people.estimate(scores, least=-1 if self.is_style else 0)


def run_sweep(
    variants: Iterable[Variant],
    to_match: Sequence[Bag],
    players: Ints,
    label_sets: Mapping[str, Labels],
    dimensions: int,
) -> Sweep:
    """Score weighted `variants` of the same sessions. The first is the one that the analysis used.

    `to_match` are those sessions as `match` weights them.
    """
    people = Players(players)
    scorers: dict[str | None, _Scorer] = {}
    if (people.sizes > 1).sum() > 1:
        repeaters = np.flatnonzero(people.sizes[people.index] > 1)
        scorers[None] = _Scorer(np.eye(people.count)[people.index], repeaters, players, is_style=False)
    for name, labels in label_sets.items():
        if not labels.untestable(players):
            weights = np.zeros((len(players), len(labels.styles)))
            weights[labels.sessions] = labels.weights
            scorers[name] = _Scorer(weights, labels.sessions, players, is_style=True)

    sizes = [*sorted({dimensions, *(size for size in DIMENSIONS if size < 0.8 * len(players))}), None]
    keys: list[tuple[str, str, int | None]] = []
    named: dict[str | None, list[Ints]] = {name: [] for name in scorers}
    main: Sequence[Bag] = []
    for variant in variants:
        main = main or variant.bags
        keys += [(variant.question, variant.name, size) for size in sizes]
        products = cosines(variant.bags)
        # A player is recognised from their other games, and a style from other players'.
        for folds, names in (
            (people.game % 5, scorers.keys() & {None}),
            (people.folds(), scorers.keys() - {None}),
        ):
            for space in held_out_spaces(products, folds, sizes) if names else ():
                for source in names:
                    named[source].append(scorers[source].name(space))

    tasks = []
    for source, scorer in scorers.items():
        task = _task(source, scorer, keys, named[source], sizes.index(dimensions))
        if source is None:
            _add_games_to_know_a_player(task, to_match, people)
        else:
            _add_games_to_know_a_style(task, main, people, scorer, dimensions)
        tasks.append(task)
    return Sweep(len(players), tasks)


def _task(
    labels: str | None,
    scorer: _Scorer,
    keys: list[tuple[str, str, int | None]],
    named: list[Ints],
    default: int,
) -> Task:
    scores = np.array([scorer.score(own, scorer.weights) for own in named])
    cells = [Cell(*key, scorer.estimate(own)) for key, own in zip(keys, scores, strict=True)]
    undrawn = 1.0 * (scorer.weights == 0)
    usable = np.flatnonzero(undrawn.any(axis=0))
    on_others = np.array([scorer.score(own, undrawn) for own in named])
    chosen = on_others[scores[:, usable].argmax(axis=0), usable]
    chance = 1 / scorer.labels.shape[1] if labels is None else 0.0
    best = cells[int(scores[:, 0].argmax())]
    question, variant, size = keys[default]
    rows = {key[:2]: own for key, own in zip(keys, scores, strict=True) if key[2] == size}
    contrasts = {
        name: scorer.people.estimate(rows[a] - rows[b])
        for name, (a, b) in CONTRASTS.items()
        if {a, b} <= rows.keys()
    }
    contrasts["LSA, against none"] = scorer.people.estimate(
        scores[default] - scores[keys.index((question, variant, None))]
    )
    on_the_rest = scorer.estimate(np.append(chosen.mean(), chosen))
    return Task(labels, chance, cells, cells[default], best, on_the_rest, contrasts)


def _add_games_to_know_a_player(task: Task, bags: Sequence[Bag], everyone: Players) -> None:
    """`match`, learning from each player's first games and tried on the same later ones."""
    games = min(MOST_GAMES, int(np.median(everyone.sizes[everyone.sizes > 1])) - 1)
    enough = everyone.sizes[everyone.index] > games
    later = np.flatnonzero(enough & (everyone.game >= games))
    people = Players(everyone.index[later])
    if people.count < 2:
        return
    task.by_games_players = people.count
    for count in range(1, games + 1):
        first = np.flatnonzero(enough & (everyone.game < count))
        known = [bags[session] for session in first.tolist()]
        codes = widespread(vocabulary(known)).codes
        matcher = Matcher().fit(stacked(known, codes), everyone.index[first])
        named = matcher.predict(stacked([bags[session] for session in later.tolist()], codes))
        right = people.mean(1.0 * (named == everyone.index[later]), people.draws())
        task.by_games.append(people.estimate(right, least=0))


def _add_games_to_know_a_style(
    task: Task, bags: Sequence[Bag], everyone: Players, scorer: _Scorer, dimensions: int
) -> None:
    """The style of a held-out player, named from their first games together."""
    people, scored = scorer.people, scorer.scored
    games = min(MOST_GAMES, int(np.median(people.sizes)))
    so_far = np.zeros((len(bags), len(bags)))
    so_far[np.ix_(scored, scored)] = np.tril(people.index[:, None] == people.index)
    (space,) = held_out_spaces(cosines(bags), everyone.folds(), [dimensions])
    named, held = scorer.name(space, blend=so_far), (so_far @ scorer.labels)[scored, None] > 0
    for game in range(games):
        asked = (people.sizes[people.index] >= games) & (people.game == game)
        group = Players(people.index[asked])
        task.by_games.append(group.estimate(kappa(named[asked], held[asked], scorer.weights[asked])))
        task.by_games_players = group.count
