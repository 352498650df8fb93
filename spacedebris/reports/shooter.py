"""The tidy tables of one game of the shooter."""

from collections.abc import Iterator

import numpy as np

from spacedebris.recording import Header, Session
from spacedebris.reports.codebook import Table
from spacedebris.reports.tables import Row, csv_text
from spacedebris.sim import COMMANDS, KINDS, STATES
from spacedebris.sim.tape import STATUS
from spacedebris.telemetry import NOTES, milliseconds
from spacedebris.telemetry.events import totals

ROWS_AT_ONCE = 50_000
_SESSION = {"session": "the game's unique id, as in sessions.csv"}
_TICK = {"tick": "sixtieths of a second of play, from 0"}
_TIME = {"time_ms": "the tick in ms of play; pauses do not count"}
_CENTRE = {"x": "the centre, in whole pixels from the left", "y": "the centre, in whole pixels from the top"}

# What sessions.csv says about the shooter alone.
MEASURES = {
    "laser_kills": "enemies destroyed by the laser",
    "asteroid_kills": "enemies destroyed by an asteroid",
    "shots": "lasers that the player fired",
    "shots_on_target": "of those, how many hit an enemy or an asteroid",
    "damage": "points of shield lost",
    "lives_lost": "times the ship was destroyed",
    "pickups": "power-ups collected",
    "pauses": "times the game was paused",
    "stalls": "times the machine froze",
    "elapsed_ms": "real time from the start of the recording to its last record",
}
EVENTS = Table(
    "events",
    "something that happened in a game of the shooter",
    {
        **_SESSION,
        **_TICK,
        **_TIME,
        "type": "shot; hit; kill; pickup; respawn; wave; phase (of the boss); "
        + "; ".join(f"{name} ({meaning})" for name, meaning in NOTES.items()),
        "kind": "the body that fired, was hit, was destroyed or was collected",
        "cause": "the kind of body that dealt a hit or a kill",
        **_CENTRE,
        "value": "hit: damage; kill and pickup: points; wave: difficulty; phase: 1 or 2; otherwise see type",
    },
)
COMMAND_CHANGES = Table(
    "commands",
    "a run of ticks on which the player's command stayed the same",
    {
        **_SESSION,
        "tick": "the run's first tick",
        **_TIME,
        "ticks": "its length",
        "dx": "-1 left, 0, 1 right",
        "dy": "-1 up, 0, 1 down",
        "fire": "1 while fire is held",
        "difficulty": "what adaptive difficulty asked for, from -4 to 3; 0 is normal",
    },
)
FRAMES = Table(
    "frames",
    "one tick of a game of the shooter",
    {
        **_SESSION,
        **_TICK,
        "bodies": "its rows in entities.csv",
        "score": "points so far",
        "lives": "lives left, the current one included",
        "shield": "points of shield left",
        "wave": "the current wave, from 1",
        "life_upgrades": "life power-ups collected so far",
        "shield_upgrades": "shield power-ups collected so far",
        "asteroid_hits": "laser hits on asteroids so far",
        "carrier_hits": "hits on carriers and the boss so far",
        "fighter_hits": "hits on fighters so far",
    },
)
ENTITIES = Table(
    "entities",
    "one body on one tick, on the field or just off it",
    {
        **_SESSION,
        **_TICK,
        "id": "the same for a body throughout its game; the ship is 0",
        "kind": ", ".join(KINDS),
        **_CENTRE,
        "vx": "speed to the right, in 1/256 pixel a tick",
        "vy": "speed downward, in 1/256 pixel a tick",
        "variant": "an asteroid's size or the boss's phase, from 0 to 2",
        "state": "the sum of: " + ", ".join(f"{1 << bit} {state}" for bit, state in enumerate(STATES)),
        "health": "hits left; the ship's shield; a laser's damage",
        "timer": "ticks left of being energized, winding up, destroyed or safe",
    },
)


def measures(session: Session) -> dict[str, int]:
    elapsed_ms = session.game.seconds[-1].elapsed_ms if session.game.seconds else 0
    return totals(session.events) | {"elapsed_ms": elapsed_ms}


def event_rows(session: Session) -> list[Row]:
    name = session.header.session
    return [(name, tick, milliseconds(tick), *rest) for tick, *rest in session.events.tolist()]


def command_rows(session: Session) -> list[Row]:
    codes = session.frames["command"].astype(int)
    starts = np.flatnonzero(np.diff(codes, prepend=-1))
    runs = zip(starts.tolist(), np.diff(starts, append=len(codes)).tolist(), strict=True)
    return [
        (
            session.header.session,
            tick,
            milliseconds(tick),
            ticks,
            held.dx,
            held.dy,
            int(held.fire),
            held.difficulty,
        )
        for tick, ticks in runs
        for held in [COMMANDS[codes[tick]]]
    ]


def frame_lines(session: Session) -> Iterator[str]:
    return _lines(session.header, session.frames, ["tick", *STATUS])


def entity_lines(session: Session) -> Iterator[str]:
    return _lines(session.header, session.bodies, list(ENTITIES.columns)[1:])


def _lines(header: Header, rows: np.ndarray, columns: list[str]) -> Iterator[str]:
    """These tables are huge and hold no free text, so they skip the csv module, which is much slower."""
    pattern = csv_text([[header.session]])[:-1].replace("%", "%%") + ",%s" * len(columns) + "\n"
    names = np.array(KINDS, object)
    for start in range(0, len(rows), ROWS_AT_ONCE):
        part = rows[start : start + ROWS_AT_ONCE]
        cells = [(names[part[name]] if name == "kind" else part[name]).tolist() for name in columns]
        yield "".join([pattern % row for row in zip(*cells, strict=True)])
