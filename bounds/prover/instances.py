"""Writes definitions out, and finds the instances of a universal hypothesis that a step needs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice

from bounds.logic.formulas import Universal, as_universal, size
from bounds.logic.fragments import sort_of
from bounds.logic.relevance import variables_in
from bounds.logic.sorts import Sort
from bounds.logic.symbols import CONNECTIVES, SYMBOLS
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Number,
    Relation,
    Variable,
    children,
    free_variables,
    map_children,
    number,
    substitute,
    subterms,
)

Values = Mapping[Variable, Expr]

_AVERAGES = ("Pr", "E", "Var", "Cov")
_DERIVATIVES = ("grad", "hessian")
_MOST_SYMBOLS = 1500
_MOST_INSTANCES = 16


class Rule:
    """An equation, read as: write `body` for `head`.

    A mere hypothesis such as `X = 0` may hold at one outcome only, so it is not used inside an
    expectation, as one that `defines` is.
    """

    def __init__(
        self, indices: tuple[Variable, ...], head: Expr, body: Expr, defines: bool
    ) -> None:
        self.head, self._indices, self.body, self._defines = head, indices, body, defines
        self._needed = {v.name for v in free_variables(head) - set(indices)}
        self._names = {v.name for v in free_variables(head, body) - set(indices)}

    @classmethod
    def of(cls, formula: Expr, *, defines: bool) -> "Rule | None":
        """The rule that the formula gives, if it gives one that ends."""
        indices, guards, equation = as_universal(formula)
        if guards or not isinstance(equation, Relation) or equation.op != "=":
            return None
        for head, body in ((equation.left, equation.right), (equation.right, equation.left)):
            if indices:
                fits = isinstance(head, Apply) and set(indices) <= set(head.args)
                fits = fits and not free_variables(children(head)[0]) & free_variables(body)
                fits = fits and not _averaged(body) & set(indices)
            else:
                fits = isinstance(head, Variable | Apply) and head not in subterms(body)
            if fits and not any(_is_vague(part) for part in subterms(body)):
                return cls(indices, head, body, defines)
        return None

    def apply(self, node: Expr) -> Expr:
        """The node with the rule used throughout, unless that makes it very long."""
        if not self._needed <= {variable.name for variable in variables_in(node)}:
            return node
        written = self._within(node)
        return written if size(written) <= _MOST_SYMBOLS else node

    def _within(self, node: Expr) -> Expr:
        match node:
            case Binder(index=index) if index.name in self._names or not self._defines:
                return node
            case Call(name) if name in _DERIVATIVES or (name in _AVERAGES and not self._defines):
                return node
            case Apply(head, args, indexed, sort):  # a number may share its letter with a function
                node = Apply(head, tuple(map(self._within, args)), indexed, sort)
            case _:
                node = map_children(node, self._within)
        values = matched(self.head, node, self._indices, {})
        return node if values is None else substitute(self.body, values)


def instances(universal: Universal, nodes: Sequence[Expr]) -> Iterator[Values]:
    """Values of the indices at which an unknown term of the body is one that the nodes hold.

    An index inside an expectation is never given a value that may be random.
    """
    indices, _, body = universal
    triggers = [t for t in _unknown_terms(body) if free_variables(t) & set(indices)]
    ground = list(dict.fromkeys(term for node in nodes for term in _unknown_terms(node)))
    namesakes = {v.name: v for v in free_variables(*nodes)}
    averaged = _averaged(body)

    def extended(values: Values, waiting: Sequence[Expr]) -> Iterator[Values]:
        if not waiting:
            if values or not triggers:
                rest = {v: namesakes[v.name] for v in indices if v.name in namesakes}
                yield {**rest, **values}
            return
        trigger, *others = waiting
        if not (free_variables(trigger) & set(indices)) <= values.keys():
            for term in ground:
                if (more := matched(trigger, term, indices, values)) is not None:
                    yield from extended(more, others)
        yield from extended(values, others)

    seen: list[Values] = []
    for values in islice(extended({}, triggers[:6]), 20 * _MOST_INSTANCES):
        fits = len(values) == len(indices) and all(_fits(v, values[v], averaged) for v in indices)
        if fits and values not in seen and len(seen) < _MOST_INSTANCES:
            seen.append(values)
            yield values


def matched(pattern: Expr, node: Expr, indices: Iterable[Variable], known: Values) -> Values | None:
    """Values for the indices, beyond those known, that make the pattern the node."""
    if isinstance(pattern, Variable) and pattern in indices:
        return {**known, pattern: node} if known.get(pattern, node) == node else None
    match pattern, node:
        case Binary("+" | "-" as op, Variable() as index, Number(step)), _ if index in indices:
            return matched(index, _shifted(node, -step if op == "+" else step), indices, known)
        case Binder(), Binder():
            is_plain = not free_variables(pattern) & set(indices)
            return known if is_plain and pattern == node else None
    blank = number(0)
    if map_children(pattern, lambda _: blank) != map_children(node, lambda _: blank):
        return None
    values: Values | None = known
    for part, other in zip(children(pattern), children(node), strict=True):
        values = None if values is None else matched(part, other, indices, values)
    return values


def _shifted(node: Expr, amount: Fraction) -> Expr:
    match node:
        case Binary("+" | "-" as op, base, Number(step)):
            return _shifted(base, amount + (step if op == "+" else -step))
        case Number(value):
            return Number(value + amount)
    return Binary("+" if amount > 0 else "-", node, Number(abs(amount))) if amount else node


def _fits(index: Variable, value: Expr, averaged: frozenset[Variable]) -> bool:
    sort = sort_of(value)
    if index.sort is Sort.INTEGER and sort is not Sort.INTEGER:
        return False
    if index.sort.is_number and not sort.is_number:
        return False
    return index not in averaged or not any(v.random for v in free_variables(value))


def _averaged(node: Expr) -> frozenset[Variable]:
    averages = (t for t in subterms(node) if isinstance(t, Call) and t.function in _AVERAGES)
    return free_variables(*averages)


def _is_vague(node: Expr) -> bool:
    return isinstance(node, Call) and SYMBOLS[node.function].vague


def _unknown_terms(node: Expr) -> Iterator[Expr]:
    """The terms that are not arithmetic, outer ones first, and none from inside a binder."""
    is_call = isinstance(node, Call) and not SYMBOLS[node.function].value
    if isinstance(node, Apply) or (is_call and getattr(node, "function", "") not in CONNECTIVES):
        yield node
    if not isinstance(node, Binder):
        for child in children(node):
            yield from _unknown_terms(child)
