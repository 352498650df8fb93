"""The sections of `study.toml`, each checked by itself. Questions are in `items.py`."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from spacedebris.errors import InputError
from spacedebris.sim import RANGES, rules_from
from spacedebris.sim.commands import EASIEST, HARDEST
from spacedebris.study.protocol.mistakes import require_known
from spacedebris.study.protocol.values import (
    AnyCase,
    Label,
    Name,
    NotBoolean,
    Pause,
    Seconds,
    Section,
    Sentence,
    Text,
    Whole,
    lower_case_keys,
)
from spacedebris.study.protocol.wording import all_wording
from spacedebris.telemetry import Sampling, parse_grid
from spacedebris.wingman import WingmanKind, wingman_named


def _valid_rules(table: dict[str, int]) -> dict[str, int]:
    if "seconds" in table:
        raise ValueError("'seconds' belongs under [games] or directly in a condition, not among the rules.")
    require_known(table, RANGES, "--rules")
    rules_from(table)
    return dict(sorted(table.items()))


def valid_wording(table: dict[str, str]) -> dict[str, str]:
    usual = all_wording({})
    require_known(table, usual, "--wording")
    if empty := [key for key, text in table.items() if usual[key] and not text]:
        raise ValueError(f"expected some text for '{empty[0]}', found none.")
    return table


def _valid_grid(text: str) -> str:
    return "{}x{}".format(*parse_grid(text))


def _valid_address(text: str) -> str:
    parts = urlsplit(text)
    if text and not (parts.scheme in ("http", "https") and parts.netloc and text.isprintable()):
        raise ValueError(f"expected a web address that begins with https://, found {text[:60]!r}.")
    return text


RuleChanges = Annotated[dict[str, Whole], BeforeValidator(lower_case_keys), AfterValidator(_valid_rules)]
Wording = Annotated[str, Field(max_length=50_000)]
Address = Annotated[str, AfterValidator(_valid_address)]


class Texts(Section):
    consent: Text
    instructions: str = ""
    debriefing: str = ""
    thanks: str = ""


class ConsentOption(Section):
    id: Name
    text: Sentence


class ConsentSection(Section):
    options: list[ConsentOption] = Field(default=[], max_length=8)


class PracticeSection(Section):
    tutorial: bool = True
    seconds: Pause = 270


def _wingman(value: Any) -> Any:
    try:
        return wingman_named(value) or value  # False must stay, since it overrides [games].
    except InputError as error:
        raise ValueError(f"{error}, or write true or false without quotes.") from error


class PlaySection(Section):
    """What [games], a group and a condition may each set."""

    game: Annotated[Literal["shooter", "dots"] | None, AnyCase] = None
    seconds: Seconds | None = None
    rules: RuleChanges = {}
    adaptive: bool | None = None
    difficulty: Annotated[int | None, Field(ge=EASIEST, le=HARDEST), NotBoolean] = None
    wingman: Annotated[bool | WingmanKind | None, BeforeValidator(_wingman)] = None
    hints: bool | None = None

    @cached_property
    def chosen(self) -> dict[str, Any]:
        """Those that are set here, apart from the rules."""
        return self.model_dump(include=PlaySection.model_fields.keys() - {"rules"}, exclude_none=True)

    @model_validator(mode="after")
    def _one_difficulty(self) -> Self:
        if self.adaptive and self.difficulty:
            raise ValueError("difficulty is either fixed or adaptive. Remove difficulty or adaptive = true.")
        return self


class Games(PlaySection):
    count: Annotated[int, Field(ge=1, le=100), NotBoolean] = 5
    break_seconds: Pause = 30
    seeds: Annotated[Literal["same", "per-participant"], AnyCase] = "same"
    seed: Whole = 1


class Level(PlaySection):
    """A group, to which a person belongs, or a condition, which everyone plays."""

    name: Name
    instructions: str = ""


class Visits(Section):
    count: Annotated[int, Field(ge=1, le=30), NotBoolean] = 1
    days_apart: Annotated[int, Field(ge=0, le=3650), NotBoolean] = 0


class AnalysisSection(Section):
    primary: list[Label] = []


class Online(Section):
    id_parameter: Name = "participant"
    finish_url: Address = ""
    screened_url: Address = ""
    places: Annotated[int | None, Field(ge=0), NotBoolean] = None


class SamplingSection(Section):
    sample: Annotated[Literal["interval", "events", "both"], AnyCase] = "both"
    interval: Whole = 500
    grid: Annotated[str, AfterValidator(_valid_grid)] = "11x8"

    def as_sampling(self) -> Sampling:
        return Sampling(sample=self.sample, interval_ms=self.interval, grid=parse_grid(self.grid))

    @model_validator(mode="after")
    def _usable(self) -> Self:
        self.as_sampling()
        return self


class Station(Section):
    fullscreen: bool = True
    sound: bool = True
    font: str = ""
    reduce_flash: bool = False
    reduce_shake: bool = False
