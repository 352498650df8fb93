"""What `replay` says about one file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Status = Literal["verified", "incomplete", "damaged", "diverged", "other-rules", "unreadable"]


@dataclass(frozen=True)
class Verdict:
    path: Path
    session: str | None
    status: Status
    ticks: int = 0  # good ones; in Dot Master, moves
    score: int | None = None
    outcome: str | None = None
    detail: str = ""
    diverged_at: int | None = None  # the first tick that differs

    @property
    def ok(self) -> bool:
        return self.status in ("verified", "other-rules")
