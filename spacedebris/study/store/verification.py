"""Verifying a study's recordings without repeating the slow part.

Each game is replayed, and its every frame and word compared, when its visit ends. The visit keeps a
fingerprint of each file that passed. A file that still has that fingerprint is not replayed again.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from spacedebris import __version__
from spacedebris.recording import Progress, Verdict, map_files, seconds_for, verify
from spacedebris.study.store.attempts import Attempt
from spacedebris.study.store.stored_visit import StoredVisit


def verify_visit(visit: StoredVisit) -> list[Verdict]:
    """Checks the finished games in depth, and returns the verdicts of those that fail."""
    verdicts = [verify(attempt.path, deep=True) for attempt in visit.kept.values()]
    with suppress(OSError):  # Without the entry, later commands only take longer.
        visit.add("verified", tuple(fingerprint(each.path) for each in verdicts if each.ok))
    return [each for each in verdicts if not each.ok]


def check_recordings(
    visits: Sequence[StoredVisit],
    jobs: int | None = None,
    progress: Progress | None = None,
    *,
    unfinished: bool = False,
    again: bool = False,
) -> dict[Path, Verdict]:
    """The verdict of each finished game. One that fails is noted in its visit: it is a gap, and never counts.

    `unfinished` adds the interrupted games, and `again` replays even the files that have passed before.
    """
    owned = [(visit, each) for visit in visits for each in visit.attempts if unfinished or each.finished]
    unsure = [attempt.path for visit, attempt in owned if again or not _still_verified(visit, attempt)]
    verdicts = {attempt.path: Verdict(attempt.path, attempt.session, "verified") for _, attempt in owned}
    replayed = map_files(
        partial(verify, deep=True), unsure, jobs, progress, seconds=seconds_for(unsure, 0.04)
    )
    verdicts |= {verdict.path: verdict for verdict in replayed}
    for visit, attempt in owned:
        if not attempt.fault and not verdicts[attempt.path].ok:
            visit.failed_replays[attempt.path] = verdicts[attempt.path]
    return verdicts


def _still_verified(visit: StoredVisit, attempt: Attempt) -> bool:
    values = [entry.value for entry in visit.entries_of("verified")]
    marks = [mark for own in values if isinstance(own, tuple) for mark in own]
    if not (marks and attempt.finished and attempt.same_rules):
        return False
    # A pass under the release that the visit began with still shows that the file is as it was recorded.
    return any(
        fingerprint(attempt.path, version) in marks for version in {__version__, visit.consent.version}
    )


def fingerprint(path: Path, version: str = __version__) -> str:
    return hashlib.sha256(version.encode() + path.read_bytes()).hexdigest()
