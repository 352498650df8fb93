"""Everything that a study's report says, as numbers."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacedebris.errors import InputError
from spacedebris.recording import Progress
from spacedebris.study.enrolment import holds_a_place
from spacedebris.study.protocol.schema import Protocol
from spacedebris.study.results.cohort import StudyCohort
from spacedebris.study.results.comparisons import Comparison, compare_scores
from spacedebris.study.results.order_effects import OrderEffects, order_effects
from spacedebris.study.results.readings import Reading, read_recordings
from spacedebris.study.results.scales import Scale
from spacedebris.study.results.scores import StudyScores
from spacedebris.study.results.statistics import cronbach_alpha
from spacedebris.study.store.folder import Study
from spacedebris.study.store.stored_visit import StoredVisit
from spacedebris.study.store.verification import check_recordings

STANDINGS = ("screened out", "excluded", "dropped out", "under way", "finished")


class Reliability(NamedTuple):
    name: str
    scale: Scale
    people: int
    alpha: tuple[float, float, float] | None  # with its 95% interval


@dataclass(frozen=True)
class StudyResults:
    study: Study
    protocol: Protocol
    cohort: StudyCohort
    standings: dict[StoredVisit, str]  # for everyone enrolled, one of STANDINGS
    readings: dict[Path, Reading]
    scores: StudyScores
    comparisons: list[Comparison]
    order: OrderEffects
    reliability: list[Reliability]
    gaps: list[str]  # what is missing or damaged, and so is not in these results


def study_results(
    folder: str | os.PathLike[str],
    pilots: bool | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> StudyResults:
    """Of the people, or of the pilots, never both. By default pilots count only while alone."""
    study = Study(folder)
    protocol = study.protocol()
    readings = read_recordings(study.visits, jobs, progress, measure=True)
    check_recordings(study.visits, jobs, progress)
    cohort, gaps = StudyCohort(study, pilots), study.gap_messages()
    if not cohort.enrolled:
        who = "pilots" if pilots else "participants"
        pilot = f'spacedebris study run "{folder}" --participant pilot1 --bot tactical'
        raise InputError("\n".join([f"{folder} has no {who} yet. To pilot it, run: {pilot}", *gaps]))
    scores = StudyScores(cohort, protocol, {path: each.play for path, each in readings.items() if each.play})
    orders = {visit.participant: visit.schedule.conditions for visit in cohort.visits}
    reliability = [
        Reliability(name, scale, len(items), cronbach_alpha(np.array(list(items.values()))))
        for scale, name in scores.scales.items()
        if len(scale.items) > 1 and (items := scores.first_items.get(name))
    ]
    return StudyResults(
        study,
        protocol,
        cohort,
        {visit: _standing(study, visit) for visit in cohort.enrolled},
        readings,
        scores,
        compare_scores(scores.table),
        order_effects(scores.table, orders, scores.games),
        reliability,
        gaps,
    )


def _standing(study: Study, visit: StoredVisit) -> str:
    if (state := visit.state) == "screened out":
        return state
    if visit.excluded:
        return "excluded"
    if state == "finished":
        return state
    return "under way" if holds_a_place(study, visit) else "dropped out"
