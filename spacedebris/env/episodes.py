"""The games behind both forms of the environment: beginning, stepping, drawing and recording them."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from spacedebris.bots.lockstep import ACTIONS, step_all
from spacedebris.bots.observation import ONE, SIZE, Observations
from spacedebris.errors import InputError
from spacedebris.recording import Header, Recorder
from spacedebris.recording.recorder import BATCH_SECONDS
from spacedebris.recording.writer import prepare_folder
from spacedebris.sim import TICKS_PER_SECOND, Rules, World, rules_from, step

if TYPE_CHECKING:
    from spacedebris.ui.watcher import Watcher

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint8]
RENDER_MODES = ["rgb_array", "human"]
METADATA = {"render_modes": RENDER_MODES, "render_fps": TICKS_PER_SECOND}


def observation_space() -> spaces.Space[Any]:
    return spaces.Box(-1, 1, (SIZE,), np.float32)


def next_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(1_000_000_000))


class Episodes:
    """`count` games side by side. Each is recorded, if asked for, when it ends or is abandoned."""

    def __init__(
        self,
        count: int,
        render_mode: str | None,
        rules: Rules | Mapping[str, int] | None,
        record: str | os.PathLike[str] | None,
        player: str,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(f"render_mode must be {' or '.join(RENDER_MODES)}, not {render_mode!r}")
        self.worlds: list[World] = []
        self._count, self._render_mode, self._rules = count, render_mode, _as_rules(rules)
        self._folder, self._player = None if record is None else Path(record).absolute(), player
        self._observations = Observations(count)
        self._unsaved: dict[int, tuple[Header, bytearray]] = {}
        self._watchers: dict[int, Watcher] = {}
        if self._folder:
            self._header(0)  # A bad id is refused now, before any training.
            prepare_folder(self._folder)

    def begin(self, index: int, seed: int) -> None:
        """The first calls must go through the indexes in order."""
        world = World(seed, self._rules)
        self._save(index)
        self.worlds[index : index + 1] = [world]
        self._observations.observe(index, world)
        if self._folder:
            self._unsaved[index] = self._header(seed), bytearray()

    def step(self, actions: bytes, resting: bytes) -> tuple[Floats, bytes]:
        """As `lockstep.step_all`."""
        points, over = step_all(self.worlds, actions, resting, self._observations)
        for index, (_, played) in list(self._unsaved.items()):
            if not resting[index]:
                played.append(actions[index])
            if over[index]:
                self._save(index)
        for index, watcher in self._watchers.items():
            watcher.see(self.worlds[index])
        return np.frombuffer(points, "<f4"), over

    def observe(self) -> Floats:
        floats = np.array(self._observations.numbers, np.float32)
        floats *= 1 / ONE
        return floats.reshape(self._count, SIZE)

    def render(self, index: int) -> Pixels | None:
        if self._render_mode is None:
            return None
        if index not in self._watchers:
            from spacedebris.ui.watcher import Watcher  # Training loads no pygame.

            self._watchers[index] = Watcher(self.worlds[index])
        watcher = self._watchers[index]
        watcher.see(self.worlds[index])
        if self._render_mode == "rgb_array":
            return watcher.pixels()
        watcher.show()
        return None

    def close(self) -> None:
        while self._watchers:
            self._watchers.popitem()[1].close()
        for index in list(self._unsaved):
            self._save(index)

    def _header(self, seed: int) -> Header:
        return Header(
            seed=seed, settings=self._rules.as_dict(), player=self._player, bot="agent", device="bot"
        )

    def _save(self, index: int) -> None:
        """Plays the episode again for the recorder, so that no file stays open while the agent trains."""
        header, played = self._unsaved.pop(index, (None, b""))
        if not (self._folder and header and played):
            return
        world = header.new_world()
        with Recorder(self._folder, header, batch_seconds=BATCH_SECONDS) as recorder:
            for action in played:
                step(world, ACTIONS[action])
                recorder.capture(world, ACTIONS[action])


def _as_rules(rules: Rules | Mapping[str, int] | None) -> Rules:
    try:
        return rules if isinstance(rules, Rules) else rules_from(rules or {})
    except ValueError as error:
        raise InputError(str(error)) from None
