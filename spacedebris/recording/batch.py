"""Finding recordings, and working through many of them on several cores."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from spacedebris.errors import InputError
from spacedebris.recording.header import SUFFIX

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # done, total

WORTH_WORKERS_SECONDS = 1.5  # starting them costs about half a second


def find_recordings(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]], may_be_none: bool = False
) -> list[Path]:
    """Each file named, and each .sdrec file at any depth in each folder named, once.

    A path that is missing or cannot be listed is kept, so that reading it reports why.
    """
    named = [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]
    found: dict[str, Path] = {}
    for path in named:
        for file in sorted(_search(path)) if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(file), file)
    if not found and not may_be_none:
        where = ", ".join(map(str, named))
        raise InputError(
            f"no {SUFFIX} recordings in {where}. Make some with `spacedebris play` or `simulate`."
        )
    return list(found.values())


def _search(folder: Path) -> list[Path]:
    found: list[Path] = []
    errors: list[OSError] = []
    searched = set()
    for parent, folders, names in os.walk(folder, onerror=errors.append, followlinks=True):
        folders.sort()
        if (real := os.path.realpath(parent)) in searched:  # links may form a loop
            folders.clear()
            continue
        searched.add(real)
        # macOS leaves a `._` twin of each file on memory sticks.
        found += [Path(parent, name) for name in names if name.lower().endswith(SUFFIX) and name[:2] != "._"]
    return found + [Path(error.filename) for error in errors]


def sift(
    files: Iterable[Path], players: Mapping[Path, str], leave_out: Mapping[Path, str]
) -> tuple[dict[Path, str | None], dict[Path, str]]:
    """The files to use, each with its entry in `players`, and the rest, each with its reason.

    A file is recognised however its path is spelt.
    """
    names, reasons = ({path.resolve(): text for path, text in own.items()} for own in (players, leave_out))
    real = {path: path.resolve() for path in files}
    return (
        {path: names.get(key) for path, key in real.items() if key not in reasons},
        {path: reasons[key] for path, key in real.items() if key in reasons},
    )


def map_files(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    jobs: int | None = None,
    progress: Progress | None = None,
    in_flight: int = 250,
) -> Iterator[Result]:
    """`work(item)` for each item, in order, on up to `jobs` cores (all of them by default).

    Work starts in this process, and goes to joblib once it proves long enough to repay that. At most
    `in_flight` results wait for each worker, so memory stays flat under a slow reader.
    """
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {jobs}")
    for done, result in enumerate(_map(work, items, jobs, in_flight), 1):
        if progress:
            progress(done, len(items))
        yield result


def _map(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None, in_flight: int
) -> Iterator[Result]:
    done, spent = 0, 0.0
    while done < len(items) and not _backend_chosen():
        # The first item pays for imports, so it is not timed.
        if jobs != 1 and done > 2 and spent / (done - 1) * (len(items) - done) > WORTH_WORKERS_SECONDS:
            break
        began = time.perf_counter()
        result = work(items[done])
        spent += time.perf_counter() - began if done else 0
        done += 1
        yield result
    if done < len(items):
        yield from _share(work, items[done:], jobs, in_flight)


def _backend_chosen() -> bool:
    """Whether the caller has given joblib a backend of its own, such as a Dask cluster."""
    joblib = sys.modules.get("joblib")
    return joblib is not None and type(joblib.parallel.get_active_backend()[0]).__name__ != "LokyBackend"


def _share(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None, in_flight: int
) -> Iterator[Result]:
    import joblib

    with joblib.Parallel(n_jobs=jobs or -1, return_as="generator") as parallel:
        window = in_flight * joblib.effective_n_jobs(jobs or -1)
        for start in range(0, len(items), window):
            yield from parallel(joblib.delayed(work)(item) for item in items[start : start + window])
