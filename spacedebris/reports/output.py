"""A command's output folder, which may also hold an earlier run's files and the user's own.

A run replaces only the files that the same command wrote and that nobody has edited. It knows them from a
hidden list of their checksums. New files have no names until all are whole, so a run that fails or is killed
while it works changes nothing. Then they are swapped in by renaming, and a swap that fails is undone. If the
process is killed during the swap itself, the next run undoes it.
"""

import io
import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Self

import msgspec

from spacedebris import files
from spacedebris.errors import InputError
from spacedebris.phrases import listed

Checksums = dict[str, str]  # by each file's name within the folder
_CLUTTER = re.compile(r"\._.*|\.DS_Store|Thumbs\.db|desktop\.ini")


class Output:
    """Use it as `with Output(out, "export") as output`, and write to `output / "name.csv"`.

    Making one checks the folder, so make it before long work, with the `names` that are sure to be written.
    """

    def __init__(
        self,
        out: str | os.PathLike[str],
        command: str,
        names: Iterable[str] = (),
        inputs: Iterable[Path] = (),
    ) -> None:
        self.folder, self._command = Path(out), command
        self._list = f".spacedebris-{command.replace(' ', '-')}.json"
        # Not hidden, so that after a kill the user sees that the output is not whole, and where the rest is.
        self._swap = self.folder / f"spacedebris-{command.replace(' ', '-')}-unfinished"
        self._inputs = {path.resolve() for path in inputs}
        self._drafts: dict[str, BinaryIO] = {}
        self._added: dict[str, tuple[int, int, str]] = {}  # each one's place in `_pack`, size and checksum
        self._drive = files.nearest_existing(self.folder)
        if not self._drive.is_dir():
            raise InputError(f"{self._drive} is a file. Give --out a folder.")
        files.nameless_file(self._drive).close()  # proves that it is writable
        if self.folder.exists():
            with files.locked(self.folder):
                self._undo_swap()
                self._replaceable(names)

    def __truediv__(self, name: str) -> "Draft":
        return Draft(self, name)

    def names(self) -> list[str]:
        """The files written so far."""
        return sorted([*self._drafts, *self._added])

    def add(self, name: str, data: bytes) -> None:
        """A whole file. These wait together in one file, since a process may have only so many open."""
        self._added[name] = self._pack.tell(), len(data), files.checksum(io.BytesIO(data))
        self._pack.write(data)

    def other_files(self) -> list[str]:
        """What the folder holds besides an earlier run's files and those that file managers leave."""
        own = {self._list, *_read_list(self.folder / self._list)}
        found = (path for path in self.folder.rglob("*") if not path.is_dir())
        names = (
            path.relative_to(self.folder).as_posix() for path in found if not _CLUTTER.fullmatch(path.name)
        )
        return sorted(set(names) - own)

    @cached_property
    def _pack(self) -> BinaryIO:
        return io.BufferedRandom(files.nameless_file(self._drive))

    def file(self, name: str) -> BinaryIO:
        if name not in self._drafts:
            self._drafts[name] = files.nameless_file(self._drive)
        return self._drafts[name]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, OSError) and not error.filename:  # as when a nameless file fills the disk
            error.filename = str(self.folder)
        try:
            if error is None:
                self._commit()
        finally:
            for draft in [*self._drafts.values(), *([self._pack] if self._added else [])]:
                draft.close()

    def _commit(self) -> None:
        checksums = {
            name: self._added[name][2] if name in self._added else files.checksum(self._drafts[name])
            for name in self.names()
        }
        self.folder.mkdir(parents=True, exist_ok=True)
        with files.locked(self.folder):
            self._undo_swap()
            earlier = self._replaceable(checksums)
            new, old = self._swap / "new", self._swap / "old"
            try:
                for name, draft in self._drafts.items():
                    (new / name).parent.mkdir(parents=True, exist_ok=True)
                    files.save_as(draft, new / name)
                for name, (start, size, _) in self._added.items():
                    (new / name).parent.mkdir(parents=True, exist_ok=True)
                    self._pack.seek(start)
                    (new / name).write_bytes(self._pack.read(size))
                new.mkdir(parents=True, exist_ok=True)
                (new / self._list).write_text(json.dumps(checksums, indent=2) + "\n", encoding="utf-8")
                # All the earlier files go, as a stale one could hold a participant who has since withdrawn.
                _move(earlier, self.folder, old)
                _move([*checksums, self._list], new, self.folder)  # the list is last: that completes the swap
            finally:
                self._undo_swap()

    def _undo_swap(self) -> None:
        """Put back the earlier files if a swap is unfinished, and in any case remove the swap's folder."""
        new, old = self._swap / "new", self._swap / "old"
        if (new / self._list).exists():
            for name, checksum in _read_list(new / self._list).items():
                if not (new / name).exists() and _is_unchanged(self.folder / name, checksum):
                    _move([name], self.folder, new)
            set_aside = [name for name in _read_list(self.folder / self._list) if (old / name).exists()]
            _move([name for name in set_aside if not os.path.lexists(self.folder / name)], old, self.folder)
            files.remove(new / self._list)  # first, so that a removal that is cut short is not undone again
        files.remove(self._swap)

    def _replaceable(self, names: Iterable[str]) -> list[str]:
        """The earlier run's files. Raises if they cannot go, or if anything else is in the way of `names`."""
        earlier = _read_list(self.folder / self._list)
        present = [name for name in sorted({*earlier, *names}) if os.path.lexists(self.folder / name)]
        foreign = [name for name in present if name not in earlier]
        parents = {self.folder / parent for name in names for parent in Path(name).parents}
        foreign += [path.name for path in parents if os.path.lexists(path) and not path.is_dir()]
        for path in (self.folder / name for name in present):
            if path.resolve() in self._inputs:
                raise InputError(f"{path} is an input, and would be overwritten. Choose another --out.")
        self._refuse(foreign, f"`{self._command}` has no record of writing {{them}}")
        for path in (self.folder / name for name in present):
            try:
                files.require_closed(path)
            except OSError as error:
                raise InputError(
                    f"Cannot replace {path}: {error.strerror}. Nothing was changed. Close the program that "
                    "has it open, or choose another --out."
                ) from error
        edited = [name for name in present if not _is_unchanged(self.folder / name, earlier[name])]
        self._refuse(edited, f"someone has edited {{them}} since `{self._command}` wrote {{them}}")
        return present

    def _refuse(self, names: list[str], reason: str) -> None:
        if names:
            paths = listed([str(self.folder / name) for name in names], 20)
            them = "them" if len(names) > 1 else "it"
            raise InputError(
                f"This would replace {paths}, but {reason.format(them=them)}. Nothing was changed. "
                f"Move or delete {them}, or choose another --out."
            )


@dataclass(frozen=True)
class Draft:
    """A file or subfolder of an output that is being written. It is used much as a Path is."""

    output: Output
    name: str

    def __truediv__(self, name: str) -> "Draft":
        return Draft(self.output, f"{self.name}/{name}")

    def open(self) -> BinaryIO:
        """The file, emptied, to write bytes to. Close it before the output's block ends."""
        file = self.output.file(self.name)
        file.seek(0)
        file.truncate()
        return os.fdopen(os.dup(file.fileno()), "r+b")

    def write_bytes(self, data: bytes) -> None:
        with self.open() as file:
            file.write(data)

    def read_bytes(self) -> bytes:
        file = self.output.file(self.name)
        file.seek(0)
        return file.read()


def _read_list(path: Path) -> Checksums:
    """A list that is missing or damaged vouches for nothing, and none for files outside its folder."""
    try:
        checksums = msgspec.json.decode(files.read_json_bytes(path), type=Checksums)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        return {}
    return {name: own for name, own in checksums.items() if not Path(name).anchor and ".." not in name}


def _is_unchanged(path: Path, checksum: str) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return files.checksum(file) == checksum


def _move(names: Iterable[str], source: Path, target: Path) -> None:
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        files.replace(source / name, target / name)
