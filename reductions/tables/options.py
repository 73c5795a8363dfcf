"""How to read a table."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any, Self, get_args

from reductions.arrays import whole_number
from reductions.errors import DataError

BLANKS = " "
DECIMAL_MARKS = {"point": ".", "comma": ","}
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "blanks": BLANKS}
CONDITIONS = ("basic", "all")

# The first certificates store every option but these, which are stored only when they are set.
_LATER = ("conditions", "missing", "cost", "balanced", "sheet")


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of the same names on the command line. None leaves a choice to the reader.

    A column is given by its name, by `first` or `last`, or by its position counted from 1.
    `cost` is `FN:FP` or a pair: the prices of a missed positive and of a false alarm.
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
    conditions: str = "basic"
    missing: tuple[str, ...] = ()
    cost: str | None = None
    balanced: bool = False
    sheet: str | None = None

    def __post_init__(self) -> None:
        # Callers in Python may give a number for a name, or one name for several.
        for name in ("label", "positive", "weight", "sheet"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, str(value))
        for name in ("ignore", "categorical", "missing"):
            value = getattr(self, name)
            items = [value] if isinstance(value, str | int | float) else value
            object.__setattr__(self, name, tuple(map(str, items)))
        if self.bins is not None:
            object.__setattr__(self, "bins", whole_number(self.bins, "bins", least=1))
        if self.conditions not in CONDITIONS:
            raise DataError(f"conditions is {self.conditions!r}, but must be basic or all")
        if self.cost is not None:
            object.__setattr__(self, "cost", "{}:{}".format(*_prices(self.cost)))
            if self.balanced:
                raise DataError("--cost and --balanced both set the prices. Keep one of them")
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

    @property
    def prices(self) -> tuple[Fraction, Fraction] | None:
        """The two numbers in `cost`."""
        return None if self.cost is None else _prices(self.cost)

    def stored(self) -> dict[str, Any]:
        """The options as a JSON object."""
        return {
            option.name: list(value) if isinstance(value, tuple) else value
            for option in fields(self)
            if (value := getattr(self, option.name)) != option.default or option.name not in _LATER
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        """From what `stored` gave. Any other key or type is refused."""
        kinds = {
            option.name: (list,) if option.default == () else get_args(option.type) or option.type
            for option in fields(cls)
        }
        needed = [name for name in kinds if name not in _LATER]
        if not set(needed) <= stored.keys() <= kinds.keys():
            raise DataError(f"expected an object with the keys {', '.join(needed)}")
        for name, value in stored.items():
            if not isinstance(value, kinds[name]):  # type: ignore[arg-type]
                raise DataError(f"{name} has a value of the wrong type")
        return cls(**stored)


def _prices(cost: object) -> tuple[Fraction, Fraction]:
    parts = cost.split(":") if isinstance(cost, str) else cost
    try:
        if isinstance(parts, Iterable):
            missed, false_alarm = map(_price, parts)
            if min(missed, false_alarm) >= 0 < missed + false_alarm:
                return missed, false_alarm
    except (ValueError, ZeroDivisionError):
        pass
    raise DataError(
        f"the cost {cost!r} is not FN:FP, such as 5:1: the prices of a missed positive and of a "
        "false alarm, which are at least 0 and not both 0"
    )


def _price(part: object) -> Fraction:
    text = str(part).lower()
    if len(text) > 60 or len(text.partition("e")[2].lstrip("+-")) > 2:
        raise ValueError
    return Fraction(text)
