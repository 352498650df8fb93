"""What studies tell an analysis about the paths that it is given: whose games, which to pass over, labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spacedebris.errors import InputError
from spacedebris.phrases import listed
from spacedebris.recording.container import header_of
from spacedebris.study.protocol.steps import Key
from spacedebris.study.results.agreement import agreement
from spacedebris.study.results.changes import protocol_changes
from spacedebris.study.results.cohort import StudyCohort
from spacedebris.study.results.ratings import judgements
from spacedebris.study.store.parts import StudyPart, distinct_ids, study_parts
from spacedebris.study.store.search import studies_around
from spacedebris.study.store.stored_visit import StoredVisit
from spacedebris.study.store.verification import check_recordings

Labels = dict[str, dict[str, tuple[str, ...]]]  # source → session → styles


@dataclass
class Selection:
    recordings: dict[Path, str] = field(default_factory=dict)  # → participant
    distinct_ids: dict[Path, str] = field(default_factory=dict)  # → participant, named apart from namesakes
    left_out: dict[Path, str] = field(default_factory=dict)  # → why
    labels: Labels = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what is missing or damaged
    only_studies: bool = False  # whether the paths name nothing but studies, or folders of their visits


def select(paths: Sequence[Path], jobs: int | None = None) -> Selection:
    """What all the studies at, under or around `paths` say about their recordings."""
    parts = study_parts(paths)
    joined = Selection(distinct_ids=distinct_ids(parts))
    for part in parts:
        check_recordings(part.visits, jobs)
        _add(joined, part)
    joined.only_studies = any(part.has_tables for part in parts) and all(
        path.is_dir() and studies_around(path) for path in paths
    )
    if joined.only_studies and not joined.recordings:
        reasons = listed(list(dict.fromkeys(joined.left_out.values())), 3)
        lack = f"that count ({reasons})" if reasons else "yet"
        advice = f"{paths[0]} has no finished games {lack}. See `spacedebris study status`."
        raise InputError("\n".join([advice, *joined.gaps]))
    return joined


def _add(selection: Selection, part: StudyPart) -> None:
    study = part.study
    cohort = StudyCohort(study, all(visit.pilot for visit in part.visits))
    if part.has_tables:
        selection.left_out |= dict.fromkeys(part.unclaimed, "not part of any readable visit of this study")
    selection.left_out |= part.withdrawn
    for path, visit in part.owners.items():
        if reason := _why_left_out(path, visit, cohort, part):
            selection.left_out[path] = reason
        else:
            selection.recordings[path] = visit.participant
    visits = [visit for visit in part.visits if visit in cohort]
    by_rater, labels = judgements(visits), _questionnaires(visits)
    for rater, styles in by_rater.items():
        labels[f"rater {rater}"] = {session: (style,) for session, style in styles.items()}
    for source, own in labels.items():
        if own:
            selection.labels.setdefault(source, {}).update(own)
    if visits and cohort.pilots:
        selection.notes.append("These games are pilots, played by bots. They say nothing about people.")
    selection.notes += protocol_changes(study.readable_protocol(), visits)
    selection.notes += map(str, agreement(by_rater))
    selection.gaps += [gap.message for gap in part.gaps()]


def _why_left_out(path: Path, visit: StoredVisit, cohort: StudyCohort, part: StudyPart) -> str:
    """A copy of a recording stands for it only where the paths do not include the original."""
    attempt = next((each for each in visit.attempts if each.path == path), None)
    if attempt is None:
        header = header_of(path)
        attempt = next((each for each in visit.attempts if header and each.session == header.session), None)
        if attempt is None:
            return f"a game of {visit.participant} in another visit's folder; move it to {visit.folders[0]}"
        if attempt.path in part.owners:
            return "a copy of another file"
    return cohort.why_left_out(visit, attempt)


def _questionnaires(visits: list[StoredVisit]) -> Labels:
    by_question: Labels = {}
    for visit in visits:
        kept = visit.kept
        for question, entry in visit.answers():
            if question.type == "styles" and isinstance(entry.value, tuple):
                about = [game.number for game in visit.schedule.games if _is_about(entry.step, game.key)]
                sessions = (kept[number].session for number in about if number in kept)
                by_question.setdefault(question.id, {}).update(dict.fromkeys(sessions, entry.value))
    several = len(by_question) > 1
    return {
        f"questionnaire {name}" if several else "questionnaire": each for name, each in by_question.items()
    }


def _is_about(asked: Key | str, game: Key) -> bool:
    """An answer describes the game or block that it follows. Otherwise it holds until it is asked again."""
    if not isinstance(asked, Key):
        return False
    if not asked.block:
        return game.visit >= asked.visit
    return (game.visit, game.block) == (asked.visit, asked.block) and asked.game in (0, game.game)
