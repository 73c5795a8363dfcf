"""Option types and options that several commands share."""

import re
from fractions import Fraction

import click

from verify.cli.guard import OutputFile

MAX_DIGITS = 4000

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,9})?"
_POWER = rf"({_DECIMAL})(?:(?:\^|\*\*)(?:([-+]?\d{{1,9}})|\(([-+]?\d{{1,9}})\)))?"
_NUMBER = re.compile(rf"([-+]?){_POWER}(?:/{_POWER})?", re.ASCII)


def _power(base: str, exponent: int) -> Fraction:
    mantissa, _, scale = base.lower().partition("e")
    if len(mantissa) + abs(int(scale or 0)) > MAX_DIGITS:
        raise OverflowError
    value = Fraction(base)
    bits = max(value.numerator, value.denominator).bit_length() - 1
    if bits * abs(exponent) > 2 * MAX_DIGITS:
        raise OverflowError
    return value**exponent


class Exact(click.ParamType[Fraction | int | float]):
    """A rational, typed as `0.05`, `5e-2`, `1/20` or `2^20`."""

    name = "number"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> Fraction | int | float:
        match = _NUMBER.fullmatch(str(value).strip())
        if match is None:
            self.fail(f"{value!r} is not a number such as 0.05, 5e-2, 1/20 or 2^20", param, ctx)
        try:
            top = _power(match[2], int(match[3] or match[4] or 1))
            number = top / _power(match[5] or "1", int(match[6] or match[7] or 1))
        except ZeroDivisionError:
            self.fail(f"{value!r} divides by zero", param, ctx)
        except OverflowError:
            self.fail(f"{str(value)[:40]!r} has too many digits", param, ctx)
        return -number if match[1] == "-" else number


class Whole(Exact):
    """An exact number that must be an integer, and at least `minimum` if that is set."""

    name = "integer"

    def __init__(self, minimum: int | None = None) -> None:
        self.minimum = minimum

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        number = super().convert(value, param, ctx)
        if number != int(number):
            self.fail(f"{value} is not a whole number", param, ctx)
        if self.minimum is not None and number < self.minimum:
            self.fail(f"{value} is out of range: it must be at least {self.minimum}", param, ctx)
        return int(number)


class Seconds(Exact):
    """A positive time. The system's timers overflow on long ones, so it is cut to three weeks."""

    name = "seconds"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        number = super().convert(value, param, ctx)
        if number <= 0:
            self.fail(f"{value} is out of range: it must be above 0", param, ctx)
        return float(min(number, 21 * 24 * 3600))


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
html_option = click.option(
    "--html", type=OutputFile(), help="Also write a page that works offline."
)
seed_option = click.option(
    "--seed", type=Whole(0), default=0, show_default=True, help="The same seed gives the same run."
)
