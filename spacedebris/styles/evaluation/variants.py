"""The ways of making terms that a sweep compares."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacedebris.recording import load, map_files, seconds_for
from spacedebris.styles.reading.corpus import Corpus
from spacedebris.styles.terms.bags import Bag, weighted
from spacedebris.styles.terms.recording_terms import cell_terms, context_terms
from spacedebris.styles.terms.settings import USUAL_FOR_RECORDINGS, WHOLE_WORDS, Terms
from spacedebris.telemetry import context, take_samples
from spacedebris.telemetry.words import grid_fields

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
    found: dict[str, dict[str, Bag]] = defaultdict(dict)
    for name, own in samplings.items():
        samples = take_samples(frames.ticks, own.sampling("events"))
        sampled = frames.take(samples.index)
        for grid in GRIDS:
            found["Grid {}x{}".format(*grid)][name] = cell_terms(
                grid_fields(sampled, grid, terms.cells), grid
            )
        found["Holistic"][name] = context_terms(samples.action.astype(np.int64), context(sampled))
    return {(question, name): bag for question, bags in found.items() for name, bag in bags.items()}
