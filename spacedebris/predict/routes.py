"""How far a goal is, by the moves that other people were seen to have open to them."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable

from spacedebris.predict.evaluate import Move

Routes = dict[Hashable, frozenset[Hashable]]  # for each state, those that are known to lead to it

EDGES = tuple(range(2, 9))  # of the ranges of this distance
NEAREST = 2000  # a search stops once it has this many states, so that a new goal never takes long


def known_routes(moves: Iterable[Move]) -> Routes:
    """Outcomes that nobody moved from or aimed for are left out. They are nearly all, in a large game."""
    sources, useful = defaultdict(set), set[Hashable]()
    for state, goal, options, _ in moves:
        useful.update((state, goal))
        for outcome in options.values():
            sources[outcome].add(state)
    return {outcome: frozenset(states) for outcome, states in sources.items() if outcome in useful}


class MovesLeft:
    """The fewest known moves from a state to a goal. It keeps its search while the goal stays the same."""

    def __init__(self, routes: Routes) -> None:
        self.routes = routes
        self.found: dict[Hashable, int] = {}

    def __call__(self, state: Hashable, goal: Hashable) -> float:
        if self.found.get(goal) != 0:
            self.found, frontier, moves = {}, {goal}, 0
            while frontier and len(self.found) < NEAREST:
                self.found.update(dict.fromkeys(frontier, moves))
                sources = (source for each in frontier for source in self.routes.get(each, ()))
                frontier, moves = {source for source in sources if source not in self.found}, moves + 1
        return self.found.get(state, math.inf)
