"""What was wrong with one file of a batch, which goes on without it."""

from pathlib import Path
from typing import NamedTuple

from spacedebris.recording import HarmError


class Problem(NamedTuple):
    message: str  # names the file
    serious: bool  # data is missing that should have been there, so the command must not exit with 0


def harm_of(path: Path, harm: HarmError | None, good_ticks: int) -> Problem | None:
    if harm is None:
        return None
    message = f"{path}: {harm.status} ({harm.detail}); its {good_ticks:,} good ticks are included"
    return Problem(message, serious=harm.status == "damaged")
