"""Participant ids and raters' names: text, compared without regard to letter case."""

import re
import unicodedata

from spacedebris.errors import InputError

LONGEST = 40
_FORBIDDEN = '<>:"/\\|?*'
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com\d|lpt\d) *(\..*)?")
_JOINERS = "\u200c\u200d"  # Invisible, but part of ordinary spelling in Persian and the Indic scripts.


def key_of(name: str) -> str:
    """The form in which two spellings of one name are equal. It also names a participant's folder."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).strip()


def checked_name(text: str, what: str) -> str:
    """`text` without stray spaces, provided that it is short and visible."""
    name = unicodedata.normalize("NFC", text).strip()
    if not name.strip(_JOINERS):
        raise InputError(f"The {what} is empty. Type one.")
    if len(name) > LONGEST:
        raise InputError(f"The {what} {name[:LONGEST]!r}… is too long. Use at most {LONGEST} characters.")
    if not all(char.isprintable() or char in _JOINERS for char in name):
        raise InputError(f"The {what} {name!r} contains an invisible character. Type it instead of pasting.")
    return name


def checked_id(text: str) -> str:
    """A participant id that is a safe folder name on Windows, macOS and Linux."""
    name = checked_name(text, "participant id")
    key = key_of(name)
    if bad := [char for char in key if char in _FORBIDDEN]:
        cause = f"it contains {bad[0]}"
    elif key.startswith(".") or key.endswith("."):
        cause = "it begins or ends with a dot"
    elif _WINDOWS_DEVICE.fullmatch(key):
        cause = "Windows reserves that name"
    else:
        return name
    raise InputError(
        f"The participant id '{name}' cannot name a folder: {cause}. Use letters, digits, - and _, as in p01."
    )


def in_natural_order(name: str) -> list[str | int]:
    """A sort key that puts p2 before p10."""
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"(\d+)", key_of(name)))]
