"""Many recordings' words as one CSV."""

from collections.abc import Iterator, Sequence
from functools import partial

from spacedebris.errors import InputError
from spacedebris.recording import OtherGameError, Progress, load, map_files
from spacedebris.reports.sources import Problem, Source, harm_of
from spacedebris.reports.tables import csv_text
from spacedebris.telemetry.sampling import Mode, Sampling
from spacedebris.telemetry.words import Cells, Kind

COLUMNS = ("session", "player", "tick", "time_ms", "trigger", "word")


def words_csv(
    sources: Sequence[Source],
    kind: Kind,
    grid: tuple[int, int] | None = None,
    interval_ms: int | None = None,
    sample: Mode | None = None,
    cells: Cells = "states",
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Iterator[tuple[str, Problem | None]]:
    """For each file, its rows as CSV text under COLUMNS, and what was wrong with it, if anything."""
    Sampling(sample or "both", 1 if interval_ms is None else interval_ms, grid or (1, 1))  # refuse it once
    return map_files(partial(_words, kind, grid, interval_ms, sample, cells), sources, jobs, progress)


def _words(
    kind: Kind,
    grid: tuple[int, int] | None,
    interval_ms: int | None,
    sample: Mode | None,
    cells: Cells,
    source: Source,
) -> tuple[str, Problem | None]:
    try:
        session = load(source.path)
        words = session.words(kind, grid, interval_ms, sample, cells)
    except InputError as error:
        return "", Problem(str(error), serious=not isinstance(error, OtherGameError))
    who = csv_text([(session.header.session, source.player or session.header.player)])[:-1]
    # Words are plain by construction, and the csv module would take as long again as making them.
    lines = [f"{who},{tick},{time_ms},{trigger},{word}\n" for tick, time_ms, trigger, word in words]
    return "".join(lines), harm_of(source.path, session.harm, session.ticks)
