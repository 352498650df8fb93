"""Writing an export: each recording's rows, a study's tables, and the codebook."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from spacedebris.errors import InputError
from spacedebris.recording import (
    Paths,
    Progress,
    map_files,
    named_paths,
    read_container,
    seconds_for,
)
from spacedebris.reports.export import codebook, shooter
from spacedebris.reports.export.codebook import CODEBOOK, WORKBOOK, Table
from spacedebris.reports.export.sessions import SESSIONS
from spacedebris.reports.export.table_files import Format, TableFile, TableFiles, file_type_for
from spacedebris.reports.export.unpacking import parts_of
from spacedebris.reports.output import Output
from spacedebris.reports.sources import Problem, Source, find_sources, gap_problems, studies_in
from spacedebris.reports.tables import Row, write_csv

if TYPE_CHECKING:
    from spacedebris.study import StudyPart
    from spacedebris.study.results.readings import Reading

ALWAYS = (SESSIONS, shooter.EVENTS, shooter.COMMAND_CHANGES, shooter.WAVES)


@dataclass
class Exported:
    sessions: int = 0
    files: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def export(
    paths: Paths,
    out: str | os.PathLike[str],
    entities: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
    *,
    habits: bool = False,
    format: Format = "csv",
) -> Exported:
    """Write these recordings' tables, and those of a study among them.

    An earlier export in `out` stands until this one is whole. No other file there is replaced.
    """
    named, file_type = named_paths(paths), file_type_for(format)
    touched = studies_in(named)
    part = one_study(touched)
    sources, problems = find_sources(named, touched, gaps=False)
    result, of_study, readings = Exported(problems=problems), [], []
    tables = list(ALWAYS)
    if part:
        from spacedebris.reports.export import study, workbook  # slow to import

        tables += study.TABLES
    expected = [*tables, *[shooter.FRAMES, shooter.ENTITIES] * entities]
    names = [CODEBOOK, *[WORKBOOK] * bool(part), *(f"{table.name}.{format}" for table in expected)]
    with Output(out, "export", names + [f"habits.{format}"] * habits) as output:
        sessions: list[Row] = []  # for the workbook
        with TableFiles(output, format, lambda table: f"{table.name}.{format}", jobs != 1) as files:
            files.add((table, file_type.prepare([])) for table in tables)
            read = partial(_read, file_type, entities, habits, bool(part))
            # Parquet is encoded here, and receiving bodies from a worker costs as much as reading them.
            per_game = 0.01 * habits + ((0.047 if format == "csv" else 0) if entities else 0.002)
            seconds = seconds_for((source.path for source in sources), per_game)
            in_flight = 2 if entities else 250
            for row, parts, problem, reading in map_files(read, sources, jobs, progress, in_flight, seconds):
                result.sessions += bool(row)
                result.problems += [problem] if problem else []
                sessions += [row] if row and part else []
                readings += [reading] if reading else []
                files.add(parts)
            if part:  # Last, so that each recording is read only once.
                of_study = study.tables_of(part, jobs, readings)
                files.add((table, file_type.prepare(rows)) for table, rows in of_study)
                result.problems += study.problems_of(part)
            result.problems += gap_problems(touched)
        if not result.sessions and not part:
            reasons = "\n".join(problem.message for problem in result.problems)
            raise InputError(f"nothing to export, as no recording could be read:\n{reasons}")
        explained = codebook.codebook_rows(files.tables, format)
        write_csv(output / CODEBOOK, codebook.COLUMNS, explained)
        if part:
            sheets = {
                table.name: [list(table.columns), *rows] for table, rows in [*of_study, (SESSIONS, sessions)]
            }
            sheets["codebook"] = [codebook.COLUMNS, *explained]
            (output / WORKBOOK).write_bytes(workbook.workbook(sheets))
    result.files = [output.folder / name for name in output.names()]
    return result


def one_study(touched: "Sequence[StudyPart]") -> "StudyPart | None":
    """The study whose tables are asked for, if any."""
    parts = [part for part in touched if part.has_tables]
    if len(parts) > 1:
        raise InputError(
            f"{parts[0].study.root} and {parts[1].study.root} are both studies. Export one at a time or, "
            "if they are stations of one study, copy one folder into the other first."
        )
    return parts[0] if parts else None


class _Read(NamedTuple):
    row: Row | None  # of the sessions table; None if the file cannot be read
    parts: list[tuple[Table, object]]
    problem: Problem | None
    reading: "Reading | None" = None  # for a study's tables


def _read(file_type: type[TableFile], entities: bool, habits: bool, in_study: bool, source: Source) -> _Read:
    try:
        contents = read_container(source.path)
        if source.player:
            contents = replace(contents, header=structs.replace(contents.header, player=source.player))
        parts, problem, played, events = parts_of(contents, entities, habits)
    except InputError as error:
        return _Read(None, [], Problem(str(error), serious=True))
    read = _Read(parts[0][1][0], [(table, file_type.prepare(rows)) for table, rows in parts], problem)
    if in_study and not problem:  # How much of a faulty file is good depends on which parts were unpacked.
        from spacedebris.study.results.readings import reading_of

        return read._replace(reading=reading_of(played, events))
    return read
