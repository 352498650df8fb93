"""Appending records to a new file without ever making the game wait for the disk."""

import os
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from spacedebris.errors import InputError
from spacedebris.recording.container import MAGIC, Record, seal
from spacedebris.recording.header import SUFFIX, Header


class WriteError(InputError):
    """The recording cannot begin or go on."""


@contextmanager
def recording_in(folder: Path) -> Iterator[None]:
    """Explain a failure to make something in the folder."""
    try:
        yield
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise WriteError(
            f"cannot record in {folder}: {cause}. Put that right, or choose another folder."
        ) from error


class Writer:
    """Creates the file and writes its header at once, so that a bad folder is found before play.

    One thread writes and another syncs, so a slow sync delays neither the game nor the next write.
    """

    def __init__(self, folder: Path, header: Header, stem: str | None = None) -> None:
        self.path = folder / f"{stem or header.stem()}{SUFFIX}"
        fields = msgspec.to_builtins(header)
        try:
            msgspec.convert(fields, Header)  # as the reader will
        except msgspec.ValidationError as error:
            raise WriteError(f"cannot record {self.path}, as its header is not valid: {error}") from error
        start, self._checksum = seal({"type": "header", **fields}, 0)
        with recording_in(folder):
            self._file = _create(self.path, MAGIC + start)
        self._files = [self._file]
        self._error: OSError | None = None
        self._to_write: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._to_sync: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._threads = [self._serve(self._to_write, self._write), self._serve(self._to_sync, self._sync)]
        self._to_sync.put(b"")

    def append(self, *records: Record) -> None:
        """Queue records, each with a `type`. Raises WriteError if an earlier one could not be written."""
        self.check()
        parts = []
        for record in records:
            data, self._checksum = seal(record, self._checksum)
            parts.append(data)
        self._to_write.put(b"".join(parts))

    def check(self) -> None:
        if self._error:
            raise WriteError(
                f"cannot go on writing {self.path}: {self._error.strerror}. What was written before is still "
                "readable. Free some space or choose another folder."
            ) from self._error

    def close(self, end: Record | None) -> None:
        """Write the end record's fields, if any, and wait until all is on the disk."""
        if end is not None and not self._error:
            self.append({"type": "end", **end})
        for jobs, thread in zip((self._to_write, self._to_sync), self._threads, strict=True):
            jobs.put(None)
            thread.join()
        for file in self._files:
            with suppress(OSError):  # only a write that has already failed can fail here
                file.close()
        self.check()

    def _serve(
        self, jobs: queue.SimpleQueue[bytes | None], work: Callable[[bytes], None]
    ) -> threading.Thread:
        def loop() -> None:
            try:
                for job in iter(jobs.get, None):
                    work(job)
            except OSError as error:
                self._error = error

        thread = threading.Thread(target=loop, daemon=True)
        thread.start()
        return thread

    def _write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()
        if os.fstat(self._file.fileno()).st_nlink == 0:
            # Its folder was removed, and the open file is now the only copy.
            self._file.seek(0)
            self._file = _create(self.path, self._file.read())
            self._files.append(self._file)
        if self._to_sync.empty():
            self._to_sync.put(b"")

    def _sync(self, _: bytes) -> None:
        os.fsync(self._file.fileno())


def _create(path: Path, start: bytes) -> BinaryIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("x+b")
    try:
        file.write(start)
        file.flush()
    except OSError:
        with suppress(OSError):
            file.close()
        path.unlink()
        raise
    return file
