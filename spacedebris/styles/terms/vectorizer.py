"""Games to a weighted sessions × terms matrix, as a scikit-learn transformer."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from spacedebris.errors import InputError
from spacedebris.recording import Session, load
from spacedebris.styles.arrays import Matrix
from spacedebris.styles.terms.bags import (
    FOR_STYLES,
    Bag,
    decoded,
    only,
    stacked,
    vocabulary,
    weighted,
    widespread,
)
from spacedebris.styles.terms.log_terms import LogTerms
from spacedebris.styles.terms.logged import LoggedSession
from spacedebris.styles.terms.recording_terms import describe_recorded, recording_terms
from spacedebris.styles.terms.settings import Terms
from spacedebris.telemetry import Cells, Mode

Played = LoggedSession | Session | str | PathLike[str]


class TermVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Takes recordings (paths or loaded sessions) or the sessions of `read_log`."""

    def __init__(
        self,
        vocabularies: Sequence[str] | None = None,
        weighting: str = FOR_STYLES,
        grid: tuple[int, int] = (11, 8),
        sample: Mode | None = None,
        interval_ms: int = 500,
        cells: Cells = "states",
    ) -> None:
        self.vocabularies = vocabularies
        self.weighting = weighting
        self.grid = grid
        self.sample = sample
        self.interval_ms = interval_ms
        self.cells = cells

    def fit(self, X: Iterable[Played], y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Played], y: object = None) -> Matrix:
        games = list(X)
        logged = [game for game in games if isinstance(game, LoggedSession)]
        self.log_terms_ = LogTerms(logged) if logged else None
        bags = self._bags(games)
        self.codes_ = widespread(vocabulary(bags)).codes
        return stacked(bags, self.codes_)

    def transform(self, X: Iterable[Played]) -> Matrix:
        check_is_fitted(self)
        return stacked(self._bags(X), self.codes_)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        check_is_fitted(self)
        describe = self.log_terms_.describe if self.log_terms_ else describe_recorded
        terms = map(decoded, self.codes_.tolist())
        return np.array([f"{term.group.name.lower()}: {describe(term)}" for term in terms], object)

    def _bags(self, games: Iterable[Played]) -> list[Bag]:
        terms = Terms(self.vocabularies, self.grid, self.sample, self.interval_ms, self.cells)
        chosen = terms.chosen(for_logs=self.log_terms_ is not None)
        return [weighted(only(self._bag(game, terms), chosen), self.weighting) for game in games]

    def _bag(self, game: Played, terms: Terms) -> Bag:
        if isinstance(game, LoggedSession) and self.log_terms_:
            return self.log_terms_.bag(game)
        if isinstance(game, LoggedSession) or self.log_terms_:
            raise InputError("Recordings cannot be compared with logs. Give one kind only.")
        return recording_terms((game if isinstance(game, Session) else load(game)).stored_frames, terms)
