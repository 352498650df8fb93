"""A study's participants, games, answers and ratings as tidy tables."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path

from spacedebris.reports.export.codebook import Table
from spacedebris.reports.export.study_columns import (
    AGREEMENT,
    ANSWERS,
    GAMES,
    GAPS,
    PARTICIPANTS,
    QUESTIONS,
    RATINGS,
)
from spacedebris.reports.sources import Problem
from spacedebris.reports.tables import Row
from spacedebris.study import StudyPart
from spacedebris.study.protocol.steps import Key, Question
from spacedebris.study.results.agreement import agreement
from spacedebris.study.results.changes import protocol_changes
from spacedebris.study.results.cohort import StudyCohort
from spacedebris.study.results.ratings import judgements, latest_ratings
from spacedebris.study.results.readings import Reading, read_recordings
from spacedebris.study.store.stored_visit import StoredVisit
from spacedebris.study.store.verification import check_recordings
from spacedebris.study.visit.answers import score_of

_SIGNED_NUMBER = re.compile(r"[-+](0|[1-9][0-9]{0,14})([.][0-9]{1,9})?")

TABLES = (PARTICIPANTS, GAMES, QUESTIONS, ANSWERS, RATINGS, AGREEMENT)


def problems_of(part: StudyPart) -> list[Problem]:
    """Changes to the protocol. The gaps come from `sources.gap_problems`."""
    cohort = StudyCohort(part.study)
    counted = [visit for visit in part.whole_visits if visit in cohort]
    changes = protocol_changes(part.study.readable_protocol(), counted)
    return [Problem(each, serious=False) for each in changes]


def tables_of(
    part: StudyPart, jobs: int | None = None, known: Iterable[Reading] = ()
) -> list[tuple[Table, list[Row]]]:
    """Recordings that are already `known` are not read again."""
    readings = read_recordings(part.whole_visits, jobs, known=known)
    check_recordings(part.whole_visits, jobs)
    cohort, visits = StudyCohort(part.study), part.whole_visits
    agreements: list[Row] = [
        (" | ".join(each.raters), each.games, each.same, each.statistic, each.value)
        for each in agreement(judgements([visit for visit in visits if visit in cohort]))
    ]
    gaps: list[Row] = [(os.fsencode(gap.message).decode(errors="replace"),) for gap in part.gaps()]
    return [
        (PARTICIPANTS, [_participant(visit, cohort) for visit in visits]),
        (GAMES, [row for visit in visits for row in _games(visit, cohort, readings)]),
        (QUESTIONS, list(_questions(visits))),
        (ANSWERS, [row for visit in visits for row in _answers(visit, cohort)]),
        (RATINGS, list(_ratings(visits))),
        (AGREEMENT, agreements),
        *([(GAPS, gaps)] if gaps else []),
    ]


def _who(visit: StoredVisit) -> tuple[str, str, int]:
    return visit.participant, visit.code, int(visit.pilot)


def _time(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")


def _participant(visit: StoredVisit, cohort: StudyCohort) -> Row:
    step, consent, steps = visit.next_step(), visit.consent, visit.schedule.steps
    ahead = steps[visit.position() :]
    lessons = next((entry.value for entry in visit.entries_of(Key("tutorial"))), None)
    return (
        *_who(visit),
        consent.bot,
        int(visit in cohort),
        int(visit.state == "finished"),
        step.name if step else None,
        len(visit.kept),
        len(visit.schedule.games),
        visit.schedule.order,
        len(visit.entries_of("resumed")),
        _time(consent.time),
        consent.station,
        consent.digest,
        visit.schedule.group,
        visit.state,
        ahead[0].key.visit - 1 if ahead else visit.schedule.visits,
        visit.excluded,
        len(visit.failed("flag")),
        " | ".join(lessons or ["none"]) if isinstance(lessons, tuple) else None,
        " | ".join(consent.options),
    )


def _games(visit: StoredVisit, cohort: StudyCohort, readings: Mapping[Path, Reading]) -> Iterator[Row]:
    steps = {game.number: game for game in visit.schedule.games}
    for attempt in visit.attempts:
        step = steps.get(attempt.game)
        reason = cohort.why_left_out(visit, attempt)
        quality = readings[attempt.path].quality if attempt.finished else None
        yield (
            *_who(visit),
            attempt.session,
            attempt.game,
            attempt.number,
            step.condition if step else None,
            attempt.outcome,
            attempt.score,
            int(not reason),
            reason,
            "; ".join(quality.flags()) if quality else None,
            step.key.visit if step else None,
            visit.schedule.group,
            step.settings.game if step else None,
        )


def _questions(visits: list[StoredVisit]) -> Iterator[Row]:
    """In the protocol's order, whichever order a participant saw."""
    for digest, consent in {visit.consent.digest: visit.consent for visit in visits}.items():
        items = {item["id"]: item for item in consent.protocol.get("questions", [])}
        for table in consent.protocol.get("questionnaires", []):
            items |= {f"{table['id']}.{item['id']}": item for item in table.get("items", [])}
        asked = {question.id: question for question in consent.schedule.questions}
        for item in (asked[name] for name in dict.fromkeys([*items, *asked]) if name in asked):
            listed = items.get(item.id, {}).get("choices") or consent.protocol.get("styles", {})
            options = " | ".join(_options(item, listed))
            scoring = item.questionnaire, item.subscale, int(item.reverse), item.otherwise
            yield digest, item.id, item.type, item.when, item.text, options, *scoring


def _options(item: Question, listed: Iterable[str]) -> list[str]:
    pairs: Iterable[tuple[object, str]]
    if item.type == "scale":
        pairs = item.point_labels.items()
    else:
        pairs = ((item.codes.get(name, ""), name) for name in listed if name in item.options)
    return [f"{value} {label}".strip() for value, label in pairs]


def _answers(visit: StoredVisit, cohort: StudyCohort) -> Iterator[Row]:
    schedule, counted = visit.schedule, {entry.step for _, entry in cohort.answers(visit)}
    for question, entry in visit.answers():
        key = entry.step
        assert isinstance(key, Key)
        labels: dict[object, str] = dict(zip(question.points, question.labels, strict=False))
        for value in entry.value if isinstance(entry.value, tuple) else [entry.value]:
            chosen = value if isinstance(value, str) and question.options else None
            yield (
                *_who(visit),
                question.id,
                question.type,
                question.when,
                _choice_in_data(question, chosen) if chosen else value,
                _time(entry.time),
                key.visit,
                schedule.group,
                schedule.condition_of(key),
                key.game or None,
                entry.response_ms,
                chosen if question.codes else labels.get(value),
                score_of(question, value) if question.numeric else None,
                int(key in counted),
            )


def _choice_in_data(question: Question, choice: str) -> str | float:
    """Its code, if any. A choice such as -2 is a number, as on a scale, and so needs no escaping."""
    if not question.codes and _SIGNED_NUMBER.fullmatch(choice):
        return float(choice) if "." in choice else int(choice)
    return question.codes.get(choice, choice)


def _ratings(visits: list[StoredVisit]) -> Iterator[Row]:
    by_code = {visit.code: visit for visit in visits}
    for rater, ratings in latest_ratings(visits).items():
        for session, rating in ratings.items():
            yield (
                *_who(by_code[rating.visit]),
                session,
                rater,
                rating.style,
                _time(rating.time),
                rating.viewing_ms,
            )
