"""Turning a cohort's answers and games into scores."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from spacedebris.study.protocol.outcomes import DOTS, MEANINGS, WINGMAN
from spacedebris.study.protocol.schema import Protocol
from spacedebris.study.protocol.sections import Level
from spacedebris.study.protocol.steps import IN_BLOCKS, WHEN, Key, Question
from spacedebris.study.results.cohort import StudyCohort
from spacedebris.study.results.play_measures import PlayMeasures
from spacedebris.study.results.scales import Scale, column_names, scales_of
from spacedebris.study.results.score_table import Cell, Outcome, ScoreTable
from spacedebris.study.store.stored_visit import StoredVisit
from spacedebris.study.visit.answers import Answer, score_of


class Given(NamedTuple):
    """One answer that counts. Its cell has no condition if it was asked outside the blocks."""

    cell: Cell
    question: Question
    value: Answer
    response_ms: int | None


class StudyScores:
    """`table` has the means of each cell, and `games` what was measured in or asked after each game."""

    def __init__(self, cohort: StudyCohort, protocol: Protocol, plays: Mapping[Path, PlayMeasures]) -> None:
        self.given: list[Given] = []
        self.games: dict[tuple[Cell, int], dict[str, float]] = defaultdict(dict)
        self.difficulties: dict[tuple[Cell, int], list[int]] = {}  # of each wave, in the shooter
        self.first_items: dict[str, dict[str, list[float]]] = defaultdict(dict)  # by scale, then by person
        self._values: dict[Cell, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

        visits, primary = cohort.visits, protocol.analysis.primary
        self._measures = _measure_columns(visits)
        own_scales = [scales_of(visit.schedule.questions) for visit in visits]
        every_scale = (scale for own in own_scales for scale in own)
        self.scales = dict(column_names(every_scale, {*Cell._fields, *self._measures.values()}))
        for visit, scales in zip(visits, own_scales, strict=True):
            self._add_answers(visit, cohort, scales)
            self._add_games(visit, cohort, plays)

        groups = levels(protocol.groups, (visit.schedule.group for visit in visits))
        conditions = levels(protocol.conditions, (name for visit in visits for name in _conditions(visit)))
        rows = dict(row for visit in visits for row in self._rows(visit, conditions))
        self.table = ScoreTable(list(self._outcomes(primary)), rows, groups, conditions)

    def _add_answers(self, visit: StoredVisit, cohort: StudyCohort, scales: Sequence[Scale]) -> None:
        moments: dict[tuple[Cell, int], dict[str, float]] = defaultdict(dict)
        for question, entry in cohort.answers(visit):
            assert isinstance(entry.step, Key)
            cell = _cell(visit, entry.step)
            self.given.append(Given(cell, question, entry.value, entry.response_ms))
            if (score := score_of(question, entry.value)) is not None:
                moments[cell, entry.step.game][question.id] = score
        for (cell, game), scores in moments.items():
            for scale in scales:
                if (score := scale.score(scores)) is not None:
                    self._add(cell, game, self.scales[scale], score)
                    if all(item in scores for item, _ in scale.items):
                        items = [scores[item] for item, _ in scale.items]
                        self.first_items[self.scales[scale]].setdefault(cell.participant, items)

    def _add_games(self, visit: StoredVisit, cohort: StudyCohort, plays: Mapping[Path, PlayMeasures]) -> None:
        kept = visit.kept
        for step in visit.schedule.games:
            attempt = kept.get(step.number)
            if attempt and not cohort.why_left_out(visit, attempt) and (play := plays.get(attempt.path)):
                cell = _cell(visit, step.key)
                for name, value in play.measures.items():
                    if name in self._measures:
                        self._add(cell, step.number, self._measures[name], value)
                if play.difficulties:
                    self.difficulties[cell, step.number] = play.difficulties

    def _add(self, cell: Cell, game: int, name: str, value: float) -> None:
        self._values[cell][name].append(value)
        if game:
            self.games[cell, game][name] = value

    def _rows(self, visit: StoredVisit, in_order: list[str]) -> Iterator[tuple[Cell, dict[str, float]]]:
        """A row for each condition of each visit in which the person has any score."""
        for number in range(1, visit.schedule.visits + 1):
            whole = Cell(visit.participant, number, visit.schedule.group, "")
            cells = [whole._replace(condition=name) for name in in_order if name in _conditions(visit)]
            rows = [self._values.get(whole, {}) | self._values.get(cell, {}) for cell in cells]
            for cell, row in zip(cells, rows, strict=True) if any(rows) else ():
                yield cell, {name: fmean(values) for name, values in row.items()}

    def _outcomes(self, primary: Sequence[str]) -> Iterator[Outcome]:
        for scale, name in self.scales.items():
            items = f"the mean of {len(scale.items)} items" * (len(scale.items) > 1)
            meaning = ", ".join(filter(None, [items, scale.scoring, f"asked {WHEN[scale.when]}"]))
            is_primary = scale.name in primary and name in (scale.name, f"{scale.name}.answer")
            by_condition = scale.when in IN_BLOCKS
            yield Outcome(name, meaning, by_condition, is_primary, scale.compared or is_primary)
        asked = {scale.name for scale in self.scales}
        for measure, name in self._measures.items():
            is_primary = (name in primary and name not in asked) or (measure != name and measure in primary)
            yield Outcome(name, MEANINGS[measure], primary=is_primary)


def levels(listed: Iterable[Level], met: Iterable[str]) -> list[str]:
    """Those that were met: in the protocol's order, and then any that it no longer has."""
    names = set(met)
    return [
        name for name in dict.fromkeys([*(each.name for each in listed), *sorted(names)]) if name in names
    ]


def _measure_columns(visits: Sequence[StoredVisit]) -> dict[str, str]:
    """Each measure's column. Where only Dot Master is played, the puzzles solved are its `score`."""
    games = {step.settings.game for visit in visits for step in visit.schedule.games}
    names = {name: name for name in MEANINGS if ("dots" if name in DOTS else "shooter") in games}
    if not any(step.settings.wingman for visit in visits for step in visit.schedule.games):
        names = {name: name for name in names if name not in WINGMAN}
    return names | {"puzzles_solved": "score"} if games == {"dots"} else names


def _conditions(visit: StoredVisit) -> tuple[str, ...]:
    return visit.schedule.conditions or ("",)


def _cell(visit: StoredVisit, key: Key) -> Cell:
    return Cell(visit.participant, key.visit, visit.schedule.group, visit.schedule.condition_of(key))
