"""A visit that lives in a study's folder, with its recordings and ratings."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from spacedebris import files
from spacedebris.errors import InputError
from spacedebris.names import folded
from spacedebris.recording import Verdict
from spacedebris.recording.copies import without_copies
from spacedebris.study.protocol.steps import AnyStep, Key, Practice, RecordedPlay
from spacedebris.study.store.attempts import Attempt, read_attempt
from spacedebris.study.store.records import CONSENT_FILE, Consent, Rating, StoredEntry, new_code, write_record
from spacedebris.study.store.search import ENROLLED, PARTICIPANTS
from spacedebris.study.visit.answers import Answer
from spacedebris.study.visit.progress import Entry, Event, Visit


class StoredVisit(Visit):
    """It may lie in several `folders`, as copies of different ages. New files go to the first."""

    def __init__(
        self, consent: Consent, folders: list[Path], station: str, entries: Iterable[StoredEntry] = ()
    ) -> None:
        self.consent, self.folders = consent, folders
        self.recordings: list[Path] = []
        self.failed_replays: dict[Path, Verdict] = {}  # as far as `check_recordings` has looked
        self.ratings: list[Rating] = []
        self.ratings_expected = 0
        self.recording_bytes: dict[Key | Event, int | None] = {}
        self._reached = 0
        distinct: dict[Entry, None] = {}
        for each in entries:
            distinct[Entry(**{name: getattr(each, name) for name in Entry.__struct_fields__})] = None
            self.recording_bytes.setdefault(each.step, each.recording_bytes)
        super().__init__(consent.schedule, distinct, station)

    @property
    def code(self) -> str:
        return self.consent.visit

    @property
    def participant(self) -> str:
        renames = self.entries_of("renamed")
        return str(renames[-1].value) if renames else self.consent.participant

    @property
    def person(self) -> str:
        """Equal for every spelling of the id."""
        return folded(self.participant)

    @property
    def label(self) -> str:
        return f"{self.participant} (pilot)" if self.pilot else self.participant

    @property
    def pilot(self) -> bool:
        return self.consent.bot is not None or self.consent.trial

    @property
    def exclusions(self) -> dict[int, str]:
        """The researcher's reasons, by game number. 0 stands for the whole person."""
        reasons = {entry.excluded_game: entry.value for entry in self.entries_of("excluded")}
        return {game: str(reason) for game, reason in reasons.items() if reason}

    @property
    def excluded(self) -> str | None:
        """The researcher's reason for excluding the whole person, if any."""
        return self.exclusions.get(0)

    @cached_property
    def attempts(self) -> list[Attempt]:
        """The fullest copy of each recording, in the order of play. Other visits' files are passed over."""
        return self._own(map(read_attempt, without_copies(self.recordings)[0]))

    def use_attempts(self, read: Sequence[Attempt]) -> None:
        """Takes its recordings as they have been read elsewhere, so that they are not read again."""
        if len({each.session for each in read}) < len(read):
            originals = without_copies(self.recordings)[0]
            read = [each for each in read if each.path in originals]
        self.attempts = self._own(read)

    def _own(self, read: Iterable[Attempt]) -> list[Attempt]:
        own = [each for each in read if each.visit == self.code or each.fault == "unreadable"]
        by_clock = not self.consent.format  # Version 0.1.0 broke ties this way, and its results must stand.
        return sorted(own, key=lambda each: (each.game, each.number, each.started * by_clock, each.session))

    @property
    def kept(self) -> dict[int, Attempt]:
        """For each game's number, the first attempt that reached its end."""
        return {attempt.game: attempt for attempt in reversed(self.attempts) if attempt.finished}

    def position(self) -> int:
        """Recordings and the progress marker also show how far the visit got."""
        steps = self.schedule.steps
        if not self.consent.format and self.entries_of("verified"):  # version 0.1.0 verified at the end
            return len(steps)
        position = max(super().position(), self._reached)
        if any(isinstance(step, RecordedPlay) for step in steps[position:]):
            begun, kept = {attempt.game for attempt in self.attempts}, self.kept
            for index, step in enumerate(steps[position:], position):
                if isinstance(step, RecordedPlay) and step.number in begun:
                    position = index + (step.number in kept)
        return position

    def is_complete(self, step: AnyStep) -> bool:
        # A crash can come between the end of a recording and the entry that says so.
        return super().is_complete(step) or (isinstance(step, RecordedPlay) and step.number in self.kept)

    def require_playable(self, step: Practice | RecordedPlay) -> None:
        """After an upgrade, the rules may no longer be those under which the visit began."""
        try:
            step.settings.setup()
        except InputError as error:
            raise InputError(
                f"The visit of {self.participant} cannot go on: {error}. "
                f"Finish it with SpaceDebris {self.consent.version}, under which it began."
            ) from None

    def reached(self, entries: int, position: int) -> None:
        """Takes note of a progress marker."""
        self.last_number, self._reached = max(self.last_number, entries), max(self._reached, position)

    def add(self, step: Key | Event, value: Answer = None, **details: Any) -> None:
        super().add(step, value, **details)
        self._mark("progress", self.last_number, self.position())

    def read_recordings_again(self) -> None:
        self.recordings = [path for path in self.recordings if path.exists()]
        vars(self).pop("attempts", None)

    def add_rating(self, rating: Rating) -> None:
        write_record(self.folders[0] / f"rating-{new_code()}.json", rating)
        self.ratings.append(rating)
        self.ratings_expected += 1
        self._mark("rated", self.ratings_expected)

    def is_on_disk(self) -> bool:
        return any(self.folders[0].glob("*visit*.json*"))  # It may be a conflicted copy.

    def save(self) -> None:
        """Writes all but the recordings: at consent, and again if the folder is taken away in mid-visit."""
        folder = self.folders[0]
        folder.parent.mkdir(parents=True, exist_ok=True)
        if folder.is_dir():
            write_record(folder / CONSENT_FILE, self.consent)
        else:  # An empty folder would look like a visit whose files are missing.
            with files.scratch_folder(folder.parent) as draft:
                write_record(draft / CONSENT_FILE, self.consent)
                files.replace(draft, folder)
            files.sync_folder(folder.parent)
        for entry in self.entries:
            self._save(entry)
        if folder.parent.parent.name == PARTICIPANTS:
            roll = folder.parents[2] / ENROLLED
            with suppress(OSError):  # The visit is safe without it.
                roll.mkdir(exist_ok=True)
                (roll / self.code).touch()

    def _mark(self, kind: str, *counts: int) -> None:
        """A marker is an empty file whose name counts what has been saved. It reveals a lost last file."""
        marker = self.folders[0] / "-".join([kind, *(f"{count:03}" for count in counts)])
        with suppress(OSError):  # What it counts is safe without it.
            marker.touch()
            for earlier in set(self.folders[0].glob(f"{kind}-*")) - {marker}:
                files.remove(earlier)

    def _save(self, entry: Entry) -> None:
        played = isinstance(entry.step, Key) and entry.step.item == "game" and self.kept.get(entry.step.game)
        size = played.path.stat().st_size if played and played.path.exists() else None
        stored = StoredEntry(**asdict(entry), visit=self.code, recording_bytes=size)
        write_record(self.folders[0] / f"step-{entry.number:03}-{new_code()}.json", stored)
