"""Translation between our trees and SymPy's terms.

SymPy simplifies as it builds (`x/x` becomes 1), so a term equals its tree wherever the tree has a
value, and says nothing about where that is. The functions that SymPy evaluates by rounding or by
another convention (floor, ceil, min, max, binomial and sums) are handed over as unknown functions.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias

import sympy
from flint import ctx

from bounds.algebra import sympy_rules
from bounds.logic.fragments import not_scalar
from bounds.logic.sorts import Sort
from bounds.logic.symbols import FUNCTIONS
from bounds.logic.terms import (
    INFINITY,
    Binary,
    Call,
    Constant,
    Expr,
    Negation,
    Number,
    Operator,
    Sum,
    Variable,
    fresh_variable,
    number,
    substitute,
    subterms,
)
from bounds.logic.values import sign
from bounds.numeric.evaluate import PRECISIONS, enclosure

Symbolic: TypeAlias = Any
"""A SymPy expression."""

_BOUND = "@"
_SUM = sympy.Function("sum_", real=True)
_CONSTANTS = {"e": sympy.E, "pi": sympy.pi, "oo": sympy.oo}
_TO_SYMPY: dict[str, Symbolic] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "^": lambda a, b: a**b,
    "ln": sympy.log,
    "log2": lambda a: sympy.log(a) / sympy.log(2),
    "exp": sympy.exp,
    "sqrt": sympy.sqrt,
    "abs": sympy.Abs,
}
_UNKNOWN = {f: sympy.Function(f"{f}_", real=True) for f in FUNCTIONS if f not in _TO_SYMPY}
_FROM_SYMPY: dict[Symbolic, str] = {
    sympy.log: "ln",
    sympy.exp: "exp",
    sympy.Abs: "abs",
    sympy.floor: "floor",
    sympy.ceiling: "ceil",
    sympy.Min: "min",
    sympy.Max: "max",
    sympy.binomial: "binomial",
    **{function: name for name, function in _UNKNOWN.items()},
}


class UntranslatableError(ValueError):
    """A SymPy term uses something that the language lacks."""


def to_sympy(expr: Expr) -> Symbolic:
    """A SymPy term that equals the tree wherever the tree has a value."""
    match expr:
        case Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Variable(name, integer=integer):
            return sympy.Symbol(name, integer=True) if integer else sympy.Symbol(name, real=True)
        case Constant(name):
            return _CONSTANTS[name]
        case Negation(operand):
            return -to_sympy(operand)
        case Binary(op, left, right):
            return _TO_SYMPY[op](to_sympy(left), to_sympy(right))
        case Call(function, args):
            return (_UNKNOWN.get(function) or _TO_SYMPY[function])(*map(to_sympy, args))
        case Sum(term, index, lower, upper):
            # SymPy's `subs` would let the index capture a variable of the same name.
            depth = sum(isinstance(part, Sum) for part in subterms(term))
            hidden = replace(index, name=f"{index.name}{_BOUND}{depth}")
            summand = sympy.Lambda(to_sympy(hidden), to_sympy(substitute(term, {index: hidden})))
            return _SUM(summand, to_sympy(lower), to_sympy(upper))
        case _:
            not_scalar(expr)
    return None


def from_sympy(term: Symbolic, variables: Iterable[Variable]) -> Expr:
    """The tree of a SymPy term, whose symbols are matched to `variables` by name.

    The tree may lack a value where the term has one, so its definedness must be proved anew.
    Raises UntranslatableError for floats, complex numbers and functions outside the language.
    """
    return _tree(term, {v.name: v for v in variables})


def _tree(term: Symbolic, names: Mapping[str, Variable]) -> Expr:
    if term.is_Symbol and term.name in names:
        return names[term.name]
    if term is sympy.E or term is sympy.pi:
        return Constant("e" if term is sympy.E else "pi")
    if term.is_Add:
        return _sum(term, names)
    if term.is_Rational or term.is_Mul or term.is_Pow:
        return _quotient(term, names)
    if term.func in _FROM_SYMPY:
        return Call(_FROM_SYMPY[term.func], tuple(_tree(arg, names) for arg in term.args))
    if term.func == _SUM:
        summand, lower, upper = term.args
        hidden = summand.variables[0].name
        taken = (names[symbol.name] for symbol in summand.free_symbols if symbol.name in names)
        index = fresh_variable(Variable(hidden.partition(_BOUND)[0], Sort.INTEGER), *taken)
        body = _tree(summand.expr, {**names, hidden: index})
        last = INFINITY if upper is sympy.oo else _tree(upper, names)
        return Sum(body, index, _tree(lower, names), last)
    raise UntranslatableError(f"{term} cannot be written in the derivation language")


def _sum(term: Symbolic, names: Mapping[str, Variable]) -> Expr:
    first, *rest = sorted(term.as_ordered_terms(), key=_is_negated)
    total = _tree(first, names)
    for part in rest:
        if _is_negated(part):
            total = Binary("-", total, _tree(-part, names))
        else:
            total = Binary("+", total, _tree(part, names))
    return total


def _is_negated(term: Symbolic) -> bool:
    return bool(term.as_coeff_Mul()[0].is_negative)


def _quotient(term: Symbolic, names: Mapping[str, Variable]) -> Expr:
    coefficient, rest = term.as_coeff_Mul(rational=True)
    size = abs(Fraction(int(coefficient.p), int(coefficient.q)))
    above: list[Expr] = [number(size.numerator)] if size.numerator != 1 else []
    below: list[Expr] = [number(size.denominator)] if size.denominator != 1 else []
    for factor in [] if rest == 1 else rest.as_ordered_factors():
        if not factor.is_Pow:
            above.append(_tree(factor, names))
        elif factor.exp.is_Rational and factor.exp < 0:
            below.append(_power(factor.base, -factor.exp, names))
        else:
            above.append(_power(factor.base, factor.exp, names))
    tree = _chain("*", above or [number(1)])
    if below:
        tree = Binary("/", tree, _chain("*", below))
    return Negation(tree) if coefficient < 0 else tree


def _power(base: Symbolic, exponent: Symbolic, names: Mapping[str, Variable]) -> Expr:
    if exponent == 1:
        return _tree(base, names)
    if exponent == sympy.S.Half:
        return Call("sqrt", (_tree(base, names),))
    return Binary("^", _tree(base, names), _tree(exponent, names))


def _chain(op: Operator, parts: list[Expr]) -> Expr:
    return reduce(lambda left, right: Binary(op, left, right), parts)


def _sign(constant: Symbolic) -> int | None:
    tree = from_sympy(constant, ())
    for precision in PRECISIONS[:-1]:
        with ctx.workprec(precision):
            if (value := enclosure(tree, {})) is not None and (side := sign(value)) is not None:
                return side
    return None


sympy_rules.install(_sign)
