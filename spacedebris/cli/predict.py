"""The commands `dots` and `predict`."""

from pathlib import Path
from typing import Annotated

import typer

from spacedebris.cli.common import Jobs, Paths, count, progress_bar, say
from spacedebris.errors import InputError
from spacedebris.sim import MAX_SEED

app = typer.Typer()

MOST_LISTED = 10  # files left out; the report has them all


@app.command()
def dots(
    player: Annotated[str | None, typer.Option(metavar="ID", help="Who is playing.")] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=MAX_SEED,
            metavar="N",
            help="The same seed gives the same goals.",
            show_default="random",
        ),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the recording goes.")] = Path("recordings"),
    record: Annotated[bool, typer.Option(help="Record the moves.")] = True,
    hints: Annotated[
        bool | None,
        typer.Option("--hints/--no-hints", help="Offer a hint when stuck.", show_default="as last time"),
    ] = None,
) -> None:
    """Play Dot Master, a puzzle that learns to predict your moves."""
    from spacedebris.ui.app import App
    from spacedebris.ui.dots import DotsScreen, new_sitting

    with App() as window:
        sitting = new_sitting(window, out if record else None, player, seed, hints)
        with sitting:
            window.run(DotsScreen(window, sitting))
    say(f"{count(sitting.game.solved, 'puzzle')} solved in {count(sitting.moves, 'move')}.")
    if sitting.path:
        print(sitting.path)


@app.command()
def predict(
    paths: Paths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the report goes.")],
    actions: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Score only each player's first N.", show_default="all"),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, metavar="N", help="For guesses and ties.")] = 0,
    jobs: Jobs = None,
) -> None:
    """Find how well each classifier predicts players' next actions, in either game, and write a report."""
    from spacedebris.predict.comparison import compare
    from spacedebris.reports.predict import write_report
    from spacedebris.reports.predict_findings import cautions, headline
    from spacedebris.study import for_analysis, is_study

    studies = {path: for_analysis(path) for path in paths if is_study(path)}
    players = {path: player for study in studies.values() for path, player in study.recordings.items()}
    notes = [note for study in studies.values() for note in study.notes]
    files = [*players, *(path for path in paths if path not in studies)]
    if not files:
        raise InputError(f"{paths[0]} has no finished games yet. See `spacedebris study status`.")
    out.mkdir(parents=True, exist_ok=True)  # a folder that cannot be made is found before the long work
    with progress_bar("Predicting") as progress:
        comparison = compare(files, players=players, actions=actions, seed=seed, jobs=jobs, progress=progress)
    for study in studies.values():
        comparison.left_out |= study.left_out
    page = write_report(comparison, out, notes)
    for path, reason in list(comparison.left_out.items())[:MOST_LISTED]:
        say(f"Left out {path}: {reason}")
    if len(comparison.left_out) > MOST_LISTED:
        say(f"The report lists all {len(comparison.left_out):,} files that were left out.")
    for note in (*notes, *cautions(comparison)):
        say(note)
    for cohort in comparison.cohorts:
        print(f"{headline(cohort)}.")
    print(page)
