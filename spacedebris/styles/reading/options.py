"""What the user says about how to read logs and label files."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from spacedebris.errors import InputError
from spacedebris.names import folded
from spacedebris.phrases import listed

ROLES = ("session", "player", "time", "word", "study", "style", "rater")
MILLISECONDS_IN = {"ms": 1.0, "s": 1e3, "us": 1e-3, "ns": 1e-6, "days": 864e5}

Columns = str | Mapping[str, str] | None


@dataclass(frozen=True)
class ReadOptions:
    """`columns` gives the header for a role. An empty header says that the file has no such column."""

    columns: Mapping[str, str] = field(default_factory=dict)
    time_unit: str | None = None
    encodings: Mapping[str, str] = field(default_factory=dict)  # by file name; "" stands for all others

    def encoding_of(self, path: Path) -> str | None:
        return self.encodings.get(folded(path.name))


def read_options(columns: Columns, time_unit: str | None, encoding: str | None) -> ReadOptions:
    """Check the options. `columns` is a mapping, or text such as `session=A,word=B`."""
    if time_unit is not None and time_unit not in MILLISECONDS_IN:
        raise InputError(f"{time_unit!r} is not a time unit. The units are {listed(list(MILLISECONDS_IN))}.")
    headers: dict[str, str] = {}
    for typed, header in _pairs(columns) if isinstance(columns, str) else (columns or {}).items():
        role = typed.strip().lower().removesuffix("_ms")
        if role not in ROLES or role in headers:
            raise InputError(
                f"--columns cannot use {typed!r}. Write it like session=A,player=B,time=C,word=D, "
                f"with at most one each of {listed(ROLES)}."
            )
        headers[role] = header.strip()
    return ReadOptions(headers, time_unit, _encodings(encoding or ""))


def _encodings(text: str) -> dict[str, str]:
    """From `cp1252`, or `a.csv=cp1252,b.csv=gbk`. A file's name may hold commas."""
    found = {}
    for file, name in re.findall(r"(?:([^=]*)=)?([^=,]+)(?:,|$)", text):
        try:
            io.TextIOWrapper(io.BytesIO(), name.strip())
        except LookupError:
            raise InputError(f"{name!r} is not a text encoding. Give one such as cp1252 or cp932.") from None
        found[folded(Path(file.strip()).name)] = name.strip()
    return found


def _pairs(text: str) -> list[tuple[str, str]]:
    pairs: list[tuple[str, str]] = []
    for part in filter(str.strip, text.split(",")):
        role, equals, header = part.partition("=")
        if equals:
            pairs.append((role, header))
        elif pairs:  # The comma belongs to a header, as in "time=Time, ms".
            pairs[-1] = (pairs[-1][0], f"{pairs[-1][1]},{part}")
        else:
            raise InputError(
                f"--columns cannot use {part!r}. Write it like session=A,player=B,time=C,word=D."
            )
    return pairs


def columns_option(role: str, *headers: str) -> str:
    """The option that gives `role` to these columns, as it is typed in any system's terminal."""
    value = f"{role}={'+'.join(headers)}"
    return f"--columns {value}" if re.fullmatch(r"[\w=+.:-]+", value) else f'--columns "{value}"'
