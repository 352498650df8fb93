"""Which column of a table plays which role: the user's choice, or else the usual headers."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from spacedebris.errors import InputError
from spacedebris.phrases import listed
from spacedebris.styles.reading.options import ROLES, ReadOptions, columns_option
from spacedebris.styles.reading.sheets import (
    Column,
    Sheet,
    header_key,
    joined,
    quoted,
    read_sheet,
    varies_within,
)

# For each role, patterns for `header_key` from the surest to the vaguest. Only the surest found is used.
Patterns = Mapping[str, Sequence[str]]

ID = "(id|uuid|guid|key|code|name|number|num|nr|no|n|index|idx|hash)?"
PERSON = (
    f"(player|participant|user|subject|subj|person|student|learner|respondent|worker|gamer|account|actor){ID}"
    "|[pus]id|ppt?|ppid|vpn?|prolific(p?id)?|userpseudoid|distinctid|nick(name)?|gamertag|steamid"
    "|anon(ymous)?(student|user)?id|actor(mbox|mboxsha1sum|openid|accountname)"
)
SESSION = (
    "session(id)?",
    f"(game|play)?sess(ion)?{ID}",
    f"(game|match|run|episode|round|play|playthrough|attempt|registration){ID}",
)
STUDY = f"(study|experiment|dataset|cohort|site|lab|school){ID}"
UNIT = "(in)?(ms|msecs?|millis|milliseconds|s|secs?|seconds|[uμ]s|micros|microseconds|ns|nanos|nanoseconds)"
CLOCK = "(time|timestamp|datetime|ts)"

LOG_HEADERS: Patterns = {
    "player": [PERSON],
    "session": SESSION,
    "study": [STUDY],
    "word": [
        "word",
        "(event|action|verb|command|move|input|key|button|response|choice)(s|name|type|code|label)?"
        "|verbid|key(press|pressed|down)|buttonpressed",
        "(event|action)id|name|type|trialtype|activity(name|type)?|behaviou?r|token|message",
    ],
    "time": [
        "timems",
        f"((client|event|game|session|elapsed|unix|epoch|utc|local|log)?{CLOCK}(elapsed|utc)?|t|elapsed)({UNIT})?",
        f"((server|start){CLOCK}|onset|(created|occurred|logged)(at)?|started)({UNIT})?|ms|millis|(milli)?seconds",
        "date",
    ],
}
LABEL_HEADERS: Patterns = {
    "player": [PERSON, "id|name"],
    "session": SESSION,
    "study": [STUDY],
    "style": [r"style", r"(play|playing|player)?(style|label)(s|name|\d+)?", "category|type|class|rating"],
    "rater": [f"(rater|source|coder|judge|annotator|observer|reviewer|labell?er|ratedby){ID}"],
}


@lru_cache(4096)
def _rank(header: str, *patterns: str) -> tuple[int, int] | None:
    """Lower is surer. The last part of a dotted name, such as `data.user_id`, counts too."""
    keys = header_key(header), header_key(header.rpartition(".")[2])
    ranks = ((i, j) for i, one in enumerate(patterns) for j, key in enumerate(keys) if re.fullmatch(one, key))
    return next(ranks, None) if len(header) < 100 else None


def _named(wanted: str, header: Sequence[str]) -> list[int]:
    """The places of the header `wanted`, or of those that it joins with `+`. Empty if one is missing."""
    for parts in ([wanted], wanted.split("+")):
        keys = [header_key(name) for name in header]
        if all(part in header or (header_key(part) and header_key(part) in keys) for part in parts):
            return [header.index(part) if part in header else keys.index(header_key(part)) for part in parts]
    return []


class Layout:
    """A sheet, and the columns that have been given a role so far.

    A header of `options.columns` that this file lacks is put in `absent`, and its role goes to the usual
    header, since one command may read files of different shapes.
    """

    def __init__(self, path: Path, patterns: Patterns, required: str, options: ReadOptions) -> None:
        self._patterns, self._required = patterns, required
        self._asked = {role: name for role, name in options.columns.items() if role in patterns}
        self.sheet: Sheet = read_sheet(path, options, self._rate, self._lacking)
        header = [column.name for column in self.sheet.columns]
        places = {role: _named(name, header) if name else [] for role, name in self._asked.items()}
        self.absent = {self._asked[role] for role, own in places.items() if self._asked[role] and not own}
        self.used = {role: own for role, own in places.items() if self._asked[role] not in self.absent}
        self.given = set(self.used)

    @property
    def unused(self) -> list[Column]:
        taken = {place for places in self.used.values() for place in places}
        return [column for place, column in enumerate(self.sheet.columns) if place not in taken]

    def column(self, role: str) -> Column | None:
        places = self.used.get(role)
        return joined([self.sheet.columns[place] for place in places]) if places else None

    def candidates(self, role: str, suits: Callable[[Column], bool] = lambda _: True) -> list[Column]:
        """The unused columns that hold something and have the surest of the role's usual headers."""
        ranked = [
            (rank, column)
            for column in self.unused
            if (rank := _rank(column.name, *self._patterns[role])) and any(column.values) and suits(column)
        ]
        # A person's id is weighed wherever it is nested, since missing it would merge people.
        depth = 1 if role == "player" else 2
        return [column for rank, column in ranked if rank[:depth] == min(r for r, _ in ranked)[:depth]]

    def use(self, role: str, columns: Sequence[Column]) -> Column | None:
        """Give the role to these columns together, unless the user has chosen."""
        self.used.setdefault(role, [self.sheet.columns.index(column) for column in columns])
        return self.column(role)

    def choose(self, role: str, candidates: Sequence[Column]) -> Column | None:
        """Give the role to the only candidate, or to the first of several that tell the same rows apart."""
        if role not in self.used and len(candidates) > 1:
            first, *others = candidates = sorted(candidates, key=lambda each: header_key(each.name) != role)
            # `player` may be finer than `user_name`, but a coarser one would merge people.
            plain = role == "player" and header_key(first.name) == role
            if any(
                header_key(other.name) == header_key(first.name)
                or varies_within(other, first.codes)
                or (varies_within(first, other.codes) and not plain)
                for other in others
            ):
                both = columns_option(role, first.name, others[0].name)
                raise self.stop(
                    f"{'two' if len(others) == 1 else 'several'} columns could give the {role}: "
                    f"{quoted(each.name for each in candidates)}",
                    f"Choose with {columns_option(role, first.name)}, or join them with {both}",
                )
        return self.use(role, candidates[:1])

    def stop(self, cause: str, remedy: str) -> InputError:
        return InputError(f"{self.sheet.path}: {cause}. {remedy}. Its columns are {self.found()}.")

    def found(self) -> str:
        named = [column for column in self.sheet.columns if column.name]
        empty = quoted(column.name for column in named if not any(column.values))
        return quoted(column.name for column in named) + (f", with nothing under {empty}" if empty else "")

    def summary(self) -> str:
        used = [
            f"{role} from {'+'.join(self.sheet.columns[place].name for place in self.used[role])!r}"
            for role in ROLES
            if self.used.get(role)
        ]
        ignored = [column.name for column in self.unused if column.name]
        return f"used {listed(used)}; ignored {quoted(ignored) or 'no column'}."

    def _lacking(self, header: Sequence[str]) -> str:
        role = self._required
        asked = f" {self._asked[role]!r}" if self._asked.get(role) else ""
        example = "session=A,player=B,time=C,word=D" if role == "word" else f"player=A,{role}=B"
        return (
            f"has no header row with a {role} column{asked}. "
            f"The columns found are {quoted(header) or 'none'}. "
            f"Say which is which with --columns {example}, or name them so in the first row."
        )

    def _rate(self, header: Sequence[str]) -> tuple[bool, int]:
        roles = [
            role
            for role, patterns in self._patterns.items()
            if (self._asked.get(role) and _named(self._asked[role], header))
            or any(_rank(name, *patterns) for name in header)
        ]
        return self._required in roles, len(roles)
