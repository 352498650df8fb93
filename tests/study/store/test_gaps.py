"""A study after a half-finished sync or copy."""

import json
import os
import shutil
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from typer.testing import CliRunner

from spacedebris.cli.main import app
from spacedebris.errors import InputError
from spacedebris.reports.export import export
from spacedebris.study import Study, select
from spacedebris.study.results.ratings import RatingQueue
from spacedebris.study.store.withdrawal import Withdrawal
from spacedebris.study.visit import progress


def file_of(lab, pattern, participant="p01"):
    (path,) = lab.folder.glob(f"participants/{participant}/*/{pattern}")
    return path


def gaps(lab, quick=False):
    return "\n".join(gap.message for gap in lab.study.gaps(quick))


@pytest.mark.parametrize("participant", ["007", "p05", "p06"], ids=["format 0", "finished", "unfinished"])
def test_the_loss_of_any_one_file_is_noticed(released, participant):
    if participant != "007":
        released.crash(participant, "during game 1")
        released.sit(participant) if participant == "p05" else released.crash(participant, "comments")
        sitting = RatingQueue(released.study, "Cy")
        for game in sitting.games * 2:
            sitting.rate(game, None)
    folder = file_of(released, "visit.json", participant).parent
    step = released.study.visits_of(participant)[0].next_step()
    assert gaps(released) == ""
    # Markers hold nothing. Format 0 has none, so it cannot count its last step file (checksums) or ratings.
    unnoticed = ("step-013", "rating") if participant == "007" else ("progress", "rated")
    for path in [path for path in folder.iterdir() if not path.name.startswith(unnoticed)]:
        contents = path.read_bytes()
        for lose in (path.unlink, path.touch):
            lose()
            study = released.study
            assert folder.name in study.gaps(quick=True)[0].message, path.name
            assert all(visit.next_step() == step for visit in study.visits_of(participant)), path.name
        path.write_bytes(contents)


def test_a_lost_answer_is_not_asked_for_after_play(lab):
    lab.crash("p01", "game 2")
    file_of(lab, "step-002-*").unlink()
    assert "hand" not in lab.sit("p01").shown
    assert "p01: the answer to question hand is missing" in gaps(lab)


def test_the_last_game_is_missed_even_when_its_entry_has_gone_too(lab):
    lab.crash("p01", "fun")
    for pattern in ("game-02-*", "step-007-*"):
        file_of(lab, pattern).unlink()
    assert "game 2 was played, but its recording is missing" in gaps(lab, quick=True)


def test_a_recording_that_is_cut_short_is_noticed_quickly(lab):
    lab.sit("p01")
    path = file_of(lab, "game-01-*")
    path.write_bytes(path.read_bytes()[:-40])
    assert "game 1 was played" in gaps(lab, quick=True)


def test_conflicted_copies_are_read_and_count_once(lab):
    lab.sit("p01")
    for path in list(lab.folder.glob("participants/p01/*/*")):
        shutil.copy(path, path.with_stem(f"{path.stem} (conflicted copy)"))
    assert (gaps(lab), len(lab.study.visits[0].entries), len(select([lab.folder]).recordings)) == (
        "",
        9,
        2,
    )
    file_of(lab, "visit.json").unlink()
    assert "visit (conflicted copy).json was read in its place" in gaps(lab)
    with pytest.raises(InputError, match="already finished"):
        lab.sit("p01")


@pytest.mark.parametrize("lost", ["visit.json", "*"])
def test_a_visit_without_its_consent_cannot_enrol_again(lab, lost):
    lab.sit("p01")
    for path in list(lab.folder.glob(f"participants/p01/*/{lost}")):
        path.unlink()
    with pytest.raises(InputError, match=r"visit\.json is damaged or missing"):
        lab.sit("p01")


def test_a_study_without_its_protocol_is_still_obeyed(released, tmp_path):
    released.toml.rename(released.folder / "study (conflicted copy).toml")
    (problem,) = export(released.folder, tmp_path / "out", jobs=1).problems
    assert problem.serious and "study (conflicted copy).toml" in problem.message
    assert "p41" in select([released.folder]).recordings.values()


@pytest.mark.skipif(os.name == "nt", reason="Making links needs a privilege")
@pytest.mark.parametrize("linked", ["participants", "station2"])
def test_linked_folders_are_read_and_withdrawn_from(lab, tmp_path, linked):
    other = lab.copy_to(tmp_path / "other")
    other.sit("p01")
    (lab.folder / linked).symlink_to(
        other.folder / "participants" if linked == "participants" else other.folder
    )
    (lab.folder / "loop").symlink_to(tmp_path)
    assert list(select([lab.folder / linked]).recordings.values()) == ["p01", "p01"]
    Withdrawal(lab.study, "p01").carry_out()
    assert not [name for name in other.files() if "p01" in name]
    shutil.rmtree(other.folder)
    assert f"{linked} cannot be opened" in gaps(lab)
    if linked == "participants":
        with pytest.raises(InputError, match="Connect its drive"):
            lab.sit("p02", acts={"consent": lambda: pytest.fail("Consent was asked, and cannot be saved.")})


def test_nothing_follows_the_clock(lab, monkeypatch):
    class Backwards:
        calls = count()

        @classmethod
        def now(cls, _):
            return datetime(2030, 1, 1, tzinfo=UTC) - timedelta(hours=next(cls.calls))

    monkeypatch.setattr(progress, "datetime", Backwards)
    lab.sit("p01")
    for name, style in (("p02", "tactical"), ("p03", "defensive"), ("p04", "aggressive")):
        lab.study.rename(lab.study.visits[0].code, name)
        sitting = RatingQueue(lab.study, "Ann")
        sitting.rate(sitting.games[0], style)
        selection = select([lab.folder])
        assert set(selection.recordings.values()) == {name}
        assert list(selection.labels["rater Ann"].values()) == [(style,)]


def test_every_command_does_what_it_can_names_the_gap_and_fails(lab, tmp_path):
    lab.edit("count = 2", "count = 2\nseeds = 'per-participant'")
    for name, style in (("p01", "aggressive"), ("p02", "tactical"), ("p03", "novice")):
        lab.sit(name, style)
    sitting = RatingQueue(lab.study, "Ann")
    for game in sitting.games:
        sitting.rate(game, "tactical")
    file_of(lab, "game-02-*").unlink()
    gap, study = "p01: game 2 was played", lab.folder

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)))
        assert isinstance(result.exception, InputError | SystemExit), result.exception
        assert (result.exit_code, gap in result.output) == (1, True), (arguments, result.exception)
        return result.stdout

    assert json.loads(run("study", "status", study, "--json"))["intact"] is False
    run("study", "rate", study, "--rater", "Ann")
    assert run("replay", study).count("verified") == 5
    assert ",p01," in run("words", study, "--kind", "grid")
    assert run("match", study, study).count("\n") == 6
    for command, report in (("export", "gaps.csv"), ("predict", "report.html"), ("analyze", "report.html")):
        run(command, study / "participants", "--out", tmp_path / command, "--jobs", 1)
        assert gap in (tmp_path / command / report).read_text(encoding="utf-8")
    run("study", "run", study, "--participant", "t1", "--bot", "novice")
    run("study", "withdraw", study, "p02", "--yes")
    assert [visit.participant for visit in Study(study).visits] == ["p01", "p03", "t1"]


def test_what_only_looks_like_a_visit_is_no_gap(lab):
    lab.sit("v2030010101")
    (lab.folder / "v2030010102 report").mkdir()
    (lab.folder / "visits.json").write_text("[]", encoding="utf-8")
    assert (gaps(lab), len(lab.study.visits)) == ("", 1)


@pytest.mark.parametrize("text", [None, "", "[texts"], ids=["missing", "empty", "cut short"])
def test_a_protocol_that_cannot_be_read_is_a_gap_and_the_visits_are_still_read(lab, tmp_path, text):
    lab.sit("p01")
    lab.toml.unlink() if text is None else lab.toml.write_text(text, encoding="utf-8")
    assert "study.toml" in gaps(lab)
    assert len(select([lab.folder]).recordings) == 2
    exported = export(lab.folder, tmp_path / "tables", jobs=1)
    assert (exported.sessions, [problem.serious for problem in exported.problems]) == (2, [True])
    status = CliRunner().invoke(app, ["study", "status", str(lab.folder)])
    assert (status.exit_code, "1 participant, 1 finished" in status.output) == (1, True)


@pytest.mark.parametrize(
    ("pattern", "edit"),
    [
        ("visit.json", lambda fields: fields["protocol"].update(questions=[{}])),
        ("visit.json", lambda fields: fields["protocol"].update(styles=None)),
        ("visit.json", lambda fields: fields["schedule"].update(steps=[])),
        ("visit.json", lambda fields: fields["schedule"]["steps"][0]["key"].update(block=9)),
        ("visit.json", lambda fields: fields["schedule"]["steps"][0]["key"].update(visit=2**40)),
        ("visit.json", lambda fields: fields["schedule"]["steps"][0]["question"].update(when="never")),
        ("step-001-*", lambda fields: fields.update(number=2**40)),
        ("step-001-*", lambda fields: fields.update(time="9999-12-31T23:59:59-23:00")),
        ("visit.json", lambda fields: fields.update(time="0001-01-01T00:00:00+23:00")),
    ],
)
def test_a_well_formed_file_with_an_impossible_value_is_a_gap(lab, pattern, edit):
    lab.crash("p01", "game 1")
    path = file_of(lab, pattern)
    edit(fields := json.loads(path.read_bytes()))
    path.write_text(json.dumps(fields), encoding="utf-8")
    assert f"{path} is damaged" in gaps(lab)


def test_a_file_far_larger_than_any_record_is_a_gap_and_is_not_read(lab, monkeypatch):
    lab.crash("p01", "game 1")
    monkeypatch.setattr("spacedebris.files.LARGEST_JSON", 100_000)
    path = file_of(lab, "step-001-*")
    path.write_bytes(path.read_bytes() + b" " * 100_000)
    assert f"{path} is damaged" in gaps(lab)
