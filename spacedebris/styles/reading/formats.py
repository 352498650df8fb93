"""The file formats that hold tables. Each gives rows of text, of which one near the top is the header."""

import codecs
import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import chardet

from spacedebris.errors import InputError
from spacedebris.styles.reading.options import ReadOptions
from spacedebris.styles.reading.workbooks import read_workbook, unpacked_size

MAX_BYTES = 2**30
MAX_COLUMNS = 5000
MAX_TITLE_LINES = 50
LONGEST_PREFIX = 1000  # characters in the keys above a nested JSON value, which its header repeats
SEPARATORS = ",;\t|"
# Unicode scores above this. A few names in a legacy encoding score far below it, and are often misread.
CONFIDENT = 0.8

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", *JSON, *WORKBOOKS)
ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".tgz")

Row = list[str]


class NoHeaderError(InputError):
    """A readable file, but not the kind of table that was wanted."""


class Candidate(NamedTuple):
    """One way to read a file: a row that may be the header, and the rows under it."""

    header: Row
    rows: Callable[[], Iterator[Row]]
    place: Callable[[int], str]  # Where the user finds a row, such as "line 7".
    worksheet: str = ""


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def refuse_archive(path: Path) -> None:
    if suffix_of(path) in ARCHIVES:
        raise InputError(f"{path} is an archive. Unpack it (unzip it), and give the folder or file inside.")


def possible_tables(path: Path, options: ReadOptions) -> Iterator[Candidate]:
    refuse_archive(path)
    if not (data := _read(path)):
        return iter(())
    if suffix_of(path) in WORKBOOKS or data.startswith(b"PK\x03\x04"):
        return _worksheets(path, data)
    lines = partial(_lines, path, data, _encoding(path, data, options))
    if suffix_of(path) in JSON or next(lines(), "").startswith(('{"', '[{"')):
        return _json(path, "".join(lines()))
    return _delimited(path, lines)


def _read(path: Path) -> bytes:
    data = io.BytesIO()
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            # One read of MAX_BYTES would reserve that much, however small the file.
            while block := file.read(2**20):
                data.write(block)
                _limit_size(path, data.tell())
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file ({error}). Copy or compress it again.") from None
    return data.getvalue()


def _limit_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path} holds more than 1 GB of text. Split it into several files.")


def _encoding(path: Path, data: bytes, options: ReadOptions) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1)
    name, own, general = found["encoding"] or "", options.encoding_of(path), options.encodings.get("")
    is_unicode = name.lower().startswith("utf")
    # A few Chinese characters can be valid UTF-8 by chance. A byte order mark or UTF-16 is no accident.
    if own and name == "utf-8":
        return own
    if general and name == "utf-8" and _reads_as_pairs(data, general):
        raise InputError(
            f"{path} is valid both as {general} and as UTF-8, so a name could be garbled. "
            f'Say which it is: --encoding "{path.name}={general}", or "{path.name}=utf-8".'
        )
    # One command may read a UTF-8 file beside a legacy one.
    if (given := own or general) and not is_unicode:
        return given
    if not name:
        raise InputError(
            f"{path} is not a text file. Unpack it if it is an archive. If it is text, give --encoding."
        )
    if found["confidence"] < CONFIDENT:
        raise InputError(
            f"{path}, {_first_foreign_line(data)}: the text encoding is ambiguous, so a name could be "
            f'garbled. Give --encoding "{path.name}=cp1252" if it is Western European, or else cp1250 '
            "(Central European), cp1251 (Cyrillic), cp932 (Japanese), gbk (Chinese) or cp949 (Korean), "
            "or save it as 'CSV UTF-8'."
        )
    return name


def _reads_as_pairs(data: bytes, encoding: str) -> bool:
    """Whether it is valid in this legacy encoding, with characters of more than one byte."""
    with suppress(UnicodeError):
        return "utf-8" not in codecs.lookup(encoding).name and len(data.decode(encoding)) < len(data)
    return False


def _first_foreign_line(data: bytes) -> str:
    lines = enumerate(io.TextIOWrapper(io.BytesIO(data), "latin-1"), 1)
    number, line = next(((number, line) for number, line in lines if not line.isascii()), (1, ""))
    start = max(0, len(re.split(r"[^\0-\x7f]", line)[0]) - 80)
    return f"line {number} ({line[start : start + 160].strip()!a})"


def _lines(path: Path, data: bytes, encoding: str) -> Iterator[str]:
    def blocks() -> Iterator[list[str]]:
        text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
        try:
            while block := text.readlines(2**16):
                yield block
        except UnicodeError:
            raise InputError(
                f"{path} is not all in the text encoding {encoding}. "
                "Give another --encoding, or save it as 'CSV UTF-8'."
            ) from None

    return chain.from_iterable(blocks())


def _delimited(path: Path, lines: Callable[[], Iterator[str]]) -> Iterator[Candidate]:
    csv.field_size_limit(MAX_BYTES)  # Experiments keep whole pages and drawings in one cell.

    def reader(skip: int, separator: str) -> Any:
        return csv.reader(
            islice(lines(), skip, None), delimiter=separator, skipinitialspace=True, strict=True
        )

    def rows(skip: int, separator: str) -> Iterator[Row]:
        try:
            yield from reader(skip, separator)
        except csv.Error as error:
            remedy = "Check that its quotation marks are in pairs."
            raise InputError(f"{path}, {place(skip, separator, MAX_BYTES)}: {error}. {remedy}") from None

    def place(skip: int, separator: str, row: int) -> str:
        """Reads the file again, since a cell may span lines and only an error needs the number."""
        again, line = reader(skip, separator), 0
        with suppress(csv.Error):
            for _ in islice(again, row):
                line = again.line_num
        return f"line {skip + line + 1}"

    for number, line in enumerate(islice(lines(), MAX_TITLE_LINES), 1):
        for separator in [each for each in SEPARATORS if each in line] or ",":
            header = next(csv.reader([line[:200_000]], delimiter=separator, skipinitialspace=True), [])
            yield Candidate(header, partial(rows, number, separator), partial(place, number, separator))


def _worksheets(path: Path, data: bytes) -> Iterator[Candidate]:
    try:
        _limit_size(path, unpacked_size(data))
        sheets = read_workbook(path, data)
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in the reader, as for an impossible date, is no Exception.
        raise InputError(
            f"{path} is not a readable workbook ({error}). Save the table alone in a new workbook, without "
            "a password. If it is an archive, unpack it."
        ) from None

    def rows(name: str, skip: int) -> Iterator[Row]:
        return (list(map(_text, row)) for row in sheets[name][skip:])

    def place(name: str, skip: int, row: int) -> str:
        return f"sheet {name!r}, row {skip + row + 1}"

    for name in sheets:
        for number, header in enumerate(islice(rows(name, 0), MAX_TITLE_LINES), 1):
            yield Candidate(header, partial(rows, name, number), partial(place, name, number), name)


def _json(path: Path, text: str) -> Iterator[Candidate]:
    """A record on each line, or one list of records. The keys of nested objects are joined with dots."""
    try:
        word, outer, numbered = _records(path, text)
        shared = dict(_flattened(outer))
        records = {number: dict(_flattened(record)) for number, record in numbered}
    except RecursionError:
        raise InputError(f"{path} is nested too deeply. Write one flat object for each event.") from None
    header = list(dict.fromkeys(key for record in (shared, *records.values()) for key in record))
    blanks = [shared.get(key, "") for key in header]
    yield Candidate(
        header,
        lambda: (list(map(record.get, header, blanks)) for record in records.values()),
        lambda row: f"{word} {list(records)[row]}",
    )


def _records(path: Path, text: str) -> tuple[str, dict[str, Any], Iterator[tuple[int, dict[str, Any]]]]:
    """What a record is called, the keys that hold for all of them, and each with its number."""

    def each_line() -> Iterator[tuple[int, dict[str, Any]]]:
        for number, line in enumerate(io.StringIO(text, newline=None), 1):
            try:
                if line.strip():
                    yield number, {**json.loads(line)}
            except (ValueError, TypeError):
                cause = "it is not one whole JSON object. Correct the line or remove it."
                raise InputError(f"{path}, line {number}: {cause}") from None

    try:
        whole = json.loads(text)
    except ValueError:
        return "line", {}, each_line()
    # The list may be wrapped, as in {"statements": [...]}, whose other keys hold for every record.
    outer = whole if isinstance(whole, dict) else {"": whole}
    lists = [key for key, own in outer.items() if isinstance(own, list) and own and isinstance(own[0], dict)]
    inner = outer.pop(lists[0]) if len(lists) == 1 else [{}]
    return "record", outer, ((n, each) for n, each in enumerate(inner, 1) if isinstance(each, dict))


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    if len(prefix) > LONGEST_PREFIX:
        raise RecursionError
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, _text(value)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))  # A workbook holds the id 7 as 7.0.
    text = "" if value is None else str(value)
    # JSON can hold half of an emoji, which no report could write.
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
