"""Label files: a style for each player or session, from a questionnaire or a rater."""

import difflib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from spacedebris.errors import InputError
from spacedebris.names import folded
from spacedebris.phrases import listed
from spacedebris.styles.reading.corpus import AnalysedGame, Corpus
from spacedebris.styles.reading.headers import LABEL_HEADERS, Layout
from spacedebris.styles.reading.options import Columns, ReadOptions, columns_option, read_options
from spacedebris.styles.reading.sheets import combinations, header_key, varies_within

LabelSets = Mapping[str, Mapping[str, Sequence[str]]]  # The source's name -> session -> styles.

MISSING = {"", "na", "n/a", "#n/a"}


@dataclass(frozen=True)
class Label:
    source: str
    study: str
    player: str
    session: str
    styles: frozenset[str]


def _read(path: Path, options: ReadOptions, corpus: Corpus) -> tuple[list[Label], list[str]]:
    """The labels, and a note on the columns unless they are the plain ones."""
    layout = Layout(path, LABEL_HEADERS, "style", options)
    sheet = layout.sheet
    for role, header in options.columns.items():
        if header in layout.absent and (role in ("style", "rater") or not corpus.is_log):
            raise layout.stop(f"there is no column {header!r}", "Correct --columns")
    layout.use("study", layout.candidates("study"))
    for role in ("style", "rater", "player", "session"):
        layout.choose(role, layout.candidates(role))
    columns = [layout.column(role) for role in ("rater", "study", "player", "session", "style")]
    if not layout.used["style"]:
        raise InputError(f"{path} has a header but no styles. Add a row for each player or session.")
    if not (layout.used["player"] or layout.used["session"]):
        raise layout.stop("no column names the player or session", "Give --columns player=HEADER")
    if layout.used["style"][-1] != len(sheet.columns) - 1:
        sheet.refuse_overflow()
    if not (layout.used["rater"] or "rater" in layout.given):
        _check_for_missed_raters(layout)
    labels = []
    for line in range(len(sheet.source_rows)):
        source, study, player, session, style = (column[line] if column else "" for column in columns)
        # `p01,aggressive,tactical` is how a person types two styles.
        parts = re.split(r"[;,|+\n]", f"{style},{sheet.overflow[line]}")
        styles = frozenset(map(folded, parts)) - MISSING
        if styles and not (player or session):
            raise sheet.error(line, f"the style '{style}' has no player or session. Fill one in.")
        if styles:
            labels.append(Label(folded(source) or "labels", study, player, session, styles))
    if not labels:
        raise InputError(f"{path} has a header but no styles. Add a row for each player or session.")
    plain = all(header_key(column.name) in ("", "source", *LABEL_HEADERS) for column in sheet.columns)
    return labels, [] if plain else [f"{path.name}: {layout.summary()}"]


def _check_for_missed_raters(layout: Layout) -> None:
    """Several styles for one player may be several raters' opinions, under a header that is not known."""
    rated = combinations(
        *(column.codes for role in ("study", "player", "session") if (column := layout.column(role)))
    )
    for column in layout.unused:
        # A rater is named on every row and rates several players, which remarks and dates seldom do.
        if all(column.values) and varies_within(column, rated) and 2 * len(column.values) <= len(rated):
            raise layout.stop(
                f"a player or session is labelled more than once, and {column.name!r} may name the rater",
                f"Give {columns_option('rater', column.name)} if so, or --columns rater= if not",
            )


def read_labels(
    path: str | PathLike[str], corpus: Corpus, *, columns: Columns = None, encoding: str | None = None
) -> LabelSets:
    """Each source's styles by session. Labels that fit nobody are added to `corpus.notes`.

    A label for a session wins over one for its player.
    """
    path = Path(path)
    corpus.label_files.append(path)
    known: dict[str, dict[str, list[AnalysedGame]]] = {
        "player": defaultdict(list),
        "session": defaultdict(list),
    }
    for game in corpus.games:
        known["player"][folded(game.player or "")].append(game)
        for name in {game.session, game.own_name}:
            known["session"][folded(name)].append(game)

    given: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    unmatched: dict[str, set[str]] = defaultdict(set)
    labels, layout_notes = _read(path, read_options(columns, None, encoding), corpus)
    for label in labels:
        in_study = f"{label.study}/{label.player}"
        player = in_study if folded(in_study) in known["player"] else label.player
        kind, name = ("session", label.session) if label.session else ("player", player)
        # An apostrophe in front is how our tables, and people, keep a spreadsheet off a name.
        found = known[kind].get(folded(name)) or known[kind].get(folded(name.removeprefix("'")), [])
        if kind == "session" and len(found) > 1:
            found = [game for game in found if folded(game.player or "") == folded(player)]
        if not found:
            unmatched[kind].add(name)
        for game in found:
            given[label.source, kind][game.session] |= label.styles

    notes = [_unmatched_note(path, kind, names, known[kind]) for kind, names in sorted(unmatched.items())]
    if not given and "player" in unmatched and not any(game.player for game in corpus.games):
        raise InputError(
            f"{path} labels players, but these games name none. Label sessions, or name the players."
        )
    if not given:
        raise InputError(" ".join([*notes, "No label is left. Correct the names and run again."]))
    sets: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for (source, _), styles in sorted(given.items()):
        sets[source] |= {session: sorted(own) for session, own in styles.items()}
    corpus.notes += notes + layout_notes
    return sets


def _unmatched_note(path: Path, kind: str, names: set[str], known: Mapping[str, list[AnalysedGame]]) -> str:
    spelled = {key: getattr(games[0], kind) for key, games in sorted(known.items()) if key}
    by_number = {_number(key): name for key, name in spelled.items()}
    shown = listed([f"'{name}'" for name in sorted(names)])
    note = f"Labels in {path.name} match no analysed {kind}: {shown}."
    for name in sorted(names):
        if twins := [own for key, own in spelled.items() if key.endswith(f"/{folded(name)}")]:
            return f"{note} '{name}' is used more than once, so write {' or '.join(map(repr, twins[:4]))}."
        if _number(name) is not None and _number(name) in by_number:
            return (
                f"{note} '{name}' is probably '{by_number[_number(name)]}': a spreadsheet that takes an id "
                "for a number drops its leading zeros. Format the column as text and type the ids again."
            )
    if near := difflib.get_close_matches(folded(min(names)), spelled, n=1, cutoff=0.8):
        return f"{note} The nearest to '{min(names)}' is '{spelled[near[0]]}'."
    return note


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None
