"""Finds the values of its indices at which a universal hypothesis bears on a step."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product

from bounds.elaborate.steps import assumed, is_identity
from bounds.kernel.logic import connect, specialise
from bounds.kernel.syntax import opened
from bounds.kernel.theorem import Rejected, Theorem
from bounds.logic.changes import exchanged, shell
from bounds.logic.formulas import Universal, as_universal, conjuncts
from bounds.logic.fragments import sort_of
from bounds.logic.sorts import Sort
from bounds.logic.symbols import CONNECTIVES, MOMENTS, SYMBOLS
from bounds.logic.terms import (
    Apply,
    Binary,
    Binder,
    Call,
    Expr,
    Formulas,
    Number,
    Variable,
    children,
    free_variables,
    number,
    substitute,
    subterms,
)

Values = Mapping[Variable, Expr]

_MOST_INSTANCES = 16


def bearing_values(universal: Universal, nodes: Sequence[Expr]) -> Iterator[Values]:
    """Values of the indices at which an unknown term of the body is one that the nodes hold.

    An index inside an expectation is never given a value that may be random.
    """
    indices, _, body = universal
    triggers = [t for t in _unknown_terms(body) if free_variables(t) & set(indices)]
    ground = list(dict.fromkeys(term for node in nodes for term in _unknown_terms(node)))
    namesakes = {v.name: v for node in nodes[::-1] for v in sorted(free_variables(node), key=repr)}
    averaged = averaged_in(body)

    def extended(values: Values, waiting: Sequence[Expr]) -> Iterator[Values]:
        if not waiting:
            if not values and len(indices) == 1:
                yield from _scaled(indices[0], triggers, ground)
            if values or not any(isinstance(trigger, Apply) for trigger in triggers):
                rest = {v: namesakes[v.name] for v in indices if v.name in namesakes}
                rest = rest if values or not triggers else {}
                yield from _solved({**rest, **values}, indices, triggers, ground)
            return
        trigger, *others = waiting
        if not (free_variables(trigger) & set(indices)) <= values.keys():
            for term in ground:
                more = matched(trigger, term, indices, values)
                if more is not None and all(_fits(x, more[x], averaged) for x in more):
                    yield from extended(more, others)
        yield from extended(values, others)

    seen: list[Values] = []
    for values in islice(extended({}, triggers[:6]), 20 * _MOST_INSTANCES):
        fits = len(values) == len(indices) and all(_fits(v, values[v], averaged) for v in indices)
        if fits and values not in seen and len(seen) < _MOST_INSTANCES:
            seen.append(values)
            yield values


def _solved(
    values: Values, indices: Sequence[Variable], triggers: Sequence[Expr], ground: Sequence[Expr]
) -> Iterator[Values]:
    """With a last value found in another way, as t is if f(t*x + (1 - t)*y) is f(x/2 + y/2)."""
    match [index for index in indices if index not in values]:
        case [t] if t.sort is Sort.REAL and len(set(values.values())) == len(values):
            patterns = (p for p in triggers if isinstance(p, Apply) and t in free_variables(p))
            for pattern, term in product(patterns, ground):
                if isinstance(term, Apply) and term.head == substitute(pattern.head, values):
                    for guess in _weights(term) if children(term.args[0]) else ():
                        with suppress(Rejected):
                            if is_identity(substitute(pattern, {**values, t: guess}), term):
                                yield {**values, t: guess}
                                break
        case [v] if v.sort is Sort.VECTOR and (values or _is_only_in_products(v, triggers)):
            points = (a for term in ground if isinstance(term, Apply) for a in term.args)
            yield from (
                {**values, v: a} for a in dict.fromkeys(points) if sort_of(a) is Sort.VECTOR
            )
        case _:
            yield values


def _scaled(t: Variable, triggers: Sequence[Expr], ground: Sequence[Expr]) -> Iterator[Values]:
    """The t at which `E(exp(t*X))` is another mean, such as `E(exp(a*X*s))`."""
    for pattern, term in product(triggers, ground):
        match pattern, term:
            case Call("E", (Call("exp", (Binary("*") as own,)),)), Call("E", (Call("exp", (x,)),)):
                others = [factor for factor in children(own) if factor != t]
                guess = exchanged(x, dict.fromkeys(others, number(1)))
                with suppress(Rejected):
                    if len(others) == 1 and is_identity(substitute(own, {t: guess}), x):
                        yield {t: guess}


def _is_only_in_products(index: Variable, triggers: Sequence[Expr]) -> bool:
    """An inner product is multiplied out, so that a pattern for one is seldom met."""
    own = (trigger for trigger in triggers if index in free_variables(trigger))
    return all(isinstance(trigger, Call) and trigger.function == "inner" for trigger in own)


def _weights(term: Apply) -> Iterator[Expr]:
    for part in subterms(term.args[0]):
        match part:
            case Binary("*", weight, _) if sort_of(weight).is_number:
                yield weight
            case Binary("/", _, divisor):
                yield Binary("/", number(1), divisor)


def matched(pattern: Expr, node: Expr, indices: Iterable[Variable], known: Values) -> Values | None:
    """Values for the indices, beyond those known, that make the pattern the node."""
    if isinstance(pattern, Variable) and pattern in indices:
        return {**known, pattern: node} if known.get(pattern, node) == node else None
    match pattern, node:
        case Binary("+" | "-" as op, Variable() as index, Number(step)), _ if index in indices:
            return matched(index, _shifted(node, -step if op == "+" else step), indices, known)
        case Binder(), Binder() if pattern.index != node.index:
            if node.index in free_variables(pattern) or node.index.sort != pattern.index.sort:
                return None
            term, *where = opened(pattern, node.index)
            pattern = replace(pattern, term=term, index=node.index, where=tuple(where))
    if type(pattern) is not type(node) or shell(pattern) != shell(node):
        return None
    values: Values | None = known
    for part, other in zip(children(pattern), children(node), strict=True):
        values = None if values is None else matched(part, other, indices, values)
    if values and isinstance(node, Binder):
        return (
            None
            if node.index in free_variables(*(values[x] for x in values if x not in known))
            else values
        )
    return values


def at_values(theorem: Theorem, values: Values) -> Theorem:
    """A universal theorem at some values. Its guards become hypotheses."""
    indices = as_universal(theorem.conclusion).indices
    for index in indices:
        theorem = specialise(theorem, values[index])
    if isinstance(claim := theorem.conclusion, Call) and claim.function == "implies":
        theorem = connect(claim.args[1], theorem, *map(assumed, conjuncts(claim.args[0])))
    return theorem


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
    if (
        index.sort.is_number or index.sort is Sort.VECTOR
    ) and index.sort.is_number != sort.is_number:
        return False
    return index not in averaged or not any(v.random for v in free_variables(value))


@lru_cache(maxsize=1 << 12)
def averaged_in(node: Expr) -> frozenset[Variable]:
    """The variables that stand inside an expectation or a probability."""
    averages = (t for t in subterms(node) if isinstance(t, Call) and t.function in MOMENTS)
    return free_variables(*averages)


@lru_cache(maxsize=1 << 14)
def _unknown_terms(node: Expr) -> Formulas:
    """The terms that are not arithmetic, outer ones first, and none from inside a binder."""
    is_call = isinstance(node, Call) and not SYMBOLS[node.function].value
    is_call = is_call and getattr(node, "function", "") not in CONNECTIVES
    own = (node,) if isinstance(node, Apply | Binder) or is_call else ()
    parts = () if isinstance(node, Binder) else children(node)
    return tuple(dict.fromkeys((*own, *(t for part in parts for t in _unknown_terms(part)))))
