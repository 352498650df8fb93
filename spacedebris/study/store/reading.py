"""Reading a study's folder: which visit each file belongs to, however the folders were copied and merged."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from spacedebris.names import natural
from spacedebris.recording import SUFFIX
from spacedebris.recording.container import header_of
from spacedebris.study.store import migration, records
from spacedebris.study.store.attempts import visit_in
from spacedebris.study.store.gaps import REMEDY, Gap
from spacedebris.study.store.records import CODE, CONSENT_FILE, Consent, Rating, StoredEntry, read_fields
from spacedebris.study.store.search import ENROLLED, PARTICIPANTS, WITHDRAWN, walk
from spacedebris.study.store.stored_visit import StoredVisit

# The migration raises the last three for an old file whose fields are not what they should be.
UNREADABLE = (OSError, ValueError, RecursionError, LookupError, TypeError, AttributeError)
_SYSTEM_NAMES = (
    ".",
    "lost+found",
    "System Volume Information",
    "$RECYCLE.BIN",
)  # closed to users, and no gap


class Fragment(NamedTuple):
    """What there is of a visit whose `visit.json` is missing or damaged."""

    code: str
    participant: str  # as its recordings or its place say
    folder: Path


def read_consent(path: Path) -> Consent:
    fields = read_fields(path)
    consent = msgspec.convert(fields if "format" in fields else migration.migrate_consent(fields), Consent)
    records.check_consent(consent)
    return consent


class Inventory:
    """All that is under `root`, at any depth and through links."""

    def __init__(self, root: Path, station: str) -> None:
        self.withdrawn: set[str] = set()  # visits' codes
        self.files: list[Path] = []
        self.recordings: list[Path] = []
        self.code_of: dict[Path, str] = {}  # the visit of each folder and file that is known to have one
        self.fragments: list[Fragment] = []
        self._gaps: list[Gap] = []
        self._consents: dict[str, Consent] = {}
        self._folders: dict[str, list[Path]] = defaultdict(list)
        self._entries: dict[str, list[tuple[int, str, StoredEntry]]] = defaultdict(list)
        self._ratings: dict[str, dict[Rating, None]] = defaultdict(dict)
        self._progress: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._rated: dict[str, int] = defaultdict(int)
        self._step_keys: dict[str, dict[str, migration.Fields]] = {}

        unreachable: list[Path] = []
        listing = list(walk(root, unreachable))
        for path in (path for path in unreachable if not path.name.startswith(_SYSTEM_NAMES)):
            remedy = "Connect its drive or allow access to it, or remove it if it is a link to nothing."
            self._gaps.append(Gap(path, f"{path} cannot be opened. {remedy}"))
        for folder, names in listing:
            self._read_consents(folder, names)
        for folder, names in listing:
            for name in names:
                self._read_file(folder / name, self.code_of.get(folder, ""))
        self.visits = self._assemble(station)
        self._find_fragments()
        for folder, names in listing:
            if folder.name == ENROLLED:
                self._check_roll(folder, names)

    @property
    def gaps(self) -> list[Gap]:
        """Those in files and folders. What a visit's readable files show to be missing is not among them."""
        return [gap for gap in self._gaps if self.code_of.get(gap.path) not in self.withdrawn]

    def is_visit_folder(self, folder: Path) -> bool:
        """False for a folder of the researcher's that merely has a copy of a `visit.json`."""
        return folder in self.code_of and bool(CODE.match(folder.name))

    def _read_consents(self, folder: Path, names: list[str]) -> None:
        if folder.name.lower().startswith(WITHDRAWN):
            self.withdrawn.update(code[0] for name in names if (code := CODE.match(name)))
        candidates = [name for name in names if records.CONSENT_NAME.search(name.lower())]
        # An id, or a folder of the researcher's, may look like a code too.
        in_place = folder.parent.parent.name == PARTICIPANTS
        may_be_a_visit = in_place or candidates or any(map(records.ENTRY_NAME.search, names))
        if named := CODE.match(folder.name) if may_be_a_visit else None:
            self._add_folder(named[0], folder)
        for name in sorted(candidates, key=lambda name: name != CONSENT_FILE):
            path = folder / name
            with self._reading(path, is_expected=bool(named)):
                consent = read_consent(path)
                self.code_of[path] = consent.visit
                if self._consents.setdefault(consent.visit, consent) != consent:
                    self._gaps.append(Gap(path, f"{path} differs from another copy. Remove the wrong one."))
                if name == CONSENT_FILE:
                    self._add_folder(consent.visit, folder)
                elif named and CONSENT_FILE not in names:
                    remedy = f"{name} was read in its place. Rename that to {CONSENT_FILE}."
                    self._gaps.append(Gap(folder, f"{folder / CONSENT_FILE} is missing, so {remedy}"))

    def _add_folder(self, code: str, folder: Path) -> None:
        if folder not in self.code_of:
            self.code_of[folder] = code
            self._folders[code].append(folder)

    def _read_file(self, path: Path, code: str) -> None:
        """`code` is that of the folder. A file that names its own visit is believed instead."""
        self.files.append(path)
        name = path.name.lower()
        if name.endswith(SUFFIX):
            self.recordings.append(path)
            if code := code or visit_in(header_of(path)):
                self.code_of[path] = code
        elif (entry := records.ENTRY_NAME.search(name)) or records.RATING_NAME.search(name):
            with self._reading(path, is_expected=bool(code)):
                fields = read_fields(path)
                if code := fields.get("visit", code):
                    self._read_record(path, fields, code, int(entry[1]) if entry else None)
        elif code and (marker := records.PROGRESS_NAME.search(name)):
            self._progress[code].append((int(marker[1]), int(marker[2])))
        elif code and (marker := records.RATED_NAME.search(name)):
            self._rated[code] = max(self._rated[code], int(marker[1]))

    def _read_record(self, path: Path, fields: migration.Fields, code: str, number: int | None) -> None:
        """An entry, or a rating if there is no `number`."""
        is_old = "format" not in fields
        if number is None:
            rating = msgspec.convert(migration.migrate_rating(fields, code) if is_old else fields, Rating)
            self._ratings[code][rating] = None
        elif code in self._consents:
            if is_old:
                fields = migration.migrate_entry(fields, code, number, self._keys_by_name(code))
            self._entries[code].append((number, path.name, msgspec.convert(fields, StoredEntry)))
        self.code_of[path] = str(code)

    def _keys_by_name(self, code: str) -> dict[str, migration.Fields]:
        if code not in self._step_keys:
            steps = self._consents[code].schedule.steps
            self._step_keys[code] = {step.name: msgspec.to_builtins(step.key) for step in steps}
        return self._step_keys[code]

    @contextmanager
    def _reading(self, path: Path, is_expected: bool) -> Iterator[None]:
        """A file that cannot be read is a gap in a visit's folder. Elsewhere it may be the researcher's."""
        try:
            yield
        except UNREADABLE as error:
            if is_expected:
                self.code_of[path] = self.code_of[path.parent]
                cause = f"is damaged and was not read. {REMEDY}"
                if isinstance(error, records.NewerFormatError):
                    cause = "was written by a newer release, and was not read. Upgrade SpaceDebris."
                self._gaps.append(Gap(path, f"{path} {cause}"))

    def _assemble(self, station: str) -> list[StoredVisit]:
        homes = {self.code_of[path]: path.parent for path in reversed(self.files) if path in self.code_of}
        visits = {}
        for code, consent in self._consents.items():
            folders = sorted(self._folders[code], key=lambda folder: folder.name != code) or [homes[code]]
            entries = [entry for *_, entry in sorted(self._entries[code], key=lambda each: each[:2])]
            visit = visits[code] = StoredVisit(consent, folders, station, entries)
            visit.ratings = list(self._ratings[code])
            visit.ratings_expected = max(len(visit.ratings), self._rated[code])
            for marker in self._progress[code]:
                visit.reached(*marker)
        for path in self.recordings:
            if owner := visits.get(self.code_of.get(path, "")):
                owner.recordings.append(path)
        for visit in visits.values():  # An original is preferred to a copy that was put elsewhere.
            visit.recordings.sort(
                key=lambda path: (path.parent not in visit.folders, path.name[:5] != "game-")
            )
        return sorted(
            visits.values(),
            key=lambda visit: (natural(visit.participant)[0], records.old_order(visit.consent), visit.code),
        )

    def _check_roll(self, folder: Path, names: list[str]) -> None:
        for code in filter(CODE.fullmatch, names):
            self.code_of[path := folder / code] = code
            if code not in self._consents and code not in self._folders:
                lack = f"The visit {code} was begun, but is no longer in {folder.parent / PARTICIPANTS}"
                remedy = f"{REMEDY} If you removed it on purpose, delete {path} too."
                self._gaps.append(Gap(path, f"{lack}. {remedy}"))

    def _find_fragments(self) -> None:
        unknown = [path for path in self.recordings if self.code_of.get(path) not in self._consents]
        players = {visit_in(header): header.player for header in map(header_of, unknown) if header}
        for code in sorted(self._folders.keys() - self._consents.keys()):
            folder = self._folders[code][0]
            fragment = Fragment(code, players.get(code) or folder.parent.name, folder)
            self.fragments.append(fragment)
            lack = f"{folder} has no readable {CONSENT_FILE}, so the visit of {fragment.participant}"
            self._gaps.append(Gap(folder, f"{lack} cannot be read. {REMEDY}"))
