"""Games that a program hands over, as a corpus of their habits: all of them, in the order given."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from spacedebris.errors import InputError
from spacedebris.recording import Session, load
from spacedebris.styles.reading.corpus import AnalysedGame, Corpus
from spacedebris.styles.terms.bags import joined
from spacedebris.styles.terms.habits import measure_habits
from spacedebris.styles.terms.log_terms import LogTerms
from spacedebris.styles.terms.logged import LoggedSession
from spacedebris.styles.terms.settings import Terms
from spacedebris.styles.terms.vectorizer import Played


def habits_corpus(played: Iterable[Played]) -> Corpus:
    games = list(map(_game, played))
    logged = [game.logged for game in games if game.logged]
    if 0 < len(logged) < len(games):
        raise InputError("Recordings cannot be compared with logs. Give one kind only.")
    return Corpus(games, Terms(), LogTerms(logged) if logged else None)


def _game(played: Played) -> AnalysedGame:
    blank = AnalysedGame("", "", None, Path(), joined([]), (), {}, 0)
    if isinstance(played, LoggedSession):
        return replace(
            blank, player=played.player, settings={"times": played.times_ms is not None}, logged=played
        )
    session = played if isinstance(played, Session) else load(played)
    header, habits = session.header, measure_habits(session)
    return replace(
        blank, player=header.player, settings=header.play_settings(), seed=header.seed, habits=habits
    )
