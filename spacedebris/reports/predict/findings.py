"""What the prediction report says, in plain words.

It leads with the methods that beat the strongest baseline, and claims no gain for one that does not.
"""

from itertools import pairwise
from typing import Any

from spacedebris.phrases import listed, plural
from spacedebris.predict import CLASSIFIERS, Measure
from spacedebris.predict.comparison import (
    BASELINES,
    COMMONEST,
    METHODS,
    PREVIOUS,
    RECENT,
    Cohort,
    Comparison,
    Estimate,
    Method,
    estimate,
)
from spacedebris.predict.recorded import DOMAINS

TITLES = {
    "means-ends": "Means-ends",
    "frequent": "Frequent Occurrence",
    "knn": "3-nearest-neighbour",
    "stump": "Decision stump",
    "bayes": "Naive Bayes",
    "random": "Random",
    COMMONEST.name: "Most common action",
    PREVIOUS.name: "Previous action to next",
    RECENT.name: "Table of recent actions",
}
FREQUENT = Method("frequent", "abstract")
CONTENDERS = [each for each in METHODS if each not in BASELINES and each.name != "random"]
FEW_PLAYERS = 5


def winners(cohort: Cohort) -> list[Method]:
    """The methods that clearly beat the strongest baseline, the best first. So many are tried that each
    interval is widened by Bonferroni's correction."""
    baseline = strongest_baseline(cohort)
    lows = {each: cohort.gain(each, baseline, tried=len(CONTENDERS)).low for each in CONTENDERS}
    clear = [method for method, low in lows.items() if low is not None and low > 0]
    return sorted(clear, key=lambda method: -cohort.accuracy(method).value)


def headline(cohort: Cohort) -> str:
    domain, best = DOMAINS[cohort.game], _best(cohort)
    if len(cohort.players) > 1:
        whose = "bots’" if cohort.bots else "players’"
    else:
        whose = "a bot’s" if cohort.bots else "one player’s"
    actions = f"{whose} {domain.action}s in {domain.title}"
    share, baseline = (f"{cohort.accuracy(each).value:.1%}" for each in (best, strongest_baseline(cohort)))
    if winners(cohort):
        return f"{_title(best)} predicts {share} of {actions}, against {baseline} for the strongest baseline"
    return (
        f"No method clearly beats the strongest baseline, which predicts {baseline} of {actions}; "
        f"the best gets {share}"
    )


def _findings(cohort: Cohort) -> list[str]:
    baseline, best, ahead = strongest_baseline(cohort), _best(cohort), winners(cohort)
    against = f"the strongest baseline ({TITLES[baseline.name].lower()})"
    findings = [_contrast(_title(each), cohort.gain(each, baseline), against) for each in ahead]
    if not ahead:
        findings.append(
            f"The most accurate method, {_title(best)}, differs from {against} by "
            f"{_points(cohort.gain(best, baseline), ' points')}. It is the best of {len(CONTENDERS)}, "
            f"and with {plural(len(cohort.players), 'player')} that is no clear gain."
        )
    surest = min(BASELINES, key=lambda method: cohort.log_loss(method).value)
    findings.append(
        f"{_title(best)} has a log loss of {cohort.log_loss(best).value:.2f}, against "
        f"{cohort.log_loss(surest).value:.2f} for the best baseline; lower is better. The chances "
        f"of its guesses are {100 * cohort.calibration_error(best):.1f} points from their accuracy."
    )
    if behind := [name for name in CLASSIFIERS if name != "random" and all(m.name != name for m in ahead)]:
        findings.append(f"No clear gain over that baseline: {listed([TITLES[name] for name in behind])}.")
    paper = "Frequent Occurrence, the paper’s method,"
    if FREQUENT in ahead:
        findings.append(
            _contrast(paper, cohort.gain(FREQUENT, Method("frequent", "raw")), "it is on raw states")
        )
    else:
        gain = _points(cohort.gain(FREQUENT, baseline), " points")
        findings.append(f"{paper} differs from the strongest baseline by {gain}.")
    return findings


def describe(cohort: Cohort) -> dict[str, Any]:
    domain, baseline = DOMAINS[cohort.game], strongest_baseline(cohort)
    games = plural(sum(len(player.recordings) for player in cohort.players), "game")
    who = plural(len(cohort.players), "bot" if cohort.bots else "player")
    rows = []
    for name in sorted(CLASSIFIERS, key=list(TITLES).index):
        raw, abstract = Method(name, "raw"), Method(name, "abstract")
        shares = [_percent(cohort.accuracy(method)) for method in (raw, abstract)]
        rows.append([TITLES[name], *shares, _points(cohort.gain(abstract, raw))])
    return {
        "game": cohort.game,
        "title": f"{domain.title[0].upper()}{domain.title[1:]}: {who}",
        "size": f"{plural(cohort.actions, domain.action)} by {who} in {games} of {domain.title}",
        "action": domain.action,
        "intervals": len(cohort.players) > 1,
        "tiles": [
            (f"{cohort.accuracy(method).value:.1%}", meaning)
            for method, meaning in (
                (_best(cohort), f"{_title(_best(cohort))}, the most accurate method"),
                (FREQUENT, "Frequent Occurrence, the paper’s method"),
                (baseline, f"{TITLES[baseline.name].lower()}, the strongest baseline"),
                (Method("random", "abstract"), "a random legal action"),
            )
        ],
        "findings": _findings(cohort),
        "chances": [
            [
                _title(each),
                _written(cohort.log_loss(each), ".2f", scale=1),
                f"{100 * cohort.calibration_error(each):.1f}",
            ]
            for each in sorted(METHODS, key=lambda method: cohort.log_loss(method).value)
            if each != Method("random", "raw")
        ],
        "classifiers": rows,
        "best": _title(_best(cohort)),
        "by_settings": _settings_rows(cohort),
        "baselines": [[TITLES[each.name], _percent(cohort.accuracy(each))] for each in BASELINES],
        "measures": [[measure.name, _ranges(measure)] for measure in (*domain.measures, *domain.timing)],
    }


def _settings_rows(cohort: Cohort) -> list[list[str]]:
    """The headline's method under each set of settings, against the strongest baseline there."""
    rows, best = [], _best(cohort)
    for group in cohort.by_settings:
        shares, baseline = group.shares(best), max(map(group.shares, BASELINES), key=sum)
        cells = _percent(estimate(shares)), _percent(estimate(baseline))
        rows.append([group.name, f"{len(shares):,}", *cells, _points(estimate(shares - baseline, lowest=-1))])
    return rows


def cautions(comparison: Comparison) -> list[str]:
    notes = list(comparison.warnings)
    if any(cohort.bots for cohort in comparison.cohorts):
        apart = "" if comparison.cohorts[0].bots else " They are scored apart from the people."
        notes.append(f"Results on bots say nothing about people.{apart}")
    for cohort in comparison.cohorts:
        group = f"the {'bots’' if cohort.bots else 'people’s'} games of {DOMAINS[cohort.game].title}"
        recordings = [each for player in cohort.players for each in player.recordings]
        if (sets := len(cohort.by_settings)) > 1:
            notes.append(
                f"{sets} sets of rules or play settings are pooled in {group}. "
                "The report also scores each set apart."
            )
        if len(cohort.players) < FEW_PLAYERS:
            notes.append(f"With {plural(len(cohort.players), 'player')}, {group} give only a rough picture.")
        if (nameless := sum(player.name is None for player in cohort.players)) > 1:
            notes.append(f"{nameless:,} of {group} have no player id, so each counts as a player of its own.")
        if damaged := sum(bool(each.fault) for each in recordings):
            notes.append(f"Incomplete or damaged, and used as far as they are good: {damaged:,} of {group}.")
    return notes


def strongest_baseline(cohort: Cohort) -> Method:
    return max(BASELINES, key=lambda method: cohort.accuracy(method).value)


def _best(cohort: Cohort) -> Method:
    return max(winners(cohort) or CONTENDERS, key=lambda method: cohort.accuracy(method).value)


def _title(method: Method) -> str:
    return TITLES[method.name] + " on raw states" * (method.sees == "raw")


def _contrast(subject: str, gain: Estimate, other: str) -> str:
    verdict = "not clearly better or worse"
    if gain.low is not None and gain.low > 0:
        verdict = "better"
    elif gain.high is not None and gain.high < 0:
        verdict = "worse"
    return f"{subject} is {verdict} than {other}: {_points(gain, ' points')}."


def _percent(estimate: Estimate) -> str:
    return _written(estimate, ".1f", "%")


def _points(estimate: Estimate, unit: str = "") -> str:
    return _written(estimate, "+z.1f", unit)


def _written(estimate: Estimate, form: str, unit: str = "", scale: int = 100) -> str:
    value, *interval = (format(scale * each, form).replace("-", "−") for each in estimate if each is not None)
    return f"{value}{unit} ({' to '.join(interval)})" if interval else value + unit


def _ranges(measure: Measure) -> str:
    """Both games' distances are whole numbers."""
    edges = measure.edges
    if not edges:
        return "one range: only means-ends uses it"
    middle = [f"{low}" if high == low + 1 else f"{low} to {high - 1}" for low, high in pairwise(edges)]
    return " | ".join([f"up to {edges[0] - 1}", *middle, f"{edges[-1]} or more"]).replace("-", "−")
