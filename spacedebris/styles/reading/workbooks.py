"""The cells of a workbook, read by calamine, which fills in a sheet's whole rectangle however empty it is."""

import io
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from python_calamine import CalamineWorkbook

from spacedebris.errors import InputError

# A sheet may span this many cells, and one more for each byte of the workbook. A filled cell takes about 30.
SPARE_CELLS = 2_000_000
_BLOCK = 2**20
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/][^<>]*)?>")
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,9})"')


def unpacked_size(data: bytes) -> int:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return len(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())


def read_workbook(path: Path, data: bytes) -> dict[str, list[list[Any]]]:
    """The rows of each sheet. Besides InputError, a damaged file can raise anything, even a Rust panic."""
    most_cells = SPARE_CELLS + unpacked_size(data)

    def limit(rows: int, columns: int) -> None:
        if rows * columns > most_cells:
            raise InputError(
                f"{path} has a nearly empty sheet that reaches row {rows:,} and column {columns:,}. Delete "
                "the stray cell (Ctrl+End goes to the far corner), or save the table alone in a new workbook."
            )

    for span in _spans(data):
        limit(*span)
    found = {}
    with _silenced():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            limit(last_row + 1, last_column + 1)  # An old .xls has no XML to look at beforehand.
            found[name] = sheet.to_python(False)
    return found


def _spans(data: bytes) -> Iterator[tuple[int, int]]:
    """How many rows and columns the filled cells of each sheet reach, in an .xlsx or an .ods."""
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if name == "content.xml" or re.search(r"worksheets/[^/]*\.xml$", name):
                with archive.open(name) as file:
                    yield from _ods_spans(file) if name == "content.xml" else [_xlsx_span(file)]


def _xlsx_span(file: IO[bytes]) -> tuple[int, int]:
    rows, letters = 0, set()
    for block in _whole_tags(file):
        if cells := _XLSX_CELL.findall(block):
            letters |= {column for column, _ in cells}
            rows = max(rows, int(cells[-1][1]))
    numbers = (sum((letter - 64) * 26**place for place, letter in enumerate(own[::-1])) for own in letters)
    return rows, max(numbers, default=0)


def _ods_spans(file: IO[bytes]) -> Iterator[tuple[int, int]]:
    row = column = rows = columns = 0
    for block in _whole_tags(file):
        for tag, attributes in _ODS_TAG.findall(block):
            repeats = int(repeated[1]) if (repeated := _ODS_REPEATS.search(attributes)) else 1
            if tag == b"table":
                yield rows, columns
                row = rows = columns = 0
            elif tag == b"table-row":
                row, column = row + repeats, 0
            else:
                column += repeats
                if b"value-type" in attributes:
                    rows, columns = row, max(columns, column)
    yield rows, columns


def _whole_tags(file: IO[bytes]) -> Iterator[bytes]:
    """Blocks of XML that do not end inside a tag."""
    rest = b""
    while block := file.read(_BLOCK):
        whole, bracket, tail = (rest + block).rpartition(b"<")
        yield whole
        rest = (bracket + tail)[:_BLOCK]
    yield rest


@contextmanager
def _silenced() -> Iterator[None]:
    """Rust prints a panic straight to standard error, before Python gets it as an exception."""
    with ExitStack() as undo:
        with suppress(OSError):  # Standard error may be closed.
            undo.callback(os.close, saved := os.dup(2))
            undo.callback(os.dup2, saved, 2)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), 2)
        yield
