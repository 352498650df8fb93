import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zlib

import msgpack
import pytest

import spacedebris
from spacedebris.cli.main import app
from spacedebris.errors import InputError
from spacedebris.recording import Header, record_game
from spacedebris.sim import COMPILED, IDLE, Rules
from tests.tables import parse_rows, read_table


def test_version_says_whether_the_simulation_is_compiled(run_cli):
    assert ("not compiled" not in run_cli("--version").stdout) == COMPILED
    assert "not compiled" in run_cli("--version", SPACEDEBRIS_UNCOMPILED="1").stdout


def test_simulate_then_replay_in_the_default_folder(run_cli, tmp_path):
    assert run_cli("simulate", "--seconds", 2, "--games", 2, cwd=tmp_path).returncode == 0
    result = run_cli("replay", "recordings", "--json", "--deep", cwd=tmp_path)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 0
    assert [(line["status"], line["ticks"]) for line in lines] == [("verified", 120)] * 8
    assert {"path", "session", "score"} < lines[0].keys()


@pytest.fixture
def mixed(short_game, tmp_path):
    folder = tmp_path / "mixed"
    folder.mkdir()
    (folder / "a-empty.sdrec").touch()
    (folder / "b-cut.sdrec").write_bytes(short_game.read_bytes()[:-60])
    shutil.copy(short_game, folder / "c-whole é.sdrec")
    return folder


def test_one_bad_file_never_stops_a_batch(run_cli, mixed):
    result = run_cli("replay", "nowhere.sdrec", mixed, "--json")
    statuses = [json.loads(line)["status"] for line in result.stdout.splitlines()]
    assert (result.returncode, statuses) == (1, ["unreadable", "unreadable", "incomplete", "verified"])
    result = run_cli("words", mixed, "--kind", "grid", "--sample", "interval")
    assert (result.returncode, len(parse_rows(result.stdout))) == (1, 10)  # the cut copy is left out
    assert "a-empty.sdrec: the file is empty" in result.stderr


def test_words_are_the_stored_ones_unless_others_are_asked_for(run_cli, short_game):
    session = spacedebris.load(short_game)
    stored = parse_rows(run_cli("words", short_game, "--kind", "holistic").stdout)
    assert list(stored[0]) == ["session", "player", "tick", "time_ms", "trigger", "word"]
    assert [row["word"] for row in stored] == [word.word for word in session.words("holistic")]
    options = ["--kind", "grid", "--grid", "12x6", "--interval", 250, "--sample", "interval"]
    fresh = parse_rows(run_cli("words", short_game, *options).stdout)
    assert [(row["tick"], row["word"].count("_")) for row in fresh] == [
        (str(t), 74) for t in range(0, 300, 15)
    ]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["words", "GAME", "--kind", "grid", "--grid", "big"], "11x8"),
        (["words", "GAME", "--kind", "grid", "--interval", "0"], "interval"),
        (["simulate", "--style", "reckless"], "aggressive"),
        (["simulate", "--out", "GAME"], "cannot record"),
        (["export", "GAME", "--out", "GAME"], ".sdrec"),
        (["export", "nowhere", "--out", "out"], "nowhere"),
        (["replay", "."], "no .sdrec"),
    ],
)
def test_bad_input_gets_a_message_and_no_traceback(run_cli, short_game, tmp_path, arguments, named):
    result = run_cli(*[short_game if word == "GAME" else word for word in arguments], cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert named in result.stderr
    assert "Traceback" not in result.stderr


def test_a_closed_pipe_is_a_quiet_exit(short_game):
    command = [sys.executable, "-m", "spacedebris", "words", short_game, "--kind", "grid", "--interval", "1"]
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


def test_headless_commands_never_import_pygame(run_cli, short_game, tmp_path):
    for arguments in (
        ["--help"],
        ["simulate", "--seconds", 1, "--adaptive"],
        ["replay", short_game],
        ["words", short_game, "--kind", "grid"],
        ["export", short_game, "--out", "out"],
        ["study", "init", "study"],
        ["study", "run", "study", "--participant", "t1", "--bot", "novice"],
    ):
        result = run_cli(*arguments, cwd=tmp_path, PYTHONPROFILEIMPORTTIME="1")
        assert result.returncode == 0
        assert "typer" in result.stderr
        assert "pygame" not in result.stderr


def test_a_plain_replay_does_not_wait_for_numpy(run_cli, short_game):
    for options, imported in (([], False), (["--deep"], True)):
        result = run_cli("replay", short_game, *options, PYTHONPROFILEIMPORTTIME="1")
        assert (result.returncode, "numpy" in result.stderr) == (0, imported)


def test_a_bots_style_may_be_typed_in_any_case(run_cli, tmp_path):
    assert (
        run_cli(
            "simulate", "--style", " Novice", "--style", "NOVICE", "--seconds", 1, cwd=tmp_path
        ).returncode
        == 0
    )
    (path,) = spacedebris.find_recordings(tmp_path)
    assert spacedebris.load(path).header.bot == "novice"


def test_nonsense_behind_a_good_checksum_leaves_what_came_before(run_cli, short_game, forge, tmp_path):
    path = forge(short_game, lambda records: records[3].update(words=b"junk", events=b"junk"))
    result = run_cli("words", path, "--kind", "grid")
    before = [word.word for word in spacedebris.load(short_game).words("grid") if word.tick < 120]
    assert (result.returncode, [row["word"] for row in parse_rows(result.stdout)]) == (1, before)
    assert run_cli("export", path, "--out", tmp_path / "out").returncode == 1
    (session,) = read_table(tmp_path / "out", "sessions")
    assert (session["file_state"], session["ticks"]) == ("damaged", "120")
    assert sum(int(row["ticks"]) for row in read_table(tmp_path / "out", "commands")) == 120


def test_text_in_an_event_stays_text(run_cli, short_game, forge, tmp_path):
    events = zlib.compress(msgpack.packb([[0, "=1+1", 'a,"b"', "c\nd", 0, 0, 0]]))
    path = forge(
        short_game, lambda records: (records[0].update(session="=a],[b"), records[1].update(events=events))
    )
    assert run_cli("export", path, "--out", tmp_path / "out", "--entities").returncode == 0
    first = read_table(tmp_path / "out", "events")[0]
    assert [first[name] for name in ("type", "kind", "cause")] == ["'=1+1", 'a,"b"', "c\nd"]
    assert {row["session"] for row in read_table(tmp_path / "out", "entities")} == {"'=a],[b"}


def test_export_agrees_with_the_recording_and_explains_every_column(run_cli, short_game, tmp_path):
    assert run_cli("export", short_game, "--out", tmp_path, "--entities").returncode == 0
    session = spacedebris.load(short_game)
    [row] = read_table(tmp_path, "sessions")
    assert list(row.items())[:5] == [
        ("session", session.header.session),
        ("player", session.header.player),
        ("bot", "aggressive"),
        ("outcome", "won"),
        ("score", str(session.score)),
    ]
    runs = read_table(tmp_path, "commands")
    held = [int(run["fire"]) for run in runs for _ in range(int(run["ticks"]))]
    assert held == (session.frames["command"] >> 4 & 1).tolist()
    entities = read_table(tmp_path, "entities")
    assert [(int(e["tick"]), int(e["x"]), int(e["y"])) for e in entities] == session.bodies[
        ["tick", "x", "y"]
    ].tolist()
    assert entities[0]["kind"] == "player"
    shots = [
        event
        for event in read_table(tmp_path, "events")
        if (event["type"], event["kind"]) == ("shot", "player")
    ]
    assert len(shots) == int(row["shots"]) > 0
    explained = {(entry["table"], entry["column"]) for entry in read_table(tmp_path, "codebook")}
    for name in ("sessions", "events", "commands", "frames", "entities"):
        assert {(f"{name}.csv", column) for column in read_table(tmp_path, name)[0]} <= explained


def test_export_keeps_the_fullest_copy_and_leaves_no_stale_table(run_cli, mixed, tmp_path):
    out = tmp_path / "out"
    run_cli("export", mixed, "--out", out, "--entities")
    (out / "mine.csv").touch()
    assert run_cli("export", mixed, "--out", out).returncode == 1  # for the empty file
    assert [row["file_state"] for row in read_table(out, "sessions")] == ["intact"]
    assert {path.stem for path in out.glob("*.csv")} == {
        "sessions",
        "events",
        "commands",
        "waves",
        "codebook",
        "mine",
    }


def test_a_name_stays_text_in_csv(run_cli, tmp_path):
    header = Header(seed=1, settings=Rules(seconds=1).as_dict(), player='=1+1,"é"')
    path = record_game(tmp_path, header, lambda world: IDLE)
    run_cli("export", path, "--out", tmp_path)
    words = parse_rows(run_cli("words", path, "--kind", "grid", PYTHONIOENCODING="ascii").stdout)
    assert read_table(tmp_path, "sessions")[0]["player"] == words[0]["player"] == '\'=1+1,"é"'


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_batch_leaves_whole_games_only(tmp_path, stop):
    arguments = ["simulate", "--games", "9999", "--seconds", "20", "--out", tmp_path]
    arguments += ["--jobs", "1"] * (stop == "SIGKILL")  # which would leave workers waiting
    command = [sys.executable, "-m", "spacedebris", *arguments]
    # A shell's background job ignores SIGINT, and its children would too.
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        while len(list(tmp_path.glob("*.sdrec"))) < 6 and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(getattr(signal, stop))
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == (-9 if stop == "SIGKILL" else 130)
    assert {(verdict.status, verdict.ticks) for verdict in map(spacedebris.verify, tmp_path.iterdir())} == {
        ("verified", 1200)
    }


@pytest.mark.skipif(os.name == "nt", reason="needs a Unix shell")
@pytest.mark.parametrize("closed", [">&-", "2>&-"])
def test_a_closed_stream_is_no_error(short_game, closed):
    command = [sys.executable, "-m", "spacedebris", "replay", short_game]
    result = subprocess.run(["sh", "-c", f'"$@" {closed}', "-", *command], capture_output=True, text=True)
    assert (result.returncode, (result.stdout + result.stderr).count("verified")) == (0, 1)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_table_keeps_an_escape_code_in_a_pipe_but_spells_it_out_on_a_terminal(short_game, forge, run_cli):
    path = forge(short_game, lambda records: records[0].update(session="a\x1b[2Jb"))
    arguments = ["words", path, "--kind", "holistic", "--interval", "5000", "--sample", "interval"]
    assert "a\x1b[2Jb" in run_cli(*arguments).stdout
    screen, terminal = os.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as output:
        subprocess.run([sys.executable, "-m", "spacedebris", *arguments], stdout=output, check=True)
        assert rb"a\x1b[2Jb" in shown.read(4096)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("export", "events.csv"),
        ("analyze", "report.html"),
        ("predict", "curves.csv"),
        ("demo", "results.json"),
    ],
)
def test_a_users_file_stops_a_command_before_it_reads_anything(tmp_path, command, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=f"would replace .*{name}"):
        app([command, *["nowhere"] * (command != "demo"), "--out", str(tmp_path)], standalone_mode=False)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}
