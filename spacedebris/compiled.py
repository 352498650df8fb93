"""Which modules mypyc compiles, and a guard against running a build that is older than its source.

An editable install compiles in place, and Python prefers an extension to the source beside it.
"""

import hashlib
import os
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path

PACKAGE = Path(__file__).parent
FOLDERS = [PACKAGE / "sim", PACKAGE / "bots"]
STAMP = PACKAGE / "compiled.sha256"  # written by the build


def sources() -> list[Path]:
    return [path for folder in FOLDERS for path in sorted(folder.glob("*.py")) if path.stem != "__init__"]


def fingerprint() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources())).hexdigest()


def prefer_source_if_stale() -> None:
    """Import the source instead of the build after an edit, or if SPACEDEBRIS_UNCOMPILED is set."""
    if not os.environ.get("SPACEDEBRIS_UNCOMPILED"):
        if not STAMP.exists():
            pass  # extensions without a stamp are of unknown age
        elif STAMP.read_text(encoding="ascii") == fingerprint():
            return
        else:
            print(
                "The simulation's source has changed since it was compiled, so it runs uncompiled and "
                "slowly. To compile it again: pip install -e .",
                file=sys.stderr,
            )
    for folder in map(str, FOLDERS):
        sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, SOURCE_SUFFIXES))
