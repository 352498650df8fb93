import errno
import itertools
import json
import os
import subprocess
import sys
import threading

import pytest

from spacedebris import files
from spacedebris.errors import InputError
from spacedebris.reports.output import Output

OLD = {"a.csv": b"old a", "figures/b.svg": b"old b", "stale.csv": b"stale"}
NEW = {"a.csv": b"new a", "figures/b.svg": b"old b", "c.csv": b"new c"}
LIST = ".spacedebris-export.json"


def write(out, contents, command="export"):
    with Output(out, command) as output:
        for name, data in contents.items():
            (output / name).write_bytes(data)


def snapshot(folder):
    """Every file, and every hidden folder."""
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() or path.name.startswith(".")
    }


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOCK_WAITS", (0,))
    write(tmp_path / "out", OLD)
    (tmp_path / "out/mine.csv").write_bytes(b"mine")
    return tmp_path / "out"


def test_a_run_replaces_its_own_files_even_in_a_moved_folder_and_no_others(out):
    (out / "a.csv").chmod(0o444)
    (out / "figures/b.svg").unlink()
    moved = out.rename(out.with_name("moved"))
    write(moved, NEW)
    assert snapshot(moved) == NEW | {"mine.csv": b"mine", LIST: (moved / LIST).read_bytes()}


@pytest.mark.parametrize(
    ("change", "contents", "command", "message"),
    [
        ({}, {"mine.csv": b""}, "export", r"mine\.csv.* no record"),
        ({}, {"mine.csv/inner.svg": b""}, "export", r"mine\.csv.* no record"),
        ({}, NEW, "predict", r"a\.csv.*`predict` has no record"),
        ({"a.csv": b"old A"}, NEW, "export", r"a\.csv.* edited"),
        ({"stale.csv": b"my notes"}, NEW, "export", r"stale\.csv.* edited"),
        ({LIST: b"\xff["}, NEW, "export", r"a\.csv.* no record"),
    ],
)
def test_what_is_not_ours_stops_the_run_and_is_named(out, change, contents, command, message):
    for name, data in change.items():
        (out / name).write_bytes(data)
    before = snapshot(out)
    with pytest.raises(InputError, match=message):
        Output(out, command, contents)  # before the work
    with pytest.raises(InputError, match=message):
        write(out, contents, command)
    assert snapshot(out) == before


def test_an_edit_made_during_the_work_is_kept(out):
    with pytest.raises(InputError, match="edited"), Output(out, "export") as output:
        (output / "a.csv").write_bytes(b"new")
        (out / "a.csv").write_bytes(b"edited")
    assert (out / "a.csv").read_bytes() == b"edited"


def test_the_list_cannot_vouch_for_a_file_outside_the_folder(out):
    (out.parent / "theirs.csv").write_bytes(OLD["a.csv"])
    listed = json.loads((out / LIST).read_bytes())
    (out / LIST).write_text(json.dumps(listed | {"../theirs.csv": listed["a.csv"]}))
    write(out, NEW)
    assert (out.parent / "theirs.csv").exists()


def test_a_failed_first_run_makes_no_folder(tmp_path):
    with pytest.raises(KeyboardInterrupt), Output(tmp_path / "new/out", "export") as output:
        (output / "a.csv").write_bytes(b"half")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


def test_a_swap_that_fails_at_any_step_is_undone(out, monkeypatch):
    before, real = snapshot(out), files.replace
    for failing in range(len(OLD) + len(NEW) + 1):
        steps = itertools.count(-failing)

        def replace(source, target, steps=steps):
            if next(steps) == 0:
                raise PermissionError(errno.EACCES, "in use", str(source))
            real(source, target)

        monkeypatch.setattr(files, "replace", replace)
        with pytest.raises(PermissionError):
            write(out, NEW)
        assert snapshot(out) == before


KILLED = f"""
import itertools, os, signal, sys
from spacedebris import files
from spacedebris.reports.output import Output

steps, real = itertools.count(-int(sys.argv[2])), files.replace

def step():
    if next(steps) == 0:
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

files.replace = lambda *paths: (real(*paths), step())
with Output(sys.argv[1], "export") as output:
    for name, data in {NEW!r}.items():
        (output / name).write_bytes(data)
    step()
"""


def kill(out, step):
    assert subprocess.run([sys.executable, "-c", KILLED, out, str(step)], capture_output=True).stderr == b""


def test_a_run_killed_while_it_works_leaves_no_trace(out):
    before = snapshot(out)
    kill(out, 0)
    assert snapshot(out) == before


@pytest.mark.parametrize("step", range(1, len(OLD) + len(NEW) + 2))
def test_a_run_killed_during_the_swap_mixes_nothing_and_the_next_run_mends_it(out, step):
    kill(out, step)
    assert (out / "spacedebris-export-unfinished").exists()
    visible = {name: data for name, data in snapshot(out).items() if name in OLD | NEW}
    assert visible.items() <= OLD.items() or visible.items() <= NEW.items()
    Output(out, "export")
    whole = NEW if step > len(OLD) + len(NEW) else OLD
    assert snapshot(out) == whole | {"mine.csv": b"mine", LIST: (out / LIST).read_bytes()}
    write(out, NEW)


def test_runs_at_the_same_time_take_turns(out):
    runs = [dict.fromkeys(NEW, b"%d" % number) for number in range(2)]
    threads = [threading.Thread(target=write, args=(out, contents)) for contents in runs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert {name: (out / name).read_bytes() for name in NEW} in runs
    write(out, OLD)


@pytest.mark.skipif(os.name != "nt", reason="only on Windows does an open file resist")
def test_a_file_that_is_open_in_excel_stops_the_run_before_the_work(out):
    before = snapshot(out)
    with (out / "stale.csv").open("rb"), pytest.raises(InputError, match=r"stale\.csv.*Close the program"):
        Output(out, "export")
    assert snapshot(out) == before
