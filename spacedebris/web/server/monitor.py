"""What the researcher's page shows."""

from collections import Counter
from dataclasses import dataclass
from itertools import count
from typing import Any

from spacedebris.phrases import plural
from spacedebris.study.protocol.steps import RecordedPlay
from spacedebris.study.results.changes import protocol_changes
from spacedebris.web.server.online_visit import OnlineVisit
from spacedebris.web.server.roster import Roster


@dataclass(frozen=True)
class VisitRow:
    participant: str
    group: str
    state: str
    step: str
    games: str
    last_seen: str
    flags: list[str]
    key: str  # empty for a visit in the lab


def overview(roster: Roster) -> dict[str, Any]:
    roster.refresh()
    # A row keeps its place as the page updates, or the researcher could copy another person's link.
    visits = sorted(roster.visits.values(), key=lambda visit: visit.stored.consent.time)
    people, holders = [visit for visit in visits if not visit.pilot], roster.place_holders()
    cells = Counter((*_cell(visit), visit.state == "finished") for visit in holders)
    empty = {
        (each.name, "") for each in roster.protocol.groups if all(cell[0] != each.name for cell in cells)
    }
    problems = [f"{text} ({_ago(roster.clock() - when)})" for text, when in roster.problems.items()]
    changes = protocol_changes(roster.protocol, [visit.stored for visit in people])
    return {
        "title": roster.protocol.title or roster.study.folder.resolve().name,
        "warnings": [*filter(None, [roster.protocol_mistake]), *problems, *changes],
        "places": roster.protocol.online.places,
        "taken": len(holders),
        "states": Counter(map(_state, people)),
        "balance": [
            (*cell, cells[*cell, True], cells[*cell, False])
            for cell in sorted({cell[:2] for cell in cells} | empty)
            if any(cell)
        ],
        "rows": [_row(roster, visit) for visit in visits],
        "id_parameter": roster.protocol.online.id_parameter,
        "trial_id": next(name for n in count(1) if not roster.is_taken(name := f"trial-{n}")),
        "trial_key": roster.keys.trial,
    }


def _cell(visit: OnlineVisit) -> tuple[str, str]:
    schedule = visit.stored.schedule
    return schedule.group, schedule.order


def _state(visit: OnlineVisit) -> str:
    return "away" if visit.state == "under way" and not visit.holds_a_place else visit.state


def _row(roster: Roster, visit: OnlineVisit) -> VisitRow:
    with visit.lock:
        stored = visit.stored
        flags = [str(entry.value) for entry in stored.entries_of("flagged")]
        flags += [f"failed the attention check {question.id}" for question, _ in stored.failed("flag")]
        flags += [f"game {game}: {flag}" for game, own in visit.quality_flags.items() for flag in own]
        flags += [f"game {game}: begun {n} times" for game, n in visit.last_attempts().items() if n > 1]
        flags += [f"excluded: {reason}" for game, reason in stored.exclusions.items() if not game]
        flags += ["came back when the study was full"] * visit.turned_away
        games = stored.schedule.games
        played = sum(isinstance(step, RecordedPlay) for step in stored.schedule.steps[: stored.position()])
        return VisitRow(
            participant=stored.label,
            group=stored.schedule.group,
            state=_state(visit),
            step=visit.step.name if visit.step else "",
            games=f"{played} of {len(games)}",
            last_seen=_ago(roster.clock() - visit.last_seen),
            flags=flags,
            key=roster.keys.of_visit(visit.code) if stored.consent.online else "",
        )


def _ago(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{plural(int(seconds // length), unit)} ago"
    return f"{plural(max(0, int(seconds)), 'second')} ago"
