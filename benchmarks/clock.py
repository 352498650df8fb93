"""How closely an export's `utc` follows real key presses, across pauses and stalls.

    xvfb-run -a python -m benchmarks.clock [--seconds 30] [--recorder FOLDER]

It plays in a real window through xdotool, so it needs X11. `--recorder` names another checkout to play and
record with, such as version 0.1.0, whose times are then derived.
"""

import argparse
import csv
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

import numpy as np

from spacedebris.reports.export import export

FRAME_MS = 1000 / 60


class Keyboard:
    """One xdotool that reads commands as they come, so that starting it is no part of a press."""

    def __init__(self):
        self.process = subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, text=True, bufsize=1)

    def send(self, command):
        sent = time.time()
        self.process.stdin.write(f"{command}\n")
        return sent


def play(folder, seconds, recorder):
    """The time of each press of an arrow, with what came before it."""
    command = [sys.executable, "-m", "spacedebris", "play", "--seed", "1", "--out", folder]
    environment = os.environ | {"SDL_AUDIODRIVER": "dummy", "SPACEDEBRIS_HOME": str(folder)}
    game = subprocess.Popen(command, cwd=recorder, env=environment, stdout=subprocess.DEVNULL)
    presses, chance = [], random.Random(1)
    try:
        keyboard = Keyboard()
        time.sleep(4)
        keyboard.send(
            "mousemove 320 240 key shift"
        )  # With no window manager, keys go to the pointer's window.
        time.sleep(3)
        for phase in ("at first", "after a pause", "after a stall"):
            if phase == "after a pause":
                for wait in (2.3, 1.8):  # The second covers the countdown.
                    keyboard.send("key p")
                    time.sleep(wait)
            elif phase == "after a stall":
                game.send_signal(signal.SIGSTOP)
                time.sleep(1.4)
                game.send_signal(signal.SIGCONT)
                time.sleep(0.1)
            until = time.time() + seconds / 3
            while time.time() < until:
                key = ("Left", "Right")[len(presses) % 2]
                presses.append((phase, keyboard.send(f"keydown --delay 0 {key}")))
                time.sleep(chance.uniform(0.1, 0.15))
                keyboard.send(f"keyup --delay 0 {key}")
                time.sleep(chance.uniform(0.1, 0.15))
        keyboard.process.communicate()
    finally:
        game.terminate()
        game.wait()
    return presses


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--recorder", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        presses = play(folder, options.seconds, options.recorder)
        export(folder, folder / "tables")
        (session,), commands = (
            list(csv.DictReader((folder / "tables" / f"{table}.csv").read_text().splitlines()))
            for table in ("sessions", "commands")
        )
    runs = [row for row in commands if row["dx"] != "0"]
    if session["outcome"] == "lost":  # Later presses steered nothing.
        presses = presses[: len(runs)]
    if len(runs) != len(presses):
        sys.exit(f"{len(presses)} presses gave {len(runs)} commands. Run it again on an idle machine.")
    phases, sent = map(np.array, zip(*presses, strict=True))
    lag = 1000 * (np.array([datetime.fromisoformat(row["utc"]).timestamp() for row in runs]) - sent)
    started = datetime.fromisoformat(session["started"]).timestamp()
    naive = 1000 * (started - sent) + [int(row["time_ms"]) for row in runs]
    print("clock: {clock}; {pauses} pauses, {stalls} stalls. In ms after the press:".format_map(session))
    for phase in [*dict.fromkeys(phases), "all"]:
        own = (phases == phase) | (phase == "all")
        least, median, high, most = np.percentile(lag[own], [0, 50, 95, 100])
        print(
            f"{phase:14} {own.sum():4} presses  utc: min {least:.1f}, median {median:.1f}, p95 {high:.1f}, "
            f"max {most:.1f}, {np.mean(abs(lag[own]) <= FRAME_MS):.0%} within {FRAME_MS:.1f}  "
            f"started + time_ms: median {np.median(naive[own]):.0f}"
        )


if __name__ == "__main__":
    main()
