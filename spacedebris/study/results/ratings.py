"""Raters: what each has still to watch, and what they said."""

from collections.abc import Sequence

from spacedebris.errors import InputError
from spacedebris.names import folded
from spacedebris.study.protocol.ids import checked_name
from spacedebris.study.protocol.orders import derived_number
from spacedebris.study.results.agreement import Judgements
from spacedebris.study.results.cohort import StudyCohort
from spacedebris.study.store.attempts import Attempt
from spacedebris.study.store.disk_space import require_writable
from spacedebris.study.store.folder import Study
from spacedebris.study.store.records import Rating, old_order
from spacedebris.study.store.stored_visit import StoredVisit


def latest_ratings(visits: Sequence[StoredVisit]) -> dict[str, dict[str, Rating]]:
    """For each rater, under one spelling of their name, their latest rating of each session."""
    names: dict[str, str] = {}
    latest: dict[str, dict[str, Rating]] = {}
    for rating in sorted((rating for visit in visits for rating in visit.ratings), key=_oldest_first):
        latest.setdefault(names.setdefault(folded(rating.rater), rating.rater), {})[rating.session] = rating
    return dict(sorted(latest.items()))


def _oldest_first(rating: Rating) -> tuple[object, ...]:
    return rating.revision, old_order(rating), rating.session, rating.station, rating.style or ""


def judgements(visits: Sequence[StoredVisit]) -> dict[str, Judgements]:
    """Each rater's styles, without the games that they could not tell or that have been excluded."""
    excluded = {
        game.session
        for visit in visits
        if visit.exclusions
        for game in visit.attempts
        if game.game in visit.exclusions
    }
    return {
        rater: {game: rating.style for game, rating in own.items() if rating.style and game not in excluded}
        for rater, own in latest_ratings(visits).items()
    }


class RatingQueue:
    """One rater's games, in an order of their own that stays the same from one sitting to the next."""

    def __init__(self, study: Study, rater: str, pilots: bool | None = None) -> None:
        name, self.protocol = checked_name(rater, "rater's name"), study.protocol()
        self.rater = next(
            (each for each in latest_ratings(study.visits) if folded(each) == folded(name)), name
        )
        self.cohort = StudyCohort(study, pilots)
        if not self.protocol.styles:
            raise InputError(f"{study.folder} has no styles to give. Add a [styles] section to its protocol.")
        self._visits = {game: visit for visit, game in self.cohort.games() if game.kind == "shooter"}
        if not self._visits:
            gaps = "".join(f"\n{gap.message}" for gap in study.gaps())
            raise InputError(f"{study.folder} has no finished games to rate. Run some visits first.{gaps}")
        require_writable(study.folder)
        self.games = sorted(self._visits, key=lambda game: derived_number(folded(name), game.session))
        self._watched: dict[Attempt, float] = {}
        self._ratings = {
            session: rating
            for each, own in latest_ratings(self.cohort.visits).items()
            if folded(each) == folded(name)
            for session, rating in own.items()
        }

    def rating_of(self, game: Attempt) -> Rating | None:
        return self._ratings.get(game.session)

    def unrated(self) -> list[Attempt]:
        # A participant may be withdrawn while a rater is at work.
        return [game for game in self.games if self.rating_of(game) is None and game.path.exists()]

    def watch(self, game: Attempt, seconds: float) -> None:
        """Adds to the viewing time that the game's next rating will hold."""
        self._watched[game] = self._watched.get(game, 0) + seconds

    def rate(self, game: Attempt, style: str | None) -> None:
        """Saved at once. A later rating of the same game replaces it, and adds to its viewing time."""
        if style is not None and style not in self.protocol.styles:
            raise InputError(f"'{style}' is not one of the styles: {', '.join(self.protocol.styles)}.")
        visit, earlier = self._visits[game], self.rating_of(game)
        if visit.is_on_disk():
            rating = Rating(
                station=visit.station,
                visit=visit.code,
                rater=self.rater,
                session=game.session,
                style=style,
                revision=earlier.revision + 1 if earlier else 1,
                viewing_ms=round(self._watched.pop(game, 0) * 1000)
                + (earlier.viewing_ms or 0 if earlier else 0),
            )
            visit.add_rating(rating)
            self._ratings[game.session] = rating
