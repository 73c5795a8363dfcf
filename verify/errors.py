"""The errors that this package raises for bad input."""


class RequestError(ValueError):
    """A run that cannot be made as asked. The message names the cause and what would work."""


class LearnerError(RequestError):
    """A user's learner raised an error, or returned something that cannot be read."""
