"""Many simulated participants play at once on `study serve`, which is then killed again and again.

    python -m benchmarks.online_load
    python -m benchmarks.online_load --people 50 --seconds 20 --steady 8 --kills 2

The server is the real command, on loopback. Each participant consents, then sends a bot's game in real time
as the game's page does. Waits are measured in the `--steady` seconds before the first kill. After each
kill the files are read, and compared with what had been acknowledged. Exits 1 if a promise is broken.
"""

import argparse
import asyncio
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from spacedebris.bots import STYLES
from spacedebris.play import Game, Setup
from spacedebris.recording import read_game, verify
from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.study import Study
from spacedebris.study.protocol.schedule import plan
from spacedebris.telemetry import Field
from spacedebris.web.client.chunks import ShooterChunks
from spacedebris.web.server.listening import allow_many_connections
from tests.browser.serving import Server

PROTOCOL = """
texts.consent = "May we record your game?"
practice = {{ tutorial = false, seconds = 0 }}
games = {{ count = 1, seconds = {seconds}, rules = {{ lives = 99 }} }}
groups = [{{ name = "a" }}, {{ name = "b" }}]
"""
ARRIVAL_SECONDS = 5  # Everyone presses Start within this time.
LIFE_SECONDS = 1, 4  # from a restarted server's first acknowledgement to its kill
CHECKED_IN_DEPTH = 40
PATIENCE_SECONDS = 600  # beyond the game's length, after which the run is given up


def bots_chunks(setup):
    """A bot's game as JSON chunks, cut by the code that the browser runs."""
    game, chunks = Game(setup), []
    world = game.world
    cutter = ShooterChunks(
        world, False, lambda: world.tick / TICKS_PER_SECOND, lambda text, _: chunks.append(text)
    )
    game.listeners.append(cutter)
    while not world.over:
        game.tick()
        game.shown(1, world.tick / TICKS_PER_SECOND, Field(0, 0, 1024, 768))
    return chunks


class Participant:
    """Speaks just enough HTTP, because a client library would use more processor time than the server."""

    def __init__(self, name, server, chunks):
        self.name, self.server, self.chunks = name, server, chunks
        self.acknowledged, self.path, self.streams = 0, None, None

    async def request(self, target, body=None):
        """Tries until the server answers, as the page does."""
        head = f"{'GET' if body is None else 'POST'} /{target} HTTP/1.1\r\nHost: localhost\r\n"
        message = f"{head}Content-Length: {len(body or '')}\r\n\r\n{body or ''}".encode()
        while True:
            try:
                reader, writer = self.streams = self.streams or await asyncio.open_connection(
                    "127.0.0.1", self.server.port
                )
                writer.write(message)
                headers = (await reader.readuntil(b"\r\n\r\n")).decode()
                text = await reader.readexactly(int(re.search(r"content-length: (\d+)", headers)[1]))
                if (status := int(headers.split()[1])) < 400:
                    return headers + text.decode()
                if status not in (429, 503):
                    raise RuntimeError(f"{self.name} was refused with {status}: {text}")
            except (OSError, asyncio.IncompleteReadError):
                self.hang_up()
            await asyncio.sleep(random.uniform(1, 3))

    def hang_up(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def consent(self):
        link = f"?participant={self.name}"
        fields = re.findall(r'name="(ticket|terms)" value="(\w+)"', await self.request(link))
        form = "&".join(f"{name}={value}" for name, value in [*fields, ("consent", "yes")])
        self.key = re.search(r"key=(\w+)", await self.request(link, form))[1]
        self.step = re.search(r'name="step" value="(\w+)"', await self.request(f"visit?key={self.key}"))[1]
        self.hang_up()

    async def ask(self, action, body):
        return json.loads((await self.request(f"{action}?key={self.key}", body)).rpartition("\r\n\r\n")[2])

    async def play(self, waits):
        await asyncio.sleep(random.uniform(0, ARRIVAL_SECONDS))
        attempt = (await self.ask("start", json.dumps({"step": self.step})))["attempt"]
        self.path = self.server.folder / "participants" / self.name / self.key[:11] / f"{attempt}.sdrec"
        began, wait = time.monotonic(), 1
        while True:
            played = time.monotonic() - began
            await asyncio.sleep(max(min(wait, len(self.chunks) - played), self.acknowledged + 1.01 - played))
            sent, first = time.monotonic(), self.acknowledged
            chunks = ",".join(self.chunks[first : min(int(sent - began), first + 120)])
            receipt = await self.ask(
                "upload", f'{{"attempt":"{attempt}","first":{first},"chunks":[{chunks}]}}'
            )
            waits.append((sent, time.monotonic() - sent))
            self.acknowledged, wait = receipt["next"], receipt["wait"]
            if receipt["finished"]:
                return self.hang_up()

    def seconds_lost(self):
        stored = read_game(self.path).ticks / TICKS_PER_SECOND if self.path else 0
        return max(0, self.acknowledged - stored)


async def run(server, people, options):
    began = time.monotonic()
    await asyncio.gather(*(each.consent() for each in people))
    print(f"{len(people)} people consented at once, in {time.monotonic() - began:.1f} s")

    waits, process = [], psutil.Process(server.process.pid)
    games = asyncio.gather(*(each.play(waits) for each in people))
    await asyncio.sleep(ARRIVAL_SECONDS)
    process.cpu_percent()
    await asyncio.sleep(options.steady)
    until, playing = time.monotonic(), sum(0 < each.acknowledged < len(each.chunks) for each in people)
    load = f"{process.cpu_percent():.0f}% of a core and {process.memory_info().rss / 1e6:.0f} MB"
    await asyncio.sleep(2)  # An upload that is cut off by the first kill has waited over a second by then.

    kills = lost = 0
    restarts = []
    while kills < options.kills and not games.done():
        server.kill()
        await asyncio.sleep(0.2)  # for the acknowledgements that were already on their way
        kills, lost = kills + 1, lost + sum(each.seconds_lost() for each in people)
        count, killed = len(waits), time.monotonic()
        await asyncio.to_thread(server.start)
        restarts.append(time.monotonic() - killed)
        while len(waits) == count and not games.done():
            await asyncio.sleep(0.1)
        await asyncio.sleep(random.uniform(*LIFE_SECONDS))
    await games

    steady = np.array([wait for sent, wait in waits if sent < until])
    prompt, (median, p99) = np.mean(steady <= 1), np.percentile(steady, [50, 99]) * 1000
    print(f"{playing} played at once; the server used {load}")
    print(
        f"{prompt:.2%} of {len(steady)} uploads were acknowledged within 1 s "
        f"(median {median:.0f} ms, p99 {p99:.0f} ms)"
    )
    print(f"{kills} kills during play lost {lost:g} acknowledged seconds")
    if restarts:
        print(f"A restart took {np.median(restarts):.1f} s (median)")
    return prompt >= 0.99 and kills == options.kills and not lost


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=240, help="the length of the game")
    parser.add_argument("--steady", type=int, default=45)
    parser.add_argument("--kills", type=int, default=20)
    options = parser.parse_args()
    allow_many_connections()
    with tempfile.TemporaryDirectory() as scratch:
        folder, protocol = Path(scratch, "study"), PROTOCOL.format(seconds=options.seconds)
        with Server(folder, protocol, stderr=subprocess.DEVNULL) as server:
            issued = plan(Study(folder).protocol()).games[0].settings.setup()
            games = [bots_chunks(Setup(issued.seed, issued.rules, bot=style)) for style in STYLES]
            people = [Participant(f"p{n}", server, games[n % len(games)]) for n in range(options.people)]
            kept = asyncio.run(
                asyncio.wait_for(run(server, people, options), options.seconds + PATIENCE_SECONDS)
            )
        verdicts = [verify(each.path, deep=n < CHECKED_IN_DEPTH) for n, each in enumerate(people)]
        whole = sum(each.ok and each.ticks == options.seconds * TICKS_PER_SECOND for each in verdicts)
        study = Study(folder)
        finished, gaps = sum(visit.state == "finished" for visit in study.visits), study.gaps(quick=True)
        print(f"{whole} games are whole and verified; {finished} visits are finished; {len(gaps)} gaps")
    sys.exit(0 if kept and whole == finished == len(people) and not gaps else 1)


if __name__ == "__main__":
    main()
