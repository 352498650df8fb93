"""Coverage-guided fuzzing of the recording reader, in front of the checksums and behind them.

pip install atheris
python benchmarks/fuzz_reader.py -max_total_time=300 -len_control=0 -max_len=64 -rss_limit_mb=1024 -timeout=5

An input is a list of edits to a good recording. A crash is saved as `crash-*`; pass it to run it again.
"""

import os
import sys
import tempfile
import zlib
from pathlib import Path

import atheris
import msgpack

os.environ["SPACEDEBRIS_UNCOMPILED"] = "1"  # so that the rules are instrumented too
with atheris.instrument_imports(include=["spacedebris"]):
    import spacedebris
    import spacedebris.recording.comparing  # these two would be imported too late to be instrumented
    import spacedebris.recording.replay
    from spacedebris.errors import InputError
    from spacedebris.recording import Header, record_game
    from spacedebris.recording.container import MAGIC, seal
    from spacedebris.reports.export import export
    from spacedebris.sim import Rules, command

SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)


def originals():
    header = Header(seed=1, settings=Rules(seconds=2).as_dict())
    shooter = record_game(FOLDER, header, lambda world: command(world.tick // 20 % 3 - 1, 0, True))
    dots = Path(__file__).parents[1] / "tests/data/format-1-dots.sdrec"
    return [shooter.read_bytes(), dots.read_bytes()]


def splice(data, source):
    at = source.ConsumeIntInRange(0, len(data))
    new = source.ConsumeBytes(source.ConsumeIntInRange(0, 4))
    return (
        data[:at] + new + data[at + (len(new) if source.ConsumeBool() else source.ConsumeIntInRange(0, 16)) :]
    )


def edit(value, source):
    """Change something inside `value`: within its maps, and within its compressed bytes."""
    choice = source.ConsumeIntInRange(0, 15)
    if isinstance(value, dict | list) and value and choice < 14:
        key = source.PickValueInList(list(value) if isinstance(value, dict) else list(range(len(value))))
        if choice == 13:
            del value[key]
        else:
            value[key] = edit(value[key], source)
        return value
    if isinstance(value, bytes) and choice < 14:
        try:
            return zlib.compress(splice(zlib.decompress(value), source))
        except zlib.error:
            return splice(value, source)
    if isinstance(value, int) and choice < 14:
        return source.ConsumeInt(source.PickValueInList([1, 1, 2, 4, 8]))
    return source.PickValueInList(
        [None, True, 1.5, 2**64 - 1, [], {}, b"", source.ConsumeUnicodeNoSurrogates(8)]
    )


def harmed(source):
    data = source.PickValueInList(ORIGINALS)
    if source.ConsumeIntInRange(0, 9) == 0:
        return splice(data, source)
    unpacker = msgpack.Unpacker()
    unpacker.feed(data)
    records = [item for item in unpacker if isinstance(item, dict)]
    for _ in range(source.ConsumeIntInRange(1, 3)):
        index = source.ConsumeIntInRange(0, len(records) - 1)
        records[index] = edit(records[index], source)
    data, checksum = MAGIC, 0
    for record in records:
        sealed, checksum = seal(record, checksum)
        data += sealed
    return data


def read_everything(data):
    path = FOLDER / "fuzzed.sdrec"
    path.write_bytes(harmed(atheris.FuzzedDataProvider(data)))
    spacedebris.verify(path, deep=True)  # never raises
    try:
        for entities in (False, True):
            export(path, FOLDER / "tables", entities)
        session = spacedebris.load(path)
        for kind in ("grid", "holistic"):
            session.words(kind, interval_ms=100)
            session.words(kind)
    except InputError:
        pass


ORIGINALS = originals()
atheris.Setup(sys.argv, read_everything)
atheris.Fuzz()
