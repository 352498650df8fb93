"""Recordings of either game as players' moves, in the order in which they were made."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spacedebris import dots
from spacedebris.names import folded
from spacedebris.predict import dot_master, shooter
from spacedebris.predict.batch import Run, ranges
from spacedebris.predict.evaluate import Move
from spacedebris.predict.measure import Measure
from spacedebris.recording import Header, UnreadableError, load, read_container
from spacedebris.recording.copies import Identity, find_copies
from spacedebris.recording.game import UNKNOWN_GAME, parse_game
from spacedebris.recording.puzzles import GAME, load_puzzles, outcome_of, parse_puzzles
from spacedebris.recording.session import unpack_game
from spacedebris.sim import Rules, rules_from


class Recording(NamedTuple):
    path: Path
    header: Header
    actions: int
    ticks: int
    digests: Sequence[int]  # of the play so far, at each second or move
    fault: str

    def identity(self, player: str) -> Identity:
        owner = player, self.header.game, self.header.seed
        return Identity(self.ticks, not self.fault, self.header.session, self.digests, owner)


def shooter_runs(recording: Recording) -> Iterator[Run]:
    session = load(recording.path)
    if session.ticks < recording.ticks:
        raise UnreadableError(recording.path, "some of its frames cannot be unpacked")
    for changes in shooter.key_changes(session.stored_frames, rules_of(session.header)):
        states = changes.states
        yield Run(
            actions=changes.actions,
            legal=np.arange(len(shooter.ACTIONS)) != changes.held[:, None],
            raw=shooter.raw_rows(states),
            abstract=ranges(shooter.MEASURES, states[:, shooter.MEASURED[: len(shooter.MEASURES)]]),
            waited=states[:, shooter.AGES].min(1),
            ticks=states[:, shooter.Summary._fields.index("tick")],
            moves=changes.moves,
            distances=(states[:, None, shooter.MEASURED], changes.outcomes[..., shooter.MEASURED]),
        )


def dots_runs(recording: Recording) -> Iterator[Run]:
    moves: list[Any] = []
    for stored in load_puzzles(recording.path).moves:
        board = dots.parse(stored.state)
        moves.append(Move(board, dots.parse(stored.goal), dots.options(board), stored.action))
    actions = list(dots.ACTIONS)
    distances = [[measure.value(*move[:2]) for measure in dot_master.MEASURES] for move in moves]
    yield Run(
        actions=np.array([actions.index(move.action) for move in moves]),
        legal=np.array([[action in move.options for action in actions] for move in moves]),
        raw=np.array([dot_master.raw_attributes(*move[:2]) for move in moves]),
        abstract=ranges(dot_master.MEASURES, np.array(distances)),
        waited=np.zeros(len(moves), np.int64),
        ticks=np.arange(len(moves)),
        moves=lambda: moves,
    )


def rules_of(header: Header) -> Rules:
    """Only the rules that the models need, so that games under other rules versions can be read too."""
    needed = header.settings.keys() & {"ship_speed", "laser_speed", "shield"}
    return rules_from({name: header.settings[name] for name in needed})


class Domain(NamedTuple):
    """What the models need to know of a game."""

    title: str
    action: str  # what one is called
    measures: Sequence[Measure]
    raw_attributes: Callable[[Any, Any], Iterable[Hashable]]
    actions: Sequence[Hashable]
    runs: Callable[[Recording], Iterator[Run]]
    timing: Sequence[Measure] = ()  # further measures, for means-ends


DOMAINS = {
    "shooter": Domain(
        "the shooter",
        "key change",
        shooter.MEASURES,
        shooter.raw_attributes,
        shooter.ACTIONS,
        shooter_runs,
        shooter.TIMING,
    ),
    GAME: Domain(
        "Dot Master", "move", dot_master.MEASURES, dot_master.raw_attributes, list(dots.ACTIONS), dots_runs
    ),
}


@dataclass
class Player:
    """`name` is None for a game played without one, which is never joined to another."""

    name: str | None
    game: str
    bot: bool
    recordings: list[Recording] = field(default_factory=list)

    def runs(self) -> Iterator[Run]:
        for recording in self.recordings:
            yield from DOMAINS[self.game].runs(recording)


def gather(
    paths: Mapping[Path, str | None], check_frames: bool = False
) -> tuple[list[Player], dict[Path, str]]:
    """The players of these files, and why the rest are left out. A name given here wins over the header's."""
    recordings, left_out = {}, {}
    for path in paths:
        try:
            recordings[path] = _inspect(path, check_frames)
        except UnreadableError as error:
            left_out[path] = error.reason

    names = {path: folded(paths[path] or each.header.player or "") for path, each in recordings.items()}
    in_order = sorted(recordings.values(), key=lambda each: (each.header.started, each.path))
    copies = find_copies({each.path: each.identity(names[each.path]) for each in in_order})
    left_out |= {copy: f"a copy of {original}" for copy, original in copies.items()}
    by_player: dict[tuple[str, bool, bool, str], list[Recording]] = defaultdict(list)
    for path in recordings.keys() - copies.keys():
        header, name = recordings[path].header, names[path]
        who = name or header.started + header.session
        by_player[header.game, header.bot is not None, not name, who].append(recordings[path])

    players = []
    for (game, bot, *_), own in sorted(by_player.items(), key=lambda item: item[0]):
        own.sort(key=lambda each: (_number_in_study(each.header), each.header.started, each.header.session))
        players.append(Player(paths[own[0].path] or own[0].header.player, game, bot, own))
    return players, dict(sorted(left_out.items()))


def _number_in_study(header: Header) -> int:
    """It orders a visit's games even if the clock was set back between them."""
    number = header.study.get("game")
    return number if isinstance(number, int) else 0


def _inspect(path: Path, check_frames: bool) -> Recording:
    contents = read_container(path)
    header = contents.header
    digests: Sequence[int]
    if header.game == GAME:
        puzzles = parse_puzzles(contents)
        if any(outcome_of(move) is None for move in puzzles.moves):
            raise UnreadableError(path, "it has a move that Dot Master does not allow")
        actions = ticks = puzzles.ticks
        moves = ((move.time_ms, move.action) for move in puzzles.moves)
        digests = array("q", accumulate(map(hash, moves), lambda *pair: hash(pair)))
        fault = puzzles.fault
    elif header.game in DOMAINS:
        game = parse_game(contents)
        if check_frames:
            game = unpack_game(game).game
        try:
            rules_of(header)
        except ValueError as error:
            raise UnreadableError(path, f"its settings are not valid: {error}") from error
        digests = array("Q", (second.digest % 2**64 for second in game.seconds))
        keys = shooter.ACTION_OF_COMMAND[np.frombuffer(game.commands, np.uint8)]
        actions = int(np.count_nonzero(np.diff(keys)))
        ticks, fault = game.ticks, game.fault
    else:
        raise UnreadableError(path, UNKNOWN_GAME)
    if not actions:
        raise UnreadableError(path, fault.detail if fault else "the player took no action")
    return Recording(path, header, actions, ticks, digests, fault.status if fault else "")
