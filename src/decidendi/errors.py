"""The one error that users are meant to see."""


class DecidendiError(Exception):
    """Input that cannot be used. The message is one line, names the cause, and quotes no case text."""
