"""Time and peak memory of `study status`, `study report` and `export` on a large study.

python -m benchmarks.large_study FOLDER [--people 1000] [--example flow] [--jobs 1]

A few bots make the visits of the default study, which has five three-minute games. Those visits are then
copied under new ids, with the times of showing that people's games hold, and marked as verified.
1,000 people take about 1.1 GB, and FOLDER keeps them for the next run.
"""

import argparse
import os
import shutil
import uuid
from operator import sub
from pathlib import Path

from msgspec.structs import replace

from benchmarks.speed import run
from spacedebris.bots import STYLES
from spacedebris.recording import read_container
from spacedebris.recording.writer import MemorySink
from spacedebris.study import Study, init_study
from spacedebris.study.appointment import Appointment
from spacedebris.study.pilot import Pilot
from spacedebris.study.store.records import new_code
from spacedebris.study.store.verification import fingerprint, verify_visit


def build(folder, people, example):
    init_study(folder, example)
    originals = []
    for number, style in enumerate(STYLES):
        with Appointment(Study(folder), f"bot{number}", style) as appointment:
            appointment.conduct(Pilot(appointment))
            verify_visit(appointment.visit)
        originals.append(appointment.visit)
    for number in range(len(originals), people):
        copy(originals[number % len(originals)], f"copy{number}")


def copy(visit, participant):
    source, code = visit.folders[0], new_code()
    target = source.parents[1] / participant / code
    target.mkdir(parents=True)
    changes = {visit.code: code, f'"{visit.participant}"': f'"{participant}"'}
    for path in source.glob("*.sdrec"):
        game = read_container(path)
        study = game.header.study | {"visit": code}
        sink = MemorySink(replace(game.header, session=str(uuid.uuid4()), player=participant, study=study))
        sink.append(*map(as_if_shown, game.records))
        sink.close(game.end)
        size = (target / path.name).write_bytes(sink.take())
        changes[fingerprint(path)] = fingerprint(target / path.name)
        changes[f'"recording_bytes": {path.stat().st_size}'] = f'"recording_bytes": {size}'
    for path in (path for path in source.iterdir() if path.suffix != ".sdrec"):
        text = path.read_text(encoding="utf-8")
        for old, new in changes.items():
            text = text.replace(old, new)
        (target / path.name).write_text(text, encoding="utf-8")


def as_if_shown(record):
    if record["type"] != "second":
        return record
    ticks = range(record["tick"], record["tick"] + len(record["commands"]))
    times = [2100 + tick * 50 // 3 for tick in ticks]
    return record | {"shown": list(map(sub, times, [0, *times]))}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--example", default="styles")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--only", nargs="*", choices=["status", "report", "export"])
    options = parser.parse_args()
    study, out = options.folder / "study", options.folder / "out"
    if not study.exists():
        build(study, options.people, options.example)
    commands = {
        "status": ["study", "status", study],
        "report": ["study", "report", study, "--out", out],
        "export": ["export", study, "--out", out],
    }
    for name in commands if options.only is None else options.only:
        shutil.rmtree(out, ignore_errors=True)
        seconds, peak, _ = run("-m", "spacedebris", *commands[name], "--jobs", options.jobs)
        print(f"{name}: {seconds:.1f} s, {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
