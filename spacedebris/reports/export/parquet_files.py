"""An export's tables as Parquet. Text is not escaped, and what is empty in CSV is null."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import parquet

from spacedebris.reports.export.codebook import Table, Type
from spacedebris.reports.export.parts import Block, Coded
from spacedebris.reports.output import Draft
from spacedebris.reports.tables import Row

CELLS_IN_A_GROUP = 500_000  # readers are slow with small row groups, and large ones take memory
BUFFER_BYTES = 4_000_000  # each write to a Python file waits for the GIL
TYPES = {
    "text": pa.dictionary(pa.int32(), pa.string()),  # quick to write; readers see plain text
    "number": pa.float64(),
    "time": pa.timestamp("ms", "UTC"),
}


class ParquetFile:
    def __init__(self, draft: Draft, table: Table) -> None:
        self._types = {name: column.type for name, column in table.typed().items()}
        self._integer = np.dtype(f"int{table.bits}")
        types = TYPES | {"integer": pa.from_numpy_dtype(self._integer)}
        self._schema = pa.schema([(name, types[type]) for name, type in self._types.items()])
        self._file = pa.output_stream(draft.open(), buffer_size=BUFFER_BYTES)
        self._writer = parquet.ParquetWriter(
            self._file,
            self._schema,
            compression="snappy",  # which every reader has
            use_dictionary=[name for name, type in self._types.items() if type == "text"],
            write_batch_size=65_536,
            write_statistics=list(self._types)[:1],  # lets a reader skip to one session
            store_schema=False,
        )
        self._batches: list[pa.RecordBatch] = []
        self._rows: list[Row] = []
        self._cells = 0

    @staticmethod
    def prepare(rows: Block | Sequence[Row]) -> Block | Sequence[Row]:
        return rows

    def add(self, rows: Block | Sequence[Row]) -> None:
        if isinstance(rows, Block):
            session = Coded(np.zeros(rows.rows, np.int32), [rows.session])
            arrays = [_array(column, self._integer) for column in (session, *rows.columns)]
            self._batches.append(pa.record_batch(arrays, self._schema))
        else:
            self._rows += rows
        self._cells += len(self._types) * (rows.rows if isinstance(rows, Block) else len(rows))
        if self._cells >= CELLS_IN_A_GROUP:
            self._write_group()

    def close(self) -> None:
        with self._file, self._writer:
            self._write_group()

    def _write_group(self) -> None:
        batches, rows = self._batches, self._rows
        self._batches, self._rows, self._cells = [], [], 0
        if rows:
            columns = zip(self._types.values(), self._schema.types, zip(*rows, strict=True), strict=True)
            arrays = [
                pa.array([_value(cell, type) for cell in cells], arrow) for type, arrow, cells in columns
            ]
            batches.append(pa.record_batch(arrays, self._schema))
        if batches:
            self._writer.write_table(pa.Table.from_batches(batches).combine_chunks())


def _array(column: NDArray[Any] | Coded, integer: np.dtype[Any]) -> pa.Array:
    if not isinstance(column, Coded):
        return (
            pa.array(column, TYPES["time"]) if column.dtype.kind == "M" else pa.array(column.astype(integer))
        )
    empty = column.codes == column.labels.index("") if "" in column.labels else None
    labels = pa.array(column.labels, pa.string())
    return pa.DictionaryArray.from_arrays(column.codes.astype(np.int32), labels, mask=empty)


def _value(cell: object, type: Type) -> object:
    """Null where the cell is empty, or where another program's header holds a value of the wrong type."""
    if cell is None or cell == "":
        return None
    if type == "text":
        return str(cell)
    if type == "time":
        try:
            return datetime.fromisoformat(str(cell))
        except ValueError:
            return None
    return cell if isinstance(cell, int | float) and -(2**63) <= cell < 2**63 else None
