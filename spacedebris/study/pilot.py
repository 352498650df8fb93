"""A bot in the participant's seat: the same visit, headless and at full speed."""

import random
from collections.abc import Callable

from spacedebris.bots import STYLES, Bot
from spacedebris.errors import InputError
from spacedebris.predict.adaptive import Director
from spacedebris.recording import Recorder
from spacedebris.recording.headless import BATCH_SECONDS
from spacedebris.sim import World, step
from spacedebris.study.conduct import Appointment
from spacedebris.study.ids import key_of
from spacedebris.study.notes import Answer
from spacedebris.study.orders import derived_number
from spacedebris.study.plan import Ask, Break, Game, Setup


class Pilot:
    """Names its own style where the protocol lists it, and answers other questions at random."""

    device = "bot"
    progress = 0.0

    def __init__(self, appointment: Appointment) -> None:
        if appointment.bot not in STYLES:
            raise InputError(f"There is no bot style '{appointment.bot}'. Choose from {', '.join(STYLES)}.")
        self._style = appointment.bot
        self._styles = list(appointment.protocol.styles)
        self._seed = derived_number(key_of(appointment.participant))

    def consent(self) -> bool:
        return True

    def ask(self, step: Ask) -> Answer:
        question, dice = step.question, random.Random(derived_number(self._seed, step.name))
        match question.type:
            case "styles":
                own = [style for style in self._styles if style.casefold() == self._style]
                return (dice.choice(own or self._styles),)
            case "choice":
                return dice.choice(question.choices)
            case "scale":
                return dice.randint(question.min, question.max)
            case "text":
                return "A pilot's answer"

    def practise(self, setup: Setup, seconds_left: int) -> int:
        return self._fly(setup, None)

    def play(self, setup: Setup, start_recording: Callable[..., Recorder]) -> None:
        with start_recording(BATCH_SECONDS) as recorder:
            self._fly(setup, recorder)

    def trouble(self, error: InputError) -> None:
        raise error

    def welcome_back(self) -> None: ...
    def instruct(self) -> None: ...
    def teach(self) -> None: ...
    def rest(self, step: Break) -> None: ...
    def announce(self, step: Game) -> None: ...
    def thank(self) -> None: ...

    def _fly(self, setup: Setup, recorder: Recorder | None) -> int:
        world, bot = World(setup.seed, setup.rules), Bot(self._style, self._seed, setup.seed)
        director = Director() if setup.adaptive else None
        while not world.over:
            command = director(world, bot.command(world)) if director else bot.command(world)
            step(world, command)
            if recorder:
                recorder.capture(world, command)
        return world.tick
