"""The one kind of error that is meant for users."""


class InputError(ValueError):
    """Bad input. The message names the cause."""
