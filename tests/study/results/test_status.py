import pytest

from spacedebris.recording import Header, Recorder, read_game
from spacedebris.sim import IDLE, Rules, World, command, step
from spacedebris.study import select
from spacedebris.study.results.quality import quality_of
from spacedebris.study.results.status import status_of
from spacedebris.study.store import verification


@pytest.mark.parametrize(
    ("notes", "idle_from", "flag"),
    [
        ([("resume", 5000), ("dropped", 20), ("stall", 300)], 1200, None),
        ([("resume", 45_000)], 1800, "long pause (45 s"),
        ([("dropped", 180)], 1800, "poor frame pacing (10%"),
        ([("stall", 2500)], 1800, "frozen for 2.5 s"),
        ([], 300, "idle play (no key down for 83% of the game, and for 25 s"),
    ],
)
def test_poor_data_is_flagged(tmp_path, notes, idle_from, flag):
    world = World(1, Rules(seconds=30, lives=99))
    with Recorder(tmp_path, Header(seed=1, settings=world.rules.as_dict()), batch_seconds=30) as recorder:
        for note in notes:
            recorder.timing_event(*note)
        while not world.over:
            pressed = command(fire=True) if world.tick < idle_from else IDLE
            step(world, pressed)
            recorder.capture(world, pressed)
    assert [flag in each for each in quality_of(read_game(recorder.path)).flags()] == [True] * bool(flag)


def test_it_shows_who_has_done_what(lab):
    lab.sit("p10", pilot=True)
    lab.crash("p2", "break 1")
    rows = [(v.participant, v.pilot, v.next_step, v.games, v.answers) for v in status_of(lab.study).visits]
    assert rows == [("p2", False, "break 1", 1, 2), ("p10", True, None, 2, 4)]


def test_the_deep_check_is_repeated_only_for_files_that_have_changed(lab, forge, monkeypatch):
    lab.sit("p01")
    (visit,) = lab.study.visits
    assert verification.verify_visit(visit) == []

    def swap_words(records):
        records[1]["words"] = records[2]["words"]

    changed = visit.kept[2].path
    changed.write_bytes(forge(changed, swap_words).read_bytes())
    verify, in_depth = verification.verify, []
    monkeypatch.setattr(
        verification,
        "verify",
        lambda path, deep: in_depth.append(path) or verify(path, deep),
    )
    status = status_of(lab.study)
    assert (in_depth, status.intact, status.recordings) == ([changed], False, {"verified": 1, "diverged": 1})
    status_of(lab.study, deep=True)
    assert visit.kept[1].path in in_depth


@pytest.mark.parametrize(("keep", "status"), [(0, "unreadable"), (-40, "incomplete")])
def test_a_finished_game_that_was_cut_short_in_copying_is_harm(lab, keep, status):
    lab.sit("p01")
    path = lab.study.visits[0].kept[1].path
    path.write_bytes(path.read_bytes()[:keep])
    found = status_of(lab.study)
    assert (found.intact, found.recordings[status], found.visits[0].next_step) == (False, 1, None)
    assert list(select([lab.folder]).left_out) == [path]
