"""Tidy tables, and the codebook that explains every column of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from spacedebris.reports.tables import write_csv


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
    write_csv(path, ("table", "column", "meaning"), [*rows, ("all", "", escaping)])
    return path
