"""The error that this package raises for bad input."""


class FormulaError(ValueError):
    """A derivation, formula or parameter that cannot be used. The message names place and cause."""
