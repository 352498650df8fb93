"""A study's tables as a workbook for Excel."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import xlsxwriter

from spacedebris.reports.export import shooter
from spacedebris.reports.export.codebook import WORKBOOK, Table
from spacedebris.reports.export.sessions import SESSIONS
from spacedebris.reports.tables import Row

_NUMBERS = {"score", "ticks", "seed", "adaptive", "rules_version", "game_number", "attempt", "pilot"}


def write_workbook(folder: Path, tables: Iterable[tuple[Table, list[Row]]]) -> None:
    """A sheet for each of `tables`, and for the sessions and the codebook that are in the folder."""
    sheets = {table.name: [list(table.columns), *rows] for table, rows in tables}
    sheets |= {name: _read_back(folder / f"{name}.csv") for name in (SESSIONS.name, "codebook")}
    (folder / WORKBOOK).write_bytes(_workbook(sheets))


def _read_back(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        columns, *rows = csv.reader(file)
    numeric = [column in _NUMBERS or column in shooter.MEASURES for column in columns]
    return [
        columns,
        *(
            [
                int(cell) if number and cell else cell.removeprefix("'")
                for cell, number in zip(row, numeric, strict=True)
            ]
            for row in rows
        ),
    ]


def _workbook(sheets: Mapping[str, Sequence[Row]]) -> bytes:
    """Text is typed and formatted as text, so Excel neither computes `=1+1` nor shortens `007`."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        text, heading = (
            book.add_format({"num_format": "@"}),
            book.add_format({"num_format": "@", "bold": True}),
        )
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    if isinstance(cell, int | float):
                        sheet.write_number(y, x, cell)
                    elif cell:
                        sheet.write_string(y, x, cell, text if y else heading)
            sheet.freeze_panes(1, 0)
            sheet.autofit(420)
    return data.getvalue()
