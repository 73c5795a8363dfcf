"""The syntax tree of formulas.

Nothing is simplified on construction: `x/x` stays a quotient, so that the points at which a
formula has no value can be read off its tree.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

Operator: TypeAlias = Literal["+", "-", "*", "/", "^"]
Comparison: TypeAlias = Literal["<", "<=", "=", "!=", ">=", ">"]
Function: TypeAlias = Literal[
    "ln", "log2", "exp", "sqrt", "ceil", "floor", "abs", "min", "max", "binomial"
]


@dataclass(frozen=True, slots=True)
class Number:
    """An exact rational. The readers make only non-negative ones; other code may make any."""

    value: Fraction


@dataclass(frozen=True, slots=True)
class Variable:
    """A real or integer unknown."""

    name: str
    integer: bool = False


@dataclass(frozen=True, slots=True)
class Constant:
    """`e`, `pi`, or `oo`, which stands only as the upper limit of a sum."""

    name: Literal["e", "pi", "oo"]


@dataclass(frozen=True, slots=True)
class Negation:
    """A leading minus."""

    operand: "Expr"


@dataclass(frozen=True, slots=True)
class Binary:
    """One of the five arithmetic operations."""

    op: Operator
    left: "Expr"
    right: "Expr"


@dataclass(frozen=True, slots=True)
class Call:
    """A built-in function. `min` and `max` take two or more arguments, and `binomial` two."""

    function: Function
    args: tuple["Expr", ...]


@dataclass(frozen=True, slots=True)
class Sum:
    """The sum of `term` as the integer `index` runs from `lower` to `upper`, or 0 if empty."""

    term: "Expr"
    index: Variable
    lower: "Expr"
    upper: "Expr"


Expr: TypeAlias = Number | Variable | Constant | Negation | Binary | Call | Sum

INFINITY = Constant("oo")

_OPPOSITE: dict[Comparison, Comparison] = {
    "<": ">=",
    "<=": ">",
    "=": "!=",
    "!=": "=",
    ">=": "<",
    ">": "<=",
}


@dataclass(frozen=True, slots=True)
class Relation:
    """A comparison of two expressions."""

    op: Comparison
    left: Expr
    right: Expr

    def negated(self) -> "Relation":
        """The relation that holds exactly where this one has a value and is false."""
        return Relation(_OPPOSITE[self.op], self.left, self.right)

    def map(self, change: Callable[[Expr], Expr]) -> "Relation":
        """The same comparison between the changed sides."""
        return Relation(self.op, change(self.left), change(self.right))


Statement: TypeAlias = tuple[Relation, ...]
"""A conjunction: `0 < eps < 1, N >= 1` is three relations."""


def number(value: int | Fraction) -> Number:
    """The tree of an exact value."""
    return Number(Fraction(value))


def children(node: Expr | Relation) -> tuple[Expr, ...]:
    """The direct subterms, from left to right."""
    match node:
        case Negation(operand):
            return (operand,)
        case Binary(_, left, right) | Relation(_, left, right):
            return (left, right)
        case Call(_, args):
            return args
        case Sum(term, _, lower, upper):
            return (term, lower, upper)
    return ()


def map_children(node: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The node with `change` applied to each direct subterm."""
    match node:
        case Negation(operand):
            return Negation(change(operand))
        case Binary(op, left, right):
            return Binary(op, change(left), change(right))
        case Call(function, args):
            return Call(function, tuple(map(change, args)))
        case Sum(term, index, lower, upper):
            return Sum(change(term), index, change(lower), change(upper))
    return node


def subterms(node: Expr | Relation) -> Iterator[Expr]:
    """Every expression in the node, inner ones first, those under a sum included."""
    for child in children(node):
        yield from subterms(child)
    if not isinstance(node, Relation):
        yield node


def free_variables(*nodes: Expr | Relation) -> frozenset[Variable]:
    """The variables of the nodes that no sum binds."""
    found: set[Variable] = set()
    for node in nodes:
        if isinstance(node, Variable):
            found.add(node)
        elif isinstance(node, Sum):
            found |= free_variables(node.term) - {node.index}
            found |= free_variables(node.lower, node.upper)
        else:
            found |= free_variables(*children(node))
    return frozenset(found)


def fresh_variable(like: Variable, *nodes: Expr | Relation) -> Variable:
    """`like`, primed until no free variable of the nodes has its name."""
    taken = {variable.name for variable in free_variables(*nodes)}
    name = like.name
    while name in taken:
        name += "'"
    return Variable(name, like.integer)


def substitute(node: Expr, values: Mapping[Variable, Expr]) -> Expr:
    """Replace free variables all at once, renaming a sum's index where it would capture one."""
    if isinstance(node, Variable):
        return values.get(node, node)
    if not isinstance(node, Sum):
        return map_children(node, lambda child: substitute(child, values))
    inner = {v: values.get(v, v) for v in free_variables(node.term) - {node.index}}
    index = fresh_variable(node.index, *inner.values())
    return Sum(
        substitute(node.term, {**inner, node.index: index}),
        index,
        substitute(node.lower, values),
        substitute(node.upper, values),
    )
