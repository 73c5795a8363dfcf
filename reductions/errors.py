"""The error that this package raises for bad input."""


class DataError(ValueError):
    """A sample, file or option that cannot be used. The message names the place and the cause."""
