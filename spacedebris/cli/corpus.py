"""The options with which `analyze` and `match` read their games."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from spacedebris.cli.common import progress_bar, say_left_out

if TYPE_CHECKING:
    from spacedebris.styles import Corpus
    from spacedebris.styles.reading.labels import LabelSets

LabelFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A table of player,style or session,style; optionally with a rater."),
]
Pool = Annotated[
    bool, typer.Option("--pool", help="Take games of all rules and settings, bots' and people's.")
]
Group = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Which group to take, if settings differ.", show_default="1"),
]
Columns = Annotated[
    str | None,
    typer.Option(
        metavar="ROLE=HEADER,…",
        help="A log's columns, such as session=A,player=B,time=C,word=D.",
        show_default="the usual headers",
    ),
]
TimeUnit = Annotated[
    Literal["ms", "s", "us", "ns", "days"] | None,
    typer.Option(help="Of a log's times.", show_default="from the header; whole numbers are ms"),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="[FILE=]NAME",
        help="Of the logs and labels that are not Unicode (cp1252), or of one (labels.csv=cp1252).",
    ),
]
Ids = Annotated[
    Literal["shared", "separate"] | None,
    typer.Option(
        help="Whether an id in several logs or studies is one person (shared) or one in each.",
        show_default="one in each study",
    ),
]


def read_corpus(
    paths: list[Path], labels: Path | None, jobs: int | None, **options: Any
) -> "tuple[Corpus, LabelSets]":
    from spacedebris.study import read_labelled

    with progress_bar("Reading") as progress:
        return read_labelled(paths, labels, jobs=jobs, progress=progress, **options)


def say_what_was_left_out(corpus: "Corpus") -> None:
    say_left_out(
        [
            f"{path}{f', session {session}' if corpus.is_log and session else ''}: {reason}"
            for path, session, reason in corpus.left_out
        ]
    )
