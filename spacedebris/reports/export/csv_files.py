"""An export's tables as CSV."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from spacedebris.reports.export.codebook import Table
from spacedebris.reports.export.parts import Block, Coded, iso_times
from spacedebris.reports.output import Draft
from spacedebris.reports.tables import Row, csv_cells, csv_text

ROWS_AT_ONCE = 500  # so that they are freed before the garbage collector looks at them


class CsvFile:
    def __init__(self, draft: Draft, table: Table) -> None:
        self._file = draft.open()
        self.add(self.prepare([list(table.columns)]))

    @staticmethod
    def prepare(rows: Block | Sequence[Row]) -> bytes:
        return _lines(rows) if isinstance(rows, Block) else csv_text(rows).encode()

    def add(self, lines: bytes) -> None:
        self._file.write(lines)

    def close(self) -> None:
        self._file.close()


def _cells(column: NDArray[Any] | Coded) -> NDArray[Any]:
    if isinstance(column, Coded):
        return np.array(column.labels, object).take(column.codes)
    return iso_times(column) if column.dtype.kind == "M" else column


def _lines(block: Block) -> bytes:
    """Numbers and plain words are written by a JSON encoder, which is far faster than the csv module."""
    labels = [label for column in block.columns if isinstance(column, Coded) for label in column.labels]
    plain = re.fullmatch(r"\w*", "".join(labels), re.ASCII)
    columns = list(map(_cells, block.columns))
    session, lines = f"{csv_cells(block.session)},".encode(), []
    for start in range(0, block.rows, ROWS_AT_ONCE):
        rows = list(zip(*(column[start : start + ROWS_AT_ONCE].tolist() for column in columns), strict=True))
        if plain:
            text = msgspec.json.encode(rows)[2:-2].translate(None, b'"')
            lines += [session, text.replace(b"],[", b"\n" + session), b"\n"]
        else:
            lines.append(csv_text((block.session, *row) for row in rows).encode())
    return b"".join(lines)
