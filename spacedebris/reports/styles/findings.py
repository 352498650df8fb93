"""An analysis in plain words."""

from spacedebris.phrases import listed, plural
from spacedebris.styles import Analysis
from spacedebris.styles.evaluation.agreement import Agreement, BeforeAndAfter
from spacedebris.styles.evaluation.statistics import Bootstrapped
from spacedebris.styles.models.axes import Axis
from spacedebris.styles.models.groups import FEWEST_PLAYERS
from spacedebris.styles.models.profiles import key_marks

# Kappa for naming a player's cluster from score, length or the like.
LARGELY, PARTLY = 0.7, 0.4
# The adjusted Rand index with labels.
CLOSELY, MODERATELY = 0.8, 0.4
# The overlap of a cluster with itself in other samples.
STABLE = 0.85
# The correlation between two games of one player.
REPEATS_WELL = 0.7


def verdict(analysis: Analysis) -> str:
    """`structure`, `no-structure` or `too-few`."""
    if analysis.structure is None:
        return "too-few"
    return "structure" if analysis.structure.found else "no-structure"


def who(analysis: Analysis) -> str:
    """What one point of the statistics is called."""
    games = analysis.corpus.games
    if not any(game.player for game in games):
        return "session"
    return "bot" if all(game.bot for game in games) else "player"


def headline(analysis: Analysis) -> str:
    players = plural(analysis.cohort.size, who(analysis))
    if analysis.structure is None:
        return f"Too few {who(analysis)}s to tell whether there are playing styles"
    if not analysis.structure.found:
        by_degrees = any(found and found.low > 0 for _, found in _axes_of_play(analysis))
        though = ", though they differ by degrees" if by_degrees else ""
        if any(found.clusters_agree or found.recognised for found in analysis.agreements):
            though = ", though their play reflects their labels"
        return f"No evidence that these {players} fall into distinct groups{though}"
    count = analysis.structure.groups
    if count != len(analysis.profiles):
        return f"These {players} fall into groups, shown as {plural(len(analysis.profiles), 'cluster')}"
    if followed := _followed(analysis, LARGELY, ["seed", "play settings", "study group", "game length"]):
        return f"These {players} fall into {count} groups, which largely follow {listed(followed)}"
    by = "their timing" if analysis.styles.basis == "timing" else "the way they play"
    return f"These {players} fall into {count} groups by {by}"


def findings(analysis: Analysis) -> list[str]:
    sentences = [_structure(analysis), _degrees(analysis), _keys(analysis), _confounds(analysis)]
    sentences += map(_agreement, analysis.agreements)
    if not analysis.agreements:
        sentences.append("No labels were given, so nothing here says whether people would call these styles.")
    return list(filter(None, sentences))


def notes(analysis: Analysis) -> list[str]:
    """What a reader should know before believing the findings."""
    games, found = analysis.corpus.games, list(dict.fromkeys(analysis.corpus.notes))
    if who(analysis) == "bot" and not any(game.pilot for game in games):
        found.append("Bots played these games. The results test the method, and say nothing about people.")
    if nameless := sum(not game.player for game in games):
        found.append(
            f"No player is named for {plural(nameless, 'session')}, so each counts as another person. "
            "If someone played several, the evidence is weaker than it looks."
        )
    for own in analysis.agreements:
        if 0 < own.sessions < len(games):
            found.append(f"“{own.name}” covers {own.sessions:,} of the {len(games):,} sessions.")
    return found


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def repeats(found: Bootstrapped | None) -> str:
    if found is None:
        return "It takes several games from each player to say whether this repeats."
    if found.low <= 0:
        return f"It does not clearly repeat from game to game: correlation {found}."
    how = "well" if found.value >= REPEATS_WELL else "in part"
    return f"It repeats {how} from game to game: correlation {found}."


def key_groups(analysis: Analysis) -> list[tuple[int, str]]:
    """The size of each group by key habits, and what marks it."""
    labels = analysis.styles.by_keys.labels
    if not labels.any():
        return []
    marks = key_marks(analysis.cohort.habits, labels[analysis.players])
    return [
        (int((labels == group).sum()), f"{own[0].phrase}: {own[0].detail}" if own else "in between")
        for group, own in enumerate(marks)
    ]


def _structure(analysis: Analysis) -> str:
    structure, count, unit = analysis.structure, len(analysis.profiles), who(analysis)
    only_describe = f" The {count} clusters below were asked for, and are not a finding." * (count > 1)
    if structure is None:
        needs = f"The test for groups needs {FEWEST_PLAYERS} {unit}s"
        return f"{needs}, and these games have {analysis.cohort.size}.{only_describe}"
    if not structure.found:
        offer = "" if analysis.clusters_given else "; --clusters N splits them regardless"
        return f"No clear valley parts any {unit}s from the rest ({p_value(structure.p)})." + (
            only_describe or f" All stay in one cluster{offer}."
        )
    valleys = f"with a valley between every two ({p_value(structure.p)})"
    sentence = f"The {unit}s form {structure.groups} groups, {valleys}."
    if count != structure.groups:
        return f"{sentence} The report shows {plural(count, 'cluster')}, as asked."
    if shaky := [str(number) for number, own in enumerate(analysis.stability, 1) if own < STABLE]:
        return f"{sentence} The membership of cluster {listed(shaky)} changes when the {unit}s are resampled."
    return f"{sentence} Each keeps its members when the {unit}s are resampled."


def _axes_of_play(analysis: Analysis) -> list[tuple[Axis, Bootstrapped | None]]:
    return [pair for pair in zip(analysis.axes, analysis.repeatability, strict=True) if not pair[0].is_keys]


def _degrees(analysis: Analysis) -> str:
    for axis, found in _axes_of_play(analysis):
        habits = "; ".join(pole.high for pole in axis.habits[:2])
        share = f"{axis.share:.0%} of the differences between {who(analysis)}s"
        return f"The main axis of play ({habits}) holds {share}. {repeats(found)}"
    return ""


def _keys(analysis: Analysis) -> str:
    if not (groups := key_groups(analysis)):
        return ""
    what = "their timing" if analysis.corpus.is_log else "how they work the keys"
    parts = "; ".join(f"{plural(size, who(analysis))} ({mark})" for size, mark in groups)
    return f"Apart from that, the {who(analysis)}s form {len(groups)} groups by {what}: {parts}."


def _agreement(found: Agreement) -> str:
    source = "the labels" if found.name == "labels" else f"the labels from “{found.name}”"
    source = "the bots' true styles" if found.name == "bot style" else source
    if found.held_out is None or found.p is None:
        return f"Agreement with {source} cannot be tested: {found.untestable}."
    scale = f"where 0 is chance and 1 is perfect (corrected {p_value(found.p)})"
    by_cosine = (
        f"Clusters by cosine after LSA reach {found.clusters.after}. {_effect_of_lsa(found.clusters)}"
        if found.clusters
        else ""
    )
    if found.groups and found.groups_agree:
        index = found.groups.value
        strength = "closely" if index >= CLOSELY else "moderately" if index >= MODERATELY else "weakly"
        agree = f"The clusters agree {strength} with {source}"
        return f"{agree}: adjusted Rand index {found.groups}, {scale}. {by_cosine}"
    if found.recognised:
        return (
            f"Play reflects {source}: a new player's style is named with kappa {found.held_out.after}, "
            f"{scale}. {_effect_of_lsa(found.held_out)}"
        )
    if found.clusters and found.clusters_agree:
        return (
            f"Play reflects {source}: clusters by cosine after LSA reach an adjusted Rand index of "
            f"{found.clusters.after}, {scale}. {_effect_of_lsa(found.clusters)}"
        )
    return (
        f"There is no evidence that play agrees with {source} beyond chance (corrected {p_value(found.p)})."
    )


def _effect_of_lsa(found: BeforeAndAfter) -> str:
    def sign(change: Bootstrapped, better: str, worse: str, unclear: str) -> str:
        return better if change.low > 0 else worse if change.high < 0 else unclear

    effect = sign(found.change, "helped", "hurt", "made no clear difference")
    baseline = sign(found.over_habits, "worse", "better", "not clearly different")
    return (
        f"Before LSA it was {found.before.value:z.2f}, so LSA {effect}. "
        f"Plain habits give {found.habits.value:z.2f}, which is {baseline}."
    )


def _followed(analysis: Analysis, least: float, names: list[str]) -> list[str]:
    return [
        name
        for name in names
        if (found := analysis.confounds.get(name)) and found.low > 0 and found.value >= least
    ]


def _confounds(analysis: Analysis) -> str:
    checked = {name: found for name, found in analysis.confounds.items() if found}
    largely = _followed(analysis, LARGELY, list(checked))
    partly = [name for name in _followed(analysis, PARTLY, list(checked)) if name not in largely]
    little = [name for name, found in checked.items() if found.high < PARTLY]
    unclear = [name for name in checked if name not in largely + partly + little]
    sentences = {
        "The clusters largely follow {}, so they may reflect that and not style.": largely,
        "The clusters partly follow {}.": partly,
        "The clusters owe little to {}.": little,
        "There is no clear sign that the clusters follow {}, but it cannot be ruled out.": unclear,
    }
    return " ".join(sentence.format(listed(names)) for sentence, names in sentences.items() if names)
