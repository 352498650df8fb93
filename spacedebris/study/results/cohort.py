"""Which visits and games count. Analysis, ratings, status and exports all ask here."""

from collections.abc import Iterator

from spacedebris.study.protocol.steps import Key, Question
from spacedebris.study.store.attempts import Attempt
from spacedebris.study.store.folder import Study
from spacedebris.study.store.stored_visit import StoredVisit
from spacedebris.study.visit.progress import Entry


class StudyCohort:
    """One visit for each person, or for each pilot. By default pilots count only while alone.

    `enrolled` has them all, and `visits` is without those who were screened out or excluded.
    """

    def __init__(self, study: Study, pilots: bool | None = None) -> None:
        self.pilots = all(visit.pilot for visit in study.visits) if pilots is None else pilots
        self._by_person: dict[str, StoredVisit] = {}
        for visit in study.visits:
            if visit.pilot == self.pilots:
                rival = self._by_person.setdefault(visit.person, visit)
                if rival is not visit and len(visit.kept) > len(rival.kept):
                    self._by_person[visit.person] = visit
        self.enrolled = list(self._by_person.values())
        self.visits = [visit for visit in self.enrolled if visit in self]

    def __contains__(self, visit: StoredVisit) -> bool:
        return not self.why_not_counted(visit)

    def answers(self, visit: StoredVisit) -> Iterator[tuple[Question, Entry]]:
        """Those that count. The answers after an excluded game go with it."""
        excluded = visit.exclusions if visit in self else None
        for question, entry in visit.answers():
            if excluded is not None and isinstance(entry.step, Key) and entry.step.game not in excluded:
                yield question, entry

    def games(self) -> Iterator[tuple[StoredVisit, Attempt]]:
        for visit in self.visits:
            yield from ((visit, each) for each in visit.attempts if not self.why_left_out(visit, each))

    def why_not_counted(self, visit: StoredVisit) -> str:
        """Empty for a visit that counts."""
        if visit.pilot != self.pilots:
            return (
                "a pilot, never analysed with people"
                if visit.pilot
                else "a person, never analysed with pilots"
            )
        if self._by_person.get(visit.person) is not visit:
            return f"the id {visit.participant} was used for two visits, and the other one counts"
        if reason := visit.excluded:
            return f"excluded: {reason}"
        return "screened out" if visit.failed("stop") else ""

    def why_left_out(self, visit: StoredVisit, attempt: Attempt) -> str:
        """Empty for a game that counts."""
        if reason := self.why_not_counted(visit):
            return reason
        if excluded := visit.exclusions.get(attempt.game):
            return f"excluded: {excluded}"
        if attempt.path in visit.failed_replays:
            return "fails to verify"
        kept = visit.kept.get(attempt.game)
        if attempt == kept:
            return ""
        if attempt.fault in ("damaged", "unreadable"):
            return attempt.fault
        if attempt.finished:
            return "this game had already been finished once"
        return "interrupted and played again" if kept else "interrupted"
