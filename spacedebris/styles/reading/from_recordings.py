"""A recording as a game of the corpus."""

from functools import partial
from pathlib import Path

from spacedebris.recording import (
    OtherGameError,
    UnreadableError,
    load,
)
from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.styles.reading.corpus import AnalysedGame, LeftOut
from spacedebris.styles.terms.habits import flight_map, measure_habits
from spacedebris.styles.terms.recording_terms import recording_terms
from spacedebris.styles.terms.settings import Terms

LEAST_SECONDS = 10


def read_recording(terms: Terms, with_habits: bool, path: Path) -> AnalysedGame | LeftOut:
    try:
        session = load(path)
    except OtherGameError:
        return LeftOut(str(path), "", "not the shooter: Dot Master games are for `spacedebris predict`")
    except UnreadableError as error:
        return LeftOut(str(path), "", f"unreadable: {error.reason}")
    header, seconds = session.header, session.ticks / TICKS_PER_SECOND
    left_out = partial(LeftOut, str(path), header.session)
    if session.harm and session.harm.status == "damaged":
        return left_out(f"damaged: {session.harm.detail}")
    if header.study and session.outcome not in ("won", "lost"):
        return left_out("interrupted during a study visit, which plays such a game again")
    if seconds < LEAST_SECONDS and session.outcome != "won":
        return left_out(f"too short: {seconds:.1f} s of play, and {LEAST_SECONDS} s are needed")
    condition = {"condition": header.study["condition"]} if header.study.get("condition") else {}
    return AnalysedGame(
        session=header.session,
        own_name=header.session,
        player=header.player,
        path=path,
        bag=recording_terms(session.stored_frames, terms),
        digests=[second.digest for second in session.game.seconds],
        settings={"played by": "bots" if header.bot else "people", **condition, **header.play_settings()},
        length=seconds,
        started=header.started,
        number=int(header.study.get("game") or 0),
        study_group=str(header.study.get("group") or ""),
        bot=header.bot,
        pilot=bool(header.study.get("pilot")),
        score=session.score,
        seed=header.seed,
        outcome=session.outcome or "incomplete",
        habits=measure_habits(session) if with_habits else {},
        flight=flight_map(session) if with_habits else None,
    )
