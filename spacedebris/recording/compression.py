"""The compressed parts of a second's record, and the limit on what they may inflate to."""

from zlib_ng import zlib_ng

from spacedebris.recording.game import Second

INFLATED_BYTES_PER_TICK = 32 << 10


class PackingError(ValueError):
    """The checksum held, but the bytes inside are not what a recorder writes."""

    def __str__(self) -> str:
        return f"a record passes its checksum, but {self.args[0]}"


def deflate(data: bytes) -> bytes:
    return zlib_ng.compress(data)


def inflate(data: bytes, second: Second) -> bytes:
    limit = INFLATED_BYTES_PER_TICK * len(second.commands) + 4096
    inflater = zlib_ng.decompressobj()
    try:
        inflated = inflater.decompress(data, limit)
    except zlib_ng.error as error:  # type: ignore[misc]  # its stub calls the class an instance
        raise PackingError("its compressed data is broken") from error
    if not inflater.eof:
        raise PackingError("its compressed data is cut, or inflates past the limit")
    return inflated
