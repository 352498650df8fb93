"""What should be in a study's folder and is not, as after a half-finished copy."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spacedebris.phrases import listed, plural
from spacedebris.study.protocol.steps import Form, RecordedPlay
from spacedebris.study.store.attempts import numbers_in_name
from spacedebris.study.store.stored_visit import StoredVisit

REMEDY = "Copy it again from its station or a backup."


class Gap(NamedTuple):
    path: Path  # the file, or the folder that lacks it
    message: str  # names the path, the cause and the remedy


def gaps_in(visit: StoredVisit, quick: bool = False) -> Iterator[Gap]:
    """If `quick`, recordings that have the expected names and sizes are not read."""
    folder, behind = visit.folders[0], visit.schedule.steps[: visit.position()]

    def missing(what: str) -> Gap:
        return Gap(folder, f"{visit.participant}: {what}, in {folder}. {REMEDY}")

    lost = [step for step in behind if not isinstance(step, RecordedPlay) and not visit.is_complete(step)]
    for step in lost:
        what = "the answer to" if isinstance(step, Form) else "the record of"
        yield missing(f"{what} {step.name} is missing")
    # Counted, because version 0.1.0 skipped numbers after a visit had gone on at two stations.
    if len(visit.entries) + len(lost) < visit.last_number:
        absent = sorted(set(range(1, visit.last_number + 1)) - {entry.number for entry in visit.entries})
        yield missing(f"no file can be read for {listed([f'step-{number:03}' for number in absent])}")
    if unread := visit.ratings_expected - len(visit.ratings):
        yield missing(f"no file can be read for {plural(unread, 'rating')}")

    games = [step for step in behind if isinstance(step, RecordedPlay)]
    if quick and _look_whole(visit, games):
        return
    kept, present = visit.kept, {(attempt.game, attempt.number) for attempt in visit.attempts}
    for game in games:
        if game.number not in kept:
            yield missing(f"{game.name} was played, but its recording is missing or cut short")
    for attempt in visit.attempts:
        if attempt.fault in ("damaged", "unreadable"):
            yield Gap(attempt.path, f"{attempt.path} is {attempt.fault}. {REMEDY}")
        if failed := visit.failed_replays.get(attempt.path):
            yield Gap(attempt.path, f"{attempt.path} fails to verify: {failed.detail}. {REMEDY}")
        if attempt.number > 1 and (attempt.game, attempt.number - 1) not in present:
            yield missing(f"the recording of attempt {attempt.number - 1} at game {attempt.game} is missing")


def _look_whole(visit: StoredVisit, games: list[RecordedPlay]) -> bool:
    """Whether each game has one recording, of the size that it had. Anything less plain is read."""
    if not visit.consent.format and visit.entries_of("resumed"):  # No size tells its attempts apart.
        return False
    sizes = {}
    with suppress(OSError):
        sizes = {numbers_in_name(path): path.stat().st_size for path in visit.recordings}
    return sizes.keys() == {(game.number, 1) for game in games} and all(
        0 < sizes[game.number, 1] == (visit.recording_bytes.get(game.key) or sizes[game.number, 1])
        for game in games
    )
