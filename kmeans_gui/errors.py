"""The one kind of error that is meant for users."""


class InputError(ValueError):
    """Bad input. The message names the cause; `field` names the setting it belongs beside."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
