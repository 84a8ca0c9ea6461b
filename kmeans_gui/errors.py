"""The one kind of error that is meant for users."""


class InputError(ValueError):
    """Bad input. The message names the cause."""

    def __init__(self, text: str, option: str = "") -> None:
        super().__init__(text)
        self.option = option  # of the command line, which would mend it
