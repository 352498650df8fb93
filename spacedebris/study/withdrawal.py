"""Removing a participant from a study, and giving a visit another id."""

import mmap
import re
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from spacedebris.errors import InputError
from spacedebris.phrases import listed
from spacedebris.recording import SUFFIX, UnreadableError, read_container
from spacedebris.study.finding import PROTOCOL_FILE
from spacedebris.study.folder import LOCK_FILE, PARTICIPANTS, WITHDRAWN, Study
from spacedebris.study.ids import checked_id, key_of
from spacedebris.study.visit import RENAMED, Visit

MARKER = "A withdrawn visit had this random code. Keep this file: it reveals any copy that comes back.\n"
REPORT_FILES = (".html", ".json", ".csv", ".npz", ".svg")


class Withdrawal:
    """What the study holds on one participant, or on the one visit of theirs that has the given `code`."""

    def __init__(self, study: Study, participant: str, code: str | None = None) -> None:
        self.study, self.participant = study, checked_id(participant)
        self._code = code
        self._gather()
        if not self.visits and not self.leftovers:
            which = f"no visit {code} by" if code else "no participant"
            raise InputError(
                f"{study.folder} has {which} {self.participant}. `study status` lists those it has."
            )
        if (back := [visit for visit in self.visits if visit in study.returned]) and back != self.visits:
            others = listed([visit.code for visit in self.visits if visit not in back])
            raise InputError(
                f"The id {self.participant} has a withdrawn visit that came back ({back[0].code}), "
                f"and another that may be someone else's ({others}). Name one with --visit."
            )

    def carry_out(self) -> list[Path]:
        """Deletes it all, and returns the reports and exports in the folder that still include them."""
        study = self.study
        with study.reserved(self.participant):
            study.read()
            self._gather()
            traces = self._traces()
            # Marked first, so that a removal that is cut short still shows in `study status`.
            (study.folder / WITHDRAWN).mkdir(exist_ok=True)
            for visit in self.visits:
                (study.folder / WITHDRAWN / f"{visit.code}.txt").write_bytes(MARKER.encode())
            folders = [folder for visit in self.visits for folder in visit.folders]
            for path in (*self.leftovers, *folders):
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink(missing_ok=True)
        for home in {study.home_of(self.participant), *self._homes(), *(each.parent for each in folders)}:
            if home.name != PARTICIPANTS and {each.name for each in home.glob("*")} <= {LOCK_FILE}:
                shutil.rmtree(home, ignore_errors=True)
        study.read()
        return sorted(_mentioning(study, traces))

    def _gather(self) -> None:
        study, key = self.study, key_of(self.participant)
        everyone = [*study.visits, *study.returned]
        self.visits = [visit for visit in everyone if visit.key == key and self._code in (None, visit.code)]
        codes = {visit.code for visit in self.visits}
        others = {visit.code for visit in everyone} - codes
        # Copies of their recordings elsewhere in the folder, and whatever of theirs is too damaged to read.
        self.leftovers = []
        for path in study.stray_recordings():
            with suppress(UnreadableError):
                header = read_container(path, header_only=True).header
                theirs = not self._code and key_of(header.player or "") == key
                if header.study.get("visit") in codes or (theirs and header.study.get("visit") not in others):
                    self.leftovers.append(path)
        if not self._code:
            known = study.visit_folders()
            inside = (path for home in self._homes() for path in home.iterdir())
            self.leftovers += [path for path in inside if path not in known and path.name != LOCK_FILE]

    def _homes(self) -> list[Path]:
        homes = self.study.folder.glob(f"**/{PARTICIPANTS}/*")
        return [home for home in homes if home.is_dir() and key_of(home.name) == key_of(self.participant)]

    def _traces(self) -> re.Pattern[bytes]:
        codes = [visit.code for visit in self.visits]
        codes += [attempt.session for visit in self.visits for attempt in visit.attempts if attempt.session]
        # UTF-32 is how NumPy's files hold text.
        patterns = [re.escape(code.encode(form)) for code in codes for form in ("utf-8", "utf-32-le")]
        if not self._code and not re.fullmatch(r"[1-9]\d*|0|.", self.participant):  # 7 is in every table.
            names = {self.participant, *(visit.participant for visit in self.visits)}
            patterns += [rb"%b(?<![\w.-]%b)(?![\w-])" % ((re.escape(name.encode()),) * 2) for name in names]
        return re.compile(b"|".join(patterns) or rb"(?!)")


def _mentioning(study: Study, traces: re.Pattern[bytes]) -> Iterator[Path]:
    visits = study.visit_folders()
    files = [
        path
        for path in study.folder.rglob("*")
        if path.is_file() and path.parent not in visits and path.parent.name != WITHDRAWN
        if path.name != PROTOCOL_FILE and path.suffix != SUFFIX and path.stat().st_size
    ]
    found = {path for path in files if _mentions(path, traces)}
    # A report, with its vectors and figures, is made from the tables beside it, even where it names nobody.
    reports = {path.parent for path in found if (path.parent / "report.html").exists()}
    for path in files:
        home = path.parent.parent if path.parent.name == "figures" else path.parent
        if path in found or (home in reports and path.suffix in REPORT_FILES):
            yield path


def _mentions(path: Path, traces: re.Pattern[bytes]) -> bool:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                return any(
                    traces.search(name.encode() + b" " + archive.read(name)) for name in archive.namelist()
                )
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as contents:
            return traces.search(contents) is not None
    except (OSError, RuntimeError, zipfile.BadZipFile):
        return True  # What cannot be searched (locked by Excel, encrypted) may include them.


def rename(study: Study, code: str, participant: str) -> Visit:
    """For two people who were given one id. The recordings keep the old id in their headers."""
    participant = checked_id(participant)
    visit = next((visit for visit in study.visits if visit.code == code), None)
    if visit is None:
        raise InputError(f"{study.folder} has no visit {code}. `study status` gives the code of each visit.")
    if study.visits_of(participant):
        raise InputError(f"The id {participant} is already in use. Choose another.")
    with study.reserved(visit.participant):
        visit.add(RENAMED, study.station, participant)
    return visit
