"""Tidy tables, and the codebook that explains every column of them."""

import csv
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from spacedebris.reports.tables import write_csv

COLUMNS = ("table", "column", "meaning")
WORKBOOK = "study.xlsx"  # beside a study's tables


@dataclass(frozen=True)
class Table:
    name: str  # of the file, without `.csv`
    about: str  # what one row is
    columns: Mapping[str, str]  # each column's meaning, in order


def write_codebook(out: Path, tables: Iterable[Table]) -> Path:
    """A row with no column describes the table itself."""
    rows = [
        (f"{table.name}.csv", column, meaning)
        for table in tables
        for column, meaning in {"": table.about, **table.columns}.items()
    ]
    escaping = (
        "Text that begins with = + - @ ' a tab or a line break has a ' put before it. Drop it to undo that."
    )
    path = out / "codebook.csv"
    write_csv(path, COLUMNS, [*rows, ("all", "", escaping)])
    return path


def listed_files(out: Path) -> list[str]:
    """The files of the export that is in this folder now, if there is one."""
    codebook = out / "codebook.csv"
    if not codebook.is_file():
        return []
    with codebook.open(encoding="utf-8", errors="replace", newline="") as file:
        rows = list(csv.reader(file))
    if rows[:1] != [list(COLUMNS)]:
        return []
    tables = [row[0] for row in rows if row[1:2] == [""] and re.fullmatch(r"\w+\.csv", row[0])]
    return [*tables, WORKBOOK] if "participants.csv" in tables else tables
