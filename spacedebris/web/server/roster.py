"""Everyone in the study, kept in step with its folder, where other commands may be at work."""

import logging
import threading
import time
from collections.abc import Collection
from contextlib import nullcontext

from spacedebris.errors import InputError
from spacedebris.names import folded
from spacedebris.study import Study
from spacedebris.study.enrolment import new_visit
from spacedebris.study.protocol.reading import font_file, picture_file
from spacedebris.study.protocol.schedule import plan_each_group
from spacedebris.study.protocol.schema import Protocol
from spacedebris.study.protocol.steps import RecordedPlay
from spacedebris.study.store.disk_space import require_room
from spacedebris.study.store.reading import Inventory
from spacedebris.study.store.search import PARTICIPANTS, WITHDRAWN
from spacedebris.study.store.stored_visit import StoredVisit
from spacedebris.web.server import limits
from spacedebris.web.server.keys import LinkKeys
from spacedebris.web.server.limits import Allowance, Refusal
from spacedebris.web.server.online_visit import Clock, OnlineVisit, names_in

MOST_PROBLEMS = 20

log = logging.getLogger(__name__)


class Roster:
    """`visits` is replaced and never changed, so any thread may read it."""

    def __init__(self, study: Study, clock: Clock = time.time) -> None:
        self.study, self.clock = study, clock
        self.protocol_mistake = ""
        self.problems: dict[str, float] = {}  # for the researcher: what went wrong, and when it last did
        self._use(study.protocol())
        self.keys = LinkKeys(study.folder)
        self.visits = {visit.code: OnlineVisit(study, visit, clock) for visit in study.visits}
        self._unreadable = {folded(each.participant) for each in study.inventory.fragments}
        self._enrolments = Allowance(*limits.ENROLMENTS, clock)
        self._lock = threading.RLock()
        self.count_players()

    def opened_by(self, key: str) -> OnlineVisit:
        if not (code := self.keys.visit_opened_by(key)):
            raise Refusal(404, "no visit has this key")
        if not (visit := self.visits.get(code)):
            if self.study.is_withdrawn(code):
                raise Refusal(410, "this visit has been withdrawn")
            raise InputError(f"A participant is waiting for the visit {code}, whose folder is missing.")
        visit.allowance.spend()
        with self._lock if visit.needs_a_place else nullcontext():  # Those who are playing must not wait.
            if not visit.needs_a_place or self._has_room_for(visit):
                visit.last_seen = self.clock()
        return visit

    def resume(self, visit: OnlineVisit) -> bool:
        """Lets someone who had stopped go on. False if the study is full."""
        with self._lock:
            if has_room := self._has_room_for(visit):
                visit.add_event("resumed")
            return has_room

    def visits_of(self, participant: str) -> list[OnlineVisit]:
        """A renamed visit is found by its first id too, which is the one in its participant's link."""
        person = folded(participant)
        return [visit for visit in self.visits.values() if person in (visit.person, visit.first_person)]

    def is_taken(self, participant: str) -> bool:
        person = folded(participant)
        return person in self._unreadable or any(visit.person == person for visit in self.visits.values())

    def place_holders(self, trial: bool = False) -> list[OnlineVisit]:
        return [visit for visit in self.visits.values() if visit.pilot == trial and visit.holds_a_place]

    def is_full(self) -> bool:
        places = self.protocol.online.places
        return places is not None and len(self.place_holders()) >= places

    def enrol(self, participant: str, code: str, options: Collection[str], trial: bool) -> OnlineVisit | None:
        """None if the id is someone else's, or the study is full."""
        with self._lock, self.study.enrolling():
            self.find_arrivals_and_departures()
            if code in self.visits:
                return self.visits[code]
            if self.study.is_withdrawn(code):
                raise Refusal(410, "this visit has been withdrawn")
            if self.is_taken(participant) or (self.is_full() and not trial):
                return None
            self._enrolments.spend()
            require_room(self.study.folder, self.schedules[0])
            peers = [visit.stored for visit in self.place_holders(trial)]
            stored = new_visit(
                self.study, self.protocol, participant, peers, options, code=code, online=True, trial=trial
            )
            self._add([stored])
            self.visits[code].last_seen = self.clock()
            return self.visits[code]

    def find_arrivals_and_departures(self) -> None:
        """Quick enough for every newcomer: it lists two folders, and reads only what is new."""
        with self._lock:
            withdrawn = {name.partition(".")[0] for name in names_in(self.study.root / WITHDRAWN)}
            withdrawn |= self.study.inventory.withdrawn
            if not withdrawn.isdisjoint(self.visits):
                self.visits = {code: visit for code, visit in self.visits.items() if code not in withdrawn}
            homes = self.study.folder / PARTICIPANTS
            for name in names_in(homes) - {visit.home for visit in self.visits.values()}:
                if not name.startswith("."):
                    found = Inventory(homes / name, self.study.station).visits
                    self._add([each for each in found if each.code not in withdrawn | self.visits.keys()])

    def refresh(self) -> None:
        """Takes in all that has changed in the folder."""
        self.read_protocol_again()
        for visit in self.visits.values():
            visit.refresh()
        with self._lock:
            self.visits = {code: visit for code, visit in self.visits.items() if not visit.missing}
            self.find_arrivals_and_departures()

    def read_protocol_again(self) -> None:
        """While study.toml has a mistake, its last good version stays in use."""
        try:
            if (protocol := self.study.protocol()) != self.protocol:
                self._use(protocol)
            self.protocol_mistake = ""
        except (InputError, OSError) as error:
            mistake = f"{error}\nUntil that is put right, newcomers get the version before it."
            if mistake != self.protocol_mistake:
                log.warning(mistake)
            self.protocol_mistake = mistake

    def count_players(self) -> None:
        since = self.clock() - 60
        visits = self.visits.values()
        self.players = sum(isinstance(each.step, RecordedPlay) and each.last_seen > since for each in visits)

    def report(self, problem: str) -> None:
        """Tells the researcher, in the terminal and on their page."""
        if problem not in self.problems:
            log.warning(problem)
        others = [each for each in self.problems.items() if each[0] != problem]
        self.problems = dict([*others, (problem, self.clock())][-MOST_PROBLEMS:])

    def _has_room_for(self, visit: OnlineVisit) -> bool:
        self.read_protocol_again()  # The researcher may just have added a place for them.
        visit.turned_away = self.is_full() and not visit.pilot and not visit.stored.excluded
        return not visit.turned_away

    def _use(self, protocol: Protocol) -> None:
        schedules = plan_each_group(protocol)
        for name in (name for schedule in schedules for name in schedule.pictures):
            picture_file(self.study.folder, name)
        if protocol.station.font:
            font_file(self.study.folder, protocol.station.font)
        self.protocol, self.schedules = protocol, schedules

    def _add(self, found: list[StoredVisit]) -> None:
        self.visits = self.visits | {each.code: OnlineVisit(self.study, each, self.clock) for each in found}
