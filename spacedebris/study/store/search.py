"""Finding studies from the paths that a user names, and the files in a study."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

PROTOCOL_FILE = "study.toml"
PARTICIPANTS = "participants"
WITHDRAWN = "withdrawn"
ENROLLED = "enrolled"  # holds an empty file for each visit, which reveals the loss of its whole folder


def is_study(path: Path) -> bool:
    """A folder of visits is a study even while its protocol is missing, as after a half-finished copy."""
    if os.path.isfile(path / PROTOCOL_FILE):  # noqa: PTH113  # Path.is_file raises where access is denied
        return True
    return os.access(path / PARTICIPANTS, os.R_OK) and any(path.glob(f"{PARTICIPANTS}/*/v*/visit.json"))


def studies_around(folder: Path) -> list[Path]:
    """The studies that are or contain `folder`, from the inside out."""
    written = Path(os.path.abspath(folder))  # noqa: PTH100  # links must stay as they are written
    found = [each for each in (written, *written.parents) if is_study(each)]
    if not folder.is_absolute():
        found = [Path(os.path.relpath(each)) for each in found]
    real, known = folder.resolve(), {each.resolve() for each in found}
    through_links = [each for each in (real, *real.parents) if each not in known and is_study(each)]
    return found + through_links


def find_studies(paths: Iterable[Path]) -> list[Path]:
    """The studies at, under or around `paths`. One inside another is a station of it, and is not listed."""
    found: dict[Path, Path] = {}
    named = {path: path.is_dir() for path in paths}
    for folder in dict.fromkeys(path if is_folder else path.parent for path, is_folder in named.items()):
        studies = studies_around(folder)[-1:]
        if not studies and folder in named:
            studies = [each for each, _ in walk(folder, stop_at=is_study) if is_study(each)]
        for study in studies:
            found.setdefault(study.resolve(), study)
    return [found[real] for real in sorted(found) if found.keys().isdisjoint(real.parents)]


def walk(
    top: Path, unreachable: list[Path] | None = None, stop_at: Callable[[Path], bool] = lambda _: False
) -> Iterator[tuple[Path, list[str]]]:
    """Each folder once, with the names of its files: the shallowest first, and linked folders last.

    Broken links and folders that cannot be listed are added to `unreachable`.
    """
    unreachable = [] if unreachable is None else unreachable
    real_top = top.resolve()
    seen = set(map(str, real_top.parents))  # a link to one of these would lead out to other studies
    waiting, linked = deque([top]), deque[Path]()
    while waiting or linked:
        folder = (waiting or linked).popleft()
        if (real := os.path.realpath(folder)) in seen:
            continue
        seen.add(real)
        names = []
        try:
            with os.scandir(folder) as listing:
                entries = [] if stop_at(folder) else sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            unreachable += [] if isinstance(error, FileNotFoundError) else [folder]  # or it has just gone
            continue
        for entry in entries:
            if entry.is_symlink() and not os.path.exists(entry):  # noqa: PTH110  # as above
                unreachable.append(folder / entry.name)
            elif entry.is_dir():
                (linked if entry.is_symlink() else waiting).append(folder / entry.name)
            elif entry.is_file() and not entry.name.startswith("._"):  # macOS's twins on memory sticks
                names.append(entry.name)
        yield folder, names
