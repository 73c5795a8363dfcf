"""The parameters that the bounds are written in, and their ranges."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import TypeAlias

from bounds.errors import FormulaError
from bounds.language.plain import read_expression, read_statement
from bounds.logic.sorts import Sort
from bounds.logic.terms import Expr, Statement, Variable
from bounds.numeric.evaluate import holds
from bounds.sizes.probability.digits import brief

Quantity: TypeAlias = int | float | Fraction | Decimal
Setting: TypeAlias = Mapping[Variable, Fraction]


@dataclass(frozen=True)
class Parameter:
    """A variable of the catalogue, its range, and the option that gives it."""

    variable: Variable
    range: str
    option: str


EPS, DELTA, ETA = Variable("eps"), Variable("delta"), Variable("eta")
RULES, DIMENSION, CLAUSES = (
    Variable("N", Sort.INTEGER),
    Variable("d", Sort.INTEGER),
    Variable("M", Sort.INTEGER),
)
SAMPLES = Variable("m", Sort.INTEGER)

PARAMETERS = {
    parameter.variable.name: parameter
    for parameter in (
        Parameter(EPS, "0 < eps < 1", "eps"),
        Parameter(DELTA, "0 < delta < 1", "delta"),
        Parameter(ETA, "0 <= eta < 1/2", "eta"),
        Parameter(RULES, "N >= 1", "rules"),
        Parameter(DIMENSION, "d >= 1", "dim"),
        Parameter(CLAUSES, "M >= 1", "clauses"),
        Parameter(Variable("r", Sort.INTEGER), "r >= 1", "r"),
        Parameter(Variable("XTD"), "XTD > 0", "XTD"),
    )
}
VARIABLES = tuple(parameter.variable for parameter in PARAMETERS.values())


@cache
def expression(text: str) -> Expr:
    """The tree of a formula in the parameters and m."""
    return read_expression(text, (*VARIABLES, SAMPLES))


@cache
def statement(text: str) -> Statement:
    """The relations of a statement in the parameters. An empty text has none."""
    return read_statement(text, (*VARIABLES, SAMPLES)) if text else ()


def exact(name: str, quantity: Quantity) -> Fraction:
    """The quantity as a rational. The float 0.1 is taken as it is typed, for 1/10."""
    try:
        return Fraction(str(quantity) if isinstance(quantity, float) else quantity)
    except (ArithmeticError, TypeError, ValueError):
        raise FormulaError(f"{name} is {quantity!r}; expected a finite number") from None


def setting(values: Mapping[str, Quantity | None]) -> Setting:
    """The values that are not None, made exact and held to their ranges."""
    found = {}
    for name, quantity in values.items():
        if quantity is None:
            continue
        parameter = PARAMETERS[name]
        number = exact(parameter.option, quantity)
        point = {parameter.variable: number}
        if parameter.variable.integer and number.denominator != 1:
            raise FormulaError(f"{parameter.option} = {brief(number)} is not a whole number")
        if not all(holds(relation, point) for relation in statement(parameter.range)):
            raise FormulaError(
                f"{parameter.option} = {brief(number)} is out of range: it needs {parameter.range}"
            )
        found.update(point)
    return found
