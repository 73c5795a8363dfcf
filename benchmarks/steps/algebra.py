"""A step put to SymPy, in each way that its documentation offers for an inequality.

Symbols carry the signs that the assumptions state. SymPy is asked to `simplify` the claim with its
sums done, to `ask` it under the assumptions, and, in one real variable, to solve for where it
fails. It has no test of whether a formula has a value, so it can never answer `undefined`.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import sympy

from bounds.logic.terms import (
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Statement,
    Sum,
    Variable,
    free_variables,
)

Term = Any

_OPERATIONS: dict[str, Callable[..., Term]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "ln": sympy.log,
    "log2": lambda x: sympy.log(x, 2),
    "exp": sympy.exp,
    "sqrt": sympy.sqrt,
    "ceil": sympy.ceiling,
    "floor": sympy.floor,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "binomial": sympy.binomial,
}
_CONSTANTS = {"e": sympy.E, "pi": sympy.pi, "oo": sympy.oo}


def judge(facts: Statement, claim: Statement) -> str:
    """SymPy's verdict."""
    for answer in _answers(facts, claim):
        if answer in (True, False):
            return "proved" if answer else "refuted"
    return "undecided"


def _answers(facts: Statement, claim: Statement) -> Iterator[Term]:
    """Each way's answer. One that raises has none."""
    variables = free_variables(*facts, *claim)
    signed = {v: _symbol(v, facts) for v in variables}
    with suppress(Exception):
        yield sympy.simplify(_statement(claim, signed).doit())
    with suppress(Exception):
        yield sympy.ask(_statement(claim, signed), _statement(facts, signed))
    if len(variables) == 1 and not any(v.integer for v in variables):
        x = sympy.Symbol("x", real=True)
        plain = dict.fromkeys(variables, x)
        with suppress(Exception):
            allowed = _statement(facts, plain).as_set() & sympy.Reals
            yield sympy.solveset(~_statement(claim, plain), x, allowed).is_empty


def _symbol(variable: Variable, facts: Statement) -> Term:
    traits = {"integer" if variable.integer else "real": True}
    for fact in facts:
        low, high = (fact.left, fact.right) if "<" in fact.op else (fact.right, fact.left)
        if high == variable and isinstance(low, Number) and fact.op not in ("=", "!="):
            traits["positive" if low.value > 0 or "=" not in fact.op else "nonnegative"] = True
    return sympy.Symbol(variable.name, **traits)


def _statement(statement: Statement, symbols: dict[Variable, Term]) -> Term:
    return sympy.And(
        *(
            sympy.Rel(
                _term(r.left, symbols), _term(r.right, symbols), "==" if r.op == "=" else r.op
            )
            for r in statement
        )
    )


def _term(node: Expr, symbols: dict[Variable, Term]) -> Term:
    match node:
        case Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Variable():
            return symbols[node]
        case Constant(name):
            return _CONSTANTS[name]
        case Negation(operand):
            return -_term(operand, symbols)
        case Binary(op, left, right):
            return _OPERATIONS[op](_term(left, symbols), _term(right, symbols))
        case Call(function, args):
            return _OPERATIONS[function](*(_term(argument, symbols) for argument in args))
        case Sum(term, index, lower, upper):
            k = sympy.Dummy(index.name, integer=True)
            limits = (k, _term(lower, symbols), _term(upper, symbols))
            return sympy.Sum(_term(term, {**symbols, index: k}), limits)
