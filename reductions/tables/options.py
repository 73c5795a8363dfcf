"""How to read a table."""

from dataclasses import dataclass

from reductions.arrays import whole_number
from reductions.errors import DataError

BLANKS = " "
DECIMAL_MARKS = {"point": ".", "comma": ","}
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "blanks": BLANKS}


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of the same names on the command line. None leaves a choice to the reader.

    A column is given by its name, by `first` or `last`, or by its position counted from 1.
    """

    label: str | None = None
    positive: str | None = None
    weight: str | None = None
    ignore: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    negations: bool = False
    bins: int | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        # Callers in Python may give a number for a name, or one name for several.
        for name in ("label", "positive", "weight"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, str(value))
        for name in ("ignore", "categorical"):
            value = getattr(self, name)
            columns = [value] if isinstance(value, str | int) else value
            object.__setattr__(self, name, tuple(map(str, columns)))
        if self.bins is not None:
            object.__setattr__(self, "bins", whole_number(self.bins, "bins", least=1))
        if self.decimal not in (None, *DECIMAL_MARKS):
            raise DataError(f"decimal is {self.decimal!r}, but must be point or comma")
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise DataError(
                f"the separator {self.separator!r} is neither one of {', '.join(SEPARATORS)} "
                "nor another single character"
            )

    @property
    def delimiter(self) -> str | None:
        """The character that `separator` names."""
        return None if self.separator is None else SEPARATORS.get(self.separator, self.separator)
