"""Raters: what each has still to watch, what they said, and how far they agree."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from spacedebris.errors import InputError
from spacedebris.study.attempts import Attempt
from spacedebris.study.folder import Study
from spacedebris.study.ids import checked_name, key_of
from spacedebris.study.notes import Rating
from spacedebris.study.orders import derived_number
from spacedebris.study.room import require_writable
from spacedebris.study.visit import Visit

Judgements = Mapping[str, str]  # session → style


def latest_ratings(visits: Sequence[Visit]) -> dict[str, dict[str, Rating]]:
    """For each rater, spelt as they first spelt it, their last word on each session."""
    names: dict[str, str] = {}
    latest: dict[str, dict[str, Rating]] = {}
    for rating in sorted(
        (rating for visit in visits for rating in visit.ratings), key=lambda each: each.time
    ):
        latest.setdefault(names.setdefault(key_of(rating.rater), rating.rater), {})[rating.session] = rating
    return dict(sorted(latest.items()))


def judgements(visits: Sequence[Visit]) -> dict[str, Judgements]:
    """Each rater's styles, without the games that they could not tell."""
    return {
        rater: {session: rating.style for session, rating in own.items() if rating.style}
        for rater, own in latest_ratings(visits).items()
    }


class Sitting:
    """One rater's games, in an order of their own that stays the same from one sitting to the next."""

    def __init__(self, study: Study, rater: str, pilots: bool | None = None) -> None:
        self.rater, self.protocol = checked_name(rater, "rater's name"), study.protocol()
        self._station = study.station
        self._visits = {attempt: visit for visit in study.cohort(pilots) for attempt in visit.kept.values()}
        if not self._visits:
            raise InputError(f"{study.folder} has no finished games to rate. Run some visits first.")
        require_writable(study.folder)
        self.games = sorted(self._visits, key=lambda game: derived_number(key_of(self.rater), game.session))

    def rating_of(self, game: Attempt) -> Rating | None:
        own = [each for each in self._visits[game].ratings if key_of(each.rater) == key_of(self.rater)]
        return next((each for each in reversed(own) if each.session == game.session), None)

    def unrated(self) -> list[Attempt]:
        # A participant may be withdrawn while a rater is at work.
        return [game for game in self.games if self.rating_of(game) is None and game.path.exists()]

    def rate(self, game: Attempt, style: str | None) -> None:
        """Saved at once. A later rating of the same game replaces it."""
        if style is not None and style not in self.protocol.styles:
            raise InputError(f"'{style}' is not one of the styles: {', '.join(self.protocol.styles)}.")
        if self._visits[game].is_on_disk():
            rating = Rating(station=self._station, rater=self.rater, session=game.session, style=style)
            self._visits[game].add_rating(rating)


@dataclass(frozen=True)
class Agreement:
    """`value` is None where it is undefined, because only one style was ever given."""

    raters: tuple[str, ...]
    games: int
    same: float  # The share of pairs of ratings that name the same style.
    statistic: str
    value: float | None

    def __str__(self) -> str:
        *others, last = self.raters
        value = "is undefined, as only one style was given" if self.value is None else f"{self.value:.2f}"
        return (
            f"Agreement of {', '.join(others)} and {last} on {self.games} games: "
            f"{self.same:.0%} the same, {self.statistic} {value}."
        )


def agreement(by_rater: Mapping[str, Judgements]) -> list[Agreement]:
    """Cohen's kappa for each pair who rated the same games, then Krippendorff's alpha over all raters."""
    pairs = [_kappa(pair, by_rater) for pair in combinations(by_rater, 2)]
    return [each for each in (*pairs, _alpha(by_rater)) if each]


def _kappa(raters: tuple[str, str], by_rater: Mapping[str, Judgements]) -> Agreement | None:
    one, other = (by_rater[rater] for rater in raters)
    shared = one.keys() & other.keys()
    if not shared:
        return None
    same = sum(one[game] == other[game] for game in shared) / len(shared)
    ours, theirs = (Counter(styles[game] for game in shared) for styles in (one, other))
    chance = sum(ours[style] * theirs[style] for style in ours) / len(shared) ** 2
    return Agreement(raters, len(shared), same, "Cohen's kappa", _beyond(chance, same))


def _alpha(by_rater: Mapping[str, Judgements]) -> Agreement | None:
    """Nominal. Unlike Fleiss' kappa it allows for raters who have seen different games."""
    by_game: dict[str, Counter[str]] = {}
    for styles in by_rater.values():
        for game, style in styles.items():
            by_game.setdefault(game, Counter())[style] += 1
    units = [counts for counts in by_game.values() if counts.total() > 1]
    if not units:
        return None
    overall = sum(units, Counter[str]())
    same = sum(_alike(counts) * counts.total() for counts in units) / overall.total()
    return Agreement(
        tuple(by_rater), len(units), same, "Krippendorff's alpha", _beyond(_alike(overall), same)
    )


def _alike(counts: Counter[str]) -> float:
    """The chance that two different ratings among `counts` name the same style."""
    return sum(n * (n - 1) for n in counts.values()) / (counts.total() * (counts.total() - 1))


def _beyond(chance: float, same: float) -> float | None:
    return (same - chance) / (1 - chance) if chance < 1 else None
