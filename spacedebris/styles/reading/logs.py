"""Any game's log: a table with a row for each event."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spacedebris.errors import InputError
from spacedebris.names import folded, separate_ids
from spacedebris.styles.arrays import Floats, Ints
from spacedebris.styles.reading import mixups
from spacedebris.styles.reading.formats import NoHeaderError
from spacedebris.styles.reading.headers import LOG_HEADERS, Layout
from spacedebris.styles.reading.options import Columns, read_options
from spacedebris.styles.reading.sheets import Column, combinations, header_key, varies_within
from spacedebris.styles.reading.times import ROUNDED_BY_A_SPREADSHEET, Times
from spacedebris.styles.terms.logged import LoggedSession

# Our own tables put an apostrophe before a name that a spreadsheet could take for a formula.
ESCAPED = re.compile(r"^'(?=[-=+@'])")
# What programs write for a missing id. Taken as a name, it would make strangers one person.
NOBODY = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL", "None", "undefined", "\\N"}
NOBODY |= {spell(name) for name in ("anonymous", "guest", "unknown") for spell in (str.lower, str.title)}


@dataclass(frozen=True)
class Log:
    path: Path
    sessions: list[LoggedSession]
    summary: str  # The columns that were used and ignored, and how the times were read.
    wordless_rows: int
    absent: dict[str, str]  # For each header of --columns that this file lacks, the message that says so.


def read_log(
    path: str | PathLike[str],
    *,
    columns: Columns = None,
    time_unit: str | None = None,
    encoding: str | None = None,
) -> list[LoggedSession]:
    """The sessions of a log, sorted by name. The options are those of `spacedebris analyze`."""
    options = read_options(columns, time_unit, encoding)
    log = parse_log(Layout(Path(path), LOG_HEADERS, "word", options), time_unit)
    for message in log.absent.values():
        raise InputError(message)
    players = separate_ids([(each.player, each.study, each) for each in log.sessions])
    return [replace(each, player=player) for each, player in zip(log.sessions, players, strict=True)]


def parse_log(layout: Layout, time_unit: str | None) -> Log:
    path = layout.sheet.path
    layout.sheet.refuse_overflow()
    _choose_columns(layout)
    word = layout.column("word")
    if not word or not any(word.values):
        remedy = "Fill them in, or give --columns word=HEADER."
        raise NoHeaderError(f"{path} has no words. Its columns are {layout.found()}. {remedy}")
    # Rows with no word still count here, since one of them may be the only one that names the player.
    has_word = word.where()
    sessions, names = _sessions(layout, has_word)
    layout.sheet, sessions = layout.sheet.taken(has_word), sessions[has_word]
    word = word.taken(has_word).mapped(folded)
    nameless = not (layout.used["player"] or "player" in layout.given)
    if nameless:
        mixups.check_for_missed_people(layout, sessions, word)
    time = layout.column("time")
    times = Times(layout.sheet, time, sessions, time_unit) if time else None
    times_ms = times.ms if times and not np.isnan(times.ms).all() else None

    order = np.argsort(sessions, kind="stable")
    words = np.array(word.values, object)
    found = []
    for rows in np.split(order, np.flatnonzero(np.diff(sessions[order])) + 1):
        own_clock = None if times_ms is None or np.isnan(times_ms[rows]).all() else times_ms
        played = _in_order_of_play(layout, rows, word, own_clock)
        name, player, study = names[sessions[rows[0]]]
        if nameless:
            mixups.check_for_reused_number(layout, name, np.sort(played))
        own_words, own_times = (
            words[word.codes[played]].tolist(),
            None if own_clock is None else own_clock[played],
        )
        found.append(
            LoggedSession(name, own_words, own_times, player or None, len(rows) - len(played), study)
        )
    found.sort(key=lambda each: (each.session, each.player or "", each.study))

    remedy = f"Its columns are {layout.found()}. Correct --columns."
    return Log(
        path,
        found,
        _summary(layout, times.reading if times and times_ms is not None else None),
        int((~has_word).sum()),
        {name: f"{path} has no column {name!r}. {remedy}" for name in sorted(layout.absent)},
    )


def _choose_columns(layout: Layout) -> None:
    size = len(layout.sheet.source_rows)
    player = layout.choose("player", layout.candidates("player", lambda each: any(set(each.values) - NOBODY)))
    people = _groups(size, [player])

    def holds_games(column: Column) -> bool:
        """A `round` with a row or two for each is a turn within a game."""
        if "session" in header_key(column.name):
            return True
        return mixups.usual_rows(people, column.codes) >= mixups.LEAST_WORDS

    session = layout.choose("session", layout.candidates("session", holds_games))
    layout.use("study", layout.candidates("study", lambda each: all(each.values) and holds_games(each)))
    games = _groups(size, [player, session])

    def changes(column: Column) -> bool:
        """A column that is the same throughout each session describes the session, not its events."""
        return header_key(column.name) in ("word", "timems") or varies_within(column, games)

    words = layout.candidates("word", changes)
    layout.choose("word", words or layout.candidates("word", lambda each: header_key(each.name) != "name"))

    def tells_time(column: Column) -> bool:
        if header_key(column.name) == "date" and ":" not in column.values[0]:
            return False
        # Times that a spreadsheet has rounded are all alike, and deserve a message.
        return changes(column) or bool(ROUNDED_BY_A_SPREADSHEET.fullmatch(column.values[0]))

    times = layout.candidates("time", tells_time)
    dates = [each for each in layout.unused if header_key(each.name) == "date" and ":" not in each.values[0]]
    if len(times) == 1 and dates and re.match(r"\d+:\d\d:", times[0].values[0]):
        layout.use("time", [dates[0], *times])
    layout.choose("time", times)


def _groups(size: int, columns: Iterable[Column | None]) -> Ints:
    return combinations(np.zeros(size, np.int64), *(column.codes for column in columns if column))


def _sessions(layout: Layout, has_word: NDArray[np.bool_]) -> tuple[Ints, list[tuple[str, str, str]]]:
    """For each row a session number, and for each number the session's name, player and study."""
    sheet = layout.sheet
    blank = Column("", [""], np.zeros(len(has_word), np.int32))
    session, player, study = (layout.column(role) or blank for role in ("session", "player", "study"))
    player = player.mapped(lambda text: "" if text in NOBODY else text)
    for role, column in (("session", session), ("player", player)):
        message = (
            f"a spreadsheet has rounded the {role} to {{}}. Import the original with that column as text."
        )
        sheet.refuse(column.where(ROUNDED_BY_A_SPREADSHEET.fullmatch), message, column)
    role, column = ("session", session) if layout.used["session"] else ("player", player)
    if layout.used[role]:
        sheet.refuse(has_word & ~column.where(), f"its {role} is empty. Fill it in, or remove the row.")

    # A session's only player need not be named on every row.
    named, people = player.where(), player.mapped(folded).codes.astype(np.int64)
    shared = _groups(len(named), [session.mapped(folded), study.mapped(folded)])
    lowest, highest = np.full(shared.max() + 1, len(player.values)), np.full(shared.max() + 1, -1)
    np.minimum.at(lowest, shared[named], people[named])
    np.maximum.at(highest, shared[named], people[named])
    mostly_unnamed = np.bincount(shared, named) < np.bincount(shared) / 2
    sheet.refuse(
        has_word & ~named & ((lowest < highest) & mostly_unnamed)[shared],
        "its player is empty, and several people have a session of this name. Name the player on every row.",
    )
    numbers = combinations(shared, np.where((lowest == highest)[shared], lowest[shared], people))

    names = []
    by_number = np.lexsort((~named, numbers))
    for row in by_number[np.flatnonzero(np.diff(numbers[by_number], prepend=-1))].tolist():
        name = session[row] or player[row] or sheet.path.name.removesuffix(".gz").rsplit(".", 1)[0]
        names.append((ESCAPED.sub("", name), ESCAPED.sub("", player[row]), study[row]))
    return numbers, names


def _in_order_of_play(layout: Layout, rows: Ints, word: Column, times_ms: Floats | None) -> Ints:
    rows = mixups.without_repeats(rows, word, times_ms)
    if times_ms is None:
        return rows
    for row in rows[np.isnan(times_ms[rows])]:
        name = layout.sheet.columns[layout.used["time"][-1]].name
        raise layout.sheet.error(row, f"its {name} is empty. Fill it in, or remove the row.")
    mixups.check_for_restart(layout, rows, word, times_ms)
    return rows[np.argsort(times_ms[rows], kind="stable")]


def _summary(layout: Layout, time_reading: str | None) -> str:
    sentences = [layout.summary()]
    if time_reading:
        sentences.append(f"Times are read as {time_reading}.")
    else:
        sentences.append("There are no times, so timing is not used. It is most of what tells players apart.")
    if not layout.used["session"]:
        whose = "each player's rows in a file are" if layout.used["player"] else "each file is"
        sentences.append(f"There is no session column, so {whose} one session.")
    return " ".join(sentences)
