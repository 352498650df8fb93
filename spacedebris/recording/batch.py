"""Working through many recordings on several cores."""

import math
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import TypeVar

from spacedebris.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # done, total

WORTH_WORKERS_SECONDS = 1.5  # starting them costs about half a second
PARCEL_SECONDS = 0.05  # of work in one message to a worker; the others may idle this long as a window ends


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
        parcel = min(math.ceil(PARCEL_SECONDS * (done - 1) / spent), in_flight) if spent else None
        yield from _share(work, items[done:], jobs, in_flight, parcel)


def _backend_chosen() -> bool:
    """Whether the caller has given joblib a backend of its own, such as a Dask cluster."""
    joblib = sys.modules.get("joblib")
    return joblib is not None and type(joblib.parallel.get_active_backend()[0]).__name__ != "LokyBackend"


def _share(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    jobs: int | None,
    in_flight: int,
    parcel: int | None,
) -> Iterator[Result]:
    import joblib

    with joblib.Parallel(n_jobs=jobs or -1, batch_size=parcel or "auto", return_as="generator") as parallel:
        window = in_flight * joblib.effective_n_jobs(jobs or -1)
        for start in range(0, len(items), window):
            calls = [joblib.delayed(work)(item) for item in items[start : start + window]]
            with nullcontext() if start or _backend_chosen() else _ignoring_ctrl_c():
                results = parallel(calls)
            try:
                for result in results:  # noqa: UP028  # `yield from` would close it before we can
                    yield result
            finally:
                with warnings.catch_warnings(action="ignore"):  # stopping early is no mistake here
                    results.close()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Workers that start now inherit this. joblib stops them on Ctrl-C, and none prints a traceback."""
    with ExitStack() as restore:
        with suppress(ValueError):  # only the main thread may set a handler
            restore.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield
