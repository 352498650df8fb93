"""Who has done what, whether the recordings verify, and what needs the researcher's attention."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from spacedebris.phrases import listed, plural
from spacedebris.recording import Progress, Verdict
from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.study.protocol.steps import Key, Practice
from spacedebris.study.results.agreement import RaterAgreement, agreement
from spacedebris.study.results.changes import protocol_changes
from spacedebris.study.results.cohort import StudyCohort
from spacedebris.study.results.quality import Quality
from spacedebris.study.results.ratings import judgements, latest_ratings
from spacedebris.study.results.readings import read_recordings
from spacedebris.study.store.attempts import Attempt
from spacedebris.study.store.folder import Study
from spacedebris.study.store.stored_visit import StoredVisit
from spacedebris.study.store.verification import check_recordings

ARRIVING_SECONDS = 15  # A browser uploads at least every five.

Findings = dict[Path, tuple[Verdict, Quality | None]]


@dataclass(frozen=True)
class VisitStatus:
    participant: str
    visit: str
    pilot: bool
    station: str
    started: str
    protocol: str
    group: str
    conditions: list[str]
    state: str
    next_step: str | None  # None when finished or screened out.
    due: str | None  # The first day of their next visit.
    games: int
    games_planned: int
    answers: int
    flags: list[str]


@dataclass(frozen=True)
class Status:
    title: str
    protocol: str
    visits: list[VisitStatus]
    recordings: dict[str, int]  # How many have each of `replay`'s statuses.
    groups: dict[str, int]  # Both count those who have finished and are not excluded.
    orders: dict[str, int]
    rated: dict[str, int]
    to_rate: int
    agreement: list[RaterAgreement]
    warnings: list[str]
    gaps: list[str]
    intact: bool  # False if a file is damaged, missing or fails to verify.


def status_of(
    study: Study, deep: bool = False, jobs: int | None = None, progress: Progress | None = None
) -> Status:
    """`deep` repeats the frame-by-frame check even for files that have passed it before."""
    protocol, findings = study.readable_protocol(), _examine(study, deep, jobs, progress)
    cohort, gaps = StudyCohort(study), study.gap_messages()
    statuses = Counter(verdict.status for verdict, _ in findings.values())
    finished = [visit.schedule for visit in cohort.visits if visit.state == "finished"]
    orders = [schedule.order for schedule in finished]
    return Status(
        title=protocol.title if protocol else "",
        protocol=protocol.digest if protocol else "unknown",
        visits=[_visit_status(study, visit, findings) for visit in study.visits],
        recordings=dict(statuses.most_common()),
        groups=dict(sorted(Counter(each.group for each in finished if each.group).items())),
        orders=dict(sorted(Counter(filter(None, orders)).items())),
        rated={rater: len(own) for rater, own in latest_ratings(cohort.visits).items()},
        to_rate=sum(game.kind == "shooter" for _, game in cohort.games()),
        agreement=agreement(judgements(cohort.visits)),
        warnings=[*protocol_changes(protocol, study.visits), *_warnings(study)],
        gaps=gaps,
        intact=not gaps and statuses.keys().isdisjoint({"damaged", "diverged", "unreadable"}),
    )


def _examine(study: Study, deep: bool, jobs: int | None, progress: Progress | None) -> Findings:
    readings = read_recordings(study.visits, jobs, progress)
    verdicts = check_recordings(study.visits, jobs, progress, unfinished=True, again=deep)
    return {path: (verdict, readings[path].quality) for path, verdict in verdicts.items()}


def _visit_status(study: Study, visit: StoredVisit, findings: Findings) -> VisitStatus:
    step = visit.next_step()
    return VisitStatus(
        participant=visit.participant,
        visit=visit.code,
        pilot=visit.pilot,
        station=visit.consent.station,
        started=visit.consent.time.isoformat(timespec="seconds"),
        protocol=visit.consent.digest,
        group=visit.schedule.group,
        conditions=list(visit.schedule.conditions),
        state=visit.state,
        due=str(due) if (due := visit.due()) else None,
        next_step=step.name if step else None,
        games=len(visit.kept),
        games_planned=len(visit.schedule.games),
        answers=sum(entry.value is not None for _, entry in visit.answers()),
        flags=list(_flags(study, visit, findings)),
    )


def _when(visit: StoredVisit, step: Key | str) -> str:
    """Tells apart the times that one item is asked."""
    assert isinstance(step, Key)
    if step.game:
        return f" after game {step.game}"
    condition = visit.schedule.condition_of(step)
    return f" after {condition}" * bool(condition) + f" in visit {step.visit}" * (visit.schedule.visits > 1)


def _flags(study: Study, visit: StoredVisit, findings: Findings) -> Iterator[str]:
    if len(study.visits_of(visit.participant)) > 1:
        yield f"duplicate id (visit {visit.code}, station {visit.consent.station})"
    for game, reason in visit.exclusions.items():
        yield f"{f'game {game}: ' if game else ''}excluded ({reason})"
    for question, entry in visit.failed("flag"):
        answer = "none" if entry.value is None else entry.value
        yield f"failed the attention check {question.id}{_when(visit, entry.step)} (answer: {answer})"
    yield from (str(entry.value) for entry in visit.entries_of("flagged"))
    stops, resumptions = visit.entries_of("stopped"), visit.entries_of("resumed")
    if stops and resumptions and resumptions[-1].number > stops[0].number and visit.schedule.debriefing:
        yield "went on after stopping, and so had already read the debriefing"
    once = [step for step in visit.schedule.steps if not isinstance(step, Practice)]
    if twice := [
        step.name for step in once if len({each.station for each in visit.entries_of(step.key)}) > 1
    ]:
        yield f"the same id went on at two stations, which both did {listed(twice)}; only one counts"
    for attempt in visit.attempts:
        verdict, quality = findings[attempt.path]
        name = f"game {attempt.game}"
        if verdict.status not in ("verified", "incomplete"):
            yield f"{name}: {verdict.status}, {verdict.detail} ({attempt.path})"
        elif not attempt.finished and not _is_arriving(visit, attempt):
            again = ", and played again" if attempt.game in visit.kept else ""
            seconds = f"{attempt.ticks / TICKS_PER_SECOND:.0f} s"
            length = plural(attempt.ticks, "move") if attempt.kind == "dots" else seconds
            yield f"{name}: incomplete, interrupted after {length}{again}"
        if attempt.finished and quality:
            yield from (f"{name}: {flag}" for flag in quality.flags())


def _is_arriving(visit: StoredVisit, attempt: Attempt) -> bool:
    """Whether an unfinished game is still being played in a browser."""
    with suppress(OSError):
        is_latest = visit.consent.online and attempt == visit.attempts[-1] and attempt.game not in visit.kept
        return is_latest and time.time() - attempt.path.stat().st_mtime < ARRIVING_SECONDS
    return False


def _warnings(study: Study) -> Iterator[str]:
    for person in dict.fromkeys(visit.person for visit in study.visits):
        first, *others = own = study.visits_of(person)
        if others:
            where = listed([f"{visit.code} at station {visit.consent.station}" for visit in own])
            yield (
                f"The same id, {first.participant}, was used for {len(own)} visits: {where}. Only the most "
                "complete one is analysed. Use `study rename` if they were different people, or "
                "`study withdraw --visit` to remove one."
            )
    for visit in study.returned:
        yield (
            f"{visit.participant} was withdrawn, but a copy of their data is in {visit.folder}. "
            f"Run `study withdraw DIR {visit.participant} --visit {visit.code}`, "
            "here and on the station that it came from."
        )
    known = {visit.code for visit in study.visits}
    if strays := [str(path) for path in study.stray_recordings() if study.visit_code_of(path) not in known]:
        yield f"Not in any visit, and not analysed: {listed(strays, 3)}."
