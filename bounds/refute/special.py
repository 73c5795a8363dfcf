"""Places that sampling never hits: jumps, corners, critical points and a solver's models."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise

from bounds.algebra.interrupt import within
from bounds.algebra.model import model
from bounds.logic.terms import (
    Binary,
    Call,
    Expr,
    Relation,
    Sum,
    Variable,
    free_variables,
    number,
    subterms,
)
from bounds.refute.chart import Chart, ExactPoint, variables_of
from bounds.refute.problem import Problem
from bounds.refute.roots import roots

_MOST_KINKS = 16
_SYMPY_SECONDS = 0.4
_SOLVER_SECONDS = 0.2


def kinks(relations: Sequence[Relation]) -> list[Relation]:
    """Equations that put a function's argument at a special value, or equate two variables."""
    free = free_variables(*relations)
    found: list[Relation] = []
    for part in (part for relation in reversed(relations) for part in subterms(relation)):
        match part:
            case Call("floor" | "ceil", (argument,)):
                found += [Relation("=", argument, number(n)) for n in (1, 2, 10)]
            case Call("ln" | "log2", (argument,)):
                found.append(Relation("=", argument, number(1)))
            case Call("abs" | "sqrt" | "exp", (argument,)) | Binary("^", argument):
                found.append(Relation("=", argument, number(0)))
            case Call("min" | "max", (first, second, *_)):
                found.append(Relation("=", first, second))
    found += [Relation("=", x, y) for x, y in pairwise(variables_of(*relations)[:4])]
    usable = (r for r in dict.fromkeys(found) if frozenset() < free_variables(r) <= free)
    return list(usable)[:_MOST_KINKS]


def hinted_point(relations: Sequence[Relation], chart: Chart, deadline: float) -> ExactPoint | None:
    """A model from z3, which finds narrow regions, moved into each variable's true bounds."""
    hints = model(relations, min(_SOLVER_SECONDS, deadline - time.monotonic()))
    if hints is None:
        return None
    point: ExactPoint = {}
    for variable in chart.order:
        if (span := chart.span(variable, point)) is None:
            return None
        hint = hints.get(variable)
        usable = hint is not None and hint in span and (hint in span.marks or not span.discrete)
        point[variable] = hint if hint is not None and usable else span.at(0.0)
    return point


def critical_equations(problem: Problem, variables: Sequence[Variable]) -> Iterator[Relation]:
    """Equations `x = ...` from SymPy, for where sides are equal or touch without crossing."""
    equations = [fact for fact in problem.facts if fact.op == "="]
    for relation in (*equations, *problem.targets):
        if relation.op in ("<", ">", "!=") or any(isinstance(p, Sum) for p in subterms(relation)):
            continue
        for x in [v for v in variables[::-1] if v in free_variables(relation)][:3]:
            for slope in (False, True) if relation in problem.targets else (False,):
                if slope or not roots(relation, x):
                    yield from (Relation("=", x, zero) for zero in _zeros(relation, x, slope))


def _zeros(relation: Relation, x: Variable, slope: bool) -> list[Expr]:
    import sympy

    from bounds.algebra.symbolic import UntranslatableError, from_sympy, to_sympy

    def solve(gap: Expr) -> list[Expr]:
        term, symbol, zeros = to_sympy(gap), to_sympy(x), []
        for zero in sympy.solve(term.diff(symbol) if slope else term, symbol, simplify=False):
            with suppress(UntranslatableError):
                zeros.append(from_sympy(zero, free_variables(gap)))
        return zeros

    return within(_SYMPY_SECONDS, partial(solve, Binary("-", relation.left, relation.right))) or []
