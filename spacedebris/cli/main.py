"""The `spacedebris` program: its commands, and how it ends when something is wrong."""

import errno
import io
import os
import signal
import sys
from typing import Annotated

import typer

from spacedebris import __version__
from spacedebris.cli import match, play, predict, recordings, study, styles
from spacedebris.errors import InputError
from spacedebris.phrases import printable
from spacedebris.sim import COMPILED, RULES_VERSION

CLOSED_PIPE = errno.EINVAL if os.name == "nt" else errno.EPIPE

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
for commands in (play, recordings, styles, match, predict):
    app.add_typer(commands.app)
app.add_typer(study.app, name="study")


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and the build.")] = False,
) -> None:
    """An arcade shooter that records every game, replays it exactly, and models the player.

    With no command, it opens the title screen.
    """
    if version:
        build = "compiled" if COMPILED else "not compiled: the same games, but slower to replay"
        print(f"spacedebris {__version__} (rules {RULES_VERSION}, simulation {build})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.title()


class _Terminal(io.TextIOWrapper):
    """Tables keep users' text exactly in a file or a pipe, but must not drive a terminal with it."""

    def write(self, text: str) -> int:
        return super().write(printable(text))


def _prepare_streams() -> None:
    """Results and messages are UTF-8 with \\n on every system. What goes to a closed stream is dropped."""
    for name in ("stdin", "stdout", "stderr"):  # in this order, so that each gets its usual descriptor
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)  # workers need it too
            setattr(sys, name, os.fdopen(descriptor, "r" if name == "stdin" else "w", encoding="utf-8"))
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.isatty():
        sys.stdout = _Terminal(sys.stdout.buffer, line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def run() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    _prepare_streams()
    try:
        try:
            app(prog_name="spacedebris")
        finally:
            sys.stdout.flush()
    except InputError as error:
        sys.exit(printable(f"Error: {error}"))
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python flushes it again at exit
        if error.errno == CLOSED_PIPE and not error.filename:
            sys.exit(1)
        where = printable(f"{error.filename}: ") if error.filename else ""
        sys.exit(
            f"Error: {where}{error.strerror or error}. Check that the path is right, that you may use it, "
            "that no other program has it open, and that the disk has room."
        )
