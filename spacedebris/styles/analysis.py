"""`analyze` from end to end: groups, axes, the paper's experiment, and how far each can be believed."""

from dataclasses import dataclass, replace

import numpy as np

from spacedebris.errors import InputError
from spacedebris.styles.arrays import Floats, Ints, Matrix, by_size, membership
from spacedebris.styles.evaluation.agreement import Agreement, Labels, judge, measure
from spacedebris.styles.evaluation.confounds import confounds
from spacedebris.styles.evaluation.experiment import Experiment
from spacedebris.styles.evaluation.repeatability import repeatability
from spacedebris.styles.evaluation.resampling import divide, groups_again, stability
from spacedebris.styles.evaluation.statistics import Bootstrapped, Players
from spacedebris.styles.evaluation.sweep import SWEEP_SESSIONS, Sweep, run_sweep
from spacedebris.styles.evaluation.variants import variants
from spacedebris.styles.models.axes import Axis, find_axes
from spacedebris.styles.models.clusters import k_means, units_for
from spacedebris.styles.models.groups import Structure
from spacedebris.styles.models.lsa import LSA
from spacedebris.styles.models.player_habits import PlayerHabits
from spacedebris.styles.models.playing_styles import Styles, find_styles
from spacedebris.styles.models.profiles import Profile, profiles
from spacedebris.styles.reading.corpus import Corpus, Recurrence
from spacedebris.styles.reading.labels import LabelSets
from spacedebris.styles.terms.bags import FOR_MATCHING, FOR_STYLES, Bag, only, stacked, vocabulary, widespread
from spacedebris.styles.terms.settings import WHOLE_WORDS


@dataclass
class Analysis:
    """Arrays have a row for each of `corpus.games`. Clusters count from 0 here, and from 1 in reports.

    `clusters` are the headline ones. `by_cosine` are as many of the players, before and after LSA.
    """

    corpus: Corpus
    cohort: PlayerHabits
    weighting: str
    codes: Ints
    holders: Ints  # for each of `codes`, the number of sessions that hold it
    before: Matrix
    after: Floats
    singular_values: Floats
    styles: Styles
    clusters: Ints
    clusters_given: bool
    by_cosine: list[Ints]
    stability: list[float]
    profiles: list[Profile]
    axes: list[Axis]
    repeatability: list[Bootstrapped | None]
    labels: dict[str, Labels]
    agreements: list[Agreement]
    confounds: dict[str, Bootstrapped | None]
    recurrence: list[Recurrence]
    sweep: Sweep | None

    @property
    def players(self) -> Ints:
        return self.cohort.players

    @property
    def structure(self) -> Structure | None:
        return self.styles.groups.structure()

    @property
    def player_clusters(self) -> Ints:
        """Each player's cluster, or their usual one if the players were so few that sessions were divided."""
        return np.asarray(
            (membership(self.players) @ np.eye(len(self.profiles))[self.clusters]).argmax(axis=1)
        )


def analyze(
    corpus: Corpus,
    labels: LabelSets | None = None,
    *,
    clusters: int | None = None,
    weighting: str = FOR_STYLES,
    dimensions: int | None = None,
    sweep: bool = False,
    jobs: int | None = None,
) -> Analysis:
    """Find the styles in `read_games(...)`. `labels` maps each source's name to its styles by session.

    Bots' own styles are added as a source.
    """
    games, players = corpus.games, corpus.players()
    corpus.require(2, "to analyse")
    if corpus.only_to_match:
        raise InputError("These games were read only for matching. Read them again without to_match.")
    if dimensions is not None and dimensions < 1:
        raise InputError(f"LSA needs at least 1 dimension, not {dimensions}.")
    every_term = vocabulary(game.bag for game in games)
    codes, holders = widespread(only(every_term, corpus.vocabularies))
    before = stacked(corpus.weighted_bags(corpus.vocabularies, weighting), codes)
    after, singular_values = _reduced(before, dimensions)
    cohort = PlayerHabits(corpus, players)
    experiment = Experiment(cohort, before, after)
    found = find_styles(cohort)
    headline, again = _headline(
        found, found.groups.number if clusters is None else clusters, cohort, experiment.people
    )
    count, axes = int(headline.max()) + 1, find_axes(cohort)

    styles = {name: [own.get(game.session, ()) for game in games] for name, own in (labels or {}).items()}
    if any(game.bot for game in games):
        styles["bot style"] = [[game.bot] if game.bot else [] for game in games]
    label_sets = {name: Labels.of(own) for name, own in styles.items()}
    agreements = [measure(name, own, experiment, headline, again) for name, own in label_sets.items()]
    judge(agreements)

    swept = None
    if sweep:
        sample = Players(players).sample(SWEEP_SESSIONS)
        sampled = {name: Labels.of([own[i] for i in sample]) for name, own in styles.items()}
        part = replace(corpus, games=[games[i] for i in sample])
        to_match = list(part.weighted_bags(corpus.vocabularies, FOR_MATCHING))
        swept = run_sweep(variants(part, weighting, jobs), to_match, players[sample], sampled, after.shape[1])

    return Analysis(
        corpus=corpus,
        cohort=cohort,
        weighting=weighting,
        codes=codes,
        holders=holders.astype(np.int64),
        before=before,
        after=after,
        singular_values=singular_values,
        styles=found,
        clusters=headline,
        clusters_given=clusters is not None,
        by_cosine=[k_means(points, count) for points in experiment.points[:2]] if count > 1 else [],
        stability=[] if again is None else stability(again),
        profiles=profiles(corpus, cohort, headline, before, codes),
        axes=axes,
        repeatability=repeatability(cohort, axes),
        labels=label_sets,
        agreements=agreements,
        confounds={} if again is None else confounds(games, again, experiment.people),
        recurrence=_recurrence(corpus, every_term),
        sweep=swept,
    )


def _reduced(before: Matrix, dimensions: int | None) -> tuple[Floats, Floats]:
    """The sessions' places and the singular values. The axes are large, and are let go."""
    lsa = LSA(dimensions)
    return lsa.fit_transform(before), lsa.singular_values_


def _headline(found: Styles, count: int, cohort: PlayerHabits, people: Players) -> tuple[Ints, Ints | None]:
    """The sessions' clusters and, if players are divided among several, the players' in each draw."""
    if units_for(count, cohort.players) is not cohort.players:
        return k_means(cohort.evened(cohort.habits.places("choices", "shooting")), count), None
    draws, labels = people.draws(), found.groups.labels
    if count != found.groups.number:
        labels = by_size(divide(found.points, count, draws[0]))
    return labels[cohort.players], groups_again(found.points, labels, draws) if labels.any() else None


def _recurrence(corpus: Corpus, every_term: Bag) -> list[Recurrence]:
    log = corpus.log_terms
    found = [Recurrence("whole words", log.distinct, log.recurring)] if log and log.splits else []
    for name in dict.fromkeys([*(() if log else WHOLE_WORDS), *corpus.vocabularies]):
        holders = only(every_term, [name]).values
        row = (name, len(holders), int((holders > 1).sum()))
        found.append(Recurrence(*(log.uncapped(*row) if log else row)))
    return found
