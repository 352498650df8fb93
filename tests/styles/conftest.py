import numpy as np
import pytest

from spacedebris.styles import LoggedSession

KEYS = ["left", "right", "fire", "jump"]


def made_up_sessions(styles, players, games, length=150, seed=0):
    """A style is a way of chaining keys. A player has their own twist on it and pace for each key."""
    generator = np.random.default_rng(seed)
    sessions = []
    for style in range(styles):
        chain = np.ones((4, 4)) + 8 * np.roll(np.eye(4), style + 1, axis=1)
        for player in range(players):
            name = f"s{style}p{player}"
            own = chain * generator.uniform(0.8, 1.2, (4, 4))
            steps = np.cumsum(own / own.sum(axis=1, keepdims=True), axis=1)
            pace = 200 * generator.uniform(0.7, 1.4, 4)
            for game in range(games):
                keys = [0]
                for roll in generator.random(length - 1):
                    keys.append(int((roll > steps[keys[-1], :3]).sum()))
                times = np.cumsum(pace[keys] * generator.lognormal(0, 0.15, length)).round()
                sessions.append(LoggedSession(f"{name}g{game}", [KEYS[key] for key in keys], times, name))
    return sessions


@pytest.fixture(scope="session")
def made_up():
    return made_up_sessions


@pytest.fixture
def log_file(tmp_path):
    def write(sessions, name="log.csv", columns=("session", "player", "time_ms", "word")):
        lines = [",".join(columns)]
        for session in sessions:
            for word, time in zip(session.words, session.times_ms, strict=True):
                row = {
                    "session": session.session,
                    "player": session.player,
                    "time_ms": f"{time:.0f}",
                    "word": word,
                }
                lines.append(",".join(row[column] for column in columns))
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write
