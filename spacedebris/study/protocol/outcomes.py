"""A study's outcomes, which `primary` under [analysis] may list."""

from collections.abc import Iterable

from spacedebris.study.protocol.items import QuestionnaireSection, QuestionSection

# The measures of play, with their meanings.
SHOOTER = {
    "score": "points",
    "damage": "points of shield lost",
    "lives_lost": "times the ship was destroyed",
    "laser_kills": "enemies destroyed by the laser",
    "asteroid_kills": "enemies destroyed by an asteroid",
    "shots": "lasers fired",
    "accuracy": "the share of shots that hit an enemy or an asteroid",
    "pickups": "power-ups collected",
    "seconds_played": "how long the game lasted, without pauses",
    "difficulty": "the mean difficulty of the waves met, from -4 to 3, where 0 is normal",
}
DOTS = {
    "puzzles_solved": "puzzles solved",
    "moves": "moves made",
    "extra_moves": "moves beyond the fewest possible, for each puzzle solved",
    "seconds_per_puzzle": "the time taken for each puzzle solved",
    "hints": "hints offered",
    "skips": "puzzles given up",
    "predicted": "the share of moves that Frequent Occurrence predicted from the abstract state",
}
WINGMAN = {  # only where a study has one
    "team_score": "the points of the player and the wingman together",
    "wingman_points": "the wingman's points, 0 in a game without one",
    "wingman_kills": "enemies destroyed by the wingman, 0 in a game without one",
    "wingman_share": "the wingman's share of the team's points",
}
MEANINGS = SHOOTER | WINGMAN | DOTS
MEASURES_OF_PLAY = {"shooter": [*SHOOTER], "wingman": [*WINGMAN], "dots": ["score", *DOTS]}


def outcome_names(items: Iterable[QuestionSection | QuestionnaireSection], games: Iterable[str]) -> list[str]:
    """Questionnaires, their subscales, numeric questions and the measures of play."""
    names = []
    for item in items:
        if isinstance(item, QuestionnaireSection):
            names += [item.id, *(f"{item.id}.{each.subscale}" for each in item.items if each.subscale)]
        elif item.type not in ("page", "styles") and item.question({}).numeric:
            names.append(item.id)
    return list(dict.fromkeys([*names, *(name for game in games for name in MEASURES_OF_PLAY[game])]))
