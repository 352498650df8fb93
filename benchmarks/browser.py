"""The first load and the frame time in headless Chromium, which paints without a graphics card.

python -m benchmarks.browser [--seconds 40]
"""

import argparse
import json
import tempfile
import time
from itertools import cycle
from pathlib import Path

import numpy as np

from spacedebris.recording import load
from spacedebris.sim import HARDEST
from tests.browser.driving import chromium, enrol, start_game
from tests.browser.serving import Server

MEGABITS, LATENCY_MS = 20, 20
BUSIEST_FRAMES = 600
WINDOW = {"width": 1024, "height": 768}
PROTOCOL = """
[texts]
consent = "We record how you play."
instructions = ""
[practice]
tutorial = false
seconds = 0
[games]
count = 1
"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"


def first_load(browser, server, name):
    """A participant with an empty cache, who reads nothing and agrees as soon as that is possible."""
    page, sizes = browser.new_page(viewport=WINDOW), []
    page.set_default_timeout(120_000)
    network, rate = page.context.new_cdp_session(page), MEGABITS * 1e6 / 8
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.send("Network.enable")
    limits = {"offline": False, "latency": LATENCY_MS, "downloadThroughput": rate, "uploadThroughput": rate}
    network.send("Network.emulateNetworkConditions", limits)
    began = time.perf_counter()
    page.goto(server.link("p1"))
    page.wait_for_selector("#agree:enabled")
    checked, painted = time.perf_counter() - began, page.evaluate(FIRST_PAINT)
    page.click("#agree")
    page.wait_for_selector("#start:enabled")
    ready = time.perf_counter() - began
    page.wait_for_timeout(2000)  # for the music
    print(
        f"{name}: consent page shown after {painted:.2f} s, device checked after {checked:.1f} s, "
        f"game ready after {ready:.1f} s; {sum(sizes) / 1e6:.2f} MB with the music"
    )
    page.context.close()


def frame_times(browser, server):
    page = browser.new_page(viewport=WINDOW)
    page.set_default_timeout(120_000)
    enrol(page, server.link("p1"))
    start_game(page)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.keyboard.down("Space")
    for key in cycle(("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft")):
        if not page.is_visible("#canvas"):
            break
        page.keyboard.press(key, delay=900)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    page.wait_for_selector("#canvas", state="detached")
    frames = [each for each in events if each["name"] == "FireAnimationFrame" and "tdur" in each]
    frames.sort(key=lambda each: each["ts"])
    by_clock, by_processor = (np.array([each[key] for each in frames]) / 1000 for key in ("dur", "tdur"))
    start = np.convolve(by_processor, np.ones(BUSIEST_FRAMES), "valid").argmax()
    for name, times in (("by the clock", by_clock), ("in processor time", by_processor)):
        median, p99 = np.percentile(times[start : start + BUSIEST_FRAMES], (50, 99))
        print(f"Our code, busiest {BUSIEST_FRAMES} frames, {name}: median {median:.1f} ms, p99 {p99:.1f} ms")
    game = load(server.recordings()[0])
    first, last = game.game.seconds[0], game.game.seconds[-1]
    bodies = game.frames["bodies"].max()
    played = (game.ticks - len(first.commands)) / 60
    took, stalls = (last.elapsed_ms - first.elapsed_ms) / 1000, np.sum(game.events["type"] == "stall")
    print(f"Up to {bodies} bodies. {played:.2f} s of play took {took:.2f} s; {stalls} stalls.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=40, help="of the busy game; 0 skips it")
    parser.add_argument("--no-load", action="store_true", help="skip the first loads")
    options = parser.parse_args()
    loads = {"The shooter": "adaptive = true\nwingman = true", "Dot Master": 'game = "dots"'}
    crowd = "rules = { lives = 99, enemy_percent = 300, asteroid_percent = 300 }"
    busy = f"seconds = {options.seconds}\ndifficulty = {HARDEST}\nwingman = true\n{crowd}"
    with tempfile.TemporaryDirectory() as folder:
        for name, games in ({} if options.no_load else loads).items():
            with Server(Path(folder, name), PROTOCOL + games) as server, chromium() as browser:
                first_load(browser, server, name)
        if options.seconds:
            with Server(Path(folder, "busy"), PROTOCOL + busy) as server, chromium() as browser:
                frame_times(browser, server)


if __name__ == "__main__":
    main()
