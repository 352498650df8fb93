"""Putting a report or an export into a folder that may hold an earlier one, and the user's own files."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from spacedebris.errors import InputError


def make_folder(out: Path) -> None:
    if out.is_file():
        raise InputError(f"{out} is a file. Give --out a folder.")
    out.mkdir(parents=True, exist_ok=True)


def files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


@contextmanager
def replacing(out: Path, earlier: Iterable[str], inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Gives a scratch folder, whose files take the place of the `earlier` run's once all are written.

    A stale file must go, as it could hold a participant who has since withdrawn. Nothing else is removed.
    """
    make_folder(out)
    with TemporaryDirectory(dir=out, prefix=".writing-") as name:
        scratch = Path(name)
        yield scratch
        made, home = files_in(scratch), out.resolve()
        protected = {path.resolve() for path in inputs}
        for file in made:
            if (out / file).resolve() in protected:
                raise InputError(f"{out / file} is an input, and would be overwritten. Choose another --out.")
        for stale in ((out / file).resolve() for file in earlier):
            if stale.is_relative_to(home) and stale.is_file() and stale not in protected:
                stale.unlink()
        for file in made:
            (out / file).parent.mkdir(exist_ok=True)
            (scratch / file).replace(out / file)
