"""One visit as the server holds it. A method that changes it returns when that is on the disk."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Literal

from spacedebris.errors import InputError
from spacedebris.names import folded
from spacedebris.recording import SUFFIX
from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.study import Study
from spacedebris.study.enrolment import holds_a_place, next_attempt
from spacedebris.study.protocol.steps import AnyStep, Break, Form, Key, Practice, RecordedPlay, Wait
from spacedebris.study.store.attempts import numbers_in_name
from spacedebris.study.store.reading import Inventory
from spacedebris.study.store.stored_visit import StoredVisit
from spacedebris.study.visit.answers import Answer, Replies
from spacedebris.study.visit.progress import Entry
from spacedebris.web.server import limits
from spacedebris.web.server.limits import Allowance, Refusal, fits_in
from spacedebris.web.server.remote_game import RemoteGame
from spacedebris.web.server.uploads import Start, Upload

Clock = Callable[[], float]  # Unix time

AWAY_SECONDS = 30 * 60  # After this long without a sign of life, a visit gives up its place.


class OnlineVisit:
    """Requests run in threads, so hold `lock` to use `stored`. Other attributes are always safe to read."""

    def __init__(self, study: Study, stored: StoredVisit, clock: Clock) -> None:
        self.stored, self._study, self._clock = stored, study, clock
        self.code, self.folder, self.pilot = stored.code, stored.folders[0], stored.pilot
        self.home = self.folder.parent.name
        self.first_person = folded(stored.consent.participant)
        self.lock = threading.RLock()
        self.allowance = Allowance(*limits.VISIT_REQUESTS, clock)
        self.quality_flags: dict[int, list[str]] = {}  # by game, for those that `upkeep` has looked at
        self.reviewed_at = -1  # the number of the last entry by then
        self.turned_away = False  # whether they last came back to a study that was full
        self._games: dict[str, RemoteGame] = {}  # by attempt
        self._names = names_in(self.folder)
        times = [stored.consent.time.timestamp(), *(entry.time.timestamp() for entry in self._steps_done())]
        with suppress(OSError):
            times += [path.stat().st_mtime for path in stored.recordings]
        self.last_seen = max(times)
        self._summarize()

    @property
    def away(self) -> bool:
        return self._clock() - self.last_seen > AWAY_SECONDS

    @property
    def missing(self) -> bool:
        return not self._names

    @property
    def holds_a_place(self) -> bool:
        return self._place_if_away if self.away else self._place_if_here

    @property
    def needs_a_place(self) -> bool:
        """Whether it has given up its place by being away, and would take one by going on."""
        return self._place_if_here and not self.holds_a_place

    @property
    def may_resume(self) -> bool:
        """Someone who has stopped is shown the debriefing, and their data would be biased after that."""
        return self.state == "stopped" and not self.stored.schedule.debriefing

    def refresh(self) -> None:
        """Takes in what other commands have done to the visit, and lets go of games that were left."""
        with self.lock:
            if self.away:
                self._games.clear()
            if (names := names_in(self.folder)) != self._names:
                for found in Inventory(self.folder, self._study.station).visits:
                    if found.code == self.code and found.last_number >= self.stored.last_number:
                        self.stored = found
                self._names = names
            elif self._summarized == date.today() and self.stored.consent.online:
                return
            self._summarize()

    def name_of(self, step: AnyStep) -> str:
        """What a page sends back, so that a stale tab cannot complete a later step, or a round twice."""
        index = [each.key for each in self.stored.schedule.steps].index(step.key)
        return (
            f"{index}.{len(self.stored.entries_of(step.key))}" if isinstance(step, Practice) else str(index)
        )

    def open_step(self, name: str) -> AnyStep | None:
        """The step of that name, if it is the next one or a form to which one may go back."""
        step = self.step if self.state in ("under way", "between visits") else None
        while step and self.name_of(step) != name:
            step = self.stored.form_before(step) if isinstance(step, Form) else None
        return step

    def seconds_until_open(self, step: AnyStep) -> float:
        """What is left of a break. Infinite before the day of the next visit, except in a trial."""
        if isinstance(step, Wait) and not self.stored.pilot:
            return float("inf") if (self.stored.due() or date.min) > date.fromtimestamp(self._clock()) else 0
        # The time that has passed is negative if the server's clock was set back.
        if isinstance(step, Break) and 0 <= (passed := self._seconds_at_this_step()) < step.seconds:
            return step.seconds - passed
        return 0

    def complete(self, step: AnyStep, answer: Answer | Replies) -> None:
        self._require_room_for_entry()
        ticks = answer if isinstance(step, Practice) and isinstance(answer, int) else 0
        if ticks and not fits_in(ticks / TICKS_PER_SECOND, self._seconds_at_this_step()):
            self.flag("practice: it held more game time than had passed")
        with self.changing():
            self.stored.submit(answer, step, correct=isinstance(step, Form))

    def add_event(self, event: Literal["stopped", "resumed"]) -> None:
        self._require_room_for_entry()
        with self.changing():
            self.stored.add(event)

    def start(self, request: Start) -> str:
        """Opens a recording of the next game, and returns the name of the attempt."""
        step = self.open_step(request.step)
        if not isinstance(step, RecordedPlay):
            raise Refusal(409, "that game is not the next step")
        if self.last_attempts().get(step.number, 0) >= limits.MOST_ATTEMPTS:
            raise Refusal(403, "that game has been begun too often")
        self.stored.require_playable(step)
        with self.changing():
            header, stem = next_attempt(self.stored, step, request.device)
            game = RemoteGame.begin(self.folder / (stem + SUFFIX), header, step.settings)
            self.stored.recordings.append(game.path)
            self.stored.read_recordings_again()
        self._games = {stem: game}
        return stem

    def receive(self, upload: Upload) -> tuple[int, bool, bool]:
        """Returns the next chunk's number, whether the game is finished, and whether the page should stop."""
        path = next((each for each in self.stored.recordings if each.stem == upload.attempt), None)
        number, attempt = numbers_in_name(path) if path else (0, 0)
        step = next((each for each in self.stored.schedule.games if each.number == number), None)
        if path is None or step is None:
            raise Refusal(404, "this visit has no such attempt")
        if upload.attempt not in self._games:
            self.stored.require_playable(step)
        # It is put back only if all goes well. Otherwise the next upload starts again from the file.
        game = self._games.pop(upload.attempt, None) or RemoteGame.reopen(path, step.settings)
        is_due = self.step is not None and self.step.key == step.key
        if not game.finished:
            try:
                game.play(upload, self._clock())
            except Refusal as refusal:
                if refusal.flag:
                    self.flag(f"{step.name}, attempt {attempt}: {refusal.reason}")
                raise
            if game.finished and not is_due:
                raise Refusal(409, "the visit has gone on without this attempt")
        game.save()
        if not game.finished:
            self._games[upload.attempt] = game
            return game.next, False, not is_due or attempt < self.last_attempts().get(step.number, 0)
        if not self.stored.entries_of(step.key):
            with self.changing():
                self.stored.read_recordings_again()
                self.stored.submit(None, step)
        return upload.first + len(upload.chunks), True, False

    def last_attempts(self) -> dict[int, int]:
        """The highest attempt's number for each game that has been begun."""
        return dict(sorted(map(numbers_in_name, self.stored.recordings)))

    def flag(self, sentence: str) -> None:
        flags = [entry.value for entry in self.stored.entries_of("flagged")]
        if sentence not in flags and len(flags) < limits.MOST_FLAGS:
            with self.changing():
                self.stored.add("flagged", sentence)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Held while files are made, so that `study withdraw` cannot miss one."""
        self.require_present()
        try:
            with self._study.reserved(self.stored.participant):
                self.require_present()
                self.refresh()
                yield
                self._names = names_in(self.folder)
        finally:
            self._summarize()

    def require_present(self) -> None:
        if self._study.is_withdrawn(self.code):
            raise Refusal(410, "this visit has been withdrawn")
        if not self.folder.is_dir():
            raise InputError(f"{self.folder} was moved or removed during the visit. Put it back.")

    def _summarize(self) -> None:
        """Kept, because each newcomer's group depends on everyone's state."""
        stored = self.stored
        self.step, self.state, self._summarized = stored.next_step(), stored.state, date.today()
        self.person = stored.person
        self._place_if_away = holds_a_place(self._study, stored)
        self._place_if_here = holds_a_place(self._study, stored, heard_from=stored.consent.online)

    def _require_room_for_entry(self) -> None:
        if len(self.stored.entries) >= len(self.stored.schedule.steps) + limits.MOST_ENTRIES:
            raise Refusal(403, "the visit has too many entries")

    def _steps_done(self) -> list[Entry]:
        return [entry for entry in self.stored.entries if isinstance(entry.step, Key)]

    def _seconds_at_this_step(self) -> float:
        began = done[-1].time if (done := self._steps_done()) else self.stored.consent.time
        return self._clock() - began.timestamp()


def names_in(folder: Path) -> set[str]:
    """Empty if the folder cannot be listed."""
    with suppress(OSError):
        return set(os.listdir(folder))  # noqa: PTH208  # names alone are much quicker than paths
    return set()
