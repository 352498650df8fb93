"""A real server, for the tests in this folder and for the benchmarks."""

import re
import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]


class Server:
    """`spacedebris study serve` on loopback, in a process of its own. A restart keeps the port."""

    def __init__(self, folder, protocol, stderr=None):
        self.folder, self.port, self._stderr = folder, "0", stderr
        folder.mkdir()
        (folder / "study.toml").write_text(protocol, encoding="utf-8")
        self.start()

    def start(self, release=REPOSITORY):
        command = [sys.executable, "-m", "spacedebris", "study", "serve", self.folder, "--port", self.port]
        self.process = subprocess.Popen(
            command, cwd=release, stdout=subprocess.PIPE, stderr=self._stderr, text=True
        )
        lines = [self.process.stdout.readline() for _ in range(2)]
        assert all(lines), "The server did not start. Run `spacedebris study serve` to see why."
        participants, self.researcher = (line.split()[-1] for line in lines)
        self.address, self.port = re.match(r"(.*:(\d+)/)", participants).groups()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def link(self, participant):
        return f"{self.address}?participant={participant}"

    def recordings(self):
        return sorted(self.folder.rglob("*.sdrec"))
