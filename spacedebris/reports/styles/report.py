"""The style report: a folder with one page to read, and its figures and tables."""

import os
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacedebris.phrases import plural
from spacedebris.reports.output import Output
from spacedebris.reports.page import PAGE, RESULTS, write_page, write_results
from spacedebris.reports.styles.figures import MAP_POINTS, MATRIX_SESSIONS, draw_figures
from spacedebris.reports.styles.findings import p_value, repeats, who
from spacedebris.reports.styles.tables import results, settings, write_tables
from spacedebris.reports.tables import Row
from spacedebris.styles import Analysis
from spacedebris.styles.evaluation.agreement import Agreement
from spacedebris.styles.evaluation.statistics import DRAWS, SHUFFLES, Bootstrapped
from spacedebris.styles.evaluation.sweep import Task


def write_report(
    analysis: Analysis, out: str | os.PathLike[str], arguments: Sequence[str] = (), command: str = "analyze"
) -> Path:
    """Returns the page's path. `arguments` are those of the command that would make it again."""
    inputs = [*(game.path for game in analysis.corpus.games), *analysis.corpus.label_files]
    with report_output(out, command, inputs) as output:
        return _write(analysis, output, arguments)


def report_output(out: str | os.PathLike[str], command: str, inputs: Sequence[Path] = ()) -> Output:
    """Raises if the report cannot go in `out`, so call it before the long work too."""
    return Output(out, command, [PAGE, RESULTS, "clusters.csv"], inputs)


def _write(analysis: Analysis, folder: Output, arguments: Sequence[str]) -> Path:
    found = results(analysis)
    files = write_tables(analysis, folder)
    draw_figures(analysis, folder / "figures")
    write_results(folder, found | {"files": folder.names()})
    return write_page(
        folder,
        "styles.html",
        analysis=analysis,
        corpus=analysis.corpus,
        results=found,
        files=["results.json", *files],
        arguments=arguments,
        who=who(analysis),
        paths={game.session: str(game.path) for game in analysis.corpus.games},
        agreement_rows=list(_agreement_rows(analysis)),
        confound_rows=[
            (name, own or "the same for everyone, or never shared")
            for name, own in analysis.confounds.items()
        ],
        recurrence_rows=list(_recurrence_rows(analysis)),
        setting_rows=[
            (name.replace("_", " "), ", ".join(map(str, value)) if isinstance(value, list) else value)
            for name, value in settings(analysis).items()
        ],
        term_rows=lambda profile: [
            (mark.phrase, mark.detail, f"{mark.effect:.1f}") for mark in profile.terms
        ],
        cross_rows=_cross_rows,
        score=_score,
        contrast_rows=_contrast_rows,
        command=_command,
        plural=plural,
        map_points=MAP_POINTS,
        matrix_sessions=MATRIX_SESSIONS,
        draws=DRAWS,
        shuffles=SHUFFLES,
        repeats=repeats,
        key_rows=[(number, own["mark"], own["players"]) for number, own in enumerate(found["key_groups"], 1)],
        axes=list(zip(analysis.axes, analysis.repeatability, strict=True)),
    )


def _agreement_rows(analysis: Analysis) -> Iterator[Row]:
    for found in analysis.agreements:
        for measure, both in (
            (f"Rand index, {found.cluster_count} clusters", found.clusters),
            ("Held-out kappa", found.held_out),
        ):
            if both:
                p = p_value(both.after.p or 1).removeprefix("p ").removeprefix("= ")
                yield found.name, measure, both.before, both.after, both.change, both.habits, p


def _recurrence_rows(analysis: Analysis) -> Iterator[Row]:
    for name, distinct, recurring in analysis.recurrence:
        used = "yes" if name in analysis.corpus.vocabularies else "no"
        shown = f"whole {name.replace('-', ' ')}" if name.endswith("-words") else name
        yield shown, used, f"{distinct:,}", f"{recurring:,}", f"{recurring / max(distinct, 1):.1%}"


def _cross_rows(found: Agreement) -> list[Row]:
    return [
        [f"Cluster {cluster}", *(f"{round(count, 1):g}" for count in counts)]
        for cluster, counts in enumerate(found.table, 1)
    ]


def _score(task: Task, found: Bootstrapped) -> str:
    return (
        f"{found.value:z.0%} ({found.low:z.0%} to {found.high:z.0%})" if task.labels is None else str(found)
    )


def _contrast_rows(task: Task) -> Iterator[Row]:
    for name, found in task.contrasts.items():
        answer = "better" if found.low > 0 else "worse" if found.high < 0 else "no clear difference"
        yield name, answer, _score(task, found).replace("-", "−")


def _command(arguments: Sequence[str]) -> str:
    """A command that is safe to paste, whatever the paths hold."""
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(["spacedebris", *arguments])
