"""The paper's five classifiers, each made incremental. Attributes are nominal: only equality matters."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from operator import add
from typing import Any

Attributes = tuple[Hashable, ...]
Options = Mapping[Any, Any]  # each legal action, and the state that it leads to
Counts = dict[Hashable, int]  # how often each action was taken

SPARE_VOTES = 2


class Classifier:
    """A learner of one player's choices. This base class learns nothing, and so is the paper's Random.

    A subclass overrides `votes` and `learn`.
    """

    def votes(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> Sequence[float]:
        """The evidence for each option, counted in past moves."""
        return [0] * len(options)

    def learn(self, attributes: Attributes, state: Any, goal: Any, options: Options, action: Any) -> None:
        pass

    def likeliest(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> list[Any]:
        """The options that tie for first place. `GoalModel` draws one."""
        return highest(options, self.votes(attributes, state, goal, options))

    def chances(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> list[float]:
        """Each option's share of the votes, after `SPARE_VOTES` are shared out so that none is impossible."""
        votes = self.votes(attributes, state, goal, options)
        spare, total = SPARE_VOTES / len(votes), sum(votes) + SPARE_VOTES
        return [(each + spare) / total for each in votes]


def highest(options: Options, scores: Sequence[float]) -> list[Any]:
    best = max(scores)
    return [action for action, score in zip(options, scores, strict=True) if score == best]


class FrequentOccurrence(Classifier):
    """The legal action that the player took most often from this very state."""

    def __init__(self) -> None:
        self.counts: dict[Attributes, Counts] = {}

    def votes(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> list[int]:
        counts = self.counts.get(attributes, {})
        return [counts.get(action, 0) for action in options]

    def likeliest(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> list[Any]:
        """The same as the base class finds, in half the time."""
        most = 0
        actions: list[Any] = []
        for action, count in self.counts.get(attributes, {}).items():
            if count >= most and action in options:
                if count > most:
                    most, actions = count, []
                actions.append(action)
        return actions or list(options)

    def learn(self, attributes: Attributes, state: Any, goal: Any, options: Options, action: Any) -> None:
        counts = self.counts.setdefault(attributes, {})
        counts[action] = counts.get(action, 0) + 1


class NearestNeighbours(Classifier):
    """A vote of the three nearest past moves, and of all that are as near as the third.

    Distance is the number of attributes that differ. A move whose action is not legal now has no vote.
    A set of past moves is one integer with a bit for each, so that all are compared at once.
    """

    K = 3

    def __init__(self) -> None:
        self.moves = 0
        self.with_value: dict[tuple[int, Hashable], int] = {}
        self.with_action: dict[Hashable, int] = {}

    def votes(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> list[int]:
        voters = [self.with_action.get(action, 0) for action in options]
        legal = sum(voters)  # no move is in two sets, so this is their union
        for near in self._within_each_distance(attributes):
            if (near & legal).bit_count() >= self.K:
                break
        return [(moves & near).bit_count() for moves in voters]

    def _within_each_distance(self, attributes: Attributes) -> Iterator[int]:
        """The past moves that differ in no attribute, then those that differ in at most one, and so on."""
        everything = (1 << self.moves) - 1
        matches = [self.with_value.get(pair, 0) for pair in enumerate(attributes)]
        nearer = [0] * len(matches)  # for each attribute: the moves one nearer, on the attributes before it
        for _ in range(len(matches) + 1):
            near = everything
            for index, match in enumerate(matches):
                near, nearer[index] = near & match | nearer[index], near
            yield near

    def learn(self, attributes: Attributes, state: Any, goal: Any, options: Options, action: Any) -> None:
        bit = 1 << self.moves
        self.moves += 1
        self.with_action[action] = self.with_action.get(action, 0) | bit
        for pair in enumerate(attributes):
            self.with_value[pair] = self.with_value.get(pair, 0) | bit


class NaiveBayes(Classifier):
    """Categorical naive Bayes, with add-one smoothing over the values seen so far."""

    def __init__(self) -> None:
        self.columns: dict[Hashable, int] = {}  # each action's place in the lists below
        self.totals: list[int] = []
        self.log_counts: list[dict[Hashable, list[float]]] = []  # by attribute and value: log(moves + 1)

    def votes(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> list[float]:
        """The moves so far, shared out by each option's posterior."""
        columns = list(map(self.columns.get, options))
        taken = [column for column in columns if column is not None]
        if not taken:
            return [0] * len(options)
        rows, sizes = [], []
        for by_value, value in zip(self.log_counts, attributes, strict=False):
            if value in by_value:  # a value that is new says nothing
                rows.append(by_value[value])
                sizes.append(len(by_value))
        rows.append(list(map(_log_prior_over_denominators, self.totals, repeat(tuple(sizes)))))
        scores = list(map(sum, zip(*rows, strict=True)))
        best = max(map(scores.__getitem__, taken))
        odds = [0.0 if column is None else math.exp(scores[column] - best) for column in columns]
        share = sum(map(self.totals.__getitem__, taken)) / sum(odds)
        return [each * share for each in odds]

    def learn(self, attributes: Attributes, state: Any, goal: Any, options: Options, action: Any) -> None:
        column = self.columns.setdefault(action, len(self.totals))
        if column == len(self.totals):
            self.totals.append(0)
            for by_value in self.log_counts:
                for row in by_value.values():
                    row.append(0.0)
        self.totals[column] += 1
        while len(self.log_counts) < len(attributes):
            self.log_counts.append({})
        for by_value, value in zip(self.log_counts, attributes, strict=False):
            row = by_value.get(value) or by_value.setdefault(value, [0.0] * len(self.totals))
            row[column] = math.log(math.exp(row[column]) + 1)


@lru_cache(1024)
def _log_prior_over_denominators(total: int, sizes: tuple[int, ...]) -> float:
    """The part of an action's score that depends only on its total and the attributes' numbers of values."""
    return math.log(total) - math.log(math.prod([total + size for size in sizes]))


class DecisionStump(Classifier):
    """Asks the one question, "has this attribute this value?", that leaves the least entropy.

    The lists have a place for each question. The first question is never answered yes, and so splits nothing.
    """

    def __init__(self) -> None:
        self.questions: dict[tuple[int, Hashable], int] = {}  # the place of each attribute and value
        self.entropy = [0.0]  # of the actions under both answers, weighted by their moves
        self.yes = [0]  # moves with that answer
        self.yes_by_action: dict[Hashable, list[int]] = {}
        self.totals: Counts = {}
        self.growth: list[float] = []  # of n log n, from each n to the next

    def votes(self, attributes: Attributes, state: Any, goal: Any, options: Options) -> list[int]:
        best, yes, totals = self.entropy.index(min(self.entropy)), self.yes_by_action, self.totals
        if best in map(self.questions.get, enumerate(attributes)):
            return [yes[action][best] if action in yes else 0 for action in options]
        return [totals[action] - yes[action][best] if action in yes else 0 for action in options]

    def learn(self, attributes: Attributes, state: Any, goal: Any, options: Options, action: Any) -> None:
        places = [self.questions.get(pair) or self._add_question(pair) for pair in enumerate(attributes)]
        growth, moves, total = self.growth, len(self.growth), self.totals.get(action, 0)
        growth.append(_n_log_n(moves + 1) - _n_log_n(moves))
        if not total:
            self.yes_by_action[action] = [0] * len(self.yes)
        yes, own = self.yes, self.yes_by_action[action]
        # A move changes the entropy only under the answer that it gives, which for most questions is no.
        changes = [
            growth[moves - all_yes] - growth[total - own_yes]
            for all_yes, own_yes in zip(yes, own, strict=True)
        ]
        for place in places:
            changes[place] = growth[yes[place]] - growth[own[place]]
            yes[place] += 1
            own[place] += 1
        self.entropy = list(map(add, self.entropy, changes))
        self.totals[action] = total + 1

    def _add_question(self, pair: tuple[int, Hashable]) -> int:
        place = self.questions[pair] = len(self.entropy)
        self.entropy.append(self.entropy[0])
        for counts in (self.yes, *self.yes_by_action.values()):
            counts.append(0)
        return place


def _n_log_n(n: int) -> float:
    """Rounded to a binary fraction, so that running sums are exact and equally good questions tie."""
    return round(n * math.log(n or 1) * 2**24) / 2**24
