"""A resolved schedule: everything that one participant is shown, fixed when they consent.

These classes are stored in `visit.json`, and hold plain values that no schema checks again. A new field
needs a default, and any other change needs a new `store.records.FORMAT` and a migration.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct

from spacedebris import dots
from spacedebris.errors import InputError
from spacedebris.play import Setup
from spacedebris.sim import RULES_VERSION, rules_from
from spacedebris.telemetry import Sampling
from spacedebris.wingman import WingmanKind

MOST_BUTTONS = 11  # A scale with more points is a slider.
WHEN = {
    "before": "before play",
    "after-game": "after each game",
    "after-block": "after each block",
    "after": "after play",
}
IN_BLOCKS = ("after-game", "after-block")  # the moments that come once or more in each condition


class Key(Struct, frozen=True):
    """Names a step, so that one item can recur. Numbers count from 1, and 0 is outside any block or game."""

    item: str
    visit: int = 1
    block: int = 0
    game: int = 0


def rules_version_of(game: str) -> int:
    return dots.RULES_VERSION if game == "dots" else RULES_VERSION


class GameSettings(Struct, frozen=True):
    """`rules` holds those that the protocol sets. The rest have the defaults of `rules_version`."""

    seed: int
    rules: dict[str, int]
    rules_version: int
    adaptive: bool
    sampling: dict[str, str | int | tuple[int, int]]
    game: Literal["shooter", "dots"] = "shooter"
    difficulty: int = 0
    hints: bool = False  # in Dot Master
    wingman: WingmanKind | None = None

    @property
    def seconds(self) -> int:
        return self.rules["seconds"]

    def setup(self) -> Setup:
        """Raises InputError if this release cannot play the same game."""
        if self.rules_version != (current := rules_version_of(self.game)):
            raise InputError(f"its games need rules version {self.rules_version}, not {current}")
        try:
            sampling = Sampling(**self.sampling)  # type: ignore[arg-type]
            return Setup(
                self.seed,
                rules_from(self.rules),
                self.adaptive,
                game=self.game,
                sampling=sampling,
                difficulty=self.difficulty,
                wingman=self.wingman,
            )
        except (TypeError, ValueError):
            raise InputError(f"this release cannot play its games' rules, {self.rules}") from None


class Expectation(Struct, frozen=True):
    """The answers that pass a screening item or an attention check: those listed, or else a range."""

    answers: tuple[str | float, ...] = ()
    min: float | None = None
    max: float | None = None

    def covers(self, number: float) -> bool:
        return (self.min is None or number >= self.min) and (self.max is None or number <= self.max)


class Question(Struct, frozen=True):
    id: str
    type: Literal["styles", "choice", "scale", "text", "number"]
    when: str
    text: str
    optional: bool
    options: dict[str, str]  # for styles and choices: what is stored → what is shown
    min: int  # of a scale
    max: int
    min_label: str
    max_label: str
    labels: tuple[str, ...] = ()  # one for each point of a scale, or none
    multiple: bool = False
    codes: dict[str, int | float] = {}  # choice → its number
    lowest: int | float | None = None  # of a number
    highest: int | float | None = None
    whole: bool = False
    questionnaire: str = ""  # its id, for one of its items
    reverse: bool = False
    subscale: str = ""
    expect: Expectation | None = None
    otherwise: Literal["", "stop", "flag"] = ""

    @property
    def several(self) -> bool:
        """Whether the answer is a tuple of options."""
        return self.type == "styles" or self.multiple

    @property
    def points(self) -> range:
        return range(self.min, self.max + 1)

    @property
    def point_labels(self) -> dict[int, str]:
        """Of a scale: a label for each point, or else for its two ends. A label may be empty."""
        labels = dict(zip(self.points, self.labels, strict=False))
        return labels or {self.min: self.min_label, self.max: self.max_label}

    @property
    def slider(self) -> bool:
        return self.type == "scale" and len(self.points) > MOST_BUTTONS

    @property
    def numeric(self) -> bool:
        """Whether an answer has a score."""
        return self.type in ("scale", "number") or bool(self.codes and not self.multiple)


class Step(Struct, frozen=True, tag_field="kind"):
    key: Key
    name: str  # as the researcher reads it, such as "game 2"


class Ask(Step, frozen=True, tag="question"):
    question: Question
    number: int  # among the `count` forms that are asked at the same moment
    count: int

    @property
    def questions(self) -> tuple[Question, ...]:
        return (self.question,)


class Questionnaire(Step, frozen=True, tag="questionnaire"):
    """Items with one scale, on one page, in the order in which they are shown."""

    id: str
    text: str
    questions: tuple[Question, ...]
    number: int
    count: int


class Instructions(Step, frozen=True, tag="instructions"):
    """Something to read. `reading.picture_file` finds the picture."""

    text: str
    heading: str = ""
    picture: str = ""
    purpose: Literal["instructions", "page", "debriefing"] = "instructions"

    def title(self, wording: Mapping[str, str]) -> str:
        return self.heading or wording[f"{self.purpose}_title"]


class Wait(Step, frozen=True, tag="wait"):
    """Opens each visit after the first, `days` after the one before it."""

    days: int


class Tutorial(Step, frozen=True, tag="tutorial"):
    pass


class Practice(Step, frozen=True, tag="practice"):
    seconds: int
    settings: GameSettings


class Break(Step, frozen=True, tag="break"):
    seconds: int


class RecordedPlay(Step, frozen=True, tag="game"):
    count: int  # in all visits together, as `number` counts them
    condition: str
    settings: GameSettings

    @property
    def number(self) -> int:
        return self.key.game


Form = Ask | Questionnaire
AnyStep = Form | Instructions | Wait | Tutorial | Practice | Break | RecordedPlay


class Presentation(Struct, frozen=True):
    """The texts and display settings that surround the steps."""

    consent: str
    thanks: str
    wording: dict[str, str]  # only what the protocol replaces
    font: str
    fullscreen: bool
    sound: bool
    reduce_flash: bool
    reduce_shake: bool
    consent_options: dict[str, str] = {}  # id → text; each is ticked or not, apart from consent itself


class Schedule(Struct, frozen=True, dict=True):
    """It covers all of a person's visits, which `Key.visit` numbers."""

    presentation: Presentation
    conditions: tuple[str, ...]  # their names, in the order played
    steps: tuple[AnyStep, ...]
    group: str = ""

    @property
    def visits(self) -> int:
        return self.steps[-1].key.visit

    @property
    def order(self) -> str:
        """The conditions as tables and messages give them."""
        return " > ".join(self.conditions)

    @property
    def pictures(self) -> list[str]:
        return [step.picture for step in self.steps if isinstance(step, Instructions) and step.picture]

    def progress_at(self, step: AnyStep) -> float:
        """How far through its own visit a step is, between 0 and 1."""
        today = [each.key for each in self.steps if each.key.visit == step.key.visit]
        return (today.index(step.key) + 1) / (len(today) + 1)

    @property
    def debriefing(self) -> Instructions | None:
        last = self.steps[-1]
        return last if isinstance(last, Instructions) and last.purpose == "debriefing" else None

    def condition_of(self, key: Key) -> str:
        """Empty outside the blocks, and in a study without conditions."""
        return self.conditions[key.block - 1] if key.block and self.conditions else ""

    @cached_property
    def forms(self) -> list[Form]:
        return [step for step in self.steps if isinstance(step, Form)]

    @cached_property
    def checked_forms(self) -> list[Form]:
        """Those with a screening item or an attention check."""
        return [form for form in self.forms if any(question.expect for question in form.questions)]

    @property
    def games(self) -> list[RecordedPlay]:
        return [step for step in self.steps if isinstance(step, RecordedPlay)]

    @property
    def questions(self) -> list[Question]:
        """Each one once, however often it is asked."""
        return list({question.id: question for form in self.forms for question in form.questions}.values())
