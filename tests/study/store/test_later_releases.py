"""Changes that a later release may make. None may change what a stored visit means, whichever its format."""

import dataclasses
import json

import pytest
from msgspec.structs import replace

from spacedebris.errors import InputError
from spacedebris.sim import RANGES, Rules
from spacedebris.study import enrolment
from spacedebris.study.protocol import reading, schedule, schema, sections, steps
from spacedebris.study.results.status import status_of


@pytest.fixture
def mixed(released):
    """Finished and unfinished visits of format 0, and of today's."""
    released.sit("p05")
    released.crash("p06", "game 2")
    return released


def summary(lab):
    status = status_of(lab.study, jobs=1)
    return status.protocol, status.visits, status.warnings, status.intact


def test_a_new_protocol_field_does_not_make_another_protocol(mixed, monkeypatch):
    class Games(sections.Games):
        vibration: bool = False

    class Protocol(schema.Protocol):
        games: Games
        debriefing: str = "Thank you."

    before = summary(mixed)
    monkeypatch.setattr(reading, "Protocol", Protocol)
    assert mixed.study.protocol().debriefing
    assert summary(mixed) == before
    mixed.edit("count = 1", "count = 1\nvibration = true")
    (warning,) = status_of(mixed.study, jobs=1).warnings
    assert warning.endswith("in games.vibration.")


def test_a_new_step_is_only_for_new_visits(mixed, monkeypatch):
    def plan(*arguments):
        planned = schedule.plan(*arguments)
        debriefing = steps.Instructions(steps.Key("debriefing"), "debriefing", "It was about lives.")
        return replace(planned, steps=(*planned.steps, debriefing))

    before = summary(mixed)
    monkeypatch.setattr(enrolment, "plan", plan)
    assert summary(mixed) == before
    assert [mixed.sit(who).shown[-1] for who in ("p04", "p06", "p07")] == [
        "comments",
        "comments",
        "debriefing",
    ]


def test_a_renamed_rule_damages_nothing(mixed, monkeypatch):
    def stored():
        study = mixed.study
        return study.gaps(), [
            (visit.code, visit.next_step(), list(visit.answers())) for visit in study.visits
        ]

    before = stored()
    ranges = {"ships" if name == "lives" else name: limits for name, limits in RANGES.items()}
    renamed = dataclasses.make_dataclass("Rules", [(name, int, getattr(Rules(), name, 3)) for name in ranges])
    monkeypatch.setattr(sections, "RANGES", ranges)
    for module in (sections, steps):
        monkeypatch.setattr(module, "rules_from", lambda settings: renamed(**settings))
    mixed.edit("lives", "ships")
    assert stored() == before
    assert before[0] == []
    with pytest.raises(InputError, match=r"p04 cannot go on.*lives.*SpaceDebris 0\.1\.0"):
        mixed.sit("p04")


def test_a_newer_format_is_not_called_damaged(lab):
    lab.sit("p01")
    (path,) = lab.folder.rglob("visit.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"format": 99}), encoding="utf-8")
    assert "newer release" in lab.study.gaps()[0].message
