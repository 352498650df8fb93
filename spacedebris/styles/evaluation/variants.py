"""The ways of making terms that a sweep compares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spacedebris.recording import load, map_files, seconds_for
from spacedebris.styles.reading.corpus import Corpus
from spacedebris.styles.terms.bags import Bag, only, weighted
from spacedebris.styles.terms.recording_terms import action_terms, grid_terms
from spacedebris.styles.terms.settings import USUAL_FOR_RECORDINGS, WHOLE_WORDS, Terms

GRIDS = ((11, 8), (12, 6))
INTERVALS_MS = (250, 500, 1000, 2000)


class Variant(NamedTuple):
    question: str
    name: str
    bags: Sequence[Bag]


def variants(corpus: Corpus, weighting: str, jobs: int | None) -> Iterator[Variant]:
    """The analysis's own terms, each vocabulary alone, then each grid and way of sampling."""
    own = list(corpus.weighted_bags(corpus.vocabularies, weighting))
    yield Variant("Vocabulary", " + ".join(corpus.vocabularies), own)
    offered = (
        replace(corpus, terms=Terms()).vocabularies if corpus.is_log else USUAL_FOR_RECORDINGS + WHOLE_WORDS
    )
    for name in offered:
        if (name,) != corpus.vocabularies:
            yield Variant("Vocabulary", name, list(corpus.weighted_bags([name], weighting)))
    if not corpus.is_log:
        paths = [game.path for game in corpus.games]
        found = list(
            map_files(partial(_resampled, corpus.terms), paths, jobs, seconds=seconds_for(paths, 0.04))
        )
        for key in found[0]:
            yield Variant(*key, [weighted(bags[key], weighting) for bags in found])


def _resampled(terms: Terms, path: Path) -> dict[tuple[str, str], Bag]:
    frames = load(path).stored_frames
    samplings = {f"every {ms} ms": replace(terms, sample="interval", interval_ms=ms) for ms in INTERVALS_MS}
    samplings["on actions"] = replace(terms, sample="events")
    bags = {
        ("Grid {}x{}".format(*grid), name): only(grid_terms(frames, replace(sampling, grid=grid)), ["grid"])
        for grid in GRIDS
        for name, sampling in samplings.items()
    }
    for name, sampling in samplings.items():
        bags["Holistic", name] = only(action_terms(frames, sampling), ["holistic"])
    return bags
