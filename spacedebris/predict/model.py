"""The loop of the paper's Figure 2: abstract the state, predict the action, then learn from it."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeVar

from spacedebris.errors import InputError
from spacedebris.predict.classifiers import (
    Attributes,
    Classifier,
    DecisionStump,
    FrequentOccurrence,
    NaiveBayes,
    NearestNeighbours,
)
from spacedebris.predict.evaluate import Move
from spacedebris.predict.measure import Measure

if TYPE_CHECKING:
    from spacedebris.predict.population import Population

Action = TypeVar("Action", bound=Hashable)


def _means_ends(measures: Sequence[Measure]) -> Classifier:
    from spacedebris.predict.means_ends import MeansEnds  # It needs NumPy, which the others do without.

    return MeansEnds(measures)


CLASSIFIERS: dict[str, Callable[[Sequence[Measure]], Classifier]] = {
    "random": lambda _: Classifier(),
    "frequent": lambda _: FrequentOccurrence(),
    "knn": lambda _: NearestNeighbours(),
    "stump": lambda _: DecisionStump(),
    "bayes": lambda _: NaiveBayes(),
    "means-ends": _means_ends,
}


class GoalModel:
    """A model of one player, learned online. States, goals and actions are any hashable values.

    >>> model = GoalModel([Measure("gap", lambda state, goal: state - goal, edges=[0])])
    >>> model.learn(2, 5, {"left": 1, "right": 3}, "right")
    >>> model.predict(40, 90, {"left": 39, "right": 41})
    'right'
    """

    def __init__(
        self,
        measures: Measure | Iterable[Measure],
        classifier: str = "frequent",
        seed: int = 0,
        prior: "Population | None" = None,
    ) -> None:
        self.measures = _as_measures(measures)
        if classifier not in CLASSIFIERS:
            raise InputError(f"There is no classifier {classifier!r}. Choose from: {', '.join(CLASSIFIERS)}.")
        self._classifier = CLASSIFIERS[classifier](self.measures)
        if prior is not None:
            if not hasattr(prior, "inform"):
                raise InputError("A prior must come from GoalModel.population(measures, players).")
            if repr(tuple(prior.measures)) != repr(self.measures):
                raise InputError(
                    f"The prior was made with {list(prior.measures)}, but this model has "
                    f"{list(self.measures)}. Give both the same measures."
                )
            self._classifier = prior.inform(self._classifier)
        self._features: Callable[[Any, Any], Iterable[Hashable]] | None = None
        self._random = Random(int(seed))
        self._asked: tuple[Any, Any, Attributes] | None = None

    @classmethod
    def unabstracted(
        cls, features: Callable[[Any, Any], Iterable[Hashable]], classifier: str = "frequent", seed: int = 0
    ) -> Self:
        """The paper's control: `features(state, goal)` gives the raw attributes. It has no measures."""
        model = cls([], classifier, seed)
        model._features = features
        return model

    @classmethod
    def population(
        cls, measures: Measure | Iterable[Measure], players: Iterable[Iterable[Sequence[Any]]]
    ) -> "Population":
        """A prior for new players' models. `players` holds, for each other person, their Moves in order."""
        from spacedebris.predict.population import Population

        measures, people = _as_measures(measures), list[list[Move]]()
        for moves in players.values() if isinstance(players, Mapping) else players:
            if hasattr(moves, "action"):
                raise InputError("A population takes a list of Moves for each person, not one list of all.")
            people.append([])
            for state, goal, options, action in moves:
                _check_move(state, options, action)
                people[-1].append(Move(state, goal, dict(options), action))
        if not any(people):
            raise InputError("The population has no moves. Pass a list of Moves for each person.")
        return Population(measures, people)

    def save(self, path: str | os.PathLike[str], types: Iterable[type] = ()) -> None:
        """Writes plain data, and no code. `types` lists the classes of your own in states and actions."""
        from spacedebris.predict import storage

        storage.save(self, path, types)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        measures: Measure | Iterable[Measure] = (),
        types: Iterable[type] = (),
        features: Callable[[Any, Any], Iterable[Hashable]] | None = None,
    ) -> Self:
        """The saved model. Give it the same measures again, or the `features` of an unabstracted one."""
        from spacedebris.predict import storage

        return storage.load(cls, path, _as_measures(measures), types, features)

    def abstract(self, state: Hashable, goal: Hashable) -> Attributes:
        """What the classifier sees: the range that each measure falls in, or else the raw attributes."""
        if self._features is None:
            return tuple([measure.range_of(state, goal) for measure in self.measures])
        features = self._features(state, goal)
        return tuple(features.items() if isinstance(features, dict) else features)

    def predict(self, state: Hashable, goal: Hashable, options: Mapping[Action, Hashable]) -> Action:
        """The likeliest of `options`, a map from each legal action to the state that it leads to."""
        if not options or not hasattr(options, "items"):
            _refuse_options(options, state)
        attributes = self.abstract(state, goal)
        self._asked = state, goal, attributes
        tied: list[Action] = self._classifier.likeliest(attributes, state, goal, options)
        if len(tied) == 1:
            return tied[0]
        return tied[int(self._random.random() * len(tied))]  # only random() is the same on every Python

    def probabilities(
        self, state: Hashable, goal: Hashable, options: Mapping[Action, Hashable]
    ) -> dict[Action, float]:
        """The chance of each of `options`. They sum to 1, and `predict` gives one of the highest."""
        if not options or not hasattr(options, "items"):
            _refuse_options(options, state)
        chances = self._classifier.chances(self.abstract(state, goal), state, goal, options)
        return dict(zip(options, chances, strict=True))

    def learn(
        self, state: Hashable, goal: Hashable, options: Mapping[Action, Hashable], action: Action
    ) -> None:
        """Update the model with the `action` that the player chose."""
        _check_move(state, options, action)
        asked, self._asked = self._asked, None
        if asked is not None and asked[0] is state and asked[1] is goal:
            attributes = asked[2]
        else:
            attributes = self.abstract(state, goal)
        self._classifier.learn(attributes, state, goal, options, action)


def _as_measures(measures: Measure | Iterable[Measure]) -> tuple[Measure, ...]:
    measures = (measures,) if isinstance(measures, Measure) else tuple(measures)
    if not all(isinstance(measure, Measure) for measure in measures):
        raise InputError("A GoalModel takes a list of Measure(name, distance, edges).")
    return measures


def _check_move(state: Hashable, options: Mapping[Any, Hashable], action: Hashable) -> None:
    if not options or not hasattr(options, "items"):
        _refuse_options(options, state)
    if action not in options:
        raise InputError(
            f"The action {action!r} is not among the options {list(options)!r} in the state {state!r}. "
            "Pass every legal action, the one taken included."
        )


def _refuse_options(options: object, state: Hashable) -> NoReturn:
    problem = f"The options are a {type(options).__name__}" if options else "There are no options"
    raise InputError(
        f"{problem} in the state {state!r}. Pass {{legal action: the state it leads to}}, with at least one."
    )
