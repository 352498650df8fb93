"""Read recordings or logs into a corpus, passing over what cannot be used and saying why."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from spacedebris.errors import InputError
from spacedebris.names import folded, natural
from spacedebris.phrases import listed
from spacedebris.recording import (
    SUFFIX,
    Paths,
    Progress,
    find_recordings,
    map_files,
    named_paths,
    seconds_for,
    split_left_out,
)
from spacedebris.styles.reading.corpus import Corpus, LeftOut
from spacedebris.styles.reading.formats import TABLE_SUFFIXES, refuse_archive, suffix_of
from spacedebris.styles.reading.from_logs import add_logs, add_terms
from spacedebris.styles.reading.from_recordings import read_recording
from spacedebris.styles.reading.mixups import LEAST_WORDS
from spacedebris.styles.reading.options import Columns, read_options
from spacedebris.styles.reading.people import tell_people_apart
from spacedebris.styles.reading.pooling import drop_copies, settle_mixture
from spacedebris.styles.terms.settings import Terms


def read_games(
    paths: Paths,
    terms: Terms | None = None,
    *,
    pool: bool = False,
    group: int | None = None,
    players: Mapping[Path, str] | None = None,
    leave_out: Mapping[Path, str] | None = None,
    like: Corpus | None = None,
    studies: Sequence[Path] = (),
    columns: Columns = None,
    time_unit: str | None = None,
    encoding: str | None = None,
    ids: str | None = None,
    to_match: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Corpus:
    """Recordings, or logs, from files and folders.

    Of games that differ in rules, settings or being played by bots, only one `group` is kept unless `pool`.
    `players` names the player of some files, and `leave_out` gives the reason to pass over others. `like` is
    for games to be matched against that corpus: they get its terms, and none is dropped for its settings or
    as a copy under another name.

    `columns`, `time_unit`, `encoding` and `ids` are the options of `spacedebris analyze`. An id that is used
    in several of the folders `studies` is a different person in each. `to_match` says that other games will
    be read `like` these, so a header in `columns` may be theirs alone. Neither side can be analysed.
    """
    options = read_options(columns, time_unit, encoding)
    if ids not in (None, "shared", "separate"):
        raise InputError(f"Ids are 'shared' or 'separate', not {ids!r}.")
    terms = like.terms if like else terms or Terms()
    named = named_paths(paths)
    recordings, logs = _sort_files(named)
    terms.chosen(for_logs=bool(logs))
    corpus = Corpus([], terms, only_to_match=like.only_to_match if like else to_match)
    if logs and replace(terms, vocabularies=None) != Terms():
        corpus.notes.append(
            "A log has its own words, so --grid, --sample, --interval and --cells are not used."
        )
    if like and like.is_log != bool(logs):
        raise InputError("One side has recordings and the other a log. Give two of the same kind.")
    sessions = add_logs(logs, named, corpus, 1 if like else LEAST_WORDS, options)
    for header, message in corpus.absent_columns.items():
        if not to_match and (not like or header in like.absent_columns):
            raise InputError(message)
    files, refused = split_left_out(recordings, players or {}, leave_out or {})
    corpus.left_out += [LeftOut(str(path), "", reason) for path, reason in refused.items()]
    read = map_files(
        partial(read_recording, terms, not corpus.only_to_match),
        list(files),
        jobs,
        progress,
        seconds=seconds_for(files, 0.015),
    )
    for player, found in zip(files.values(), read, strict=True):
        if isinstance(found, LeftOut):
            corpus.left_out.append(found)
        else:
            found.player = player or found.player
            corpus.games.append(found)

    if not like:
        tell_people_apart(corpus, sessions, named, studies, ids)
    corpus.games.sort(
        key=lambda g: (
            natural(g.player or ""),
            g.number,
            g.started,
            natural(g.session),
            g.digests[-1],
            g.path,
        )
    )
    drop_copies(corpus, only_by_name=like is not None)
    if not like:
        settle_mixture(corpus, pool, group or 1)
    _settle_names(corpus)
    if logs:
        add_terms(corpus, sessions, like.log_terms if like else None)
    corpus.left_out.sort()
    return corpus


def _sort_files(named: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Recordings and logs. A folder is searched for logs only if it has no recordings."""
    recordings: list[Path] = []
    logs: list[Path] = []
    for path in named:
        if not path.exists():
            raise InputError(f"{path} does not exist. Name recordings, a folder of them, or a log.")
        if not path.is_dir():
            refuse_archive(path)
            (recordings if path.suffix.lower() == SUFFIX else logs).append(path)
            continue
        # Hidden files and Excel's `~$` lock files are never logs.
        files = [file for file in path.rglob("*") if not file.name.startswith((".", "~$"))]
        tables = [file for file in files if suffix_of(file) in TABLE_SUFFIXES and file.is_file()]
        if tables and not any(file.suffix.lower() == SUFFIX for file in files):
            logs += tables
        else:
            recordings.append(path)
    if recordings and logs:
        raise InputError(
            f"{logs[0]} is not a recording, and recordings cannot be compared with logs. "
            "Give one kind only. A label file goes after --labels."
        )
    if logs:
        return [], sorted({path.resolve(): path for path in logs}.values())
    if not (found := find_recordings(recordings, may_be_none=True)):
        raise InputError(
            f"no {SUFFIX} recordings and no {listed(TABLE_SUFFIXES)} logs in {', '.join(map(str, named))}. "
            "Make some with `spacedebris play` or `simulate`. If a log ends otherwise, name the file. "
            "Unpack any zip archive first."
        )
    return found, []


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
