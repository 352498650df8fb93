"""The headless commands that make, check and convert recordings."""

import json
import sys
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NoReturn

import typer

from spacedebris.bots import STYLES
from spacedebris.cli.common import (
    RECORDINGS,
    Jobs,
    Paths,
    Seconds,
    Seed,
    WingmanRule,
    WithWingman,
    progress_bar,
    say,
)
from spacedebris.errors import InputError
from spacedebris.phrases import plural, printable
from spacedebris.sim import Rules

if TYPE_CHECKING:
    from spacedebris.recording import Verdict
    from spacedebris.reports.sources import Problem

app = typer.Typer()


@app.command()
def simulate(
    style: Annotated[
        list[str] | None,
        typer.Option(metavar="STYLE", help=f"{', '.join(STYLES)}. May be repeated.", show_default="all four"),
    ] = None,
    players: Annotated[int, typer.Option(min=1, metavar="N", help="Bot players of each style.")] = 1,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="Games by each player.")] = 1,
    seed: Seed = None,
    seconds: Seconds = Rules().seconds,
    adaptive: Annotated[bool, typer.Option("--adaptive", help="Adapt each wave to the bot.")] = False,
    wingman: WithWingman = False,
    wingman_rule: WingmanRule = None,
    jobs: Jobs = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the recordings go.")] = RECORDINGS,
) -> None:
    """Let bots play and record games, without a display."""
    from spacedebris import headless
    from spacedebris.play import fresh_seed

    director = None
    if adaptive:
        from spacedebris.predict.adaptive import Director

        director = Director
    seed = fresh_seed() if seed is None else seed
    with progress_bar("Playing") as progress:
        files = headless.simulate(
            out,
            style or STYLES,
            players,
            games,
            seed,
            Rules(seconds),
            director,
            jobs,
            progress,
            wingman_rule or wingman,
        )
    say(f"Recorded {plural(len(files), 'bot game')} in {out} (--seed {seed}).")


@app.command()
def replay(
    paths: Paths,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each file.")] = False,
    deep: Annotated[bool, typer.Option("--deep", help="Also compare every frame, word and event.")] = False,
    jobs: Jobs = None,
) -> None:
    """Check that recordings are whole and exact, without a display.

    Each file is verified, other-rules, incomplete, damaged, diverged or unreadable.
    The exit code is 0 only if all are verified or other-rules, and no study among the folders lacks a file.
    """
    from spacedebris.recording import find_recordings, map_files, seconds_for, verify

    files = find_recordings(paths)
    seconds = seconds_for(files, 0.025 if deep else 0.003)
    statuses: Counter[str] = Counter()
    all_ok = True
    with progress_bar("Replaying", streaming=True) as progress:
        for verdict in map_files(partial(verify, deep=deep), files, jobs, progress, seconds=seconds):
            print(json.dumps(vars(verdict), default=str) if as_json else _in_words(verdict))
            statuses[verdict.status] += 1
            all_ok &= verdict.ok
    sys.stdout.flush()
    tally = ", ".join(f"{number:,} {status}" for status, number in statuses.most_common())
    say(f"{plural(statuses.total(), 'file')}: {tally}.")
    gaps = _gaps_in_studies([path for path in paths if path.is_dir()])
    for gap in gaps:
        say(gap)
    raise typer.Exit(0 if all_ok and not gaps else 1)


def _gaps_in_studies(folders: list[Path]) -> list[str]:
    if not folders:  # One file is replayed without waiting for the import.
        return []
    from spacedebris.reports.sources import studies_in

    return [gap.message for part in studies_in(folders) for gap in part.gaps(quick=True)]


def _in_words(verdict: "Verdict") -> str:
    played = f"{verdict.ticks:,} ticks, score {verdict.score:,}" if verdict.score is not None else ""
    facts = filter(None, [verdict.outcome, played, verdict.detail])
    return printable(f"{verdict.status:<11} {verdict.path}: {', '.join(facts)}")


@app.command()
def words(
    paths: Paths,
    kind: Annotated[Literal["grid", "holistic"], typer.Option(case_sensitive=False, help="The vocabulary.")],
    grid: Annotated[
        str | None, typer.Option(metavar="11x8", help="Columns x rows.", show_default="as recorded")
    ] = None,
    sample: Annotated[
        Literal["interval", "events", "both"] | None,
        typer.Option(case_sensitive=False, help="When to take a word.", show_default="as recorded"),
    ] = None,
    interval: Annotated[
        int | None,
        typer.Option(metavar="MS", help="Time between interval samples.", show_default="as recorded"),
    ] = None,
    cells: Annotated[
        Literal["states", "entities"],
        typer.Option(case_sensitive=False, help="All 24 bits of a cell code, or the low nine."),
    ] = "states",
    jobs: Jobs = None,
) -> None:
    """Print recordings' words as CSV: the stored ones, or others."""
    from spacedebris.reports.sources import find_sources
    from spacedebris.reports.words import COLUMNS, Wanted, words_csv

    wanted = Wanted(kind, grid, interval, sample, cells)
    sources, problems = find_sources(paths)
    with progress_bar("Reading", streaming=True) as progress:
        print(*COLUMNS, sep=",")
        for text, problem in words_csv(sources, wanted, jobs, progress):
            sys.stdout.write(text)
            problems += [problem] if problem else []
    _finish(problems)


@app.command()
def export(
    paths: Paths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the tables go.")],
    entities: Annotated[
        bool, typer.Option("--entities", help="Add every body on every tick (about 12 MB a game as CSV).")
    ] = False,
    habits: Annotated[
        bool, typer.Option("--habits", help="Add each game's habits, as `analyze` measures them.")
    ] = False,
    format: Annotated[
        Literal["csv", "parquet"], typer.Option(case_sensitive=False, help="Parquet needs pyarrow.")
    ] = "csv",
    share: Annotated[
        bool,
        typer.Option("--share", help="Write a data set to publish, of those who agreed, under fresh ids."),
    ] = False,
    all_agreed: Annotated[
        bool,
        typer.Option("--all-agreed", help="With --share: those who were not asked here agreed elsewhere."),
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Write recordings or a study as tidy tables, with a codebook."""
    from spacedebris.reports.export import export

    if all_agreed and not share:
        raise InputError("--all-agreed goes with --share. Without --share the tables name everyone.")
    if share and format != "csv":
        raise InputError("--share writes a Psych-DS data set, whose tables are CSV. Drop --format.")
    if share:
        from spacedebris.reports import sharing

        with progress_bar("Exporting") as progress:
            result = sharing.share(paths, out, entities, jobs, progress, habits=habits, all_agreed=all_agreed)
        say(f"Wrote a Psych-DS data set of {plural(result.sessions, 'session')} to {out}.")
        say("Read it before you publish it. Answers, and play itself, can identify a person.")
        _finish(result.problems)
    with progress_bar("Exporting") as progress:
        result = export(paths, out, entities, jobs, progress, habits=habits, format=format)
    names = ", ".join(file.name for file in result.files)
    say(f"Exported {plural(result.sessions, 'session')} to {out}: {names}.")
    _finish(result.problems)


def _finish(problems: Iterable["Problem"]) -> NoReturn:
    serious = False
    for problem in problems:
        say(problem.message)
        serious |= problem.serious
    raise typer.Exit(1 if serious else 0)
