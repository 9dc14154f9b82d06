"""Failures that a person can act on. Each carries one short message that names the cause."""


class CribbageError(Exception):
    """Something could not be done. The arguments are sentences, or the path of a file."""

    def __str__(self) -> str:
        return " ".join(map(str, self.args))


class Unreadable(CribbageError):
    """Text or data does not say what it should."""


class Illegal(CribbageError):
    """The meaning is clear, but the rules do not allow it."""
