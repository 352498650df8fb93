"""Frame time, late frames, the cost of recording, start-up and memory of the game.

    python -m benchmarks.frames [--size 1920x1080 3840x2160] [--seconds 30]
    python -m benchmarks.frames --this-screen
    python -m benchmarks.frames --minutes 30

The first plays the busiest stretch of two hard games in real time, full screen, on an Xvfb server of each
size. The second does so on your own screen. The third measures only start-up and memory.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from spacedebris.play import Game, Setup
from spacedebris.play.headers import header_for
from spacedebris.play.pacing import TICK
from spacedebris.recording import Recorder
from spacedebris.sim import HARDEST, TICKS_PER_SECOND, Rules, command
from spacedebris.telemetry import parse_grid
from spacedebris.ui.app import App
from spacedebris.ui.clock import Clock
from spacedebris.ui.screens.game import GameScreen
from spacedebris.ui.settings import Settings

BUSIEST_TICKS = 600
SCENES = {
    "the hardest difficulty": Rules(lives=99),
    "three times the enemies": Rules(seconds=60, lives=99, enemy_percent=300, asteroid_percent=300),
}
HEADING = """\
A frame's milliseconds are for simulating, recording and drawing; p99 is that of the busiest 10 s.

| Scene | Screen | Drawing | Mean | p99 | p99 of CPU time | p99 until shown | Late | Recording adds |
|---|---|---|---|---|---|---|---|---|"""
# Runs the real command, and leaves when the title screen has been shown once.
FIRST_FRAME = """
import os, runpy, pygame
class Window(pygame.Window):
    def flip(self):
        super().flip()
        os._exit(0)
pygame.Window = Window
runpy.run_module("spacedebris", run_name="__main__")
"""


class Unpaced(Clock):
    def wait(self, refresh_rate):
        return TICK


class TimedClock(Clock):
    def wait(self, refresh_rate):
        seconds = super().wait(refresh_rate)
        self.began, self.began_cpu = time.perf_counter(), time.thread_time()
        return seconds


class TimedRecorder(Recorder):
    spent = late = 0

    def capture(self, world, command):
        began = time.perf_counter()
        super().capture(world, command)
        self.spent += time.perf_counter() - began

    def timing_event(self, type, value=0, cause=""):
        super().timing_event(type, value, cause)
        self.late += {"dropped": value, "stall": round(value / 1000 / TICK) - 1}.get(type, 0)


class TimedGame(GameScreen):
    """Keeps a row for each frame: its tick, then seconds until drawn, of CPU until drawn, and until shown."""

    def __init__(self, app, game, clock):
        self._clock, self.rows = clock, []
        clock.began = clock.began_cpu = 0
        super().__init__(app, game)

    def draw(self, canvas):
        super().draw(canvas)
        self._drawn = time.perf_counter() - self._clock.began, time.thread_time() - self._clock.began_cpu

    def shown(self):
        super().shown()
        self.rows.append((self.world.tick, *self._drawn, time.perf_counter() - self._clock.began))


def hardest(world, asked):
    return command(asked.dx, asked.dy, asked.fire, HARDEST)


def busiest_tick(setup):
    """Where the ten seconds with the most bodies begin."""
    game, bodies = Game(setup, director=hardest), []
    while not game.world.over:
        game.tick()
        bodies.append(len(game.world.bodies))
    return np.convolve(bodies[:-10], np.ones(BUSIEST_TICKS), "valid").argmax()


def table_row(app, clock, folder, name, seed, seconds):
    setup = Setup(seed, SCENES[name], bot="tactical")
    busiest = busiest_tick(setup)
    first = max(0, busiest + BUSIEST_TICKS - seconds * TICKS_PER_SECOND)
    with TimedRecorder(folder, header_for(setup)) as recorder:
        game = Game(setup, recorder, director=hardest)
        for _ in range(first):
            game.tick()
        screen, recorder.spent = TimedGame(app, game, clock), 0
        clock.restart()
        while game.world.tick < first + seconds * TICKS_PER_SECOND and not game.world.over:
            app.frame(screen)
    ticks, times = np.array(screen.rows)[:, 0], np.array(screen.rows)[:, 1:]
    p99 = np.percentile(times[(ticks >= busiest) & (ticks < busiest + BUSIEST_TICKS)], 99, axis=0)
    due = game.world.tick - first
    cells = [
        name,
        "{}×{}".format(*app.window.get_surface().size),
        app.field().drawing,
        *(f"{1000 * each:.1f} ms" for each in (times[:, 0].mean(), *p99)),
        f"{recorder.late} of {due:,} ({recorder.late / due:.2%})",
        f"{recorder.spent / (times[:, 0].sum() - recorder.spent):.1%}",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def on_this_screen(folder, options):
    clock = TimedClock()
    with App(Settings(fullscreen=True), clock=clock) as app:
        for name in SCENES:
            table_row(app, clock, folder, name, options.seed, options.seconds)


def on_xvfb(size, options):
    """In a process of its own, since a process chooses its way of showing frames once."""
    start = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*size), "-noreset"]
    with subprocess.Popen(start, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        display = {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
        arguments = ["--this-screen", "--rows-only", f"--seed={options.seed}", f"--seconds={options.seconds}"]
        try:
            subprocess.run([sys.executable, __file__, *arguments], check=True, env=os.environ | display)
        finally:
            server.terminate()


def start_up(folder):
    # With bytecode cached, as it is after an install. The first run fills the cache.
    cached = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
    times = []
    for _ in range(6):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", FIRST_FRAME], check=True, cwd=folder, env=cached)
        times.append(time.perf_counter() - began)
    print(f"From the command to the title screen: {statistics.median(times[1:]):.2f} s (median of 5)")


def memory(folder, minutes, seed):
    setup, megabytes = Setup(seed, Rules(seconds=60 * minutes + 1, lives=99), bot="tactical"), []
    with (
        App(Settings(), size=(1024, 768), clock=Unpaced()) as app,
        Recorder(folder, header_for(setup)) as file,
    ):
        screen = GameScreen(app, Game(setup, file, director=hardest))
        for _ in range(6):
            for _ in range(600 * minutes):
                app.frame(screen)
            megabytes.append(f"{psutil.Process().memory_info().rss / 1e6:.0f}")
    print(f"Memory at each sixth of {minutes} minutes of play: {', '.join(megabytes)} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", type=parse_grid, nargs="+", default=[(1920, 1080), (3840, 2160)])
    parser.add_argument("--seconds", type=int, default=36, help="of each scene at each size; at least 10")
    parser.add_argument("--this-screen", action="store_true", help="use your own screen, and not Xvfb")
    parser.add_argument("--minutes", type=int, help="measure start-up, and memory over so long a game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rows-only", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if options.minutes:
            os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
            start_up(Path(name))
            memory(Path(name), options.minutes, options.seed)
            return
        if not options.rows_only:
            print(HEADING, flush=True)
        if options.this_screen:
            on_this_screen(Path(name), options)
        else:
            for size in options.size:
                on_xvfb(size, options)


if __name__ == "__main__":
    main()
