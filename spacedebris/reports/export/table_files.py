"""An export's open files, in either format."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, Literal, Protocol

from spacedebris.errors import InputError
from spacedebris.reports.export.codebook import Table
from spacedebris.reports.export.csv_files import CsvFile
from spacedebris.reports.output import Draft, Output

Format = Literal["csv", "parquet"]
MOST_WAITING = 4  # recordings whose rows the thread has yet to write


class TableFile(Protocol):
    """One table in one format."""

    def __init__(self, draft: Draft, table: Table) -> None: ...

    @staticmethod
    def prepare(rows: Any) -> Any:
        """Turn rows into what `add` takes. This part of the work is shared between cores."""

    def add(self, prepared: Any, /) -> None: ...

    def close(self) -> None: ...


def file_type_for(format: str) -> type[TableFile]:
    if format == "csv":
        return CsvFile
    if format != "parquet":
        raise InputError(f"the format must be csv or parquet, not {format!r}")
    try:
        from spacedebris.reports.export.parquet_files import ParquetFile
    except ImportError as error:
        raise InputError(
            'Writing Parquet needs PyArrow, the `parquet` extra. Install it with: pip install "pyarrow>=16"'
        ) from error
    return ParquetFile


class TableFiles(ExitStack[None]):
    """The export's files, each begun when its table first comes.

    If `threaded`, rows are written while the caller prepares the next. PyArrow encodes without the GIL.
    """

    def __init__(
        self, output: Output, format: Format, name_of: Callable[[Table], str], threaded: bool = False
    ) -> None:
        super().__init__()
        self.tables: list[Table] = []
        self._output, self._format, self._name_of = output, format, name_of
        self._files: dict[str, TableFile] = {}
        self._closing = self.enter_context(ExitStack())
        self._thread = ThreadPoolExecutor(1) if threaded else None
        if self._thread:
            self.callback(self._thread.shutdown, cancel_futures=True)
        self._writing: deque[Future[None]] = deque()
        self.callback(self._wait, 0)

    def add(self, parts: Iterable[tuple[Table, object]]) -> None:
        if self._thread:
            self._writing.append(self._thread.submit(self._write, list(parts)))
            self._wait(MOST_WAITING)
        else:
            self._write(parts)

    def _wait(self, left: int) -> None:
        while len(self._writing) > left:
            self._writing.popleft().result()

    def _write(self, parts: Iterable[tuple[Table, object]]) -> None:
        for table, prepared in parts:
            if table.name not in self._files:
                file = file_type_for(self._format)(self._output / self._name_of(table), table)
                self._closing.callback(file.close)
                self._files[table.name] = file
                self.tables.append(table)
            self._files[table.name].add(prepared)
