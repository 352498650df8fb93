"""An analysis as files for other programs: CSV tables, the vectors, and the contents of results.json."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple
from typing import Any

import numpy as np
from scipy import sparse

from spacedebris.reports.output import Output
from spacedebris.reports.page import versions
from spacedebris.reports.styles.findings import findings, headline, key_groups, notes, verdict
from spacedebris.reports.tables import Row, write_csv
from spacedebris.styles import Analysis
from spacedebris.styles.evaluation.statistics import DRAWS, SHUFFLES
from spacedebris.styles.terms.bags import decoded
from spacedebris.telemetry import WORDS_VERSION

Table = tuple[Sequence[str], Iterable[Row]]
ESTIMATE = ("value", "low", "high")


def write_tables(analysis: Analysis, folder: Output) -> list[str]:
    """Returns the files' names. A table with no rows is not written."""
    with (folder / "vectors_before.npz").open() as file:
        sparse.save_npz(file, analysis.before, compressed=False)
    written = ["vectors_before.npz"]
    for name, (columns, rows) in (_sessions(analysis) | _statistics(analysis)).items():
        path = folder / f"{name}.csv"
        if filled := list(rows):
            write_csv(path, columns, filled)
            written.append(path.name)
    return sorted(written)


def _sessions(analysis: Analysis) -> dict[str, Table]:
    corpus = analysis.corpus
    games = list(zip(corpus.games, (analysis.clusters + 1).tolist(), strict=True))
    _, firsts, sizes = np.unique(analysis.players, return_index=True, return_counts=True)
    names = [corpus.games[first].player for first in firsts]
    in_groups = (analysis.player_clusters + 1).tolist(), (analysis.styles.by_keys.labels + 1).tolist()
    scores = [axis.scores.round(4).tolist() for axis in analysis.axes]
    terms = zip(map(decoded, analysis.codes.tolist()), analysis.holders.tolist(), strict=True)
    return {
        "clusters": (["session", "player", "cluster"], [(g.session, g.player, own) for g, own in games]),
        "player_clusters": (
            ["player", "sessions", "cluster", "key_group"],
            [row for row in zip(names, sizes.tolist(), *in_groups, strict=True) if row[0]],
        ),
        "player_axes": (
            ["player", *(axis.name for axis in analysis.axes)],
            [
                (name or corpus.games[first].session, *row)
                for name, first, *row in zip(names, firsts, *scores, strict=True)
                if row
            ],
        ),
        "session_details": _details(analysis),
        "vectors_after": (
            ["session", *(f"lsa_{axis + 1}" for axis in range(analysis.after.shape[1]))],
            [
                (g.session, *row)
                for g, row in zip(corpus.games, analysis.after.round(6).tolist(), strict=True)
            ],
        ),
        "terms": (
            ["column", "group", "term", "sessions"],
            [
                (i, term.group.name.lower(), corpus.describe(term), count)
                for i, (term, count) in enumerate(terms)
            ],
        ),
        "recurrence": (["vocabulary", "distinct", "in_more_than_one_session"], analysis.recurrence),
        "left_out": (["path", "session", "reason"], corpus.left_out),
    }


def _details(analysis: Analysis) -> Table:
    corpus = analysis.corpus
    before, after = [own[analysis.players].tolist() for own in analysis.by_cosine] or [
        [0] * len(corpus.games)
    ] * 2
    rows = [
        {
            "session": game.session,
            "player": game.player,
            "cluster": cluster + 1,
            "cluster_before_lsa": before[row] + 1,
            "cluster_after_lsa": after[row] + 1,
            "path": str(game.path),
            "bot": game.bot,
            "seed": game.seed,
            "outcome": game.outcome,
            "score": game.score,
            f"length_{corpus.length_unit}": round(game.length, 4),
            **{name: round(value, 4) for name, value in game.habits.items()},
        }
        for row, (game, cluster) in enumerate(zip(corpus.games, analysis.clusters.tolist(), strict=True))
    ]
    return list(rows[0]), [list(row.values()) for row in rows]


def _statistics(analysis: Analysis) -> dict[str, Table]:
    tasks = analysis.sweep.tasks if analysis.sweep else []
    targets = [(task, "player" if task.labels is None else "style", task.labels) for task in tasks]
    return {
        "stability": (["cluster", "overlap"], list(enumerate(analysis.stability, 1))),
        "axes": (
            [
                "axis",
                "share",
                "repeats",
                "repeats_low",
                "repeats_high",
                "habit",
                "low",
                "high",
                "detail",
                "correlation",
            ],
            [
                (axis.name, axis.share, *(astuple(found)[:3] if found else [None] * 3), *astuple(pole))
                for axis, found in zip(analysis.axes, analysis.repeatability, strict=True)
                for pole in axis.habits
            ],
        ),
        "marks": (
            ["cluster", "mark", "effect", "detail"],
            [
                (own.cluster, *astuple(mark))
                for own in analysis.profiles
                for mark in own.habits + own.key_habits + own.terms
            ],
        ),
        "agreement": (
            ["labels", "measure", "lsa", *ESTIMATE, "p", "shuffled_95"],
            [
                (found.name, measure, when, *values.values())
                for found in analysis.agreements
                for measure, both in (("adjusted_rand", found.clusters), ("held_out_kappa", found.held_out))
                if both
                for when, values in asdict(both).items()
            ]
            + [
                (own.name, "adjusted_rand", "headline", *astuple(own.groups))
                for own in analysis.agreements
                if own.groups
            ],
        ),
        "cluster_styles": (
            ["labels", "cluster", "style", "sessions"],
            [
                (found.name, cluster, style, count)
                for found in analysis.agreements
                for cluster, counts in enumerate(found.table, 1)
                for style, count in zip(found.styles, counts, strict=True)
            ],
        ),
        "confounds": (
            ["grouped_by", *ESTIMATE],
            [(name, *astuple(found)[:3]) for name, found in analysis.confounds.items() if found],
        ),
        "sweep": (
            ["recognising", "labels", "question", "variant", "dimensions", *ESTIMATE],
            [
                (*target, cell.question, cell.variant, cell.dimensions, *astuple(cell.score)[:3])
                for task, *target in targets
                for cell in task.cells
            ],
        ),
        "sweep_comparisons": (
            ["recognising", "labels", "comparison", *ESTIMATE],
            [
                (*target, name, *astuple(found)[:3])
                for task, *target in targets
                for name, found in task.contrasts.items()
            ],
        ),
        "games_needed": (
            ["recognising", "labels", "games", *ESTIMATE],
            [
                (*target, games, *astuple(found)[:3])
                for task, *target in targets
                for games, found in enumerate(task.by_games, 1)
            ],
        ),
    }


def results(analysis: Analysis) -> dict[str, Any]:
    """The same games give the same results wherever their files lie, but for the list of those left out."""
    corpus = analysis.corpus
    found = {
        "headline": headline(analysis),
        "verdict": verdict(analysis),
        "findings": findings(analysis),
        "notes": notes(analysis),
        "sessions": len(corpus.games),
        "players": analysis.cohort.size,
        "terms": len(analysis.codes),
        "dimensions": analysis.after.shape[1],
        "clusters": len(analysis.profiles),
        "structure": analysis.structure and asdict(analysis.structure),
        "basis": analysis.styles.basis,
        "stability": analysis.stability,
        "key_groups": [{"players": size, "mark": mark} for size, mark in key_groups(analysis)],
        "axes": [
            {
                "name": axis.name,
                "share": axis.share,
                "repeats": found and asdict(found),
                "habits": list(map(asdict, axis.habits)),
            }
            for axis, found in zip(analysis.axes, analysis.repeatability, strict=True)
        ],
        "profiles": [asdict(profile) for profile in analysis.profiles],
        "agreement": [asdict(found) for found in analysis.agreements],
        "confounds": {name: found and asdict(found) for name, found in analysis.confounds.items()},
        "recurrence": [found._asdict() for found in analysis.recurrence],
        "singular_values": analysis.singular_values.tolist(),
        "sweep": analysis.sweep and asdict(analysis.sweep),
        "left_out": [left._asdict() for left in corpus.left_out],
        "settings": settings(analysis),
        "versions": versions(),
    }
    return dict(_rounded(found))


def settings(analysis: Analysis) -> dict[str, Any]:
    corpus, terms = analysis.corpus, analysis.corpus.terms
    chosen = {
        "terms": list(corpus.vocabularies),
        "weighting": analysis.weighting,
        "dimensions": analysis.after.shape[1],
        "clusters": len(analysis.profiles) if analysis.clusters_given else "chosen from the data",
        "resamples": DRAWS,
        "shuffles": SHUFFLES,
    }
    if corpus.is_log:
        return chosen
    return chosen | {
        "grid": "{}x{}".format(*terms.grid),
        "cells": terms.cells,
        "sample": terms.sample or "interval for the grid, events for the rest",
        "interval_ms": terms.interval_ms,
        "words_version": WORDS_VERSION,
        "rules_versions": sorted({game.settings["rules version"] for game in corpus.games}),
    }


def _rounded(value: Any) -> Any:
    """The last digits depend on the processor."""
    if isinstance(value, dict):
        return {key: _rounded(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(each) for each in value]
    return round(value, 5) if isinstance(value, float) else value
