"""Analysing folders that may hold studies. A study says which of its games count, and brings labels."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacedebris import styles
from spacedebris.errors import InputError
from spacedebris.recording import Paths, named_paths
from spacedebris.study.results.selection import select
from spacedebris.study.store.search import find_studies
from spacedebris.styles.reading.labels import LabelSets

if TYPE_CHECKING:
    from spacedebris.predict.comparison import Comparison


def read_labelled(
    paths: Paths, labels: str | os.PathLike[str] | None = None, **options: Any
) -> tuple[styles.Corpus, LabelSets]:
    """`styles.read_games`, with the labels of any study and those in the file `labels`.

    What is missing from a study is named in the corpus's `gaps`, and in its notes.
    """
    if labels and not Path(labels).is_file():
        raise InputError(f"{labels} is not a file. Give --labels a table of player,style or session,style.")
    named = named_paths(paths)
    studies = select(named, options.get("jobs"))
    if studies.only_studies and not options.get("group"):  # its conditions belong together by design
        options["pool"] = True
    corpus = styles.read_games(
        named, players=studies.recordings, leave_out=studies.left_out, studies=find_studies(named), **options
    )
    corpus.notes += studies.gaps + studies.notes
    corpus.gaps += studies.gaps
    reading = {name: options.get(name) for name in ("columns", "encoding")}
    from_file = styles.read_labels(labels, corpus, **reading) if labels and corpus.games else {}
    return corpus, {**studies.labels, **from_file}


def compare(paths: Paths, **options: Any) -> "Comparison":
    """`predict.comparison.compare`, on the games that count."""
    from spacedebris.predict import comparison  # slow to import, and `analyze` does without it

    named = named_paths(paths)
    studies = select(named, options.get("jobs"))
    players = {path: studies.distinct_ids[path] for path in studies.recordings}
    found = comparison.compare(named, players=players, leave_out=studies.left_out, **options)
    found.warnings += studies.gaps + studies.notes
    found.gaps += studies.gaps
    return found
