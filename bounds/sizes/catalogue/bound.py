"""One formula of the catalogue, with its conditions, and its exact value."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from flint import ctx

from bounds.algebra.ties import Algebraist
from bounds.errors import FormulaError
from bounds.logic.terms import Call, Expr, Variable, free_variables
from bounds.numeric.evaluate import PRECISIONS, Point, accurate_value, enclosure, holds
from bounds.numeric.expert import consulting
from bounds.sizes.catalogue.parameters import (
    PARAMETERS,
    VARIABLES,
    Quantity,
    Setting,
    expression,
    setting,
    statement,
)

Counts: TypeAlias = Literal["examples", "noise-estimate", "points", "labels"]
Standing: TypeAlias = Literal["proved", "floor", "cited"]

MAX_DIGITS = 4000
"""The longest size that is written out. Python refuses to print or read much longer integers."""

_EXACT = 10**6  # more bits than any ball has, so only a rational will do
_TOO_LARGE = 10**MAX_DIGITS


@dataclass(frozen=True)
class Bound:
    """A size whose ceiling counts `unit`, as part of the cost that `counts` names.

    `derivation` names the file in `bounds/sizes/derivations` that proves it or its algebra.
    `reconstructed` says which part could not be checked against its source. A size that is found
    by search has its `formula` in words, a `sketch` of it in LaTeX, and the parameters it `needs`.
    """

    name: str
    formula: str
    meaning: str
    counts: Counts = "examples"
    unit: str = "examples"
    standing: Standing = "proved"
    conditions: str = ""
    derivation: str | None = None
    note: str | None = None
    reconstructed: str | None = None
    constant_known: bool = True
    sketch: str | None = None
    needs: tuple[Variable, ...] = ()

    @classmethod
    def order(
        cls, name: str, formula: str, counts: Counts, learner: str, reconstructed: str | None = None
    ) -> "Bound":
        """An order of growth, which is cited and has no known constant."""
        meaning = f"the order of growth of the {counts} that {learner} needs"
        return cls(
            name,
            formula,
            meaning,
            counts,
            unit=counts,
            standing="cited",
            reconstructed=reconstructed,
            constant_known=False,
        )

    @property
    def tree(self) -> Expr:
        """The formula as a syntax tree."""
        return expression(self.formula)

    def size(self, **parameters: Quantity) -> int:
        """The exact ceiling of the formula. Parameters that it does not use are only checked."""
        size = ceiling(self.tree, self._applicable(setting(parameters)))
        if size is None:
            raise FormulaError(f"{self.name} has more than {MAX_DIGITS} digits here")
        return size

    def approximate(self, **parameters: Quantity) -> float:
        """The value of the formula, not rounded up, for a plot or a comparison."""
        value = accurate_value(self.tree, self._applicable(setting(parameters)))
        if value is None:
            raise FormulaError(f"{self.name} cannot be evaluated here")
        return float(value)

    def obstacle(self, point: Point) -> str | None:
        """Why the bound does not apply at this point, if it does not."""
        for relation in statement(self.conditions):
            if free_variables(relation) <= point.keys() and not holds(relation, point):
                return f"needs {self.conditions}"
        missing = set(self.needs or free_variables(self.tree)) - point.keys()
        options = [f"--{PARAMETERS[v.name].option}" for v in VARIABLES if v in missing]
        return f"needs {' and '.join(options)}" if options else None

    def _applicable(self, point: Setting) -> Setting:
        if obstacle := self.obstacle(point):
            raise FormulaError(f"{self.name} {obstacle}")
        return point


def ceiling(expr: Expr, point: Point) -> int | None:
    """The exact ceiling, or None if it is unknown or too long. Raises `NoValue`."""
    rounded_up = Call("ceil", (expr,))
    # Balls alone settle all but exact ties, and are much quicker than the algebra that those need.
    for precision in PRECISIONS:
        with ctx.workprec(precision):
            if isinstance(value := enclosure(rounded_up, point), Fraction):
                break
    else:
        with consulting(Algebraist()):
            value = accurate_value(rounded_up, point, _EXACT)
    return int(value) if isinstance(value, Fraction) and abs(value) < _TOO_LARGE else None
