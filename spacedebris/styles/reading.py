"""Read recordings or logs into a corpus, passing over what cannot be used and saying why."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np

from spacedebris.errors import InputError
from spacedebris.phrases import plural
from spacedebris.recording import (
    SUFFIX,
    OtherGameError,
    Progress,
    UnreadableError,
    find_recordings,
    load,
    map_files,
    sift,
)
from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.styles.bags import joined
from spacedebris.styles.corpus import Corpus, Game, LeftOut, natural
from spacedebris.styles.habits import flight_map, measure_habits
from spacedebris.styles.log_terms import LogTerms
from spacedebris.styles.logs import LoggedSession, read_log
from spacedebris.styles.pooling import drop_copies, settle_mixture
from spacedebris.styles.recording_terms import recording_terms
from spacedebris.styles.sheets import NoHeaderError, folded
from spacedebris.styles.terms import Terms

LEAST_SECONDS = 10
LEAST_WORDS = 3
# Two people may well make the same few moves. A longer run that is equal throughout is a copy.
TELLING_WORDS = 50
LOG_SUFFIXES = (".csv", ".tsv", ".csv.gz", ".tsv.gz")

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


def read_games(
    paths: Paths,
    terms: Terms | None = None,
    *,
    pool: bool = False,
    group: int | None = None,
    players: Mapping[Path, str] | None = None,
    leave_out: Mapping[Path, str] | None = None,
    like: Corpus | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Corpus:
    """Recordings, or logs, from files and folders.

    Of games that differ in rules, settings or being played by bots, only one `group` is kept unless `pool`.
    `players` names the player of some files, and `leave_out` gives the reason to pass over others. `like` is
    for games to be matched against that corpus: they get its terms, and none is dropped for its settings or
    as a copy under another name.
    """
    terms = like.terms if like else terms or Terms()
    named = [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]
    recordings, logs = _sort_files(named)
    terms.chosen(for_logs=bool(logs))
    corpus = Corpus([], terms)
    if like and like.is_log != bool(logs):
        raise InputError("One side has recordings and the other a log. Give two of the same kind.")
    sessions = _read_logs(logs, named, corpus, 1 if like else LEAST_WORDS)
    files, refused = sift(recordings, players or {}, leave_out or {})
    corpus.left_out += [LeftOut(str(path), "", reason) for path, reason in refused.items()]
    read = map_files(partial(_read, terms), list(files), jobs, progress)
    for player, found in zip(files.values(), read, strict=True):
        if isinstance(found, LeftOut):
            corpus.left_out.append(found)
        else:
            found.player = player or found.player
            corpus.games.append(found)

    corpus.games.sort(
        key=lambda g: (natural(g.player or ""), g.started, natural(g.session), g.trail[-1], g.path)
    )
    drop_copies(corpus, only_by_name=like is not None)
    if not like:
        settle_mixture(corpus, pool, group or 1)
    _settle_names(corpus)
    if logs:
        corpus.log_terms = (like and like.log_terms) or LogTerms([sessions[game] for game in corpus.games])
        timed = corpus.is_timed
        for game in corpus.games:
            session = sessions[game]
            game.bag = corpus.log_terms.bag(session)
            if timed and session.times_ms is not None:
                game.length = float(np.ptp(session.times_ms)) / 1000
    corpus.left_out.sort()
    return corpus


def _sort_files(named: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Recordings and logs. A folder is searched for logs only if it has no recordings."""
    recordings: list[Path] = []
    logs: list[Path] = []
    for path in named:
        if not path.exists():
            raise InputError(f"{path} does not exist. Name recordings, a folder of them, or a CSV log.")
        if not path.is_dir():
            (recordings if path.suffix.lower() == SUFFIX else logs).append(path)
            continue
        names = {file: file.name.lower() for file in path.rglob("*") if not file.name.startswith("._")}
        tables = [file for file, name in names.items() if name.endswith(LOG_SUFFIXES)]
        if tables and not any(name.endswith(SUFFIX) for name in names.values()):
            logs += tables
        else:
            recordings.append(path)
    if recordings and logs:
        raise InputError(
            f"{logs[0]} is not a recording, and recordings cannot be compared with logs. "
            "Give one kind only. A label file goes after --labels."
        )
    return find_recordings(recordings) if recordings else [], sorted(
        {path.resolve(): path for path in logs}.values()
    )


def _read(terms: Terms, path: Path) -> Game | LeftOut:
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
    return Game(
        session=header.session,
        own_name=header.session,
        player=header.player,
        path=path,
        bag=recording_terms(session.reel, terms),
        trail=[second.digest for second in session.game.seconds],
        settings={
            "played by": "bots" if header.bot else "people",
            "rules version": header.rules_version,
            "adaptive difficulty": header.adaptive,
            **condition,
            **header.settings,
        },
        length=seconds,
        started=header.started,
        bot=header.bot,
        pilot=bool(header.study.get("pilot")),
        score=session.score,
        seed=header.seed,
        outcome=session.outcome or "incomplete",
        habits=measure_habits(session),
        flight=flight_map(session),
    )


def _read_logs(logs: list[Path], named: list[Path], corpus: Corpus, least: int) -> dict[Game, LoggedSession]:
    sessions = {}
    for path in logs:
        try:
            logged = read_log(path)
        except NoHeaderError:
            if path in named:
                raise
            corpus.left_out.append(LeftOut(str(path), "", "not a log: it has no session and word columns"))
            continue
        if repeated := sum(session.repeated_rows for session in logged):
            corpus.notes.append(
                f"{plural(repeated, 'row')} of {path.name} repeat earlier ones, and count once."
            )
        if all(session.times_ms is None for session in logged):
            corpus.notes.append(
                f"{path.name} has no times under the heading time_ms, so timing is not used. "
                "It is most of what tells players apart."
            )
        for session in logged:
            name, size, timed = session.session, len(session.words), session.times_ms is not None
            if size < least:
                reason = f"too short: {plural(size, 'word')}, and it takes {least}"
                corpus.left_out.append(LeftOut(str(path), name, reason))
                continue
            game = Game(
                name, name, session.player, path, joined([]), [_digest(session)], {"times": timed}, size
            )
            sessions[game] = session
            corpus.games.append(game)
    return sessions


def _digest(session: LoggedSession) -> int:
    gaps = [] if session.times_ms is None else np.diff(session.times_ms).round(3).tolist()
    telling = len(session.words) >= TELLING_WORDS
    owner = "" if telling else folded(session.player or session.session)
    return int.from_bytes(hashlib.sha256(repr((owner, session.words, gaps)).encode()).digest()[:8])


def _settle_names(corpus: Corpus) -> None:
    """One spelling for each player, and a name of its own for each session."""
    spellings: dict[str, str] = {}
    for game in corpus.games:
        game.player = game.player and spellings.setdefault(folded(game.player), game.player)
    holders = Counter(game.session for game in corpus.games)
    taken = {name for name, count in holders.items() if count == 1}
    renamed = [game for game in corpus.games if holders[game.session] > 1]
    for game in renamed:
        game.session = f"{game.player or game.path.name}/{game.own_name}"
        while game.session in taken:
            game.session += "+"
        taken.add(game.session)
    if renamed:
        corpus.notes.append(
            f"{len(renamed):,} different games share session names, so are named like '{renamed[0].session}'."
        )
