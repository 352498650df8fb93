"""The methods of a study, in a paper's words, from its protocol and its data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, stdev

import scipy

from spacedebris import __version__
from spacedebris.phrases import listed, plural
from spacedebris.reports.study.cautions import version_changes
from spacedebris.reports.study.findings import figure
from spacedebris.reports.study.participants import people
from spacedebris.study.protocol.sections import Level, PlaySection
from spacedebris.study.protocol.steps import WHEN
from spacedebris.study.summary import StudyResults
from spacedebris.wingman import wingman_named

NO_GROUP = "no group"
GAMES = {"shooter": "an arcade shooter", "dots": "the puzzle game Dot Master"}
WINGMEN_IN_WORDS = {
    None: "no wingman",
    "model": "a wingman that modelled the player",
    "nearest": "a wingman that attacked the nearest enemy",
    "follow": "a wingman that attacked the player's target",
}


def methods(results: StudyResults) -> list[str]:
    """Who took part, what they did, and how it was analysed: a paragraph for each."""
    return [" ".join(part(results)) for part in (_participants, _procedure, _analysis)]


def _participants(results: StudyResults) -> Iterator[str]:
    cohort, table, standings = results.cohort, results.scores.table, Counter(results.standings.values())
    yield f"We enrolled {people(results, len(cohort.enrolled))}."
    if online := sum(visit.consent.online for visit in cohort.enrolled):
        yield f"Of these, {online:,} took part online."
    fates = [
        f"{count:,} {'was' if count == 1 else 'were'} {name}"
        if name != "dropped out"
        else f"{count:,} {name}"
        for name in ("screened out", "excluded", "dropped out", "under way")
        if (count := standings[name])
    ]
    finished = f"{standings['finished']:,} finished"
    yield f"In all, {listed([*fates, finished])}." if fates else "All finished."
    if withdrawn := len(results.study.inventory.withdrawn):
        yield f"The data of {plural(withdrawn, 'further visit')} were withdrawn and deleted."
    sizes = Counter(table.people.values())
    split = f" ({listed([f'{sizes[name]:,} in {name or NO_GROUP}' for name in table.groups], 12)})" * (
        len(table.groups) > 1
    )
    yield f"We analysed {people(results, len(table.people))}{split}."
    ages = {cell.participant: row["age"] for cell, row in reversed(table.rows.items()) if "age" in row}
    if len(ages) > 1 and any(
        each.id == "age" and each.type == "number" for each in results.protocol.questions
    ):
        yield f"Their mean age was {fmean(ages.values()):.1f} (SD {stdev(ages.values()):.1f})."
    if games := sum(len(visit.exclusions) for visit in cohort.visits):
        yield f"We excluded {plural(games, 'single game')}."
    if games := sum(len(visit.failed_replays) for visit in cohort.visits):
        yield f"We left out {plural(games, 'game')} whose recording failed to verify."


def _procedure(results: StudyResults) -> Iterator[str]:
    protocol = results.protocol
    games, practice, visits = protocol.games, protocol.practice, protocol.visits
    played = {step.settings.game for visit in results.cohort.enrolled for step in visit.schedule.games}
    names = listed([GAMES[game] for game in sorted(played)])
    yield f"Participants played {names} (SpaceDebris {__version__})."
    if len(protocol.groups) > 1:
        groups = _levels(protocol.groups, "or")
        yield f"Each was assigned at random, keeping the numbers even, to one group: {groups}."
    if len(protocol.conditions) > 1:
        conditions = _levels(protocol.conditions, "and")
        yield f"Everyone played each condition, in counterbalanced order: {conditions}."
    training = ["a tutorial"] * (practice.tutorial and "shooter" in played)
    training += [f"{practice.seconds} s of practice"] * bool(practice.seconds)
    seconds = {protocol.play(level)["seconds"] for level in [*protocol.groups, *protocol.conditions]}
    length = f" of up to {protocol.play()['seconds']} s" * (seconds <= {protocol.play()["seconds"]})
    yield "".join(
        [
            f"After {listed(training)}, they" if training else "They",
            f" played {plural(games.count, 'recorded game')}{length}",
            " in each condition" * (len(protocol.conditions) > 1),
            f" ({settings})" if (settings := _settings(games, ("game", "seconds"))) else "",
            f", with breaks of at least {games.break_seconds} s" * bool(games.break_seconds),
            ".",
        ]
    )
    if visits.count > 1:
        apart = f", at least {plural(visits.days_apart, 'day')} apart" * bool(visits.days_apart)
        yield f"The recorded games were repeated in each of {visits.count} visits{apart}."
    yield "Everyone had the same seeds." if games.seeds == "same" else "Each person had seeds of their own."
    alphas = {each.name: each.alpha[0] for each in results.reliability if each.alpha}
    for when, phrase in WHEN.items():
        asked = [
            f"{name} ({len(scale.items)} items, {scale.scoring}"
            + (f", Cronbach's \u03b1 = {figure(alphas[name], 1)})" if name in alphas else ")")
            if len(scale.items) > 1
            else name
            for scale, name in results.scores.scales.items()
            if scale.when == when and (scale.compared or scale.is_questionnaire)
        ]
        if asked:
            yield f"{phrase.capitalize()} we measured {listed(asked, len(asked))}."
    yield from version_changes(results)


def _levels(levels: Sequence[Level], joining: str) -> str:
    told = len({level.instructions for level in levels}) > 1
    names = []
    for level in levels:
        details = [_settings(level), "with its own instructions" * (told and bool(level.instructions))]
        names.append(level.name + f" ({', '.join(filter(None, details))})" * any(details))
    return f"{', '.join(names[:-1])} {joining} {names[-1]}"


def _settings(section: PlaySection, without: Sequence[str] = ()) -> str:
    words = {
        "game": "Dot Master" if section.game == "dots" else "the shooter",
        "seconds": f"games of up to {section.seconds} s",
        "adaptive": f"{'adaptive' if section.adaptive else 'fixed'} difficulty",
        "difficulty": f"difficulty {section.difficulty}",
        "wingman": WINGMEN_IN_WORDS[wingman_named(section.wingman)],
        "hints": f"{'with' if section.hints else 'without'} hints",
    }
    chosen = [
        words.get(key, f"{key} = {value}") for key, value in section.chosen.items() if key not in without
    ]
    return ", ".join([*chosen, *(f"{rule} = {value}" for rule, value in section.rules.items())])


def _analysis(results: StudyResults) -> Iterator[str]:
    tested = [each for each in results.comparisons if each.p_corrected is not None]
    yield "The person was the unit of analysis. Scores were averaged within each condition and visit."
    if any(scale.is_questionnaire for scale in results.scores.scales):
        yield "A questionnaire's score was its items' mean after reversal, if at least half were answered."
    if not tested:
        yield "No comparison was tested."
        return
    if within := sorted({each.factor for each in tested} & {"condition", "visit"}):
        factors = listed([f"{name}s" for name in within]).capitalize()
        yield (
            f"{factors} were compared in pairs by paired t-tests, among "
            "those who had both, with Cohen's dz as the effect size."
        )
    if any(not each.difference.paired for each in tested):
        yield (
            "Groups were compared in pairs by Welch's t-tests on each person's mean, among those with "
            "a score in every condition and visit that was averaged, with Cohen's d from the pooled SD."
        )
    if any(each.within for each in tested):
        yield "Interactions were tested in the same way, on each person's differences."
    primary = [each for each in tested if each.primary]
    if names := [outcome.name for outcome in results.scores.table.outcomes if outcome.primary]:
        outcomes = "outcomes were" if len(names) > 1 else "outcome was"
        yield f"The primary {outcomes} {listed(names, len(names))}."
    families = [
        f"the {count:,} {kind} comparisons"
        for kind, count in (("primary", len(primary)), ("exploratory", len(tested) - len(primary)))
        if count > 1
    ]
    if families:
        yield f"We corrected p-values by Holm's method across {' and, separately, across '.join(families)}."
    yield f"Tests were two-sided at .05 (SciPy {scipy.__version__}), and the 95% intervals are uncorrected."
