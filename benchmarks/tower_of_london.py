"""How often each classifier predicts a person's next Tower of London move.

    python -m benchmarks.tower_of_london tower-of-london.csv.gz

The moves were collected by Jeroen Olieslagers and the Wei Ji Ma lab (github.com/WeiJiMaLab/rush_hour, MIT).
The file has the columns player, state, goal, from_peg and to_peg. In the state `12|3|`, ball 1 lies under
ball 2 on the first peg and ball 3 is on the second. Each player gets a fresh model.

The second table starts each model from other people: the prior is learned from one half of the people and
scored on the other, and then the halves are swapped. For new puzzles, the prior also sees no move towards any
goal that is scored. The last columns learn from four fifths of the people, and score each fifth in turn.
The row with hindsight counts the scored moves too, so no fixed rule of the state, the goal and the previous
state can do much better. The last row has only the plainest measure, the balls out of place.

All settings were chosen on every third player (p001, p004, ...), and those of the prior without a third of
the goals. The second table scores only the other players, and for new puzzles only those other goals.
"""

import argparse
import csv
import gzip
import math
import zlib
from collections import Counter, defaultdict
from functools import cache, partial
from itertools import permutations

import numpy as np

from spacedebris.predict import CLASSIFIERS, GoalModel, Measure, Move, predictions

PEG_HEIGHTS = (3, 2, 1)


@cache
def options(state):
    pegs = state.split("|")
    legal = {}
    for source, target in permutations(range(3), 2):
        if pegs[source] and len(pegs[target]) < PEG_HEIGHTS[target]:
            after = list(pegs)
            after[source], after[target] = pegs[source][:-1], pegs[target] + pegs[source][-1]
            legal[source + 1, target + 1] = "|".join(after)
    return legal


@cache
def places(state):
    """The peg and height of balls 1, 2 and 3."""
    pegs = state.split("|")
    return tuple(next((i, peg.index(ball)) for i, peg in enumerate(pegs) if ball in peg) for ball in "123")


def out_of_place(state, goal):
    return sum(here != there for here, there in zip(places(state), places(goal), strict=True))


def on_wrong_peg(state, goal):
    return sum(here[0] != there[0] for here, there in zip(places(state), places(goal), strict=True))


@cache
def fewest_moves(state, goal):
    reached, moves = {state}, 0
    while goal not in reached:
        reached |= {after for before in reached for after in options(before).values()}
        moves += 1
    return moves


def surplus(peg, state, goal):
    return len(state.split("|")[peg]) - len(goal.split("|")[peg])


def raw_attributes(state, goal):
    return places(state) + places(goal)


# These distances take few values, so each value is a range of its own.
MEASURES = [
    Measure("balls out of place", out_of_place, edges=[2, 3]),
    Measure("balls on the wrong peg", on_wrong_peg, edges=[1, 2, 3]),
    Measure("fewest moves left", fewest_moves, edges=range(2, 9)),
    *(Measure(f"surplus on peg {peg + 1}", partial(surplus, peg), edges=range(-2, 4)) for peg in range(3)),
]


def read_players(path):
    """Each player's moves in order, without those that put a ball back where it was."""
    players = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["from_peg"] != row["to_peg"]:
                action = int(row["from_peg"]), int(row["to_peg"])
                players[row["player"]].append(Move(row["state"], row["goal"], options(row["state"]), action))
    return [players[name] for name in sorted(players)]


def right(model, moves):
    return sum(guess == move.action for guess, move in zip(predictions(model, moves), moves, strict=True))


def with_interval(hits, moves):
    """The share of moves predicted, and its 95% interval from resampling the players."""
    draws = np.random.default_rng(0).integers(len(hits), size=(2000, len(hits)))
    low, high = np.percentile(hits[draws].sum(1) / moves[draws].sum(1), [2.5, 97.5])
    return f"{hits.sum() / moves.sum():.1%} ({low:.1%} to {high:.1%})"


def each_alone(players, developed_on, classifiers):
    moves = np.array([len(player) for player in players])
    parts = {"All": slice(None), "Development": developed_on, "Untouched": ~developed_on}
    titles = [
        f"{name}: {len(moves[part])} people, {moves[part].sum():,} moves" for name, part in parts.items()
    ]
    print("| Classifier | Sees |", " | ".join(titles), "|\n|---|---|---|---|---|")
    for name in classifiers:
        for sees, new_model in (
            ("raw state", partial(GoalModel.unabstracted, raw_attributes, name)),
            ("measures", partial(GoalModel, MEASURES, name)),
        ):
            hits = np.array([right(new_model(seed), player) for seed, player in enumerate(players)])
            cells = [with_interval(hits[part], moves[part]) for part in parts.values()]
            print(f"| {name} | {sees} |", " | ".join(cells), "|", flush=True)


def is_new_goal(move):
    return zlib.crc32(move.goal.encode()) % 3 == 2


def model_chances(prior, moves):
    model = GoalModel(prior.measures if prior else MEASURES, "means-ends", prior=prior)
    for move in moves:
        yield model.probabilities(*move[:3])
        model.learn(*move)


def table_rows(moves):
    """Each move's row in the plain table, then in the coarser one that stands in for an empty row."""
    for last, move in zip([None, *moves], moves, strict=False):
        went_on = last and last.goal == move.goal and last.options[last.action] == move.state
        yield (move.state, move.goal, last.state if went_on else None), (move.state, move.goal)


def learn_table(players):
    table = defaultdict(Counter)
    for moves in players:
        for rows, move in zip(table_rows(moves), moves, strict=True):
            for row in rows:
                table[row][move.action] += 1
    return table


def table_chances(table, moves):
    for (fine, coarse), move in zip(table_rows(moves), moves, strict=True):
        counts = table[fine] or table[coarse]
        yield {
            action: (counts[action] + 0.5) / (counts.total() + len(move.options) / 2)
            for action in move.options
        }


def score(chances, moves, counted):
    """Moves right (a tie earns its share), moves, and total log loss."""
    total = np.zeros(3)
    for given, move in zip(chances, moves, strict=True):
        if counted(move):
            best = [action for action, chance in given.items() if chance == max(given.values())]
            total += (move.action in best) / len(best), 1, -math.log(given[move.action])
    return total


def from_other_people(players, developed_on):
    methods = {
        "a table of other people's moves": (learn_table, table_chances),
        "the same with hindsight": (lambda _: learn_table(players), table_chances),
        "means-ends alone": (lambda _: None, model_chances),
        "means-ends with a population": (partial(GoalModel.population, MEASURES), model_chances),
        "the same with one measure": (partial(GoalModel.population, MEASURES[:1]), model_chances),
    }
    columns = {"Known puzzles": (2, False), "New puzzles": (2, True), "Known, from four fifths": (5, False)}
    print("\n| Method |", *(f"{title} | Log loss |" for title in columns))
    print("|---" * (1 + 2 * len(columns)) + "|")
    for name, (learn, predict) in methods.items():
        cells = []
        for folds, new in columns.values():
            scores = []
            for fold in range(folds):
                others = [moves for number, moves in enumerate(players) if number % folds != fold]
                learned = learn([[m for m in moves if not (new and is_new_goal(m))] for moves in others])
                for number in range(fold, len(players), folds):
                    if not developed_on[number]:
                        moves = players[number]
                        scores.append(score(predict(learned, moves), moves, is_new_goal if new else bool))
            hits, counts, loss = np.array(scores).T
            cells += [with_interval(hits, counts), f"{loss.sum() / counts.sum():.3f}"]
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("moves", help="the gzipped CSV of moves")
    parser.add_argument("--classifier", action="append", choices=CLASSIFIERS, help="default: all")
    parser.add_argument("--table", type=int, choices=[1, 2], help="default: both")
    arguments = parser.parse_args()
    players = read_players(arguments.moves)
    developed_on = np.arange(len(players)) % 3 == 0
    if arguments.table != 2:
        each_alone(players, developed_on, arguments.classifier or CLASSIFIERS)
    if arguments.table != 1:
        from_other_people(players, developed_on)


if __name__ == "__main__":
    main()
