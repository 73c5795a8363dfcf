"""A sum that is not empty, in SymPy's terms, and what can be said of its value."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import sympy

from bounds.algebra.symbolic import Symbolic, to_sympy
from bounds.logic.sorts import Sort
from bounds.logic.terms import INFINITY, Relation, Sum, Variable, fresh_variable, substitute
from bounds.prover.sums.context import Context, tree_of

Side = Literal["<=", "=", ">="]

OTHER_SIDE: dict[Side, Side] = {"<=": ">=", "=": "=", ">=": "<="}


@dataclass(frozen=True, slots=True)
class Estimate:
    """The sum or coefficient is `side` this value, wherever the value is defined."""

    side: Side
    value: Symbolic
    argument: str
    rests_on: frozenset[str] = frozenset()

    def scaled(self, factor: Symbolic, sign: int) -> "Estimate":
        """The estimate of a multiple, given the factor's sign."""
        side = self.side if sign > 0 else OTHER_SIDE[self.side]
        return replace(self, side=side, value=factor * self.value)


@dataclass(frozen=True)
class Summation:
    """The sum of `term` for `k` from `lower` to `upper`, which may be SymPy's `oo`.

    Under `context` the limits are integers, `lower <= upper`, and the sum has a value.
    """

    term: Symbolic
    k: Symbolic
    lower: Symbolic
    upper: Symbolic
    context: Context

    @classmethod
    def of(cls, node: Sum, context: Context, index: Variable | None = None) -> "Summation":
        """The node, with its index named apart from every other variable."""
        index = index or fresh_variable(node.index, node, *context.facts)
        term = to_sympy(substitute(node.term, {node.index: index}))
        return cls(term, to_sympy(index), to_sympy(node.lower), to_sympy(node.upper), context)

    @property
    def index(self) -> Variable:
        """`k` as a tree."""
        return Variable(self.k.name, Sort.INTEGER)

    @property
    def infinite(self) -> bool:
        """Whether it is a series."""
        return self.upper is sympy.oo

    @cached_property
    def inside(self) -> Context:
        """The context in which `k` is any index of the sum."""
        return self.between(self.k, self.lower, self.upper)

    def between(self, x: Symbolic, lower: Symbolic, upper: Symbolic) -> Context:
        """The context in which `x` lies between two limits that have values."""
        variable, first = tree_of(x), tree_of(lower)
        last = INFINITY if upper is sympy.oo else tree_of(upper)
        assert variable is not None and first is not None and last is not None
        context = self.context.assuming(Relation(">=", variable, first))
        return context if last == INFINITY else context.assuming(Relation("<=", variable, last))

    def at(self, index: Symbolic) -> Symbolic:
        """The term at an index."""
        return self.term.subs(self.k, index)

    def added_up(self, first: Symbolic, count: int) -> Symbolic:
        """The sum of a few terms in a row."""
        return sympy.Add(*(self.at(first + i) for i in range(count)))
