"""What other people did: a starting point for the model of a new player."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import Self

from spacedebris.predict.classifiers import Classifier
from spacedebris.predict.cues import first_beliefs
from spacedebris.predict.evaluate import Move
from spacedebris.predict.fitting import Example, fit
from spacedebris.predict.informed import InformedMeansEnds, MoveDescriber
from spacedebris.predict.means_ends import MeansEnds
from spacedebris.predict.measure import Measure
from spacedebris.predict.routes import known_routes

SAMPLE = 1000  # other people's moves that a classifier other than means-ends starts from
FOLDS = 5


class Population:
    """Made by `GoalModel.population`. Models only read it, so any number of them can share one."""

    def __init__(self, measures: Sequence[Measure], players: Sequence[Sequence[Move]]) -> None:
        moves = list(chain(*players))
        self.measures, self.routes = measures, known_routes(moves)
        self.fit = fit(_examples(measures, players), *first_beliefs(len(measures) + 1))
        self.sample = [
            (tuple(measure.range_of(move.state, move.goal) for measure in measures), move.action)
            for move in Random(0).sample(moves, min(len(moves), SAMPLE))
        ]

    def inform(self, classifier: Classifier) -> Classifier:
        """A new player's classifier, once it has learned from these people."""
        if isinstance(classifier, MeansEnds):
            return InformedMeansEnds(classifier.measures, self.routes, self.fit)
        for attributes, action in self.sample:
            classifier.learn(attributes, None, None, {action: None}, action)
        return classifier

    def save(self, path: str | os.PathLike[str], types: Iterable[type] = ()) -> None:
        """As `GoalModel.save`."""
        from spacedebris.predict import storage

        storage.save(self, path, types)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], measures: Iterable[Measure], types: Iterable[type] = ()
    ) -> Self:
        from spacedebris.predict import storage

        return storage.load(cls, path, tuple(measures), types)


def _examples(measures: Sequence[Measure], players: Sequence[Sequence[Move]]) -> Iterator[Example]:
    """A person's own route would give their moves away, so each is described by other people's routes."""
    for fold in range(FOLDS):
        others = (moves for number, moves in enumerate(players) if number % FOLDS != fold)
        routes = known_routes(chain(*others))
        for moves in players[fold::FOLDS]:
            yield from map(MoveDescriber(measures, routes).describe, moves)
