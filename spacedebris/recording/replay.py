"""Replaying a recording without a display, to see whether it is what it says."""

import os
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from spacedebris.recording import puzzles
from spacedebris.recording.container import UnreadableError, read_container
from spacedebris.recording.packing import PackingError, unpack_frames, unpack_words
from spacedebris.recording.seconds import Game, OtherGameError, parse_game
from spacedebris.recording.session import Session, unpack_game
from spacedebris.recording.verdict import Verdict
from spacedebris.sim import RANGES, RULES_VERSION, Tape, World
from spacedebris.telemetry import NOTES, WORDS_VERSION, Frames, name_events, tokenize

Difference = tuple[int, str]  # the first tick that differs, and how


def verify(path: str | os.PathLike[str], deep: bool = False) -> Verdict:
    """Check every checksum and play the commands again. `deep` also compares frames, words and events."""
    path = Path(path)
    try:
        contents = read_container(path)
        if contents.header.game == puzzles.GAME:
            return puzzles.verify_puzzles(contents)
        return _verify_game(parse_game(contents), deep)
    except UnreadableError as error:
        return Verdict(path, None, "unreadable", detail=error.reason)
    except OtherGameError:
        return Verdict(path, None, "unreadable", detail="it is of a game that this release does not have")


def _verify_game(game: Game, deep: bool) -> Verdict:
    same_rules = game.header.rules_version == RULES_VERSION
    found: list[Difference | None] = []
    if deep:
        session = unpack_game(_with_readable_words(game))
        game = session.game
        if game.header.words_version == WORDS_VERSION:
            found.append(_compare_words(session))
        if same_rules:
            found.append(_compare_play(session))
    if same_rules:
        found.append(_compare_digests(game))

    verdict = Verdict(game.path, game.header.session, "verified", game.ticks, game.score, game.outcome)
    if difference := min(filter(None, found), default=None):
        tick, how = difference
        score = next((second.score for second in reversed(game.seconds) if second.end_tick <= tick), 0)
        return verdict.diverged(tick, score, f"{how} at tick {tick}")
    return verdict.unless(game.harm, game.header.rules_version, RULES_VERSION)


def _begin(game: Game) -> World:
    try:
        if game.header.settings.keys() != RANGES.keys():
            raise ValueError("they are not those of its rules version")
        return World(game.header.seed, game.header.rules())
    except (ValueError, OverflowError) as error:
        raise UnreadableError(game.path, f"its settings are not valid: {error}") from error


def _compare_digests(game: Game) -> Difference | None:
    world, tape = _begin(game), Tape(keep=False)
    for index, second in enumerate(game.seconds):
        played = tape.play(world, second.commands)
        if (played, tape.digest, world.score) != (len(second.commands), second.digest, second.score):
            return _find_tick(game, index)
    if game.end and game.end.outcome != (world.outcome or "quit"):
        return game.ticks, "the outcome differs"
    return None


def _find_tick(game: Game, index: int) -> Difference:
    """A digest covers a second. The stored frames tell which of its ticks is the first to differ."""
    second, world, tape = game.seconds[index], _begin(game), Tape()
    Tape(keep=False).play(world, b"".join(earlier.commands for earlier in game.seconds[:index]))
    tape.play(world, second.commands)
    try:
        difference = _compare_frames(unpack_frames([second]), Frames.from_tape(tape))
    except PackingError:
        difference = None
    return difference or (second.tick, "the digest differs for the second that begins")


def _compare_frames(stored: Frames, played: Frames) -> Difference | None:
    ticks: list[int] = []
    for ours, theirs in ((stored.ticks, played.ticks), (stored.bodies, played.bodies)):
        shared = min(len(ours), len(theirs))
        if len(rows := np.flatnonzero(ours[:shared] != theirs[:shared])):
            ticks += ours["tick"][rows[0]], theirs["tick"][rows[0]]
        ticks += *ours["tick"][shared:][:1], *theirs["tick"][shared:][:1]
    return (int(min(ticks)), "the frames differ") if ticks else None


def _compare_play(session: Session) -> Difference | None:
    world, tape = _begin(session.game), Tape()
    tape.play(world, session.frames["command"].tobytes())
    events = [event for event in session.events.tolist() if event[1] not in NOTES]
    found = [
        _compare_frames(session.reel, Frames.from_tape(tape)),
        _compare_rows(events, name_events(tape.events), session.ticks, "the events differ"),
    ]
    return min(filter(None, found), default=None)


def _with_readable_words(game: Game) -> Game:
    for index, second in enumerate(game.seconds):
        try:
            unpack_words(second, "grid")
        except PackingError as error:
            return game.up_to(index, str(error))
    return game


def _compare_words(session: Session) -> Difference | None:
    found = [
        _compare_rows(
            session.words(kind),
            tokenize(session.reel, kind, session.header.sampling),
            session.ticks,
            f"the {kind} words differ",
        )
        for kind in ("grid", "holistic")
    ]
    return min(filter(None, found), default=None)


def _compare_rows(
    stored: Sequence[tuple[Any, ...]], fresh: Sequence[tuple[Any, ...]], ticks: int, how: str
) -> Difference | None:
    for ours, theirs in zip_longest(stored, fresh, fillvalue=(ticks,)):
        if ours != theirs:
            return max(0, min(ours[0], theirs[0], ticks)), how
    return None
