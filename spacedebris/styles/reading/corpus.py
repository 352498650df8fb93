"""A game as the analysis sees it, whether it came from a recording or from a log."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacedebris.errors import InputError
from spacedebris.names import folded
from spacedebris.phrases import listed
from spacedebris.styles.arrays import Ints
from spacedebris.styles.terms.bags import Bag, Term, only, weighted
from spacedebris.styles.terms.log_terms import LogTerms
from spacedebris.styles.terms.logged import LoggedSession
from spacedebris.styles.terms.recording_terms import describe_recorded
from spacedebris.styles.terms.settings import Terms


@dataclass(eq=False)
class AnalysedGame:
    """`session` is unique in a corpus, and `own_name` is the name in the file, which need not be."""

    session: str
    own_name: str
    player: str | None
    path: Path
    bag: Bag
    # One for each second of a recording, or one for a whole log session. `recording.copies` compares them.
    digests: Sequence[int]
    # Games whose settings differ are analysed apart, unless they are pooled on purpose.
    settings: dict[str, Any]
    length: float
    started: str = ""
    number: int = 0  # In a study, which orders its games even if a clock was set back.
    study_group: str = ""
    bot: str | None = None
    pilot: bool = False
    score: int | None = None
    seed: int | None = None
    outcome: str | None = None
    habits: dict[str, float] = field(default_factory=dict)
    flight: NDArray[np.float32] | None = None
    logged: LoggedSession | None = None


class LeftOut(NamedTuple):
    path: str
    session: str
    reason: str


class Recurrence(NamedTuple):
    """How many distinct words or terms there are, and how many of them more than one game holds."""

    name: str
    distinct: int
    recurring: int


@dataclass
class Corpus:
    """Games in an order that does not depend on their files', and what was passed over."""

    games: list[AnalysedGame]
    terms: Terms
    log_terms: LogTerms | None = None
    only_to_match: bool = False  # so its recordings' habits were not measured
    left_out: list[LeftOut] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what is missing from a study; also among the notes
    label_files: list[Path] = field(default_factory=list)
    # For each header of --columns that none of these logs has, the message that says so.
    absent_columns: dict[str, str] = field(default_factory=dict)

    @property
    def is_log(self) -> bool:
        return self.log_terms is not None

    @property
    def is_timed(self) -> bool:
        return all(game.settings.get("times", True) for game in self.games)

    @property
    def length_unit(self) -> str:
        return "s" if self.is_timed else "words"

    @property
    def vocabularies(self) -> tuple[str, ...]:
        """Those that were chosen, less any that these games cannot give."""
        can_give = {"rhythm": self.is_timed, "fields": bool(self.log_terms and self.log_terms.splits)}
        return tuple(name for name in self.terms.chosen(self.is_log) if can_give.get(name, True))

    def describe(self, term: Term) -> str:
        return self.log_terms.describe(term) if self.log_terms else describe_recorded(term)

    def players(self) -> Ints:
        """A number for each game's player. A game with no player is never taken for anyone else's."""
        numbers: dict[object, int] = {}
        keys = [folded(game.player) if game.player else game for game in self.games]
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)

    def weighted_bags(self, vocabularies: Sequence[str], weighting: str) -> Iterator[Bag]:
        return (weighted(only(game.bag, vocabularies), weighting) for game in self.games)

    def require(self, least: int, purpose: str) -> None:
        if len(self.games) < least:
            reasons = [f"{left.session or left.path} ({left.reason})" for left in self.left_out]
            raise InputError(
                f"Too few sessions {purpose}: {len(self.games)} can be used, and it takes {least}."
                + (f" Left out: {listed(reasons, 5)}." if reasons else "")
                + "".join(f"\n{gap}" for gap in self.gaps)
            )

    def leave_out(self, reason_for: Callable[[AnalysedGame], str | None]) -> None:
        kept = []
        for game in self.games:
            if reason := reason_for(game):
                self.left_out.append(LeftOut(str(game.path), game.session, reason))
            else:
                kept.append(game)
        self.games = kept
