"""Good recordings, and all that reads one."""

from contextlib import suppress
from pathlib import Path

import spacedebris
from spacedebris.errors import InputError
from spacedebris.predict.comparison import compare
from spacedebris.reports.export import export
from spacedebris.styles import read_games

DATA = Path(__file__).parents[2] / "tests/data"


def stored_recordings():
    return [(DATA / name).read_bytes() for name in ("format-1-dots.sdrec", "format-2-wingman.sdrec")]


def read_recording(data, folder):
    path = folder / "fuzzed.sdrec"
    path.write_bytes(data)
    spacedebris.verify(path, deep=True)  # never raises
    for model in (compare, read_games):
        with suppress(InputError):
            model(path, jobs=1)
    with suppress(InputError):
        for entities in (False, True):
            export(path, folder / "tables", entities, jobs=1)
        session = spacedebris.load(path)
        for kind in ("grid", "holistic"):
            session.words(kind, interval_ms=100)
            session.words(kind)
