"""The likeliest known name for a game, and the chance that it is right, given the game's length."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import special

from spacedebris.styles.arrays import ROWS_AT_ONCE, Floats, Ints, Matrix, means_by
from spacedebris.styles.models.calibration import chance_known, fit_known_odds, fit_sharpness
from spacedebris.styles.models.discriminant import Resemblance
from spacedebris.styles.models.excerpts import Excerpt, bags_of
from spacedebris.styles.models.gallery import MOST_PROBES, Gallery
from spacedebris.styles.reading.corpus import AnalysedGame, Corpus
from spacedebris.styles.terms.bags import FOR_MATCHING, Bag, only, stacked, vocabulary, weighted, widespread

# Games within these multiples of the known games' usual length are calibrated as whole games are.
SHORT, LONG = 0.7, 1.5
# Each of a recording's excerpts means reading it again, so fewer are tried than of a log.
MOST_RECORDINGS = 60


class Recognizer:
    """Learns that the `known` game at each of `indexes` has that one of `names`, which count from 0."""

    def __init__(self, known: Corpus, indexes: Ints, names: Ints, vocabularies: Sequence[str]) -> None:
        self._known, self._vocabularies = known, vocabularies
        self._excerpts = [Excerpt.whole(known.games[index]) for index in indexes]
        # Hold out the largest unit that most names have two of: a player, a game, or half of a game.
        if _mostly_repeated(names, players := known.players()[indexes]):
            self.held_out, groups = "players", players
        elif _mostly_repeated(names, indexes):
            self.held_out, groups = "games", indexes
        else:
            halves = [whole.split(2) for whole in self._excerpts]
            self._excerpts = [half for own in halves for half in own]
            names = np.repeat(names, [len(own) for own in halves])
            self.held_out, groups = "halves", np.arange(len(names))
        self._usual = float(np.median([excerpt.size for excerpt in self._excerpts]))
        bags = list(bags_of(self._excerpts, known))
        self._codes = widespread(vocabulary(only(bag, vocabularies) for bag in bags)).codes
        self._gallery = Gallery(self._matrix(bags), names, groups, squared_length=1)

    def recognize(self, games: Sequence[AnalysedGame], closed: bool) -> tuple[Ints, Floats]:
        """Each game's likeliest name and its chance: -1 and 0 if it shares no term with the known games."""
        # No trial is longer than a known game, so a longer game is judged by the mean of its pieces.
        pieces = [
            whole.split(round(whole.size / self._usual)) if whole.size > LONG * self._usual else [whole]
            for whole in map(Excerpt.whole, games)
        ]
        # Step 0 is a whole game, and each further step is half as long. A game lies between two of them.
        steps = np.log2(SHORT * self._usual / np.array([own[0].size for own in pieces])).clip(0)
        needed = np.unique([np.floor(steps), np.ceil(steps)])
        fitted = np.column_stack([np.interp(steps, needed, own) for own in self._calibrate(needed, closed).T])
        # Every game is compared with every known one, so only some are scored at a time.
        batches = (slice(top, top + ROWS_AT_ONCE) for top in range(0, len(games), ROWS_AT_ONCE))
        names, chances = zip(*(self._judge(pieces[own], fitted[own], closed) for own in batches), strict=True)
        return np.concatenate(names), np.concatenate(chances)

    def _judge(self, pieces: list[list[Excerpt]], fitted: Floats, closed: bool) -> tuple[Ints, Floats]:
        """The same from each game's pieces, and its row of the calibration."""
        owners = np.repeat(np.arange(len(pieces)), [len(own) for own in pieces])
        placed = self._placed(piece for own in pieces for piece in own)
        scores = Resemblance(*(means_by(owners, part) for part in self._gallery.scores(placed)))
        chances = special.softmax(fitted[:, :1] * scores.ranking, axis=1).max(axis=1)
        if not closed:
            # A double of a style that several players share is simply of that style.
            people = None if self.held_out == "players" else self._gallery.count
            chances *= chance_known(fitted[:, 1:], scores.evidence(), people)
        shares_terms = scores.likeness.any(axis=1)
        return np.where(shares_terms, scores.ranking.argmax(axis=1), -1), chances * shares_terms

    def _calibrate(self, steps: Floats, closed: bool) -> Floats:
        """For each step: the sharpness and, unless `closed`, what `fit_known_odds` gives."""
        gallery = self._gallery
        trials = sorted(
            ((row, step, excerpt) for step in steps for row, excerpt in self._trials(int(step))),
            key=lambda trial: trial[0],
        )
        rows, trial_steps = np.array([trial[:2] for trial in trials], np.int64).T
        placed = self._placed(excerpt for *_, excerpt in trials)
        as_new = gallery.scores_as_new(placed, rows)
        as_strangers = None if closed else gallery.evidence_as_strangers(placed, rows)
        fitted = []
        for step in steps:
            tried = trial_steps == step
            known = tried & (gallery.folds[rows] >= 0)
            line = [fit_sharpness(as_new.ranking[known], gallery.names[rows[known]])]
            if as_strangers is not None:
                line.extend(fit_known_odds(as_new.evidence()[known], as_strangers[tried], gallery.count))
            fitted.append(line)
        return np.array(fitted)

    def _trials(self, step: int) -> list[tuple[int, Excerpt]]:
        """Known games, or excerpts of the step's length, each with its row in the gallery."""
        rows = self._gallery.probes.tolist()
        if not step:
            return [(row, self._excerpts[row]) for row in rows]
        if not self._known.is_log:
            rows = rows[:: -(-len(rows) // MOST_RECORDINGS)]
        size, dice = max(round(SHORT * self._usual / 2**step), 1), np.random.default_rng(step)
        each = MOST_PROBES // len(rows)
        return [(row, sample) for row in rows for sample in self._excerpts[row].samples(size, each, dice)]

    def _matrix(self, bags: Iterable[Bag]) -> Matrix:
        return stacked((weighted(only(bag, self._vocabularies), FOR_MATCHING) for bag in bags), self._codes)

    def _placed(self, excerpts: Iterable[Excerpt]) -> Floats:
        return self._gallery.placed(self._matrix(bags_of(excerpts, self._known)))


def _mostly_repeated(names: Ints, groups: Ints) -> bool:
    """Whether at least half of the names have two groups or more."""
    pairs = np.unique(np.column_stack([names, groups]), axis=0)
    return bool(np.mean(np.bincount(pairs[:, 0]) > 1) >= 0.5)
