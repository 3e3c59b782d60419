"""The one error that users see."""


class Refused(Exception):
    """Raised when something was not done, and nothing changed.

    `reason` is a translation's key, and `details` fill its blanks.
    """

    def __init__(self, reason: str, /, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
