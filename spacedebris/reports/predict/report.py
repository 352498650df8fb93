"""The report of `spacedebris predict`: a page, its figures, and the numbers behind them."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from spacedebris.predict.comparison import (
    CONFIDENCE_BINS,
    METHODS,
    Cohort,
    Comparison,
    Estimate,
    Method,
    Point,
)
from spacedebris.predict.recorded import DOMAINS
from spacedebris.reports.output import Output
from spacedebris.reports.page import PAGE, RESULTS, versions, write_page, write_results
from spacedebris.reports.predict.actions import write_actions
from spacedebris.reports.predict.figures import draw_calibration, draw_curves
from spacedebris.reports.predict.findings import cautions, describe, headline, winners
from spacedebris.reports.tables import write_csv

Row = list[Any]

TABLES = {
    "accuracy.csv": "game,bot,player,first_session,games,actions,method,sees,right,accuracy,log_loss",
    "curves.csv": "game,bot,method,sees,actions,players,accuracy,low,high",
    "calibration.csv": "game,bot,method,sees,bin_start,actions,chance,accuracy",
}


def write_report(comparison: Comparison, out: str | os.PathLike[str]) -> Path:
    """Write report.html, results.json, the tables and figures/. Returns the page."""
    with report_output(out) as output:
        return _write(comparison, output)


def report_output(out: str | os.PathLike[str]) -> Output:
    """Raises if the report cannot go in `out`, so call it before the long work too."""
    return Output(out, "predict", [PAGE, RESULTS, *TABLES, "actions.csv"])


def _write(comparison: Comparison, out: Output) -> Path:
    cohorts = comparison.cohorts
    tables: dict[str, list[Row]] = {name: [] for name in TABLES}
    for cohort in cohorts:
        curve = cohort.curve()
        draw_curves(out / "figures" / f"{_name(cohort)}.svg", cohort, curve)
        draw_calibration(out / "figures" / f"{_name(cohort)}-calibration.svg", cohort)
        labels = [cohort.game, int(cohort.bots)]
        tables["accuracy.csv"] += [labels + row for row in _accuracy_rows(cohort)]
        tables["curves.csv"] += [labels + row for row in _curve_rows(curve)]
        tables["calibration.csv"] += [labels + row for row in _calibration_rows(cohort)]
    for name, rows in tables.items():
        write_csv(out / name, TABLES[name].split(","), rows)
    write_actions(out / "actions.csv", cohorts)
    results = {
        "finding": headline(cohorts[0]),
        "cohorts": [_results(cohort) for cohort in cohorts],
        "notes": cautions(comparison),
        "left_out": [{"path": str(path), "reason": reason} for path, reason in comparison.left_out.items()],
        "settings": {"seed": comparison.seed, "actions": comparison.actions},
        "versions": versions(),
    }
    write_results(out, results)
    sections = [{"name": _name(cohort), **describe(cohort)} for cohort in cohorts]
    return write_page(out, "predict.html", results=results, sections=sections)


def _accuracy_rows(cohort: Cohort) -> Iterator[Row]:
    for player, right, losses in zip(cohort.players, cohort.right, cohort.losses.tolist(), strict=True):
        who = [player.name, player.recordings[0].header.session, len(player.recordings), len(right)]
        for method, hits, loss in zip(METHODS, right.sum(0).tolist(), losses, strict=True):
            yield [*who, *method, hits, round(hits / len(right), 6), round(loss, 6)]


def _curve_rows(curve: list[Point]) -> Iterator[Row]:
    for method in METHODS:
        for actions, players, accuracy in curve:
            yield [*method, actions, players, *_rounded(accuracy[method]).values()]


def _calibration_rows(cohort: Cohort) -> Iterator[Row]:
    for method in METHODS:
        for number, guesses, chance, accuracy in cohort.calibration(method):
            yield [*method, number / CONFIDENCE_BINS, guesses, round(chance, 6), round(accuracy, 6)]


def _name(cohort: Cohort) -> str:
    return f"{cohort.game}-{'bots' if cohort.bots else 'people'}"


def _rounded(estimate: Estimate) -> dict[str, float | None]:
    return {name: value and round(value, 6) for name, value in estimate._asdict().items()}


def _by_method(figure: Callable[[Method], Estimate]) -> list[dict[str, Any]]:
    return [{"method": each.name, "sees": each.sees, **_rounded(figure(each))} for each in METHODS]


def _results(cohort: Cohort) -> dict[str, Any]:
    return {
        "game": cohort.game,
        "bots": cohort.bots,
        "players": len(cohort.players),
        "games": sum(len(player.recordings) for player in cohort.players),
        "actions": cohort.actions,
        "measures": {measure.name: measure.edges for measure in DOMAINS[cohort.game].measures},
        "accuracy": _by_method(cohort.accuracy),
        "log_loss": _by_method(cohort.log_loss),
        "calibration_error": [
            {"method": each.name, "sees": each.sees, "value": round(cohort.calibration_error(each), 6)}
            for each in METHODS
        ],
        "by_settings": [
            {
                "settings": group.settings,
                "players": len(group.accuracies),
                "accuracy": _by_method(group.accuracy),
            }
            for group in cohort.by_settings
        ],
        "beat_the_baselines": [{"method": each.name, "sees": each.sees} for each in winners(cohort)],
    }
