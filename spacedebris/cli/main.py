"""The `spacedebris` program: its commands, and how it ends when something is wrong."""

import sys

import typer

from spacedebris.cli import play, predict, recordings, study, styles
from spacedebris.errors import InputError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for commands in (play, recordings, styles, predict):
    app.add_typer(commands.app)
app.add_typer(study.app, name="study")


def run() -> None:
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
