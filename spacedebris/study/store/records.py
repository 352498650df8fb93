"""The small JSON files in a visit's folder.

Each is written once, under a name that no other station can choose. Copying folders over each other
therefore only ever adds files, whichever copy is the older.
"""

import hashlib
import platform
import re
import secrets
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from spacedebris.files import read_json_bytes, write_atomically
from spacedebris.study.protocol.steps import WHEN, Schedule, Wait
from spacedebris.study.visit.progress import Entry, Time, now

FORMAT = 1  # Files without a format were written by version 0.1.0, and count as format 0.
CONSENT_FILE = "visit.json"

CODE = re.compile(r"v[0-9a-f]{10}")
# These are searched for within a name, because copies are called "Copy of …" or "… (conflicted copy)".
CONSENT_NAME = re.compile(r"visit.*\.json")
ENTRY_NAME = re.compile(rf"step-(\d{{1,6}})-{CODE.pattern}.*\.json")
RATING_NAME = re.compile(rf"rating-{CODE.pattern}.*\.json")
PROGRESS_NAME = re.compile(r"progress-(\d{1,6})-(\d{1,6})")
RATED_NAME = re.compile(r"rated-(\d{1,6})")


class NewerFormatError(ValueError):
    pass


def _check_time(time: datetime) -> None:
    if not 1900 <= time.year < 3000:  # near the calendar's ends, another zone or a later day overflows
        raise ValueError("no clock gives such a time")


class Consent(Struct, frozen=True, kw_only=True):
    """Opens a visit. It is read without the protocol's schema, and its schedule is never planned again."""

    format: int = FORMAT
    time: Time = field(default_factory=now)
    station: str
    visit: str
    participant: str
    bot: str | None
    order: tuple[int, ...]
    version: str
    digest: str
    protocol: dict[str, Any]
    schedule: Schedule
    options: tuple[str, ...] = ()  # the ids of the consent options that were ticked
    online: bool = False
    trial: bool = False  # a person trying the study out, who counts as a pilot

    def __post_init__(self) -> None:
        _check_time(self.time)


class StoredEntry(Entry, frozen=True, kw_only=True):
    format: int = FORMAT
    visit: str
    recording_bytes: int | None = None  # lets a finished game be checked without reading it

    def __post_init__(self) -> None:
        _check_time(self.time)
        if not 0 <= self.number < 10**6:
            raise ValueError("an entry's number must fit in its file's name")


class Rating(Struct, frozen=True, kw_only=True):
    """`style` is None where the rater could not tell. A correction has a higher `revision`."""

    format: int = FORMAT
    time: Time = field(default_factory=now)
    station: str
    visit: str
    rater: str
    session: str
    style: str | None
    revision: int
    viewing_ms: int | None = None  # how long the rater has had this game on the screen, in all

    def __post_init__(self) -> None:
        _check_time(self.time)


class _Item(Struct):
    id: str
    choices: list[str] = []
    items: list["_Item"] = []


class _UsedSettings(Struct):
    """The parts of a stored protocol that exports read."""

    games: dict[str, Any] = {}
    styles: dict[str, str] = {}
    questions: list[_Item] = []
    questionnaires: list[_Item] = []


def check_consent(consent: Consent) -> None:
    """Raises ValueError for what its types allow but no release has written, as after an edit by hand."""
    msgspec.convert(consent.protocol, _UsedSettings)
    schedule = consent.schedule
    keys, blocks = [step.key for step in schedule.steps], len(schedule.conditions) or 1
    if not (
        CODE.fullmatch(consent.visit)  # it names files
        and keys
        and all(1 <= key.visit <= len(keys) and 0 <= key.block <= blocks for key in keys)
        and all(each.when in WHEN for each in schedule.questions)
        and all(each.max - each.min < 10**6 for each in schedule.questions if each.type == "scale")
        and all(0 <= step.days < 10**5 for step in schedule.steps if isinstance(step, Wait))
    ):
        raise ValueError("not a possible visit")


def write_record(path: Path, record: Consent | StoredEntry | Rating) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(record)) + b"\n")


def read_fields(path: Path) -> dict[str, Any]:
    """A record's fields, in whichever format it has. Raises OSError or ValueError."""
    fields = msgspec.json.decode(read_json_bytes(path), type=dict[str, Any])
    if msgspec.convert(fields.get("format", 0), int) > FORMAT:
        raise NewerFormatError
    return fields


def old_order(record: Consent | Rating) -> tuple[int, float]:
    """A sort key for format 0, which has no order but the clock's. Newer records tie, and come after."""
    return record.format, 0 if record.format else record.time.timestamp()


def new_code() -> str:
    # The letter keeps spreadsheets from reading a code such as 12e45678 as a number.
    return "v" + secrets.token_hex(5)


def station_code(folder: Path) -> str:
    """Tells apart the copies of a study, without naming the machine. It cannot live in the copied folder."""
    return "s" + hashlib.sha256(repr((platform.node(), folder.resolve())).encode()).hexdigest()[:5]
