"""The terms of the logic. A formula is a term whose sort is `EVENT`.

Nothing is simplified on construction: `x/x` stays a quotient, so that the points at which a
term has no value can be read off its tree.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias, TypeVar, assert_never, dataclass_transform

from bounds.logic.sorts import Sort

Operator: TypeAlias = Literal["+", "-", "*", "/", "^"]
Comparison: TypeAlias = Literal["<", "<=", "=", "!=", ">=", ">"]


class _Node:
    """Keeps the hash, since proofs look large trees up all the time. It is never pickled."""

    __slots__ = ("_hash",)
    _hash: int


_N = TypeVar("_N", bound=_Node)


@dataclass_transform(frozen_default=True)
def _node(plain: type[_N]) -> type[_N]:
    """A frozen dataclass whose hash is worked out once."""
    made = dataclass(frozen=True, slots=True)(plain)
    work_out = made.__hash__

    def kept(self: _N) -> int:
        try:
            return self._hash
        except AttributeError:
            object.__setattr__(self, "_hash", work_out(self))
            return self._hash

    made.__hash__ = kept  # type: ignore[method-assign,assignment]
    return made


@_node
class Number(_Node):
    """An exact rational. The readers make only non-negative ones; other code may make any."""

    value: Fraction


@_node
class Variable(_Node):
    """An unknown."""

    name: str
    sort: Sort = Sort.REAL
    random: bool = False

    @property
    def integer(self) -> bool:
        """Whether it takes only whole values."""
        return self.sort is Sort.INTEGER


@_node
class Constant(_Node):
    """`e`, `pi`, or `oo`, which is no number."""

    name: Literal["e", "pi", "oo"]


@_node
class Negation(_Node):
    """A leading minus."""

    operand: "Expr"


@_node
class Binary(_Node):
    """One of the five arithmetic operations."""

    op: Operator
    left: "Expr"
    right: "Expr"


@_node
class Call(_Node):
    """A symbol of the table in `symbols`, with its arguments. The connectives are among them."""

    function: str
    args: tuple["Expr", ...]


@_node
class Apply(_Node):
    """An unknown function at some arguments or, if `indexed`, a sequence or vector at an index.

    Nothing is known of it but that equal heads and arguments give equal values, of this `sort`.
    """

    head: "Expr"
    args: tuple["Expr", ...]
    indexed: bool = False
    sort: Sort = Sort.REAL


@_node
class Binder(_Node):
    """An operator of the table in `binders`, on `term` as `index` runs from `lower` to `upper`.

    The index is bound in `term` and in `where`, whose formulas narrow its range. A limit or a
    derivative is taken at `upper`. Make one with `bind`.
    """

    term: "Expr"
    index: Variable
    lower: "Expr"
    upper: "Expr"
    kind: str = "sum"
    where: tuple["Expr", ...] = ()


@_node
class Sum(Binder):
    """The binder that the prover opens: a sum over the integers from a number on, or 0 if empty."""


_OPPOSITE: dict[Comparison, Comparison] = {
    "<": ">=",
    "<=": ">",
    "=": "!=",
    "!=": "=",
    ">=": "<",
    ">": "<=",
}


@_node
class Relation(_Node):
    """A comparison of two terms."""

    op: Comparison
    left: "Expr"
    right: "Expr"

    def negated(self) -> "Relation":
        """The relation between numbers that holds exactly where this one is false."""
        return Relation(_OPPOSITE[self.op], self.left, self.right)

    def map(self, change: Callable[["Expr"], "Expr"]) -> "Relation":
        """The same comparison between the changed sides."""
        return Relation(self.op, change(self.left), change(self.right))


Expr: TypeAlias = (
    Number | Variable | Constant | Negation | Binary | Call | Apply | Binder | Relation
)

Formulas: TypeAlias = tuple[Expr, ...]
"""A conjunction of any formulas."""

Statement: TypeAlias = tuple[Relation, ...]
"""A conjunction of comparisons: `0 < eps < 1, N >= 1` is three relations."""

INFINITY = Constant("oo")
MINUS_INFINITY = Negation(INFINITY)


@lru_cache(maxsize=1 << 8)
def number(value: int | Fraction) -> Number:
    """The tree of an exact value."""
    return Number(Fraction(value))


def bind(
    kind: str,
    term: Expr,
    index: Variable,
    lower: Expr = MINUS_INFINITY,
    upper: Expr = INFINITY,
    where: Formulas = (),
) -> Binder:
    """The binder, which is a `Sum` if it can be."""
    if kind == "sum" and index.integer and not where and lower != MINUS_INFINITY:
        return Sum(term, index, lower, upper)
    return Binder(term, index, lower, upper, kind, where)


def opaque(text: str, names: tuple[Expr, ...], sort: Sort = Sort.REAL) -> Apply:
    """What can be delimited but is not understood, as an unknown function of its free names."""
    return Apply(Variable(f'"{text}"', Sort.FUNCTION), names, sort=sort)


def is_opaque(node: Expr) -> bool:
    """Whether `opaque` made the node."""
    return isinstance(node, Apply) and isinstance(node.head, Variable) and node.head.name[0] == '"'


def children(node: Expr) -> tuple[Expr, ...]:
    """The direct subterms, from left to right."""
    match node:
        case Number() | Variable() | Constant():
            return ()
        case Binary(_, left, right) | Relation(_, left, right):
            return (left, right)
        case Negation(operand):
            return (operand,)
        case Call(_, args):
            return args
        case Apply(head, args):
            return (head, *args)
        case Binder(term, _, lower, upper, _, where):
            return (term, lower, upper, *where)
        case _:
            assert_never(node)


def map_children(node: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The node with `change` applied to each direct subterm."""
    match node:
        case Number() | Variable() | Constant():
            return node
        case Binary(op, left, right):
            return Binary(op, change(left), change(right))
        case Negation(operand):
            return Negation(change(operand))
        case Call(function, args):
            return Call(function, tuple(map(change, args)))
        case Apply(head, args, indexed, sort):
            return Apply(change(head), tuple(map(change, args)), indexed, sort)
        case Binder(term, index, lower, upper, kind, where):
            parts = change(term), index, change(lower), change(upper), tuple(map(change, where))
            return bind(kind, *parts)
        case Relation():
            return node.map(change)
        case _:
            assert_never(node)


def subterms(node: Expr) -> Iterator[Expr]:
    """Every term in the node but its comparisons, inner ones first, bound ones included."""
    for child in children(node):
        yield from subterms(child)
    if not isinstance(node, Relation):
        yield node


def free_variables(*nodes: Expr) -> frozenset[Variable]:
    """The variables of the nodes that no binder binds, unknown functions included."""
    return _free(nodes[0]) if len(nodes) == 1 else frozenset().union(*map(_free, nodes))


@lru_cache(maxsize=1 << 15)
def _free(node: Expr) -> frozenset[Variable]:
    if isinstance(node, Variable):
        return frozenset([node])
    if isinstance(node, Binder):
        inside = free_variables(node.term, *node.where) - {node.index}
        return inside | free_variables(node.lower, node.upper)
    return free_variables(*children(node))


def fresh_variable(like: Variable, *nodes: Expr) -> Variable:
    """`like`, primed until no free variable of the nodes has its name."""
    taken = {variable.name for variable in free_variables(*nodes)}
    name = like.name
    while name in taken:
        name += "'"
    return replace(like, name=name)


def substitute(node: Expr, values: Mapping[Variable, Expr]) -> Expr:
    """Replace free variables all at once, renaming a binder's index where it would capture one."""
    if isinstance(node, Variable):
        return values.get(node, node)
    if _free(node).isdisjoint(values):
        return node
    if not isinstance(node, Binder):
        return map_children(node, lambda child: substitute(child, values))
    inner = {v: values.get(v, v) for v in free_variables(node.term, *node.where) - {node.index}}
    inner[node.index] = index = fresh_variable(node.index, *inner.values())
    return bind(
        node.kind,
        substitute(node.term, inner),
        index,
        substitute(node.lower, values),
        substitute(node.upper, values),
        tuple(substitute(condition, inner) for condition in node.where),
    )
