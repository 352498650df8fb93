"""The first record of every file: whose game this is, and how to play it again."""

import re
import uuid
from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr

from spacedebris import __version__
from spacedebris.errors import InputError
from spacedebris.sim import MAX_SEED, RULES_VERSION, Rules, World, rules_from
from spacedebris.telemetry import WORDS_VERSION, Sampling

FORMAT_VERSION = 2  # the newest that this release reads; only a game with a wingman needs it
SUFFIX = ".sdrec"
MAX_TEXT = 200

Text = Annotated[str, Meta(max_length=MAX_TEXT)]


class Header(Struct, frozen=True, kw_only=True):
    """The defaults describe a game that begins now. It has no host or login name, by design."""

    format: int = 1
    game: Text = "shooter"  # or dots
    rules_version: int = RULES_VERSION
    words_version: int = WORDS_VERSION
    software: Text = __version__
    session: Text = field(default_factory=lambda: str(uuid.uuid4()))
    player: Text | None = None
    bot: Text | None = None  # the style
    device: Text = "keyboard"
    started: Text = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="milliseconds"))
    seed: int
    settings: dict[Text, int]  # the shooter's are `Rules.as_dict()`
    adaptive: bool = False
    wingman: Text | None = None  # one of `wingman.WINGMEN`
    sampling: Sampling = field(default_factory=Sampling)
    study: dict[Text, Text | int | bool | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.wingman:
            force_setattr(self, "format", FORMAT_VERSION)
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"the seed must be from 0 to {MAX_SEED}, not {self.seed}")
        if self.player is not None and not re.fullmatch(r"[^\x00-\x1f\ud800-\udfff]{1,200}", self.player):
            raise InputError(f"a player id must be 1 to {MAX_TEXT} printable characters, not {self.player!r}")

    def rules(self) -> Rules:
        """The settings as today's simulation takes them. Only for files of today's rules version."""
        return rules_from(self.settings)

    def play_settings(self) -> dict[str, str | int]:
        """What must be equal in two games for their play to be comparable."""
        return {
            "rules version": self.rules_version,
            "adaptive difficulty": self.adaptive,
            "fixed difficulty": self.study.get("difficulty") or 0,
            "wingman": self.wingman or "none",
            **self.settings,
        }

    def new_world(self) -> World:
        """The world as this game begins. Only for files of today's rules version."""
        return World(self.seed, self.rules(), wingman=bool(self.wingman))

    def stem(self) -> str:
        """A file name that sorts by time and is safe everywhere, whatever the player is called."""
        moment = re.sub(r"\D", "", self.started)
        player = re.sub(r"[^\w-]+", "", self.player or "")[:40]
        return "-".join(filter(None, [moment[:8], moment[8:14], player, self.session[:8]]))
