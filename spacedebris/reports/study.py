"""Exporting a study: its recordings' tables and its own, and a workbook for Excel."""

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import xlsxwriter

from spacedebris.errors import InputError
from spacedebris.recording import Progress
from spacedebris.reports import shooter
from spacedebris.reports.export import SESSIONS, Exported, export
from spacedebris.reports.sources import Problem
from spacedebris.reports.study_tables import study_tables
from spacedebris.reports.tables import Row
from spacedebris.study import Study, find_studies
from spacedebris.study.changes import protocol_changes

WORKBOOK = "study.xlsx"
_NUMBERS = {"score", "ticks", "seed", "adaptive", "rules_version", "game_number", "attempt", "pilot"}


def export_with_study(
    paths: Iterable[str | os.PathLike[str]],
    out: str | os.PathLike[str],
    entities: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Exported:
    """As `export`. If the paths hold a study, also its participants, answers, ratings and workbook."""
    named, out = [Path(path) for path in paths], Path(out)
    folders = find_studies(named)
    if not folders:
        return export(named, out, entities, jobs=jobs, progress=progress)
    if len(folders) > 1:
        raise InputError(
            f"{folders[0]} and {folders[1]} are both studies. Export one at a time or, if they are stations "
            "of one study, copy one folder into the other first."
        )
    study = Study(folders[0])
    warnings = protocol_changes(study.protocol(), study.cohort())
    tables = study_tables(study)
    result = export(named, out, entities, tables, jobs, progress)
    result.problems += [Problem(warning, serious=False) for warning in warnings]
    result.problems += [Problem(f"{path}: damaged, and left out", serious=True) for path in study.unreadable]

    sheets = {table.name: [list(table.columns), *rows] for table, rows in tables}
    sheets |= {name: _read_back(out / f"{name}.csv") for name in (SESSIONS.name, "codebook")}
    (out / WORKBOOK).write_bytes(_workbook(sheets))
    result.files.append(out / WORKBOOK)
    return result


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
