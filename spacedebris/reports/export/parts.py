"""The rows that one recording or study adds to a table, before they take any file format."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from spacedebris.reports.export.codebook import Table
from spacedebris.reports.tables import Row


class Coded(NamedTuple):
    """A long column of text that takes few values."""

    codes: NDArray[np.integer]  # indexes into `labels`
    labels: Sequence[str]

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        codes = {label: code for code, label in enumerate(dict.fromkeys(texts))}
        return cls(np.fromiter(map(codes.__getitem__, texts), np.int32, len(texts)), list(codes))


class Block(NamedTuple):
    """One session's rows of a long table, kept as columns because that is many times faster to write."""

    session: str  # the table's first column
    columns: Sequence[NDArray[Any] | Coded]  # the others: integers, times or text, beginning with integers

    @property
    def rows(self) -> int:
        return len(self.columns[0])


def iso_times(times: NDArray[Any]) -> NDArray[Any]:
    """datetime64 as ISO 8601 text in UTC, which is empty for NaT."""
    texts, known = np.full(len(times), "", object), ~np.isnat(times)
    # Splitting one long text is quicker than making and extending a string for each time.
    texts[known] = b"+00:00 ".join([*times[known].astype("S").tolist(), b""]).decode().split()
    return texts


Part = tuple[Table, Block | Sequence[Row]]
