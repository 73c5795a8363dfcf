"""Rough values for every term at once, to sift a step's edits quickly. No verdict rests on them.

What has no meaning here gets a scrambled function of its parts, so equal parts give equal values.
A value has four axes: the point, the outcome, and the rows and columns of a matrix.
"""

import math
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bounds.logic.binders import BINDERS
from bounds.logic.formulas import as_universal, conjuncts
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

SMALL, LARGE, STILL = slice(0, 8), slice(8, 16), slice(16, 24)
"""The points at which the letters lie below 1, above 1, and are the same at each."""

_POINTS, _OUTCOMES, _SIZE = 24, 8, 3
_LAST, _LONGEST = 7, 12  # where a series is cut off, and the most terms of a sum
_STEP = 1e-4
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


class Sketch:
    """One choice of values. An equation among the `facts` is met if it says what a term is."""

    def __init__(self, facts: Sequence[Expr]) -> None:
        self._known: dict[Expr, Values] = {}
        self._ground: dict[Expr, Expr] = {}
        self._general: dict[Expr, tuple[Apply, Expr]] = {}
        self._symmetric: set[Expr] = set()
        self._opened: list[Expr] = []
        self.others = [body for fact in conjuncts(*facts) for body in self._unmet(fact)]

    def _unmet(self, fact: Expr) -> Iterator[Relation]:
        indices, _, body = as_universal(fact)
        match body:
            case Relation("=", Call("transpose", (matrix,)), same) if matrix == same:
                self._symmetric.add(matrix)
            case Relation("=", Apply(head, args) as left, right) if {*indices} & {*args}:
                self._general.setdefault(head, (left, right))
            case Relation("=", Variable() | Apply() | Call() | Binder() as left, right) if (
                left not in self._ground and left not in subterms(right)
            ):
                self._ground[left] = right
            case Relation():
                yield body

    def gap(self, relation: Relation) -> tuple[Values, Values] | None:
        """The left side less the right one, and the size of both, with a row for each point."""
        with np.errstate(all="ignore"):
            try:
                a, b = _alike(*(self._value(side, {}) for side in children(relation)))
                a, b, _ = np.broadcast_arrays(a, b, np.zeros((_POINTS, 1, 1, 1)))
            except (ValueError, OverflowError, np.linalg.LinAlgError):  # the shapes do not fit
                return None
            return (a - b).reshape(_POINTS, -1), (abs(a) + abs(b)).reshape(_POINTS, -1)

    def _value(self, node: Expr, at: Indices) -> Values:
        if at and not free_variables(node).isdisjoint(at):
            return at[node] if isinstance(node, Variable) else self._computed(node, at)
        if (known := self._known.get(node)) is None:
            known = self._known[node] = self._computed(node, {})
        return known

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
        parts = [self._value(part, at) for part in children(node)]
        found = _called(node.function, parts) if isinstance(node, Call) else None
        return self._drawn(node, getattr(node, "function", ""), parts) if found is None else found

    def _defined(self, node: Expr, at: Indices) -> Values | None:
        key, body, inner = node, None if at else self._ground.get(node), dict[Variable, Values]()
        if body is None and isinstance(node, Apply) and node.head in self._general:
            key, (left, right) = node.head, self._general[node.head]
            if len(left.args) == len(node.args) and left.indexed == node.indexed:
                pairs = zip(left.args, node.args, strict=True)
                inner = {x: self._value(y, at) for x, y in pairs if isinstance(x, Variable)}
                body = right
        if body is None or key in self._opened:
            return None
        self._opened.append(key)
        try:
            return self._value(body, inner)
        finally:
            self._opened.pop()

    def _drawn(self, node: Expr, name: str, parts: Sequence[Values]) -> Values:
        """A letter's values, or those of a term that is known only to depend on its parts."""
        random, sort = np.random.default_rng(zlib.crc32(name.encode())), sort_of(node)
        if isinstance(node, Variable) and node.integer and not node.random:
            return _constant(4 + zlib.crc32(name.encode()) % 3)
        outcomes = _OUTCOMES if getattr(node, "random", False) else 1
        phase = random.uniform(0, 99, (_POINTS, outcomes, *_SHAPES.get(sort, (1, 1))))
        if isinstance(node, Variable) and sort.is_number and not node.random:
            phase[STILL] = phase[STILL.start]
        for part in parts:
            weights = random.uniform(1, 2, part.shape[2:])
            phase = phase + random.uniform(1, 2, phase.shape[2:]) * _total(part * weights)
        if sort is Sort.EVENT:
            return (np.sin(phase) > 0).astype(float)
        found = 0.55 + 0.35 * np.sin(phase)
        found[LARGE] += 1
        if sort is Sort.MATRIX:
            found = found + np.eye(_SIZE) + (node in self._symmetric) * found.swapaxes(2, 3)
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
