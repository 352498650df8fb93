"""Recordings as a folder of tidy CSV tables, with a codebook."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from msgspec import structs

from spacedebris.errors import InputError
from spacedebris.recording import Progress, map_files, read_container
from spacedebris.recording.puzzles import GAME as DOTS
from spacedebris.recording.puzzles import Puzzles, parse_puzzles
from spacedebris.recording.seconds import parse_game
from spacedebris.recording.session import Session, unpack_game
from spacedebris.reports import puzzles, shooter
from spacedebris.reports.codebook import Table, listed_files, write_codebook
from spacedebris.reports.folders import files_in, replacing
from spacedebris.reports.sources import Problem, Source, find_sources, harm_of
from spacedebris.reports.tables import Row, csv_text

_STUDY = {
    "protocol": "in a study: the digest of the protocol that it was played under",
    "visit": "in a study: the visit's id",
    "condition": "in a study: the condition's name",
    "game_number": "in a study: which of the visit's games, from 1",
    "attempt": "in a study: 1, or more if the game was interrupted and played again",
    "pilot": "in a study: 1 if a bot made the visit",
}
SESSIONS = Table(
    "sessions",
    "one recording",
    {
        "session": "the game's unique id",
        "player": "the player's id, as text; empty if none was given",
        "bot": "the bot's style; empty if a person played",
        "outcome": "won, lost or quit; empty if the file does not reach the end",
        "score": "points; in Dot Master, puzzles solved",
        "ticks": "good ticks, 60 to a second; in Dot Master, moves",
        "game": "shooter or dots",
        "file_state": "intact, incomplete or damaged; `replay` also checks the play itself",
        "started": "in UTC",
        "device": "keyboard, gamepad, mouse or bot",
        "seed": "fixes the waves or the puzzles",
        "adaptive": "1 if adaptive difficulty was on",
        "rules_version": "games under different versions are not comparable",
        **shooter.MEASURES,
        **_STUDY,
        "settings": "every tunable number, as JSON",
        "path": "the file",
    },
)


@dataclass
class Exported:
    sessions: int = 0
    files: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def export(
    paths: Iterable[str | os.PathLike[str]],
    out: str | os.PathLike[str],
    entities: bool = False,
    more: Sequence[tuple[Table, Iterable[Row]]] = (),
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Exported:
    """Write the tables of these recordings, and `more`. An earlier export stands until this one is whole."""
    out = Path(out)
    sources, problems = find_sources(paths, may_be_none=bool(more))
    result = Exported(problems=problems)
    tables = {table.name: table for table in (SESSIONS, shooter.EVENTS, shooter.COMMAND_CHANGES)}
    with replacing(out, listed_files(out)) as scratch:
        with ExitStack() as stack:
            writers = {}

            def write(table: Table, text: str) -> None:
                if table.name not in writers:
                    tables[table.name] = table
                    file = Path(scratch, f"{table.name}.csv").open("w", encoding="utf-8", newline="")  # noqa: SIM115
                    writers[table.name] = stack.enter_context(file)
                    file.write(csv_text([list(table.columns)]))
                writers[table.name].write(text)

            for table, rows in [*((table, ()) for table in tables.values()), *more]:
                write(table, csv_text(rows))
            in_flight = 2 if entities else 100
            for parts, problem in map_files(
                partial(_tables_of, entities), sources, jobs, progress, in_flight
            ):
                result.sessions += bool(parts)
                result.problems += [problem] if problem else []
                for table, text in parts:
                    write(table, text)
        if not result.sessions and not more:
            reasons = "\n".join(problem.message for problem in result.problems)
            raise InputError(f"nothing to export, as no recording could be read:\n{reasons}")
        write_codebook(scratch, tables.values())
        result.files = [out / name for name in files_in(scratch)]
    return result


def _tables_of(entities: bool, source: Source) -> tuple[list[tuple[Table, str]], Problem | None]:
    played: Session | Puzzles
    path = source.path
    try:
        contents = read_container(path)
        if source.player:
            contents = replace(contents, header=structs.replace(contents.header, player=source.player))
        if contents.header.game == DOTS:
            played = parse_puzzles(contents)
            rows = puzzles.puzzle_rows(played)
            parts = [(table, csv_text(rows[table.name])) for table in puzzles.TABLES]
            row = _session_row(played, {})
        else:
            played = unpack_game(parse_game(contents))
            parts = list(_shooter_tables(played, entities))
            row = _session_row(played, shooter.measures(played))
    except InputError as error:
        return [], Problem(str(error), serious=True)
    return [(SESSIONS, csv_text([row])), *parts], harm_of(path, played.harm, played.ticks)


def _shooter_tables(session: Session, entities: bool) -> Iterator[tuple[Table, str]]:
    yield shooter.EVENTS, csv_text(shooter.event_rows(session))
    yield shooter.COMMAND_CHANGES, csv_text(shooter.command_rows(session))
    if entities:
        yield shooter.FRAMES, "".join(shooter.frame_lines(session))
        yield shooter.ENTITIES, "".join(shooter.entity_lines(session))


def _session_row(played: Session | Puzzles, measures: Mapping[str, int]) -> Row:
    header = played.header
    study = header.study | {"game_number": header.study.get("game")}
    cells: dict[str, object] = {
        **{name: getattr(header, name, None) for name in SESSIONS.columns},
        **{name: study.get(name) for name in _STUDY},
        **measures,
        "outcome": played.outcome,
        "score": played.score,
        "ticks": played.ticks,
        "file_state": played.harm.status if played.harm else "intact",
        "settings": json.dumps(header.settings, separators=(",", ":")),
        "path": os.fsencode(played.path).decode(errors="replace"),
    }
    return [int(cell) if isinstance(cell, bool) else cell for cell in cells.values()]
