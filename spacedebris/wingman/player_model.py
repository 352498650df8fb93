"""A goal-directed model of how one player attacks, and how easily they are hurt."""

from typing import NamedTuple

from spacedebris.predict.measure import field_measures
from spacedebris.predict.model import GoalModel
from spacedebris.wingman.situations import Approach, Prospect

DESTROYED, RAMMED = Prospect(), Approach()
# The player's options, and where each leads.
ATTACKS = {"laser": DESTROYED, "asteroid": DESTROYED, "leave": Prospect(untouched=1)}
DODGES = {"collide": RAMMED, "dodge": Approach(gap=1000)}
ATTACK_MEASURES = field_measures(
    Prospect._fields, {"steering": [60, 200], "untouched": [1], "asteroid": [1, 2, 3]}
)
DODGE_MEASURES = field_measures(Approach._fields, {"gap": [100, 250]})

# What the model believes before it has seen the player, as counts. Two waves outweigh the attacks.
USUAL_ATTACKS = {
    Prospect(0, 0, 3): ["laser"] * 2 + ["leave"],
    Prospect(100, 1, 0): ["asteroid"] * 2 + ["leave"],
    Prospect(0, 1, 1): ["asteroid"] + ["leave"] * 2,
    Prospect(100, 1, 2): ["leave"] * 4,
    Prospect(100, 1, 3): ["leave"] * 4,
    Prospect(300, 1, 3): ["leave"] * 8,
}
USUAL_DODGES = {Approach(0): 3, Approach(100): 8, Approach(250): 30}


class Exposure(NamedTuple):
    """A stretch of play, and the damage that the player took in it."""

    seconds: int
    enemy_seconds: int  # summed over the enemies that were ahead of the player
    damage: int
    shot_damage: int  # the part of it that came from enemies' shots


USUAL_EXPOSURE = Exposure(40, 80, 40, 32)


class Fate(NamedTuple):
    """The chances that the player takes an enemy in each way or leaves it, and its mean time alive."""

    laser: float
    asteroid: float
    left: float
    seconds: float


class PlayerModel:
    """Begins with what is usual, and learns from an `Observer`.

    >>> model, far_off = PlayerModel(), Prospect(steering=300, untouched=1, asteroid=3)
    >>> model.fate(far_off, seconds=1).left > 0.9 > model.fate(far_off, seconds=5).left
    True
    """

    def __init__(self) -> None:
        self._attacks = GoalModel(ATTACK_MEASURES, "bayes")
        self._habits = GoalModel([], "frequent")  # for later seconds, whose situations cannot be known yet
        self._dodges = GoalModel(DODGE_MEASURES, "frequent")
        self._exposure = USUAL_EXPOSURE
        for prospect, attacks in USUAL_ATTACKS.items():
            for attack in attacks:
                self.learn_attack(prospect, attack)
        for approach, count in USUAL_DODGES.items():
            for _ in range(count):
                self.learn_dodge(approach, "dodge")

    def fate(self, prospect: Prospect, seconds: float) -> Fate:
        """What becomes of an enemy that is left to the player for this long, or for a second if longer."""
        first = self._attacks.probabilities(prospect, DESTROYED, ATTACKS)
        later = self._habits.probabilities(prospect, DESTROYED, ATTACKS)
        left = first["leave"] * later["leave"] ** max(seconds - 1, 0)
        more_seconds = (first["leave"] - left) / (1 - later["leave"])
        return Fate(
            first["laser"] + later["laser"] * more_seconds,
            first["asteroid"] + later["asteroid"] * more_seconds,
            left,
            0.5 + more_seconds,
        )

    def chance_of_collision(self, approach: Approach) -> float:
        return self._dodges.probabilities(approach, RAMMED, DODGES)["collide"]

    @property
    def damage_per_second(self) -> float:
        return self._exposure.damage / self._exposure.seconds

    @property
    def shot_damage_per_enemy_second(self) -> float:
        return self._exposure.shot_damage / self._exposure.enemy_seconds

    def learn_attack(self, prospect: Prospect, attack: str) -> None:
        """`attack` is what the player did about the enemy in the following second."""
        self._attacks.learn(prospect, DESTROYED, ATTACKS, attack)
        self._habits.learn(prospect, DESTROYED, ATTACKS, attack)

    def learn_dodge(self, approach: Approach, dodge: str) -> None:
        self._dodges.learn(approach, RAMMED, DODGES, dodge)

    def learn_exposure(self, exposure: Exposure) -> None:
        self._exposure = Exposure(*map(sum, zip(self._exposure, exposure, strict=True)))
