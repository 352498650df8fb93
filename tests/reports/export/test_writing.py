import errno
import sys
from datetime import datetime

import pytest
from pyarrow import parquet

import spacedebris
from spacedebris.errors import InputError
from spacedebris.recording import Header, record_game
from spacedebris.reports.export import export
from spacedebris.sim import IDLE, Rules
from spacedebris.styles.terms.habits import measure_habits
from tests.tables import read_table


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    rules = Rules(seconds=20, wave_seconds=8, lives=7)
    return spacedebris.load(
        spacedebris.simulate(tmp_path_factory.mktemp("game"), "novice", seed=3, rules=rules)[0]
    )


def test_waves_settings_and_habits_agree_with_the_recording(game, tmp_path):
    export(game.path, tmp_path, habits=True)
    (session,), (habits,) = read_table(tmp_path, "sessions"), read_table(tmp_path, "habits")
    assert {name: int(session[f"setting_{name}"]) for name in game.header.settings} == game.header.settings
    measured = measure_habits(game)
    assert {name: float(habits[name] or "nan") for name in measured} == pytest.approx(measured, nan_ok=True)
    waves = read_table(tmp_path, "waves")
    assert [(row["wave"], row["time_ms"], row["ticks"]) for row in waves] == [
        ("1", "0", "480"),
        ("2", "8000", "480"),
        ("3", "16000", "240"),
    ]
    assert int(waves[0]["points"]) + int(waves[1]["points"]) == game.frames["score"][959] > 0
    for total in ("shots", "damage", "laser_kills"):
        assert sum(int(row[total]) for row in waves) == int(session[total])
    assert [int(row["wave"]) for row in read_table(tmp_path, "events")] == list(
        game.frames["wave"][game.events["tick"]]
    )


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_a_game_with_no_ticks_has_no_waves_and_empty_habits(game, forge, tmp_path, format):
    empty = forge(game.path, lambda records: records.__delitem__(slice(1, None)))
    assert export(empty, tmp_path, entities=True, habits=True, format=format).sessions == 1
    if format == "csv":
        assert read_table(tmp_path, "waves") == []
        assert read_table(tmp_path, "habits")[0]["shots_per_minute"] == ""


def test_parquet_holds_what_csv_does_with_the_codebooks_types(repository, tmp_path):
    folder = repository / "tests/data/study-0.1.0/study"
    header = Header(seed=1, settings=Rules(seconds=1).as_dict(), player='=1+1,"é"')
    paths = [
        folder,
        record_game(tmp_path, header, lambda world: IDLE),
        *repository.glob("tests/data/*.sdrec"),
    ]
    for format in ("csv", "parquet"):
        export(paths, tmp_path / format, habits=True, format=format)
    readers = {"text": lambda cell: cell.removeprefix("'"), "integer": int, "number": float}
    readers["time"] = datetime.fromisoformat
    codebook = read_table(tmp_path / "parquet", "codebook")
    files = sorted((tmp_path / "parquet").glob("*.parquet"))
    assert {"participants", "answers", "dots_moves", "habits"} < {file.stem for file in files}
    for file in files:
        types = {
            row["column"]: row["type"] for row in codebook if row["table"] == file.name and row["column"]
        }
        stored = parquet.read_table(file)
        assert stored.column_names == list(types)
        expected = [
            {name: readers[types[name]](cell) if cell else None for name, cell in row.items()}
            for row in read_table(tmp_path / "csv", file.stem)
        ]
        assert stored.to_pylist() == expected
        for name in (name for name, type in types.items() if type == "text"):
            texts = set(stored[name].drop_null().to_pylist()) - {"007"}
            assert name == "answer" or not texts or not all(map(str.isdecimal, texts)), f"{name} needs a type"


def test_parquet_holds_every_body_and_replaces_an_export_in_csv(short_game, tmp_path):
    export(short_game, tmp_path, entities=True)
    expected = read_table(tmp_path, "entities")
    export(short_game, tmp_path, entities=True, format="parquet")
    stored = parquet.read_table(tmp_path / "entities.parquet").to_pylist()
    assert [{name: str(cell) for name, cell in row.items()} for row in stored] == expected
    assert [path.name for path in tmp_path.glob("*.csv")] == ["codebook.csv"]


def test_parquet_without_its_extra_says_what_to_install(short_game, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "spacedebris.reports.export.parquet_files", raising=False)
    with pytest.raises(InputError, match=r"pip install .pyarrow"):
        export(short_game, tmp_path / "out", format="parquet")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_more_cores_write_the_same_bytes(repository, tmp_path, format):
    written = [
        export(repository / "recordings/samples", tmp_path / str(jobs), True, jobs, format=format).files
        for jobs in (1, 2)
    ]
    assert len(written[0]) == 7
    assert all(one.read_bytes() == two.read_bytes() for one, two in zip(*written, strict=True))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failure_to_write_the_last_rows_is_not_lost(short_game, tmp_path, monkeypatch, jobs):
    def add(file, rows):
        if rows:
            raise OSError(errno.ENOSPC, "the disk is full")

    monkeypatch.setattr("spacedebris.reports.export.csv_files.CsvFile.add", add)
    with pytest.raises(OSError, match="full"):
        export(short_game, tmp_path / "out", jobs=jobs)
    assert not (tmp_path / "out").exists()
