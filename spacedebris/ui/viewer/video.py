"""Writes a recording as a video file, with no display."""

import io
import math
import mmap
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from spacedebris import files
from spacedebris.errors import InputError
from spacedebris.recording import Progress, Session
from spacedebris.scene.theme import HEIGHT, WIDTH
from spacedebris.sim import TICKS_PER_SECOND
from spacedebris.ui.drawing.canvas import SurfaceCanvas
from spacedebris.ui.settings import Settings
from spacedebris.ui.viewer.layout import Layout
from spacedebris.ui.viewer.playback import Playback, require_play

FRAME_RATE = 30
_H264 = "libx264", {"preset": "veryfast", "crf": "20"}
_VP9 = "libvpx-vp9", {"deadline": "realtime", "cpu-used": "8", "crf": "30", "b": "0"}
_NO_CRC = {"write_crc32": "0"}  # Matroska's own checksums would not hold once the comment is filled in
FORMATS = {
    ".mp4": ("mp4", {}, _H264),
    ".mkv": ("matroska", _NO_CRC, _H264),
    ".mov": ("mov", {}, _H264),
    ".webm": ("webm", _NO_CRC, _VP9),
}
BT709, LIMITED_RANGE = 1, 1  # FFmpeg's numbers for them

# A video's comment holds the file's own checksum, which shows that it is ours and has not been edited.
_SEAL = b"SpaceDebris checksum "
_BLANK = b"0" * 24  # stands for the checksum while that is computed


def write_video(
    session: Session,
    out: Path,
    start: float = 0,
    end: float = math.inf,
    overlay: bool = False,
    progress: Progress | None = None,
) -> None:
    """The game from `start` to `end` seconds. The file appears only once it is whole.

    It replaces only a video that this function wrote and nobody has edited.
    """
    try:
        import av
    except ImportError as error:
        raise InputError('Writing video needs PyAV. Install it with: pip install "av>=14"') from error
    if out.suffix.lower() not in FORMATS or out.is_dir():
        raise InputError(f"cannot write {out}: a video's name must end in {', '.join(FORMATS)}")
    playback = Playback(session, Settings())
    ticks = ticks_between(session, start, end)[:: TICKS_PER_SECOND // FRAME_RATE]
    container, container_options, (codec, options) = FORMATS[out.suffix.lower()]
    try:
        _require_replaceable(out)
        with io.BufferedRandom(files.nameless_file(files.nearest_existing(out.parent))) as draft:
            with av.open(draft, "w", container, container_options=container_options) as file:
                file.metadata["comment"] = (_SEAL + _BLANK).decode()
                stream = file.add_stream(codec, FRAME_RATE, options, width=WIDTH, height=HEIGHT)
                assert isinstance(stream, av.VideoStream)
                colours = stream.codec_context
                colours.pix_fmt = "yuv420p"
                colours.colorspace = colours.color_primaries = colours.color_trc = BT709
                colours.color_range = LIMITED_RANGE
                converter = av.video.reformatter.VideoReformatter()
                for done, pixels in enumerate(_pictures(playback, ticks, overlay), 1):
                    frame = av.VideoFrame.from_ndarray(pixels, format="bgra")
                    frame = converter.reformat(
                        frame, format="yuv420p", dst_colorspace=BT709, dst_color_range=LIMITED_RANGE
                    )
                    file.mux(stream.encode(frame))
                    if progress:
                        progress(done, len(ticks))
                file.mux(stream.encode(None))
            _seal(draft)
            _require_replaceable(out)
            out.parent.mkdir(parents=True, exist_ok=True)
            with files.scratch_folder(out.parent) as scratch:
                files.save_as(draft, scratch / out.name)
                files.replace(scratch / out.name, out)
    except (OSError, av.FFmpegError) as error:
        cause = error.__context__ if isinstance(error.__context__, OSError) else error  # PyAV wraps it
        raise InputError(
            f"cannot write {out}: {cause.strerror}. Close it if it is open, or choose another place."
        ) from error


def _seal(file: BinaryIO) -> None:
    file.flush()
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as contents:
        place, checksum = contents.find(_SEAL) + len(_SEAL), files.checksum(contents)
    file.seek(place)
    file.write(checksum.encode())


def _is_sealed(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY) as contents:
        start = contents.find(_SEAL) + len(_SEAL)
        place = slice(start, start + len(_BLANK))
        if start < len(_SEAL) or place.stop > len(contents):
            return False
        stated, contents[place] = contents[place], _BLANK  # in memory only
        return files.checksum(contents).encode() == stated


def _require_replaceable(out: Path) -> None:
    if not os.path.lexists(out):
        return
    if not _is_sealed(out):
        raise InputError(
            f"This would replace {out}, but `watch --video` has no record of writing it as it is now. "
            "Nothing was changed. Move or delete it, or choose another name."
        )
    files.require_closed(out)


def ticks_between(session: Session, start: float, end: float) -> range:
    require_play(session)
    length = session.ticks / TICKS_PER_SECOND
    if not 0 <= start < length:
        raise InputError(f"{session.path} lasts {length:.1f} s, so it cannot start at {start:g} s")
    if not start < end:
        raise InputError(f"the end ({end:g} s) must come after the start ({start:g} s)")
    return range(int(start * TICKS_PER_SECOND), math.ceil(min(end * TICKS_PER_SECOND, session.ticks)))


def _pictures(playback: Playback, ticks: range, overlay: bool) -> Iterator[np.ndarray]:
    canvas, layout = SurfaceCanvas(), Layout(playback, overlay=True)
    for tick in ticks:
        playback.seek(tick)
        if overlay:
            layout.draw(canvas, blend=1, speed=1, playing=True)
        else:
            playback.view.draw(canvas)
        yield np.frombuffer(canvas.surface.get_buffer().raw, np.uint8).reshape(HEIGHT, WIDTH, 4)
