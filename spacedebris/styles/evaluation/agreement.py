"""Do the groups, and the sessions' similarity itself, agree with people's labels? Before and after LSA."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from spacedebris.significance import ALPHA, holm
from spacedebris.styles.arrays import Floats, Ints, membership
from spacedebris.styles.evaluation.experiment import Experiment
from spacedebris.styles.evaluation.held_out import HeldOut
from spacedebris.styles.evaluation.statistics import Bootstrapped, Players, kappa, rand_index
from spacedebris.styles.models.groups import MOST_GROUPS

MOST_STYLES = 50


@dataclass(frozen=True)
class Labels:
    """One source's styles for the sessions that it covers."""

    styles: list[str]
    sessions: Ints
    weights: Floats

    @classmethod
    def of(cls, styles_by_session: Sequence[Sequence[str]]) -> "Labels":
        styles = sorted({style for own in styles_by_session for style in own})
        sessions = np.flatnonzero([bool(own) for own in styles_by_session])
        held = np.zeros((len(sessions), len(styles)))
        for row, session in zip(held, sessions.tolist(), strict=True):
            row[np.searchsorted(styles, styles_by_session[session])] = 1
        return cls(styles, sessions, held / held.sum(axis=1, keepdims=True))

    def untestable(self, players: Ints) -> str | None:
        """Why these labels can show nothing, if so."""
        if len(self.sessions) == 0:
            return "they cover none of the sessions"
        if (self.weights == self.weights[0]).all():
            return "every session has the same label"
        if len(self.styles) > MOST_STYLES:
            return f"they have more than {MOST_STYLES} different styles"
        holders = (membership(players[self.sessions]) @ self.weights > 0).sum(axis=0)
        return "no two players share a style" if holders.max() < 2 else None


@dataclass(frozen=True)
class BeforeAndAfter:
    """`habits` is the plain baseline: the same method on the habits, with no terms and no LSA."""

    before: Bootstrapped
    after: Bootstrapped
    change: Bootstrapped
    habits: Bootstrapped
    over_habits: Bootstrapped


@dataclass
class Agreement:
    """How one set of labels fares. `groups` is with the headline groups, and `clusters` with those by cosine.

    `p` is the smallest of theirs and `held_out`'s after LSA, corrected for every such test.
    """

    name: str
    styles: list[str]
    sessions: int
    players: int
    untestable: str | None = None
    groups: Bootstrapped | None = None
    clusters: BeforeAndAfter | None = None
    cluster_count: int = 0
    held_out: BeforeAndAfter | None = None
    held_out_sessions: int = 0
    table: list[list[float]] = field(default_factory=list)
    p: float | None = None
    groups_agree: bool = False
    clusters_agree: bool = False
    recognised: bool = False


def measure(
    name: str, labels: Labels, experiment: Experiment, clusters: Ints, again: Ints | None
) -> Agreement:
    """`clusters` are the sessions' headline ones. If there are several, `again` has them in each draw."""
    everyone = experiment.people
    covered = everyone.index[labels.sessions]
    people, count = Players(covered), int(clusters.max()) + 1
    result = Agreement(name, labels.styles, len(covered), people.count, labels.untestable(everyone.index))
    if result.untestable:
        return result
    result.table = (membership(clusters[labels.sessions], count) @ labels.weights).tolist()
    index = partial(_rand, labels.weights, covered, everyone)
    if again is not None:
        result.groups = people.estimate(*index(again))
    result.cluster_count = count if count > 1 else min(len(labels.styles), MOST_GROUPS)
    if everyone.count > result.cluster_count:
        result.clusters = _compared(people, *map(index, experiment.clusters(result.cluster_count)))

    sample, spaces = experiment.held_out(labels.sessions)
    people = Players(covered[sample])
    result.held_out = _compared(
        people, *(_recognition(space, labels.weights[sample], people) for space in spaces)
    )
    result.held_out_sessions = len(sample)
    return result


def judge(agreements: Sequence[Agreement]) -> None:
    """A finding needs a corrected p-value of at most 0.05, and better agreement than chance gives."""
    tests = [
        (agreement, verdict, found)
        for agreement in agreements
        for verdict, found in (
            ("groups_agree", agreement.groups),
            ("clusters_agree", agreement.clusters and agreement.clusters.after),
            ("recognised", agreement.held_out and agreement.held_out.after),
        )
        if found
    ]
    for (agreement, verdict, found), p in zip(
        tests, holm([found.p or 1 for *_, found in tests]), strict=True
    ):
        agreement.p = min(p, agreement.p or 1)
        setattr(agreement, verdict, p <= ALPHA and found.value > 0)


def _rand(labels: Floats, covered: Ints, everyone: Players, clusters: Ints) -> tuple[Floats, Floats]:
    """The index of clusters (draws × players) under each draw, and under each shuffle of the labels."""
    draws, sums = everyone.draws(), membership(covered, everyone.count)

    def held(orders: Ints) -> Floats:
        by_player = sums @ labels[orders].reshape(len(labels), -1)
        return np.asarray(by_player.reshape(everyone.count, orders.shape[1], -1).swapaxes(0, 1))

    shuffled = [rand_index(clusters[:1], held(orders), draws[:1]) for orders in Players(covered).shuffles()]
    return rand_index(clusters, held(np.arange(len(labels))[:, None]), draws), np.concatenate(shuffled)


def _recognition(space: HeldOut, labels: Floats, players: Players) -> tuple[Floats, Floats]:
    weights = players.draws().T[players.index]
    shuffled = [kappa(space.name(labels[own]), labels[own] > 0, weights[:, :1]) for own in players.shuffles()]
    return kappa(space.name_again(labels, weights), labels[:, None] > 0, weights), np.concatenate(shuffled)


def _compared(people: Players, *results: tuple[Floats, Floats]) -> BeforeAndAfter:
    before, after, habits = results
    return BeforeAndAfter(
        people.estimate(*before),
        people.estimate(*after),
        people.estimate(after[0] - before[0]),
        people.estimate(*habits),
        people.estimate(after[0] - habits[0]),
    )
