"""The paper's Figures 5 and 6: accuracy against the number of actions seen. Also calibration."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from spacedebris.predict.comparison import METHODS, Cohort, Estimate, Method, Point
from spacedebris.predict.recorded import DOMAINS
from spacedebris.reports.figures import COLOURS, MARKERS, MUTED, drawing
from spacedebris.reports.output import Draft
from spacedebris.reports.predict.findings import TITLES, strongest_baseline

LINEAR_UP_TO = 2000  # actions; longer curves get a log axis
FEWEST_IN_BIN = 10  # guesses, for a bin of confidence to be drawn
INTERVALS = 4  # drawn on each curve


def draw_curves(path: Draft, cohort: Cohort, curve: list[Point]) -> None:
    # The curve ends when fewer than three players are left, since their mean says little.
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
        figure.legend(*upper[1].get_legend_handles_labels(), loc="outside lower center", ncols=5)


def draw_calibration(path: Draft, cohort: Cohort) -> None:
    with drawing(path, height=3.8) as figure:
        axes = figure.subplots()
        axes.plot([0, 1], [0, 1], color=MUTED, linewidth=0.8)
        abstract = [each for each in METHODS if each.sees == "abstract" and each.name != "random"]
        for method in (strongest_baseline(cohort), *abstract):
            bins = cohort.calibration(method)
            points = [(chance, accuracy) for _, guesses, chance, accuracy in bins if guesses >= FEWEST_IN_BIN]
            axes.plot(*np.reshape(points, (-1, 2)).T, label=TITLES[method.name], **_style(method))
        axes.set(
            xlim=(0, 1), ylim=(0, 1), xlabel="Chance given to the guess", ylabel="Guesses that were right"
        )
        axes.set_box_aspect(0.75)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.legend(loc="center left", bbox_to_anchor=(1.03, 0.5))


def _style(method: Method) -> dict[str, Any]:
    place = list(TITLES).index(method.name)
    if method.sees == "baseline":
        return {"color": "black", "linestyle": ("--", ":", "-.")[place % 3], "linewidth": 1.1, "zorder": 3}
    return {"color": COLOURS[place], "marker": MARKERS[place], "markersize": 4.5, "linewidth": 1.6}


def _draw_curve(axes: Axes, method: Method, actions: list[int], accuracy: list[Estimate]) -> None:
    value, low, high = np.array(accuracy, float).T
    place, style = list(TITLES).index(method.name), _style(method)
    # Nine bands would hide each other, so each method has its intervals at places of its own.
    spacing = np.geomspace if actions[-1] > LINEAR_UP_TO else np.linspace
    places = spacing(1, actions[-1], INTERVALS * len(TITLES) + 4)[2:-2][place :: len(TITLES)]
    at = np.unique(np.abs(np.subtract.outer(places, actions)).argmin(1))
    axes.plot(actions, value, label=TITLES[method.name], markevery=at.tolist(), **style)
    axes.vlines(np.take(actions, at), low[at], high[at], color=style["color"], linewidth=1, alpha=0.7)
