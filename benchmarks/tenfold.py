"""How much longer a command takes on ten times the recordings, on a machine whose speed drifts.

    python -m benchmarks.tenfold SMALL LARGE replay --jobs 1

SMALL and LARGE are folders, such as those that `speed.py --keep` leaves. Both are read into the system's
cache first. The command then runs once on LARGE and again and again on SMALL. The two take turns on one core,
so that both meet the same conditions.
"""

import subprocess
import sys
import time
from contextlib import closing
from statistics import mean

import psutil

from spacedebris import find_recordings

TURN = 0.25  # seconds


def turns(folder, arguments, times):
    """Gives the command one turn for each `next`, and adds to `times` whenever a run ends."""
    while True:
        command = [sys.executable, "-m", "spacedebris", *arguments, folder]
        process, spent = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
        try:
            while process.poll() is None:
                began = time.perf_counter()
                process.resume()
                while process.poll() is None and time.perf_counter() - began < TURN:
                    time.sleep(0.01)
                spent += time.perf_counter() - began
                if process.poll() is None:
                    process.suspend()
                    yield
        finally:
            if process.poll() is None:
                process.kill()
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed.")
        times.append(spent)
        yield


if __name__ == "__main__":
    small, large, *arguments = sys.argv[1:]
    for path in find_recordings([small, large]):
        path.read_bytes()
    short, long = [], []
    runs = turns(small, arguments, short), turns(large, arguments, long)
    with closing(runs[0]), closing(runs[1]):
        while not long:
            for run in runs:
                next(run)
    print(f"{long[0]:.1f} s against {mean(short):.2f} s: {long[0] / mean(short):.1f} times as long")
