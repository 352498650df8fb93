"""What has been changed or lost since it was recorded never reaches a result unnoticed."""

import shutil

import pytest

from spacedebris.reports.export import export
from spacedebris.reports.sharing import share
from spacedebris.study import select, study_results
from spacedebris.study.results.status import status_of
from spacedebris.study.store import verification
from spacedebris.study.store.withdrawal import Withdrawal
from tests.tables import read_table


@pytest.fixture
def tampered(lab, forge):
    """A recording whose score was raised after it had been verified, under checksums that hold."""
    lab.sit("p01")
    (visit,) = lab.study.visits
    verification.verify_visit(visit)

    def raise_score(records):
        for record in records:
            if "score" in record:
                record["score"] += 1000

    path = visit.kept[2].path
    path.write_bytes(forge(path, raise_score).read_bytes())
    return path


def test_a_game_that_fails_to_verify_is_left_out_of_reports_and_analyses(lab, tampered):
    results, selection = study_results(lab.folder), select([lab.folder])
    honest = results.cohort.visits[0].kept[1]
    assert [row["score"] for row in results.scores.table.rows.values()] == [honest.score]
    assert (list(selection.recordings), selection.left_out) == ([honest.path], {tampered: "fails to verify"})
    for (gap,) in (results.gaps, selection.gaps):
        assert gap.startswith(f"{tampered} fails to verify")


def test_exports_mark_it_and_fail(lab, tampered, tmp_path):
    plain, shared = export(lab.folder, tmp_path / "a"), share(lab.folder, tmp_path / "b", all_agreed=True)
    assert [row["analysed"] for row in read_table(tmp_path / "a", "games")] == ["1", "0"]
    assert len(list(tmp_path.glob("b/recordings*/*"))) == 1
    for each in (plain, shared):
        assert any(problem.serious and "fails to verify" in problem.message for problem in each.problems)


def test_verified_games_are_not_replayed_for_a_report_even_after_an_upgrade(lab, monkeypatch):
    lab.sit("p01")
    verification.verify_visit(lab.study.visits[0])
    monkeypatch.setattr(verification, "__version__", "9.0")
    monkeypatch.setattr(verification, "verify", pytest.fail)
    assert len(list(study_results(lab.folder).cohort.games())) == 2


def test_a_folder_that_was_removed_whole_is_a_gap_until_it_is_back(lab, tmp_path):
    lab.sit("p01")
    code, backup = lab.study.visits[0].code, lab.copy_to(tmp_path / "backup")
    shutil.rmtree(lab.folder / "participants/p01")
    status = status_of(lab.study)
    assert not status.intact
    assert [f"The visit {code} was begun" in gap for gap in status.gaps] == [True]
    backup.copy_to(lab.folder / "station")
    assert status_of(lab.study).intact


def test_a_withdrawal_leaves_no_gap_even_if_the_roll_comes_back(lab, tmp_path):
    lab.sit("p01")
    backup = lab.copy_to(tmp_path / "backup")
    Withdrawal(lab.study, "p01").carry_out()
    assert not any((lab.folder / "enrolled").iterdir())
    shutil.copytree(backup.folder / "enrolled", lab.folder / "enrolled", dirs_exist_ok=True)
    assert lab.study.gaps() == []
