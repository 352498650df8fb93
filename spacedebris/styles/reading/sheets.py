"""A table as a program, a spreadsheet or a person saved it. Logs and label files both come through here."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacedebris.errors import InputError
from spacedebris.names import folded
from spacedebris.phrases import listed
from spacedebris.styles.arrays import Ints
from spacedebris.styles.reading.formats import MAX_COLUMNS, Candidate, NoHeaderError, Row, possible_tables
from spacedebris.styles.reading.options import ReadOptions

ROWS_AT_ONCE = 512


@lru_cache(4096)
def header_key(header: str) -> str:
    """The form in which `SessionID`, `session_id` and `Session id` are equal."""
    return re.sub(r"[\W_]+", "", folded(header))


def quoted(texts: Iterable[str], most: int = 40) -> str:
    return listed([repr(text[:60]) for text in texts], most)


@dataclass(frozen=True, eq=False)
class Column:
    """Each distinct text once, and for each row the index of its text. So no text is worked on twice."""

    name: str
    values: list[str]
    codes: NDArray[np.int32]

    def __getitem__(self, row: int) -> str:
        return self.values[int(self.codes[row])]

    def mapped(self, change: Callable[[str], str]) -> "Column":
        index = _Index()
        return Column(self.name, *index.finished(index.codes(map(change, self.values))[self.codes]))

    def where(self, test: Callable[[str], Any] = bool) -> NDArray[np.bool_]:
        """The rows whose text passes the test. By default, those that are not empty."""
        return np.fromiter(map(bool, map(test, self.values)), bool)[self.codes]

    def taken(self, rows: NDArray[np.bool_]) -> "Column":
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.values)) > 0
        values = [self.values[code] for code in np.flatnonzero(used).tolist()]
        return Column(self.name, values, (np.cumsum(used, dtype=np.int32) - 1)[codes])


def combinations(*codes: NDArray[Any]) -> Ints:
    """For each row, a number from 0 up that is equal only where all the codes are equal."""
    together = np.zeros(len(codes[0]), np.int64)
    for each in filter(np.any, codes):
        together = np.unique(together * (int(each.max()) + 1) + each, return_inverse=True)[1]
    return together


def varies_within(column: Column, groups: NDArray[Any]) -> bool:
    """Whether any group of rows holds two different texts."""
    one_of_each = np.zeros(groups.max() + 1, np.int32)
    one_of_each[groups] = column.codes
    return bool((one_of_each[groups] != column.codes).any())


def joined(columns: Sequence[Column]) -> Column:
    if len(columns) == 1:
        return columns[0]
    codes = combinations(*(column.codes for column in columns))
    firsts = np.unique(codes, return_index=True)[1].tolist()
    values = [" ".join(column[row] for column in columns) for row in firsts]
    name = "+".join(column.name for column in columns)
    return Column(name, values, codes.astype(np.int32)).mapped(str.strip)


@dataclass(frozen=True)
class Sheet:
    """The rows that are not blank. `overflow` holds each row's cells beyond the header, joined by commas."""

    path: Path
    columns: list[Column]
    overflow: Column
    source_rows: Ints
    place: Callable[[int], str]

    def taken(self, rows: NDArray[np.bool_]) -> "Sheet":
        if rows.all():
            return self
        columns = [column.taken(rows) for column in self.columns]
        overflow = self.overflow.taken(rows)
        return replace(self, columns=columns, overflow=overflow, source_rows=self.source_rows[rows])

    def error(self, row: int, message: str) -> InputError:
        return InputError(f"{self.path}, {self.place(int(self.source_rows[row]))}: {message}")

    def refuse(self, rows: NDArray[np.bool_], message: str, column: Column | None = None) -> None:
        """Stop at the first of these rows, if any. `{}` in the message stands for its text in `column`."""
        if rows.any():
            row = int(rows.argmax())
            raise self.error(row, message.replace("{}", quoted([column[row]])) if column else message)

    def refuse_overflow(self) -> None:
        message = "it has more cells than the header. Quote cells that hold the separator."
        self.refuse(self.overflow.where(), message)


def read_sheet(
    path: Path, options: ReadOptions, rate: Callable[[Row], tuple[bool, int]], lacking: Callable[[Row], str]
) -> Sheet:
    """The table under the best header. `rate` says whether a header will do, and how many roles it fills."""
    best: dict[str, tuple[tuple[bool, int, int], Candidate]] = {}
    widest: dict[str, int] = defaultdict(int)
    for table in possible_tables(path, options):
        if len(table.header) > MAX_COLUMNS:
            raise InputError(f"{path} has more than {MAX_COLUMNS:,} columns. Keep those that are needed.")
        fits, roles = rate(table.header)
        width = sum(map(bool, table.header))
        # One cell that reads "word", under a row that is just as full, is data and not a header.
        if roles == 1 and width <= widest[table.worksheet]:
            continue
        widest[table.worksheet] = max(width, widest[table.worksheet])
        rating = (fits, roles, 0 if fits else width)
        if table.worksheet not in best or rating > best[table.worksheet][0]:
            best[table.worksheet] = rating, table
        if fits and roles > 1 and roles >= min(width, 3) and not table.worksheet:
            break  # No title looks this much like a header.
    fitting = [table for rating, table in best.values() if rating[0]]
    if not fitting:
        header = max(best.values(), key=lambda rated: rated[0])[1].header if best else []
        raise NoHeaderError(f"{path} {lacking([name.strip() for name in header if name.strip()])}")
    if len(fitting) > 1:
        raise InputError(
            f"{path} has several sheets that could be meant: {quoted(each.worksheet for each in fitting)}. "
            "Save each sheet that you want as a file of its own."
        )
    sheet = _gathered(path, fitting[0])
    filled = np.logical_or.reduce([column.where() for column in (*sheet.columns, sheet.overflow)])
    sheet = sheet.taken(filled & ~_repeated_headers(sheet))
    if not len(sheet.source_rows):
        raise InputError(f"{path} has a header but no rows. Add them under the header.")
    return sheet


class _Index:
    """Numbers texts in the order in which they are met."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)

    def codes(self, texts: Iterable[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self._numbers.__getitem__, texts), np.int32)

    def finished(self, codes: NDArray[np.int32]) -> tuple[list[str], NDArray[np.int32]]:
        return list(self._numbers), codes


def _gathered(path: Path, table: Candidate) -> Sheet:
    width, rows = len(table.header), table.rows()
    indexes = [_Index() for _ in range(width + 1)]
    parts = [[np.zeros(0, np.int32)] for _ in indexes]
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        if set(map(len, batch)) == {width}:
            cells = [*zip(*batch, strict=True), ("",) * len(batch)]
        else:
            padded = ([*(row + [""] * width)[:width], ",".join(row[width:]).strip(", \t")] for row in batch)
            cells = list(zip(*padded, strict=True))
        for index, own, texts in zip(indexes, parts, cells, strict=True):
            own.append(index.codes(map(str.strip, texts)))
    *columns, overflow = (
        Column(name.strip(), *index.finished(np.concatenate(own)))
        for name, index, own in zip([*table.header, ""], indexes, parts, strict=True)
    )
    return Sheet(path, columns, overflow, np.arange(len(overflow.codes)), table.place)


def _repeated_headers(sheet: Sheet) -> NDArray[np.bool_]:
    """Files that were joined end to end repeat their header."""
    repeated = np.ones(len(sheet.source_rows), bool)
    for column in sorted(sheet.columns, key=lambda column: len(column.values)):
        if repeated.any():
            wanted = header_key(column.name)
            codes = np.unique(column.codes[repeated]).tolist()
            repeated &= np.isin(column.codes, [c for c in codes if header_key(column.values[c]) == wanted])
    return repeated
