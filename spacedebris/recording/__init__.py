"""Writing, reading and verifying recordings."""

from spacedebris.recording.batch import Progress, find_recordings, map_files
from spacedebris.recording.container import Contents, HarmError, UnreadableError, read_container
from spacedebris.recording.header import FORMAT_VERSION, SUFFIX, Header
from spacedebris.recording.headless import fresh_seed, record_game, simulate
from spacedebris.recording.recorder import Recorder
from spacedebris.recording.replay import verify
from spacedebris.recording.seconds import Game, OtherGameError, read_game
from spacedebris.recording.session import Session, load
from spacedebris.recording.verdict import Verdict
from spacedebris.recording.writer import WriteError, Writer

__all__ = [
    "FORMAT_VERSION",
    "SUFFIX",
    "Contents",
    "Game",
    "HarmError",
    "Header",
    "OtherGameError",
    "Progress",
    "Recorder",
    "Session",
    "UnreadableError",
    "Verdict",
    "WriteError",
    "Writer",
    "find_recordings",
    "fresh_seed",
    "load",
    "map_files",
    "read_container",
    "read_game",
    "record_game",
    "simulate",
    "verify",
]
