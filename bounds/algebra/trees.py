"""Translation between syntax trees and terms."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, reduce
from typing import get_args

from flint import fmpq

from bounds.algebra import signs
from bounds.algebra.factors import factorise
from bounds.algebra.functions import ANYWHERE, Simplifier
from bounds.algebra.signs import Constraint, Signs
from bounds.algebra.terms import (
    ONE,
    Atom,
    Rational,
    Term,
    apply,
    constant,
    total,
    unknown,
)
from bounds.language.printing import to_text
from bounds.logic.fragments import not_scalar
from bounds.logic.sorts import Sort
from bounds.logic.symbols import SYMBOLS, is_function
from bounds.logic.terms import (
    Binary,
    Call,
    Comparison,
    Constant,
    Expr,
    Negation,
    Number,
    Operator,
    Relation,
    Sum,
    Variable,
    children,
    number,
)
from bounds.numeric.intervals import SIGNS

# Any other function of the table is an unknown, of which only its lemmas are known.
_OPENED = ("ln", "log2", "exp", "sqrt", "floor", "ceil", "min", "max", "abs")
_MAX_BRIEF = 45
_MAX_DESCRIBED_KEY = 1000
COMPARISONS: dict[Signs, Comparison] = {SIGNS[op]: op for op in get_args(Comparison)}


@lru_cache(maxsize=4096)
def to_constraint(relation: Relation) -> Constraint:
    """The constraint that agrees with the relation wherever that has a value."""
    return Constraint(
        to_term(relation.left) - to_term(relation.right), SIGNS[relation.op]
    ).upright()


def to_constraints(relations: Sequence[Relation]) -> tuple[Constraint, ...]:
    """The relations in normal form, without any that are too large to have one."""
    found = []
    for relation in relations:
        with suppress(ArithmeticError):
            found.append(to_constraint(relation))
    return tuple(found)


@lru_cache(maxsize=1 << 14)
def to_term(expr: Expr) -> Term:
    """The term that equals the tree wherever that has a value.

    A subterm that is too large to multiply out becomes an unknown.
    """
    try:
        return _convert(expr)
    except OverflowError:
        return unknown(expr).term


def _convert(expr: Expr) -> Term:
    return applied(ANYWHERE, expr, [to_term(part) for part in operands(expr)])


def operands(expr: Expr) -> tuple[Expr, ...]:
    """The subterms that a normal form looks into."""
    is_opened = isinstance(expr, Call) and expr.function in _OPENED
    return children(expr) if is_opened or isinstance(expr, Negation | Binary) else ()


def applied(simplifier: Simplifier, expr: Expr, args: Sequence[Term]) -> Term:
    """The normal form of a tree, given those of its operands."""
    match expr:
        case Number(value):
            return constant(fmpq(value.numerator, value.denominator))
        case Variable(integer=integer):
            return unknown(expr, integer=integer).term
        case Constant(name):
            return simplifier.exp(ONE) if name == "e" else apply("pi").term
        case Negation():
            return -args[0]
        case Binary(op):
            return _operation(simplifier, op, *args)
        case Call(function) if function in _OPENED:
            return _call(simplifier, expr, *args)
        case Call(function) if is_function(function):
            return unknown(expr, integer=SYMBOLS[function].gives is Sort.INTEGER).term
        case Sum():
            return unknown(expr).term
        case _:
            not_scalar(expr)
    return None


def _operation(simplifier: Simplifier, op: Operator, left: Term, right: Term) -> Term:
    match op:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
        case "/":
            return left * simplifier.root(right, -1)
        case "^":
            return simplifier.power(left, right)


def _call(simplifier: Simplifier, call: Call, first: Term, *rest: Term) -> Term:
    match call.function:
        case "ln":
            return simplifier.ln(first)
        case "log2":
            return _operation(simplifier, "/", simplifier.ln(first), simplifier.ln(constant(2)))
        case "exp":
            return simplifier.exp(first)
        case "sqrt":
            return simplifier.root(first, fmpq(1, 2))
        case "floor" | "ceil":
            return simplifier.rounded(call.function, first)
        case "min" | "max":
            for other in rest:
                first = simplifier.extreme(call.function, first, other)
            return first
        case "abs":
            return simplifier.absolute(first)
    not_scalar(call)
    return None


def describe(subject: Term | Constraint) -> str:
    """A term or a constraint in plain notation, for a reader."""
    if isinstance(subject, Term):
        return to_text(_factored(subject))
    term = subject.term
    left = Term({monomial: c for monomial, c in term.parts.items() if c > 0})
    if left.variables or not term.variables:
        return to_text(Relation(COMPARISONS[subject.signs], _tree(left), _tree(left - term)))
    return describe(Constraint(-term, signs.flipped(subject.signs)))


def brief(term: Term, otherwise: str) -> str:
    """The term in plain notation if that is short enough for a line of argument."""
    text = describe(term) if len(term.key) < _MAX_DESCRIBED_KEY else otherwise
    return text if len(text) <= _MAX_BRIEF else otherwise


def _factored(term: Term) -> Expr:
    coefficient, powers = factorise(term)
    turned = [(base, k) for base, k in powers.items() if base.offset < 0 and k.denominator == 1]
    for _, k in turned:
        coefficient *= -1 if k.numerator % 2 else 1
    shown = [(-base if (base, k) in turned else base, k) for base, k in powers.items()]
    quotient = _quotient(abs(coefficient), [(_tree(base), k) for base, k in shown])
    candidates = _tree(term), Negation(quotient) if coefficient < 0 else quotient
    return min(candidates, key=lambda tree: len(to_text(tree)))


def _tree(term: Term) -> Expr:
    result: Expr | None = None
    for monomial, c in sorted(term.parts.items(), key=lambda part: (part[1] < 0, part[0])):
        powers = [(_atom_tree(atom), k) for atom, k in monomial if atom.kind != "exp"]
        if exponent := total(atom.arg * k for atom, k in monomial if atom.kind == "exp"):
            powers.append(
                (Constant("e") if exponent == ONE else Call("exp", (_tree(exponent),)), 1)
            )
        part = _quotient(abs(c), powers)
        if result is None:
            result = Negation(part) if c < 0 else part
        else:
            result = Binary("-" if c < 0 else "+", result, part)
    return result or number(0)


def _atom_tree(atom: Atom) -> Expr:
    args = tuple(map(_tree, atom.args))
    match atom.kind:
        case "unknown":
            return atom.source
        case "pi":
            return Constant("pi")
        case "group":
            return args[0]
        case "power":
            return Binary("^", *args)
        case "max" if not atom.arg + atom.args[1]:
            return Call("abs", args[1:])
    return Call(atom.kind, args)


def _quotient(coefficient: Rational, powers: list[tuple[Expr, Rational]]) -> Expr:
    def side(whole: int, way: int) -> Expr:
        factors = [_power(base, k * way) for base, k in powers if k * way > 0]
        if whole != 1 or not factors:
            factors.insert(0, number(whole))
        return reduce(lambda left, right: Binary("*", left, right), factors)

    above, below = side(int(coefficient.p), 1), side(int(coefficient.q), -1)
    return above if below == number(1) else Binary("/", above, below)


def _power(base: Expr, k: Rational) -> Expr:
    if k == fmpq(1, 2):
        return Call("sqrt", (base,))
    return (
        base
        if k == 1
        else Binary("^", base, number(Fraction(int(k.numerator), int(k.denominator))))
    )
