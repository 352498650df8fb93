"""Kill games and study visits at random moments, and count what is lost.

    python -m benchmarks.kills play 200
    python -m benchmarks.kills study 200

Each victim is the real program, playing in real time on SDL's dummy driver. In a study a script presses
the keys, several visits share one folder, and each is resumed until it finishes. The victim counts its
ticks and answers into a memory-mapped file, which outlives it. Exits 1 if a promise is broken.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from spacedebris.recording import Recorder, verify
from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.study import Study, init_study
from spacedebris.study.results.status import status_of

MOST_SECONDS_LOST = 2
LATEST_KILL = 20  # seconds after the start
LONGEST_VISIT = 180  # seconds
TICKS, ANSWERS = range(2)
SHORTER = {
    "tutorial = true": "tutorial = false",
    "seconds = 270": "seconds = 1",
    "count = 5": "count = 2",
    "seconds = 180": "seconds = 10",
    "break_seconds = 30": "break_seconds = 1",
}


@dataclass
class Kill:
    in_play: bool  # Whether a game was being recorded.
    ticks_lost: int
    unreadable: int
    answers_lost: int = 0


def be_victim(folder, arguments):
    """Runs the command, with counters on what it records and a hand on its keyboard."""
    import pygame

    from spacedebris.cli.main import run
    from spacedebris.ui.app import App
    from spacedebris.ui.forms.screen import FormScreen
    from spacedebris.ui.study.questions import QuestionScreen

    counters = np.memmap(folder / "counters", np.int64)
    capture, frame = Recorder.capture, App.frame
    shown, recording = [None], [None]

    def counted_capture(recorder, world, command):
        if recorder is not recording[0]:
            recording[0], counters[TICKS] = recorder, 0
            (folder / "path").write_text(json.dumps(str(recorder.path)), encoding="utf-8")
        counters[TICKS] += 1
        capture(recorder, world, command)

    def frame_with_keys(app, screen):
        if screen is not shown[0]:  # An answer must be on the disk before the next screen shows.
            counters[ANSWERS] += isinstance(shown[0], QuestionScreen)
            shown[0] = screen
        if arguments[0] == "study" and random.random() < 0.2:
            key = random.choice(["DOWN", "RIGHT", "RETURN", "SPACE"])
            if isinstance(screen, FormScreen) and not isinstance(screen, QuestionScreen):
                key = random.choice(["DOWN", "LEFT", "RETURN"])
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, scancode=getattr(pygame, f"KSCAN_{key}"), key=0, mod=0))
        frame(app, screen)

    Recorder.capture, App.frame = counted_capture, frame_with_keys
    sys.argv[1:] = arguments
    run()


def run_victim(arguments, files, after):
    """Kills it `after` that many seconds. Returns the Kill, or None if it ended first, and its answers."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        np.zeros(2, np.int64).tofile(scratch / "counters")
        quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "SPACEDEBRIS_HOME": name}
        command = [sys.executable, __file__, "--victim", name, *map(str, arguments)]
        before = set(files())
        try:
            ended = subprocess.run(command, env=os.environ | quiet, capture_output=True, timeout=after)
        except subprocess.TimeoutExpired:  # subprocess has sent SIGKILL
            ticks, answers = map(int, np.fromfile(scratch / "counters", np.int64))
            verdicts = {path: verify(path, deep=True) for path in set(files()) - before}
            last = Path(json.loads((scratch / "path").read_text(encoding="utf-8"))) if ticks else None
            unreadable = sum(each.status not in ("verified", "incomplete") for each in verdicts.values())
            in_play = last is not None and verdicts[last].status != "verified"
            return Kill(in_play, ticks - verdicts[last].ticks if last else 0, unreadable), answers
        if ended.returncode:
            print(ended.stderr.decode(errors="replace"), file=sys.stderr)
        return None, 0


def kill_play(folder, delay, number):
    out = folder / str(number)
    arguments = ["play", "--bot", "tactical", "--seed", number, "--out", out]
    return run_victim(arguments, lambda: out.glob("*.sdrec"), delay)[0]


def kill_visits(folder, delays, seat):
    """Seats one participant after another until the delays run out. Returns the kills, and who was killed."""
    kills, killed, number = [], set(), 0
    while delays:
        number += 1
        name = f"seat{seat}-{number}"

        def answers_saved(name=name):
            return sum(len(list(visit.answers())) for visit in Study(folder).visits_of(name))

        while not any(visit.next_step() is None for visit in Study(folder).visits_of(name)):
            delay, before = delays.pop() if delays else None, answers_saved()
            arguments, home = ["study", "run", folder, "--participant", name], folder / "participants" / name
            kill, answers = run_victim(arguments, partial(home.rglob, "*.sdrec"), delay or LONGEST_VISIT)
            if kill is None or not delay:  # It finished, or it failed or stuck and shows as not resumed.
                delays += [delay] if delay and answers_saved() > before else []
                break
            kill.answers_lost = max(0, before + answers - answers_saved())
            kills.append(kill)
            killed.add(name)
    return kills, killed


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["play", "study"])
    parser.add_argument("kills", type=int)
    parser.add_argument("--at-once", type=int, default=3, help="victims running side by side")
    parser.add_argument("--seed", type=int, help="of the moments")
    options = parser.parse_args()
    dice, began = random.Random(options.seed), time.monotonic()
    delays = [dice.uniform(0.1, LATEST_KILL) for _ in range(options.kills)]
    visits, failed = "", False
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(options.at_once) as pool:
        folder = Path(name)
        if options.what == "play":
            kills = list(
                filter(None, pool.map(kill_play, [folder] * len(delays), delays, range(len(delays))))
            )
        else:
            protocol = init_study(folder)
            text = protocol.read_text(encoding="utf-8")
            for old, new in SHORTER.items():
                text = text.replace(old, new)
            protocol.write_text(text, encoding="utf-8")
            seats = range(options.at_once)
            results = list(
                pool.map(lambda seat: kill_visits(folder, delays[seat :: len(seats)], seat), seats)
            )
            kills = [kill for own, _ in results for kill in own]
            killed = {name for _, names in results for name in names}
            status = status_of(Study(folder), deep=True)
            whole = {each.participant for each in status.visits if not each.next_step and each.games == 2}
            visits = (
                f"Answers lost: {sum(kill.answers_lost for kill in kills)}\n"
                f"Missing or damaged files: {len(status.gaps)}\n"
                f"Killed visits resumed to the end: {len(killed & whole)} of {len(killed)}\n"
            )
            failed = bool(
                killed - whole or status.warnings or status.gaps or any(kill.answers_lost for kill in kills)
            )
    lost = [kill.ticks_lost / TICKS_PER_SECOND for kill in kills if kill.in_play]
    unreadable = sum(kill.unreadable for kill in kills)
    print(f"Kills: {len(kills)}, in {time.monotonic() - began:.0f} s")
    print(f"Unreadable or damaged recordings: {unreadable}")
    print(f"Kills in a recorded game: {len(lost)}; the most play lost: {max(lost, default=0):.2f} s")
    print(visits, end="")
    sys.exit(
        failed or unreadable > 0 or len(kills) < options.kills or max(lost, default=0) > MOST_SECONDS_LOST
    )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--victim"]:
        be_victim(Path(sys.argv[2]), sys.argv[3:])
    else:
        main()
