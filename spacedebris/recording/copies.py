"""One file for each session, when folders have been copied into each other."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from spacedebris.recording.container import UnreadableError, read_container


def without_copies(files: Sequence[Path]) -> tuple[list[Path], list[tuple[Path, Path]]]:
    """The fullest file of each session id, and each other copy paired with the one that was kept."""
    by_session: dict[str | Path, list[Path]] = defaultdict(list)
    for path in files:
        try:
            by_session[read_container(path, header_only=True).header.session].append(path)
        except UnreadableError:
            by_session[path].append(path)  # whoever reads it will say why
    kept: list[Path] = []
    copies: list[tuple[Path, Path]] = []
    for twins in by_session.values():
        best = max(twins, key=_fullness) if len(twins) > 1 else twins[0]
        kept.append(best)
        copies += [(twin, best) for twin in twins if twin != best]
    return kept, copies


def _fullness(path: Path) -> tuple[int, bool]:
    contents = read_container(path)
    return len(contents.records), contents.harm is None
