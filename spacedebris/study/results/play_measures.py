"""What one recorded game adds up to, in the shooter and in Dot Master."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from spacedebris import dots
from spacedebris.recording import RecordedGame
from spacedebris.recording.packed_rows import EventRow
from spacedebris.recording.puzzles import PuzzleEvent, PuzzleMove, Puzzles, PuzzleTiming, outcome_of
from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.study.protocol.outcomes import SHOOTER, WINGMAN
from spacedebris.telemetry.events import event_table, totals


class PlayMeasures(NamedTuple):
    measures: dict[str, float]  # One that has no value, such as the accuracy of no shots, is left out.
    difficulties: list[int]  # of each wave, in the shooter


def shooter_play(game: RecordedGame, events: Sequence[EventRow]) -> PlayMeasures:
    counts = totals(event_table(events))
    measures: dict[str, float] = {name: counts[name] for name in SHOOTER | WINGMAN if name in counts}
    measures |= {"score": game.score, "seconds_played": game.ticks / TICKS_PER_SECOND}
    measures["team_score"] = game.score + counts["wingman_points"]
    if measures["team_score"]:
        measures["wingman_share"] = counts["wingman_points"] / measures["team_score"]
    if counts["shots"]:
        measures["accuracy"] = counts["shots_on_target"] / counts["shots"]
    if difficulties := [event[-1] for event in events if event[1] == "wave"]:
        measures["difficulty"] = fmean(difficulties)
    return PlayMeasures(measures, difficulties)


def puzzle_play(puzzles: Puzzles) -> PlayMeasures:
    moves, events = puzzles.moves, [each.event for each in puzzles.entries if isinstance(each, PuzzleEvent)]
    by_puzzle: dict[int, list[PuzzleMove]] = defaultdict(list)
    for move in moves:
        by_puzzle[move.puzzle].append(move)
    solved = [own for own in by_puzzle.values() if outcome_of(own[-1]) == dots.parse(own[-1].goal)]
    measures: dict[str, float] = {
        "puzzles_solved": len(solved),
        "moves": len(moves),
        "hints": events.count("hint"),
        "skips": events.count("skip"),
    }
    if moves:
        measures["predicted"] = fmean(move.predicted == move.action for move in moves)
    if solved:
        taken = _milliseconds(puzzles)
        fewest = [dots.fewest_moves(dots.parse(own[0].state), dots.parse(own[0].goal)) for own in solved]
        measures["extra_moves"] = fmean(map(len, solved)) - fmean(fewest)
        measures["seconds_per_puzzle"] = fmean(taken[own[0].puzzle] for own in solved) / 1000
    return PlayMeasures(measures, [])


def _milliseconds(puzzles: Puzzles) -> Counter[int]:
    """The time spent on each puzzle, without pauses."""
    taken, before = Counter[int](), 0
    for entry in puzzles.entries:
        if not (isinstance(entry, PuzzleTiming) and entry.event == "resume"):
            taken[entry.puzzle] += entry.time_ms - before
        before = entry.time_ms
    return taken
