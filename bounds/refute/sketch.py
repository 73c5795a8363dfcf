"""Rough values for every term at once, to sift a step's edits quickly. No verdict rests on them.

What has no meaning here gets a scrambled function of its parts, so equal parts give equal values.
A value has four axes: the point, the outcome, and the rows and columns of a matrix.
"""

import math
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bounds.logic.binders import BINDERS
from bounds.logic.formulas import as_universal, conjuncts, is_call
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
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
    children,
    free_variables,
    subterms,
)

Values: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = Mapping[Variable, Values]

POINTS = 16
SMALL, LARGE, STILL = (slice(POINTS * k, POINTS * (k + 1)) for k in range(3))
"""The points at which the letters lie below 1, above 1, and are the same at each.

That is because the range of a number may go unread. Vectors take all signs and lengths everywhere.
"""

_POINTS, _OUTCOMES, _SIZE = 3 * POINTS, 6, 3
_LAST, _LONGEST = 9, 12  # where a series is cut off, and the most terms of a sum
_COUNTS = (5, 3, 7, 9)  # whole letters get these in turn, so that none is one edit from another
_STEP = 1e-4
_LENGTHS = np.resize([0.3, 1.2], _POINTS).reshape(-1, 1, 1, 1)
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(4)
_SHAPES = {Sort.VECTOR: (_SIZE, 1), Sort.MATRIX: (_SIZE, _SIZE)}
_EXTREMES = {"sup": np.maximum, "maximum": np.maximum, "inf": np.minimum, "minimum": np.minimum}
_COMPARED = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
_OF_NUMBERS: dict[str, Callable[..., Values]] = {
    "ln": lambda x: np.log(abs(x)),
    "log2": lambda x: np.log2(abs(x)),
    "sqrt": lambda x: np.sqrt(abs(x)),
    "exp": np.exp,
    "min": lambda *xs: reduce(np.minimum, xs),
    "max": lambda *xs: reduce(np.maximum, xs),
    "indicator": lambda x: x,
    **dict.fromkeys(("not", "complement"), lambda x: 1 - x),
    **dict.fromkeys(("and", "intersection"), lambda *xs: reduce(np.minimum, xs)),
    **dict.fromkeys(("or", "union"), lambda *xs: reduce(np.maximum, xs)),
}


class Gap(NamedTuple):
    """The left side less the right one, and the size of both, with a row for each point.

    It `uses` the facts that say what its terms are.
    """

    values: Values
    sizes: Values
    uses: set[Expr]


class Sketch:
    """One choice of values. An equation among the `facts` is met if it says what a term is.

    `others` pairs each fact that is not met with the comparison in it.
    """

    def __init__(self, facts: Sequence[Expr]) -> None:
        self._known: dict[Expr, tuple[Values, set[Expr]]] = {}
        self._meanings: dict[Expr, tuple[Expr, Relation]] = {}  # by the term, or by its head
        self._symmetric: dict[Expr, Expr] = {}
        self._counts: dict[str, int] = {}
        self._opened: list[Expr] = []
        self._uses: set[Expr] = set()
        self.others = [(f, r) for f in facts for part in conjuncts(f) for r in self._unmet(f, part)]

    def _unmet(self, fact: Expr, part: Expr) -> Iterator[Relation]:
        indices, _, body = as_universal(part)
        match body:
            case Relation("=", Call("transpose", (matrix,)), same) if matrix == same:
                self._symmetric[matrix] = fact
            case Relation("=", Apply(head, args), _) if {*indices} & {*args}:
                self._meanings.setdefault(Apply(head, ()), (fact, body))
            case Relation("=", Variable() | Apply() | Call() | Binder() as left, right) if (
                left not in self._meanings and not self._leads_to(left, right)
            ):
                self._meanings[left] = fact, body
            case Relation():
                yield body

    def _leads_to(self, term: Expr, node: Expr) -> bool:
        meanings = (self._meanings[x][1] for x in set(subterms(node)) if x in self._meanings)
        return term in subterms(node) or any(self._leads_to(term, m.right) for m in meanings)

    def gap(self, relation: Relation) -> Gap | None:
        """That of a comparison, unless the shapes of its terms do not fit."""
        self._uses = set()
        with np.errstate(all="ignore"):
            try:
                a, b = _alike(*(self._value(side, {}) for side in children(relation)))
                a, b, _ = np.broadcast_arrays(a, b, np.zeros((_POINTS, 1, 1, 1)))
            except (ValueError, OverflowError):
                return None
            rows = (x.reshape(_POINTS, -1) for x in (a - b, abs(a) + abs(b)))
            return Gap(next(rows), next(rows), self._uses)

    def _value(self, node: Expr, at: Indices) -> Values:
        if at and not free_variables(node).isdisjoint(at):
            return at[node] if isinstance(node, Variable) else self._computed(node, at)
        if (known := self._known.get(node)) is None:
            outer, self._uses = self._uses, set()
            known = self._known[node] = self._computed(node, {}), self._uses
            self._uses = outer
        self._uses |= known[1]
        return known[0]

    def _computed(self, node: Expr, at: Indices) -> Values:
        if (defined := self._defined(node, at)) is not None:
            return defined
        match node:
            case Number(value):
                return _constant(float(value))
            case Constant(name):
                return _constant({"e": math.e, "pi": math.pi}.get(name, 99))
            case Variable():
                return self._drawn(node, node.name, [])
            case Negation(operand):
                return -self._value(operand, at)
            case Binary(op, left, right):
                return _operated(op, self._value(left, at), self._value(right, at))
            case Relation(op, left, right) if op in _COMPARED:
                return _COMPARED[op](self._value(left, at), self._value(right, at)).astype(float)
            case Binder():
                return self._bound(node, at)
            case Apply(head, (Call("given", (first, *known)),), False):
                return self._joint(head, (first, *known), at) / self._joint(head, known, at)
        parts = [self._value(part, at) for part in children(node)]
        found = _called(node.function, parts) if isinstance(node, Call) else None
        return self._drawn(node, getattr(node, "function", ""), parts) if found is None else found

    def _joint(self, density: Expr, parts: Sequence[Expr], at: Indices) -> Values:
        names = (
            x for part in parts for x in (children(part) if is_call(part, "tuple") else [part])
        )
        return self._value(Apply(density, tuple(sorted(names, key=repr))), at)

    def _defined(self, node: Expr, at: Indices) -> Values | None:
        key = (
            Apply(node.head, ()) if isinstance(node, Apply) and node not in self._meanings else node
        )
        if key not in self._meanings or key in self._opened:
            return None
        fact, equation = self._meanings[key]
        if key is not node:
            if isinstance(node, Apply) and _form(node) != _form(equation.left):
                return None
            pairs = zip(children(equation.left)[1:], children(node)[1:], strict=True)
            at = {x: self._value(y, at) for x, y in pairs if isinstance(x, Variable)}
        self._opened.append(key)
        try:
            found = self._value(equation.right, at)
        finally:
            self._opened.pop()
        self._uses.add(fact)
        return found * np.ones((_SIZE, 1)) if sort_of(node) is Sort.VECTOR else found

    def _drawn(self, node: Expr, name: str, parts: Sequence[Values]) -> Values:
        """A letter's values, or those of a term that is known only to depend on its parts."""
        sort = sort_of(node)
        if isinstance(node, Variable) and node.integer and not node.random:
            return _constant(
                _COUNTS[self._counts.setdefault(name, len(self._counts) % len(_COUNTS))]
            )
        outcomes = _OUTCOMES if getattr(node, "random", False) else 1
        phase = 99 * _uniform(name, 0, (_POINTS, outcomes, *_SHAPES.get(sort, (1, 1))))
        if isinstance(node, Variable) and sort.is_number and not node.random:
            phase[STILL] = phase[STILL.start]
        for place, part in enumerate(parts, 1):
            weighted = _total(part * (1 + _uniform(name, place, part.shape[2:])))
            phase = phase + (1 + _uniform(name, -place, phase.shape[2:])) * weighted
        if sort is Sort.EVENT:
            return (np.sin(phase) > 0).astype(float)
        if sort is Sort.VECTOR:
            return np.asarray(np.sin(phase) * _LENGTHS)
        found = 0.55 + 0.35 * np.sin(phase)
        found[LARGE] += 1
        if sort is Sort.MATRIX:
            found = found + np.eye(_SIZE) + (node in self._symmetric) * found.swapaxes(2, 3)
            self._uses.update(filter(None, [self._symmetric.get(node)]))
        return found

    def _bound(self, node: Binder, at: Indices) -> Values:
        def term(x: Values) -> Values:
            return self._value(node.term, {**at, node.index: x})

        low, high = (self._value(end, at) for end in (node.lower, node.upper))
        if node.kind == "diff":
            return (term(high + _STEP) - term(high - _STEP)) / (2 * _STEP)
        is_endless = node.upper == INFINITY
        low = _constant(node.index.integer) if node.lower == MINUS_INFINITY else low
        if node.index.integer and not BINDERS[node.kind].at_point:
            first, last = round(low.flat[0]), _LAST if is_endless else round(high.flat[0])
            places = [_constant(k) for k in range(first, last + 1)[:_LONGEST]]
            weights = [_constant(1)] * len(places)
        else:
            half = _constant(1) if is_endless else (high - low) / 2
            shape = np.ones(_SHAPES.get(node.index.sort, (1, 1)))
            places = [(low + half * (1 + x)) * shape for x in _NODES]
            weights = [half * weight for weight in _WEIGHTS]
        terms = [*map(term, places)]
        if node.kind in ("sum", "integral"):
            return sum((w * t for w, t in zip(weights, terms, strict=True)), _constant(0))
        if node.kind == "prod":
            return reduce(np.multiply, terms, _constant(1))
        if node.kind in _EXTREMES and terms:
            return reduce(_EXTREMES[node.kind], terms)
        return self._drawn(node, node.kind, terms)


@lru_cache(maxsize=1 << 10)
def _uniform(name: str, place: int, shape: tuple[int, ...]) -> Values:
    return np.random.default_rng(zlib.crc32(f"{name} {place}".encode())).random(shape)


def _form(node: Expr) -> tuple[bool, int]:
    return getattr(node, "indexed", False), len(children(node))


def _constant(x: float) -> Values:
    return np.full((1, 1, 1, 1), float(x))


def _total(x: Values) -> Values:
    return np.asarray(x.sum(axis=(2, 3), keepdims=True))


def _is_number(x: Values) -> bool:
    return x.shape[2:] == (1, 1)


def _alike(a: Values, b: Values) -> tuple[Values, Values]:
    """A number beside a matrix is that multiple of the identity."""
    if {a.shape[2:], b.shape[2:]} == {(1, 1), (_SIZE, _SIZE)}:
        a, b = (x * np.eye(_SIZE) if _is_number(x) else x for x in (a, b))
    return a, b


def _operated(op: str, a: Values, b: Values) -> Values:
    if op in "+-":
        a, b = _alike(a, b)
        return a + b if op == "+" else a - b
    if op == "*":
        return a * b if _is_number(a) or _is_number(b) else a @ b
    if op == "/":
        return a / b
    if b.size > 1 or not b.item().is_integer():
        return np.asarray(abs(a) ** b)
    return a**b if _is_number(a) else np.linalg.matrix_power(a, int(b.item()))


def _called(function: str, parts: Sequence[Values]) -> Values | None:
    match function, parts:
        case _ if function in _OF_NUMBERS:
            return _OF_NUMBERS[function](*parts)
        case "abs", [x] if _is_number(x):
            return np.abs(x)
        case "abs" | "det", [x] if x.shape[2] == x.shape[3]:
            return np.asarray(np.linalg.det(x))[..., None, None]
        case "E" | "Pr", [x, *_]:
            return np.asarray(x.mean(axis=1, keepdims=True))
        case "Var", [x]:
            return np.asarray(x.var(axis=1, keepdims=True))
        case "Cov", [x, y]:
            centred = (x - x.mean(axis=1, keepdims=True)) * y
            return np.asarray(centred.mean(axis=1, keepdims=True))
        case "transpose", [x]:
            return x.swapaxes(2, 3)
        case "inner", [u, v]:
            return _total(u * v)
        case "trace", [x]:
            return _total(x * np.eye(x.shape[2]))
        case "norm", [v, *order]:
            is_usual = not order or (order[0].size == 1 and order[0].item() == 2)
            return np.sqrt(_total(v * v)) * (1 if is_usual else 1.5 + np.sin(_total(order[0])))
    return None
