"""The values of letters, of operations and of connectives in a model."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from bounds.logic.formulas import INTEGERS, LOG_BASE
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import SYMBOLS
from bounds.logic.terms import (
    INFINITY,
    MINUS_INFINITY,
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Relation,
    Variable,
    free_variables,
    substitute,
)
from bounds.numeric.evaluate import Unknown
from bounds.numeric.models.arrays import Array, Arrays, Quantity, entries, paired, scalar
from bounds.numeric.models.model import SHARED, SIZE, Cell, Model, Name, arguments, root
from bounds.numeric.models.scalars import ONE, TWO, ZERO, Scalar

Indices: TypeAlias = Mapping[Variable, Quantity]
"""The values of the indices that are bound at some place in a term."""

Outcome: TypeAlias = Mapping[Hashable, int]
"""For each source of chance that has been asked so far, which of its outcomes came up."""

_MOST_WORK = 20_000
_DEEPEST = 40


class Undrawn(Exception):
    """The value depends on a source of chance that the outcome does not fix yet."""

    def __init__(self, source: Hashable) -> None:
        self.source = source


class Compared(NamedTuple):
    """A comparison, and where it was made."""

    relation: Relation
    indices: Indices
    outcome: Outcome


class Terms(Arrays):
    """Raises `Unknown` for what the model does not settle, and `NoValue` outside a domain.

    `read` lists the cells that were used, and `last` is the comparison that was made last.
    """

    def __init__(self, model: Model, *, total: bool = False, work: int = _MOST_WORK) -> None:
        super().__init__(total=total)
        self.model, self.work = model, work
        self.outcome: Outcome = {}
        self.read: dict[Cell, None] = {}
        self.defined: dict[tuple[Name, tuple[Quantity, ...]], Quantity] = {}
        self.last: Compared | None = None
        self.beyond: dict[Variable, Fraction] = {}  # open indices that go from here away from 0
        self._depth = 0

    def value(self, node: Expr, at: Indices) -> Quantity:
        """The number, vector or matrix that the term stands for."""
        self.work -= 1
        if self.work < 0:
            raise Unknown
        match node:
            case Number(x):
                return x
            case Variable():
                return at[node] if node in at else self._named(node, at, node.sort)
            case Binary("^", Call("norm", (v, *p)), Number(k)) if k == 2 and p in (
                [],
                [node.right],
            ):
                array = self.value(v, at)
                if not (isinstance(array, Array) and array.shape == "matrix"):
                    return self.inner(array, array)
                return self.binary("^", self.norm(array, TWO), TWO)
            case Binary("+" | "-" as op, left, right):
                return self.operate(op, *self._alike(left, right, at))
            case Binary(op, left, right):
                return self.operate(op, self.value(left, at), self.value(right, at))
            case Negation(operand):
                return self.operate("-", ZERO, self.value(operand, at))
            case Constant(name) if name != "oo":
                return node
            case Apply():
                return self._applied(node, at)
            case Call():
                return self._called(node, at)
        raise Unknown

    def number(self, node: Expr, at: Indices) -> Scalar:
        """The value of a term that has to be a number."""
        return scalar(self.value(node, at))

    def truth(self, node: Expr, at: Indices) -> bool:
        """Whether the formula, or the event, holds at the present outcome."""
        match node:
            case Relation():
                truth = self._related(node, at)
                self.last = Compared(node, at, self.outcome)
                return truth
            case Call("and" | "intersection", parts):
                return all(self.truth(part, at) for part in parts)
            case Call("or" | "union", parts):
                return any(self.truth(part, at) for part in parts)
            case Call("not" | "complement", (part,)):
                return not self.truth(part, at)
            case Call("without", (first, second)):
                return self.truth(first, at) and not self.truth(second, at)
            case Call("implies", (first, second)):
                return not self.truth(first, at) or self.truth(second, at)
            case Call("member", (element, collection)):
                x = self.number(element, at)
                if collection == INTEGERS:
                    return self.compare("=", self.call("floor", x), x)
                return any(self.compare("=", x, y) for y in self.members(collection, at))
            case Variable() | Apply() if node not in at:
                return self._named(node, at, Sort.EVENT) != ZERO
        raise Unknown

    def members(self, node: Expr, at: Indices) -> list[Scalar]:
        """Those of a finite set of numbers."""
        if isinstance(node, Call) and node.function == "set":
            listed = list(dict.fromkeys(self.number(member, at) for member in node.args))
            if all(isinstance(x, Fraction) for x in listed):
                return listed
        is_unnamed = isinstance(node, Variable) and not node.name.endswith("_bb")
        if is_unnamed and Name.of(node) not in self.model.definitions:
            whole = Cell(Name.of(node) or Name(""), sort=Sort.FUNCTION)
            self.read[whole] = None
            return [Fraction(k + 1) for k in range(self.model.length)]
        raise Unknown

    def cell(self, cell: Cell) -> Fraction:
        """The number in a cell of the model."""
        self.read[cell] = None
        return self.model.read(cell)

    def _alike(self, left: Expr, right: Expr, at: Indices) -> tuple[Quantity, Quantity]:
        """Two terms of one shape. A number that happens to be 0 does not pass for a vector."""
        a, b = self.value(left, at), self.value(right, at)
        if isinstance(a, Array) != isinstance(b, Array):
            bare = right if isinstance(a, Array) else left
            if not isinstance(bare, Number | Binder):
                raise Unknown
        return a, b

    def _related(self, node: Relation, at: Indices) -> bool:
        op, left, right = node.op, node.left, node.right
        if right in (INFINITY, MINUS_INFINITY):
            self.number(left, at)
            return self.compare(op, ZERO, ONE if right == INFINITY else -ONE)
        if Sort.EVENT in (sort_of(left), sort_of(right)) and op in ("=", "!="):
            return (self.truth(left, at) == self.truth(right, at)) == (op == "=")
        a, b = self._alike(left, right, at)
        if op in ("=", "!="):
            return all(self.compare("=", x, y) for x, y in paired(a, b)) == (op == "=")
        return self.compare(op, scalar(a), scalar(b))

    def _called(self, node: Call, at: Indices) -> Quantity:
        match node.function, node.args:
            case function, args if SYMBOLS[function].value:
                return self.call(function, *(self.number(arg, at) for arg in args))
            case "log", (x,):
                return self.binary("/", self.call("ln", self.number(x, at)), self._base(at))
            case "indicator", (event,):
                return Fraction(self.truth(event, at))
            case "cases", args:
                for term, condition in zip(args[::2], args[1::2], strict=False):
                    if self.truth(condition, at):
                        return self.value(term, at)
                if len(args) % 2:
                    return self.value(args[-1], at)
            case "norm", (v, *named):
                p = TWO if not named else None if named == [INFINITY] else self._rank(named[0], at)
                return self.norm(self.value(v, at), p)
            case "inner", (u, v):
                return self.inner(self.value(u, at), self.value(v, at))
            case "tuple", args:
                return Array.column(self.number(arg, at) for arg in args)
            case "transpose" | "trace" | "det" | "height" as function, (matrix,):
                return self._of_matrix(function, self.value(matrix, at))
        raise Unknown

    def _base(self, at: Indices) -> Scalar:
        if Name.of(LOG_BASE) not in self.model.definitions:
            raise Unknown
        return self.number(LOG_BASE, at)

    def _rank(self, node: Expr, at: Indices) -> Scalar:
        """The subscript of a norm, unless it may be the name of a norm and no number."""
        if isinstance(node, Variable) and node.name not in ("p", "q", "r"):
            raise Unknown
        return self.number(node, at)

    def _of_matrix(self, function: str, x: Quantity) -> Quantity:
        if not isinstance(x, Array):
            return Fraction(1) if function == "height" else x
        if function == "transpose":
            return x.transposed()
        if function == "height":
            return Fraction(len(x.rows))
        if x.shape != "matrix":
            raise Unknown
        diagonal = (row[i] for i, row in enumerate(x.rows))
        return self.sum(diagonal) if function == "trace" else self.determinant(x.rows)

    def _applied(self, node: Apply, at: Indices) -> Quantity:
        is_array = sort_of(node.head) in (Sort.VECTOR, Sort.MATRIX)
        if not (node.indexed and is_array and node.sort.is_number):
            return self._named(node, at, node.sort)
        whole, places = self.value(node.head, at), [self.number(arg, at) for arg in node.args]
        if not isinstance(whole, Array) or len(places) != 1 + (whole.shape == "matrix"):
            raise Unknown
        size = len(whole.rows) if whole.shape == "matrix" else len(whole.entries)
        position = 0
        for place in places:
            if not isinstance(place, Fraction) or place not in range(1, size + 1):
                raise Unknown
            position = position * size + int(place) - 1
        return whole.entries[position]

    def _named(self, node: Variable | Apply, at: Indices, sort: Sort) -> Quantity:
        name, letter = Name.of(node), root(node)
        if name is None or letter in at or not isinstance(letter, Variable):
            raise Unknown
        if letter.name[0] == '"' or sort is Sort.FUNCTION:
            raise Unknown
        if node == SIZE:
            return Fraction(self.model.length)
        if sort.is_number and not (
            name.brackets or letter.random or name in self.model.definitions
        ):
            return self.cell(Cell(name, (), sort))
        args = tuple(self.value(arg, at) for arg in arguments(node))
        for parameters, body, guards in self.model.definitions.get(name, ()):
            inner = dict(zip(parameters, args, strict=True))
            fits = all(self._fits(*pair) for pair in inner.items())
            if fits and all(self.truth(guard, inner) for guard in guards):
                return self._unfolded(name, body, inner, sort)
        keys = tuple(self._key(name, *pair) for pair in zip(args, name.subscripts, strict=True))
        # An event that is named in a probability is random, whatever its letter is marked as.
        is_random = letter.random or (sort is Sort.EVENT and sort_of(node) is not sort)
        outcome = self._outcome_of(name, args) if is_random else None
        if is_random and self.model.identical and self.model.independent and all(name.subscripts):
            keys = ()
        size = range(self.model.dimension)
        if sort is Sort.VECTOR:
            return Array.column(self.cell(Cell(name, keys, sort, (i,), outcome)) for i in size)
        if sort is Sort.MATRIX:
            rows = (
                tuple(self.cell(Cell(name, keys, sort, (i, j), outcome)) for j in size)
                for i in size
            )
            return Array(tuple(rows), "matrix")
        return self.cell(Cell(name, keys, sort, (), outcome))

    def _fits(self, parameter: Variable, x: Quantity) -> bool:
        if not parameter.integer or (isinstance(x, Variable) and x.integer):
            return True
        return self.compare("=", self.call("floor", scalar(x)), scalar(x))

    def _unfolded(self, name: Name, body: Expr, at: Indices, sort: Sort) -> Quantity:
        if self._depth >= _DEEPEST:
            raise Unknown
        self._depth += 1
        try:
            x = Fraction(self.truth(body, at)) if sort is Sort.EVENT else self.value(body, at)
        finally:
            self._depth -= 1
        if sort is Sort.INTEGER and not self._fits(Variable("", sort), x):
            raise Unknown
        if isinstance(x, Array) != (sort in (Sort.VECTOR, Sort.MATRIX)) and x != ZERO:
            raise Unknown
        self.defined[name, tuple(at.values())] = x
        return x

    def _key(self, name: Name, x: Quantity, is_index: bool) -> Hashable:
        """An argument of a table. Two trees may be equal, so only rationals will do."""
        if is_index and name in self.model.endless:
            x = self._within(scalar(x))
        if not all(isinstance(entry, Fraction) for entry in entries(x)):
            raise Unknown
        if is_index and isinstance(x, Fraction) and x.denominator != 1:
            raise Unknown
        return x

    def _within(self, x: Scalar) -> Scalar:
        """The index at which an endless sequence has the value that it has at x."""
        last = Fraction(self.model.length)
        if isinstance(x, Fraction):
            return max(Fraction(self.model.first), min(x, last)) if x.denominator == 1 else x
        [index, *others] = free_variables(x) or [LOG_BASE]
        if others or index not in self.beyond or self.slope(x, index) != ONE:
            raise Unknown
        start = self.beyond[index]
        first = self.checked(substitute(x, {index: Number(start)}))
        if not isinstance(first, Fraction) or (first < last if start > 0 else first > 0):
            raise Unknown
        return self._within(first)

    def _outcome_of(self, name: Name, args: tuple[Quantity, ...]) -> int:
        source = (name, args) if self.model.independent else SHARED
        if self.model.independent and len(self.beyond) > 1:  # two open indices may be equal
            raise Unknown
        if source not in self.outcome:
            raise Undrawn(source)
        return self.outcome[source]
