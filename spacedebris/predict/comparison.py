"""The paper's experiment: every classifier on every player, with and without the abstraction."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from spacedebris.errors import InputError
from spacedebris.phrases import differing_settings
from spacedebris.predict import baselines, batch
from spacedebris.predict.belief import Array
from spacedebris.predict.model import CLASSIFIERS, GoalModel
from spacedebris.predict.recorded import DOMAINS, Domain, Player, gather
from spacedebris.recording import Paths, Progress, UnreadableError, find_recordings, map_files, split_left_out

CURVE_POINTS = 200
CONFIDENCE_BINS = 10
SECONDS_AN_ACTION = 0.00013  # roughly, to judge whether more cores would help


class Method(NamedTuple):
    name: str
    sees: str


BASELINES = COMMONEST, PREVIOUS, RECENT = tuple(Method(name, "baseline") for name in baselines.NAMES)
METHODS = (*BASELINES, *(Method(name, sees) for sees in ("raw", "abstract") for name in CLASSIFIERS))


class Estimate(NamedTuple):
    """A mean over players with its 95% interval, which one player alone does not have."""

    value: float
    low: float | None
    high: float | None


def estimate(values: Array, lowest: float = 0, highest: float = 1, tried: int = 1) -> Estimate:
    mean, players = float(values.mean()), len(values)
    if players < 2:
        return Estimate(mean, None, None)
    margin = float(stdtrit(players - 1, 1 - 0.025 / tried) * values.std(ddof=1) / players**0.5)  # Student's t
    return Estimate(mean, max(mean - margin, lowest), min(mean + margin, highest))


class Point(NamedTuple):
    actions: int
    players: int  # who were still playing
    accuracy: dict[Method, Estimate]  # over their first `actions` actions


class Scores(NamedTuple):
    """One player's actions, and what each of METHODS made of them."""

    ticks: NDArray[np.int32]
    actions: NDArray[np.uint8]  # places in the domain's actions
    guesses: NDArray[np.uint8]  # actions × METHODS
    chances: NDArray[np.float32]  # the same: the chance that was given to the action taken
    calibration: Array  # METHODS × CONFIDENCE_BINS × (guesses, the sum of their chances, those right)


class SettingsGroup(NamedTuple):
    """The games of a cohort that were played under one set of settings."""

    name: str  # how they differ from its other games
    settings: dict[str, str | int]
    accuracies: Array  # players × METHODS

    def shares(self, method: Method) -> Array:
        """Each player's accuracy."""
        return self.accuracies[:, METHODS.index(method)]

    def accuracy(self, method: Method) -> Estimate:
        return estimate(self.shares(method))


@dataclass
class Cohort:
    """The people, or the bots, of one game."""

    game: str
    bots: bool
    players: list[Player]
    scores: list[Scores]

    @cached_property
    def right(self) -> list[NDArray[np.bool_]]:
        """For each player: actions × METHODS."""
        return [each.guesses == each.actions[:, None] for each in self.scores]

    @cached_property
    def losses(self) -> Array:
        """Players × METHODS: the mean of −ln(the chance given to the action taken)."""
        return np.array([-np.log(each.chances).mean(0, dtype=np.float64) for each in self.scores])

    @property
    def actions(self) -> int:
        return sum(map(len, self.right))

    @cached_property
    def _accuracies(self) -> Array:
        return np.array([right.mean(0) for right in self.right])

    def shares(self, method: Method) -> Array:
        """Each player's accuracy."""
        return self._accuracies[:, METHODS.index(method)]

    def accuracy(self, method: Method) -> Estimate:
        return estimate(self.shares(method))

    def gain(self, method: Method, over: Method, tried: int = 1) -> Estimate:
        """Paired within each player. The interval allows for being the best of `tried` such gains."""
        return estimate(self.shares(method) - self.shares(over), lowest=-1, tried=tried)

    @cached_property
    def by_settings(self) -> list[SettingsGroup]:
        """Only the scores are split: a player's models still learn from all their games, as in play."""
        groups: dict[Any, dict[int, list[NDArray[np.bool_]]]] = defaultdict(lambda: defaultdict(list))
        for number, (player, right) in enumerate(zip(self.players, self.right, strict=True)):
            games = np.split(right, np.cumsum([each.actions for each in player.recordings[:-1]], dtype=int))
            for recording, game in zip(player.recordings, games, strict=True):
                if len(game):  # a limit on the actions can leave a game unscored
                    groups[tuple(sorted(recording.header.play_settings().items()))][number].append(game)
        settings = [dict(key) for key in groups]
        accuracies = [np.array([np.vstack(own).mean(0) for own in each.values()]) for each in groups.values()]
        found = map(SettingsGroup, differing_settings(settings), settings, accuracies)
        return sorted(found, key=lambda group: group.name)

    def log_loss(self, method: Method) -> Estimate:
        return estimate(self.losses[:, METHODS.index(method)], highest=np.inf)

    def calibration(self, method: Method) -> list[tuple[int, int, float, float]]:
        """For each bin of confidence with any guesses: its number, their count, mean chance and accuracy."""
        bins = np.sum([each.calibration[METHODS.index(method)] for each in self.scores], axis=0).tolist()
        return [
            (number, int(count), chances / count, right / count)
            for number, (count, chances, right) in enumerate(bins)
            if count
        ]

    def calibration_error(self, method: Method) -> float:
        """How far a guess's chance is from the accuracy of its bin, on average over all actions."""
        bins = self.calibration(method)
        return sum(count * abs(chance - accuracy) for _, count, chance, accuracy in bins) / self.actions

    def curve(self) -> list[Point]:
        """Accuracy so far against the number of actions seen: the paper's Figures 5 and 6."""
        lengths = np.array([len(right) for right in self.right])
        longest = lengths.max()
        seen = np.geomspace(1, longest, CURVE_POINTS) if longest > CURVE_POINTS else range(1, longest + 1)
        counts = np.unique(np.round(seen).astype(int))
        so_far = np.array([right.cumsum(0)[np.minimum(counts, len(right)) - 1] for right in self.right])
        points = []
        for index, count in enumerate(counts.tolist()):
            shares = so_far[lengths >= count, index] / count
            points.append(Point(count, len(shares), dict(zip(METHODS, map(estimate, shares.T), strict=True))))
        return points


@dataclass
class Comparison:
    cohorts: list[Cohort]  # people first
    left_out: dict[Path, str]
    seed: int
    actions: int | None
    warnings: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what is missing from a study; also among the warnings


def compare(
    paths: Paths,
    *,
    players: Mapping[Path, str] | None = None,
    leave_out: Mapping[Path, str] | None = None,
    actions: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Score every method on each player's first `actions` actions, or on all.

    `players` names the player of some files, and `leave_out` gives the reason to pass over others.
    """
    files, refused = split_left_out(find_recordings(paths), players or {}, leave_out or {})

    def attempt(check_frames: bool) -> Comparison:
        found, left_out = gather(files, check_frames)
        left_out |= refused
        if not found:
            path, reason = next(iter(left_out.items()))
            others = f" (and {len(left_out) - 1:,} more)" if len(left_out) > 1 else ""
            raise InputError(f"there is nothing to predict. {path}: {reason}{others}.")
        found.sort(key=lambda player: player.bot)
        work = partial(_score, actions, seed)
        totals = [sum(each.actions for each in player.recordings) for player in found]
        seconds = SECONDS_AN_ACTION * sum(min(total, actions or total) for total in totals)
        results = map_files(work, list(enumerate(found)), jobs, progress, seconds=seconds)
        scored = zip(found, results, strict=True)
        cohorts = []
        for (game, bots), group in groupby(scored, key=lambda pair: (pair[0].game, pair[0].bot)):
            members, scores = zip(*group, strict=True)
            cohorts.append(Cohort(game, bots, list(members), list(scores)))
        return Comparison(cohorts, left_out, seed, actions)

    try:
        return attempt(check_frames=False)
    except UnreadableError:
        # Frames that pass their checksum almost always unpack, so the first attempt takes them on trust.
        return attempt(check_frames=True)


def _score(limit: int | None, seed: int, numbered: tuple[int, Player]) -> Scores:
    number, player = numbered
    domain, dice = DOMAINS[player.game], np.random.default_rng([seed, number])
    score_baselines, scorers = baselines.Baselines(), {}
    parts, left = [], limit
    calibration = np.zeros((len(METHODS), CONFIDENCE_BINS, 3))
    for run in player.runs():
        tables = score_baselines(run)
        for method in METHODS[len(BASELINES) :]:
            if method not in scorers:
                scorers[method] = _new_scorer(method, domain, run)
            tables.append(scorers[method](run, getattr(run, method.sees)))
        chances, actions = np.stack(tables, axis=1)[:left], run.actions[:left]
        confidence = chances.max(2)
        tied = chances >= confidence[..., None] * (1 - 1e-9)
        # One draw breaks every method's ties, so methods that agree on the chances also guess alike.
        guesses = (tied * (1 + dice.random((len(actions), 1, len(domain.actions))))).argmax(2)
        bins = np.minimum(confidence * CONFIDENCE_BINS, CONFIDENCE_BINS - 1).astype(int)
        counts = np.stack([np.ones_like(confidence), confidence, guesses == actions[:, None]], axis=2)
        np.add.at(calibration, (np.arange(len(METHODS)), bins), counts)
        given = chances[np.arange(len(actions)), :, actions].astype(np.float32).clip(1e-30)
        parts.append(
            (run.ticks[:left].astype(np.int32), actions.astype(np.uint8), guesses.astype(np.uint8), given)
        )
        if left is not None:
            left -= len(actions)
            if not left:
                break
    return Scores._make([*map(np.concatenate, zip(*parts, strict=True)), calibration])


def _new_scorer(method: Method, domain: Domain, run: batch.Run) -> batch.Scorer:
    measures = domain.measures if method.sees == "abstract" else ()
    if method.name in batch.NEED_NO_STATES:
        return batch.Votes(CLASSIFIERS[method.name](measures))
    if method.name == "means-ends" and run.distances:
        return batch.MeansEnds([*measures, *domain.timing] if measures else [])
    if measures:
        return batch.OneByOne(GoalModel(measures, method.name), domain.actions)
    return batch.OneByOne(GoalModel.unabstracted(domain.raw_attributes, method.name), domain.actions)
