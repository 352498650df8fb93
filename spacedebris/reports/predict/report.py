"""The report of `spacedebris predict`: a page, its figures, and the numbers behind them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from spacedebris.predict.comparison import METHODS, Cohort, Comparison, Estimate, Method, Point
from spacedebris.predict.recorded import DOMAINS
from spacedebris.reports.figures import COLOURS, MARKERS, MUTED, drawing
from spacedebris.reports.page import versions, write_page, write_results
from spacedebris.reports.predict.findings import TITLES, cautions, describe, headline
from spacedebris.reports.tables import write_csv

LINEAR_UP_TO = 2000  # actions; longer curves get a log axis
INTERVALS = 4  # drawn on each curve


def write_report(comparison: Comparison, out: Path, notes: Sequence[str] = ()) -> Path:
    """Write report.html, results.json, accuracy.csv, curves.csv and figures/. Returns the page."""
    out.mkdir(parents=True, exist_ok=True)
    cohorts = comparison.cohorts
    curves = [cohort.curve() for cohort in cohorts]
    for cohort, curve in zip(cohorts, curves, strict=True):
        _draw_curves(out / "figures" / f"{_name(cohort)}.svg", cohort, curve)
    write_csv(
        out / "accuracy.csv",
        ["game", "bot", "player", "first_session", "games", "actions", "method", "sees", "right", "accuracy"],
        (
            [
                *(cohort.game, int(cohort.bots), player.name, player.recordings[0].header.session),
                *(len(player.recordings), len(right), *method, hits, round(hits / len(right), 6)),
            ]
            for cohort in cohorts
            for player, right in zip(cohort.players, cohort.right, strict=True)
            for method, hits in zip(METHODS, right.sum(0).tolist(), strict=True)
        ),
    )
    write_csv(
        out / "curves.csv",
        ["game", "bot", "method", "sees", "actions", "players", "accuracy", "low", "high"],
        (
            [cohort.game, int(cohort.bots), *method, actions, players, *_rounded(accuracy[method]).values()]
            for cohort, curve in zip(cohorts, curves, strict=True)
            for method in METHODS
            for actions, players, accuracy in curve
        ),
    )
    notes = [*notes, *cautions(comparison)]
    results = {
        "finding": headline(cohorts[0]),
        "cohorts": [_results(cohort) for cohort in cohorts],
        "notes": notes,
        "left_out": [{"path": str(path), "reason": reason} for path, reason in comparison.left_out.items()],
        "settings": {"seed": comparison.seed, "actions": comparison.actions},
        "versions": versions(),
    }
    write_results(out, results)
    sections = [{"name": _name(cohort), **describe(cohort)} for cohort in cohorts]
    return write_page(out, "predict.html", results=results, sections=sections)


def _name(cohort: Cohort) -> str:
    return f"{cohort.game}-{'bots' if cohort.bots else 'people'}"


def _rounded(estimate: Estimate) -> dict[str, float | None]:
    return {name: value and round(value, 6) for name, value in estimate._asdict().items()}


def _results(cohort: Cohort) -> dict[str, Any]:
    return {
        "game": cohort.game,
        "bots": cohort.bots,
        "players": len(cohort.players),
        "games": sum(len(player.recordings) for player in cohort.players),
        "actions": cohort.actions,
        "measures": {measure.name: measure.edges for measure in DOMAINS[cohort.game].measures},
        "accuracy": [
            {"method": method.name, "sees": method.sees, **_rounded(cohort.accuracy(method))}
            for method in METHODS
        ],
    }


def _draw_curves(path: Path, cohort: Cohort, curve: list[Point]) -> None:
    # The last two players are an anecdote.
    curve = [point for point in curve if point.players >= min(3, len(cohort.players))]
    actions = [point.actions for point in curve]
    with drawing(path, height=5.2) as figure:
        upper, lower = figure.subplots(2, 2, sharex=True, sharey="row", height_ratios=[5, 1])
        titles = {"raw": "Without the abstraction (Figure 5)", "abstract": "With the abstraction (Figure 6)"}
        for axes, below, (sees, title) in zip(upper, lower, titles.items(), strict=True):
            for method in (each for each in METHODS if each.sees in (sees, "baseline")):
                _draw_curve(axes, method, actions, [point.accuracy[method] for point in curve])
            axes.set_title(title)
            axes.grid(axis="y")
            below.fill_between(
                actions, [point.players for point in curve], step="pre", color=MUTED, alpha=0.25
            )
            below.set_xlabel(f"{DOMAINS[cohort.game].action.capitalize()}s seen")
        highest = max(each.value for point in curve for each in point.accuracy.values())
        upper[0].set(ylim=(0, min(1.02, highest + 0.1)), ylabel="Predicted so far")
        upper[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        lower[0].set(ylim=(0, len(cohort.players)), yticks=[0, len(cohort.players)], ylabel="Still\nplaying")
        if actions[-1] > LINEAR_UP_TO:
            lower[0].set_xscale("log")
        else:
            lower[0].xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        lower[0].xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        lower[0].set_xlim(1, max(actions[-1], 2))
        figure.legend(*upper[1].get_legend_handles_labels(), loc="outside lower center", ncols=4)


def _draw_curve(axes: Axes, method: Method, actions: list[int], accuracy: list[Estimate]) -> None:
    value, low, high = np.array(accuracy, float).T
    place = list(TITLES).index(method.name)
    style: dict[str, Any]
    if method.sees == "baseline":
        style = {"color": "black", "linestyle": ("--", ":")[place % 2], "linewidth": 1.1, "zorder": 3}
    else:
        style = {"color": COLOURS[place], "marker": MARKERS[place], "markersize": 4.5, "linewidth": 1.6}
    # Eight bands would hide each other, so each method has its intervals at places of its own.
    spacing = np.geomspace if actions[-1] > LINEAR_UP_TO else np.linspace
    places = spacing(1, actions[-1], INTERVALS * len(TITLES) + 4)[2:-2][place :: len(TITLES)]
    at = np.unique(np.abs(np.subtract.outer(places, actions)).argmin(1))
    axes.plot(actions, value, label=TITLES[method.name], markevery=at.tolist(), **style)
    axes.vlines(np.take(actions, at), low[at], high[at], color=style["color"], linewidth=1, alpha=0.7)
