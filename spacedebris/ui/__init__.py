"""The window, input, drawing, sound and screens. This is the only package that imports pygame."""

import os
import sys

from spacedebris.errors import InputError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

try:
    from pygame import IS_CE  # noqa: F401
except ImportError as error:
    raise InputError(
        "The game needs pygame-ce, which is missing or has been overwritten by the older 'pygame' package "
        "(the two install into the same folder). Repair it with:\n"
        f'  "{sys.executable}" -m pip uninstall -y pygame pygame-ce\n'
        f'  "{sys.executable}" -m pip install "pygame-ce<3"'
    ) from error
