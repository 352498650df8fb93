"""The error that the user can put right."""


class InputError(ValueError):
    """Bad input or an unusable machine. The message names the file, the cause and the remedy."""
