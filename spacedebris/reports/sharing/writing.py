"""Writing a shared data set."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spacedebris.errors import InputError
from spacedebris.phrases import listed, plural
from spacedebris.recording import (
    SUFFIX,
    Header,
    Paths,
    Progress,
    map_files,
    named_paths,
    read_container,
    seconds_for,
    verify,
)
from spacedebris.reports.export import Exported, study
from spacedebris.reports.export.codebook import Table
from spacedebris.reports.export.csv_files import CsvFile
from spacedebris.reports.export.parts import Block, Part
from spacedebris.reports.export.table_files import TableFiles
from spacedebris.reports.export.unpacking import parts_of
from spacedebris.reports.export.writing import one_study
from spacedebris.reports.output import Output
from spacedebris.reports.sharing import description, recordings, tables
from spacedebris.reports.sharing.aliases import Aliases
from spacedebris.reports.sharing.consent import who_agreed
from spacedebris.reports.sources import Problem, Source, find_sources, gap_problems, studies_in
from spacedebris.study.store.search import PROTOCOL_FILE
from spacedebris.study.store.stored_visit import StoredVisit

# These are too coarse to show whether a guess at the seed is right.
_TOTALS = ("sessions", "waves", "habits")


class _Game(NamedTuple):
    path: Path
    header: Header  # as shared
    withheld: bool  # Its seed was made from the id, so only its totals are shared.


def share(
    paths: Paths,
    out: str | os.PathLike[str],
    entities: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
    *,
    habits: bool = False,
    all_agreed: bool = False,
) -> Exported:
    """Write a Psych-DS data set of those who ticked `share` and, if `all_agreed`, of those not asked."""
    named, aliases = named_paths(paths), Aliases()
    touched = studies_in(named)
    part, visits = one_study(touched), [visit for each in touched for visit in each.visits]
    agreed = {visit.code for visit in who_agreed(visits, all_agreed)}
    output = _output(Path(out))
    sources, problems = find_sources(named, touched, gaps=False)
    owners = {path.resolve(): visit for each in touched for path, visit in each.owners.items()}
    games = _games(sources, owners, agreed, all_agreed, aliases, problems)
    if not games and not agreed:
        reasons = "".join(f"\n{problem.message}" for problem in problems + gap_problems(touched))
        raise InputError(
            f"There is no data of anyone who agreed to sharing, so nothing was written.{reasons}"
        )
    result, withheld = Exported(problems=problems), sum(game.withheld for game in games)
    with output:
        with TableFiles(output, "csv", description.data_file) as files:
            of_study = list(tables.of_study(study.tables_of(part, jobs), agreed, aliases)) if part else []
            problems += gap_problems(touched)  # after the tables, for which the games are replayed
            left_out = tables.not_analysed(of_study)
            files.add((table, CsvFile.prepare(rows)) for table, rows in of_study)
            seconds = seconds_for((game.path for game in games), 0.01 + 0.01 * habits + 0.045 * entities)
            read = partial(_read, entities, habits)
            done = map_files(read, games, jobs, progress, 2 if entities else 50, seconds)
            for game, (parts, data, problem) in zip(games, done, strict=True):
                files.add(parts)
                result.sessions += bool(parts)
                problems += [problem] if problem else []
                if data:
                    folder = (
                        description.LEFT_OUT if game.header.session in left_out else description.RECORDINGS
                    )
                    output.add(f"{folder}/{_file_name(game.header)}", data)
        if not files.tables:
            raise InputError("\n".join(["No recording could be read:", *(each.message for each in problems)]))
        output.add(description.DESCRIPTION, description.description(files.tables))
        output.add("README.md", description.readme(files.tables, withheld))
    if others := len(visits) - len(agreed):
        problems.append(
            Problem(f"Left out {plural(others, 'participant')}: pilots, and those who did not agree.", False)
        )
    if withheld:
        message = (
            f"Only the totals of {plural(withheld, 'game')} are shared. Version 0.1.0 made their seeds from "
            "the participant's id, which the recording or the commands would give away."
        )
        problems.append(Problem(message, serious=False))
    result.files = [output.folder / name for name in output.names()]
    return result


def _output(out: Path) -> Output:
    """The folder will be published whole, so nothing private may be in it."""
    output = Output(out, "export share", [description.DESCRIPTION, "README.md"])
    if any((parent / PROTOCOL_FILE).exists() for parent in out.resolve().parents):
        raise InputError(f"{out} is inside a study, which would count its recordings. Choose another --out.")
    if others := output.other_files():
        raise InputError(
            f"{out} already holds {listed(others)}, which would be published with the data set. "
            "Give --out a new or empty folder."
        )
    return output


def _games(
    sources: Sequence[Source],
    owners: Mapping[Path, StoredVisit],
    agreed: set[str],
    all_agreed: bool,
    aliases: Aliases,
    problems: list[Problem],
) -> list[_Game]:
    """The games to share, in the order of their fresh ids. Adds to `problems` those that it cannot judge."""
    headers: dict[Source, Header] = {}
    for source in sources:
        try:
            headers[source] = read_container(source.path, header_only=True).header
        except InputError as error:
            problems.append(Problem(str(error), serious=True))
    games, counts = [], Counter[str | None]()
    for source, header in sorted(headers.items(), key=lambda pair: pair[1].started):
        visit = owners.get(source.path.resolve())
        if not visit and header.study.get("visit"):
            why = "it is apart from its study, which holds the consent; name the study's folder"
            problems.append(Problem(f"{source.path}: {why}; left out", serious=True))
        elif not visit and not all_agreed:
            problems.append(Problem(f"{source.path}: no consent to sharing is stored; left out", False))
        elif not visit or visit.code in agreed:
            name = source.player or header.player
            player = aliases.of("participant", name) if name else None
            counts[player] += 1
            shared = recordings.shared_header(
                header, aliases.of("session", header.session), player, counts[player]
            )
            games.append(
                _Game(source.path, shared, bool(visit and recordings.seed_is_from_id(header, visit)))
            )
    return sorted(games, key=lambda game: _file_name(game.header))


def _file_name(header: Header) -> str:
    number = header.study.get("game") if header.player and isinstance(header.study.get("game"), int) else 0
    return f"{header.player or 'nobody'}-{str(number).zfill(3)}-{header.session[:8]}{SUFFIX}"


def _read(
    entities: bool, habits: bool, game: _Game
) -> tuple[list[tuple[Table, object]], bytes | None, Problem | None]:
    """The game's parts of the tables, and its recording if that is to be shared."""
    try:
        contents = recordings.with_header(read_container(game.path), game.header)
        parts, problem, *_ = parts_of(contents, entities, habits)
    except InputError as error:
        return [], None, Problem(str(error), serious=True)
    verdict = verify(game.path)
    if not verdict.ok:
        message = f"{game.path}: {verdict.status} ({verdict.detail}); it has rows, but the file is left out"
        problem = Problem(message, serious=verdict.status != "incomplete")
    if game.withheld:
        parts = [_without_seed(part) for part in parts if part[0].name in _TOTALS]
    prepared: list[tuple[Table, object]] = [
        (table, CsvFile.prepare(rows)) for table, rows in map(tables.of_play, parts)
    ]
    return prepared, recordings.file_of(contents) if verdict.ok and not game.withheld else None, problem


def _without_seed(part: Part) -> Part:
    table, rows = part
    if isinstance(rows, Block) or "seed" not in table.columns:
        return part
    return table, [
        [None if name == "seed" else cell for name, cell in zip(table.columns, row, strict=True)]
        for row in rows
    ]
