"""The error that this package raises for bad input."""


class RequestError(ValueError):
    """A run that cannot be made as asked. The message names the cause and what would work."""
