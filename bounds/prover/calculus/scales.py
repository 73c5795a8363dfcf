"""Scales, which are sums of constants times terms in T, and the levels at which comparing ends."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

import sympy

from bounds.algebra.symbolic import to_sympy
from bounds.algebra.trees import to_term
from bounds.elaborate.calculus import everywhere, limit_in
from bounds.elaborate.limits import T
from bounds.elaborate.steps import (
    ONE,
    ZERO,
    Stuck,
    assumed,
    function_of,
    gap,
    is_identity,
    parts,
    stated,
    supply,
    times,
    total,
    use,
    with_values,
)
from bounds.kernel.arithmetic import arithmetic
from bounds.kernel.logic import rewrite
from bounds.kernel.theorem import Theorem
from bounds.logic.terms import (
    Binary,
    Binder,
    Call,
    Expr,
    Negation,
    Relation,
    Variable,
    free_variables,
    substitute,
)
from bounds.prover.sums.context import tree_of
from bounds.prover.sums.places import replaced, swapped

LEVELS: list[Expr] = [Binary("/", ONE, T)]
for _ in range(7):
    LEVELS.append(Call("ln", (LEVELS[-1],)))

_FUNCTIONS = ("f", "g", "h", "phi", "psi")
_AT_ZERO = {to_sympy(Call(f, (ZERO,))): getattr(sympy, f)(0) for f in ("sin", "cos")}


def law(name: str, *proofs: Theorem, **values: Expr) -> Theorem:
    """A lemma whose functions are terms in T, without the hypotheses that are proved."""
    letters = {x: function_of(T, v) if x in _FUNCTIONS else v for x, v in values.items()}
    return supply(use(name, **letters), *proofs)


def at_infinity(term: Expr, x: Variable) -> Expr:
    """The term as x grows."""
    return substitute(term, {x: LEVELS[0]})


def moves(node: Expr) -> bool:
    """Whether it depends on T."""
    return T in free_variables(node)


@lru_cache(maxsize=1 << 12)
def simplified(constant: Expr) -> Expr:
    """The term as SymPy would write it."""
    return tree_of(to_sympy(constant).xreplace(_AT_ZERO))


def is_nought(constant: Expr) -> bool:
    """Whether the constant is 0 by simplification."""
    return not to_term(simplified(constant))


def coefficients(scale: Expr) -> dict[Expr, Expr]:
    """The scale as a sum of constants times terms. Its constant part goes with 1."""
    if not moves(scale):
        return {ONE: scale}
    weighted: list[tuple[Expr, Callable[[Expr], Expr]]]
    match scale:
        case Negation(a):
            weighted = [(a, Negation)]
        case Binary("+" | "-" as op, a, b):
            weighted = [(a, lambda c: c), (b, Negation if op == "-" else lambda c: c)]
        case Binary("*" | "/" as op, a, b) if not moves(b):
            weighted = [(a, lambda c: Binary(op, c, b))]
        case Binary("*", a, b) if not moves(a):
            weighted = [(b, lambda c: Binary("*", a, c))]
        case _:
            return {scale: ONE}
    found: dict[Expr, Expr] = {}
    for part, weigh in weighted:
        for basis, c in coefficients(part).items():
            found[basis] = Binary("+", found[basis], weigh(c)) if basis in found else weigh(c)
    return found


@lru_cache(maxsize=1 << 10)
def collected(scale: Expr) -> tuple[dict[Expr, Expr], Theorem]:
    """The coefficients that are not 0, and that the scale is the sum that they make."""
    weights = coefficients(scale)
    kept = {basis: plain for basis, c in weights.items() if (plain := simplified(c)) != ZERO}
    letters: dict[Expr, Expr] = {
        basis: Variable(f"#scale{i}") for i, basis in enumerate(weights) if basis != ONE
    }
    facts = {b: Relation("=", c, simplified(c)) for b, c in weights.items()}
    facts = {basis: fact for basis, fact in facts.items() if not is_identity(fact.left, fact.right)}
    form = total([Binary("*", gap(fact), letters.get(b, ONE)) for b, fact in facts.items()])
    plain = total([times(c, letters.get(basis, ONE)) for basis, c in kept.items()])
    claim = Relation("=", swapped(scale, letters), plain)
    equation = arithmetic(claim, form, *map(assumed, facts.values()))
    return kept, with_values(
        equation, {x: b for b, x in letters.items() if isinstance(x, Variable)}
    )


def of_levels(weights: dict[Expr, Expr]) -> Theorem | None:
    """That exp of a level's opposite vanishes, even with a later level added."""
    signs = {to_sympy(c): LEVELS.index(b) for b, c in weights.items() if b in LEVELS}
    if len(signs) < len(weights) or not set(signs) <= {1, -1}:
        return None
    if signs.get(1, len(LEVELS)) < signs.get(-1, len(LEVELS)):
        raise Stuck("the term is unbounded")
    return _slower(signs[-1], signs[1]) if 1 in signs else level_grows(signs[-1])


@cache
def level_grows(level: int) -> Theorem:
    """That a level grows without bound."""
    if level == 0:
        return parts(use("the order of t"))[1]
    return law("a logarithm grows", level_grows(level - 1), f=LEVELS[level - 1])


@cache
def _slower(first: int, later: int) -> Theorem:
    step = law("a logarithm grows slowly", level_grows(later - 1), f=LEVELS[later - 1])
    if later == first + 1:
        return step
    rest = _slower(first, later - 1)
    letters = {"f": _approaching(rest), "g": _approaching(step), "a": ZERO, "b": ZERO}
    both = law("the limit of a product", rest, step, **letters)
    assert isinstance(both.conclusion, Binder)
    nought = arithmetic(Relation("=", limit_in(both), ZERO), ZERO)
    return rewrite(replace(both.conclusion, upper=ZERO), both, nought)


def _approaching(limit: Theorem) -> Expr:
    assert isinstance(limit.conclusion, Binder)
    return substitute(limit.conclusion.term, {limit.conclusion.index: T})


def respelled_limit(scale: Expr, limit: Theorem, equation: Theorem) -> Theorem:
    """The limit of `exp(scale)`, from that of an equal product of exponentials of levels."""
    known, term = _approaching(limit), Call("exp", (scale,))
    letters: dict[Expr, Expr] = {level: Variable(f"#level{i}") for i, level in enumerate(LEVELS)}
    middle = Relation("=", known, Call("exp", (stated(equation).right,)))
    same = with_values(
        arithmetic(replaced(middle, letters), ZERO),
        {x: level for level, x in letters.items() if isinstance(x, Variable)},
    )
    same = rewrite(Relation("=", known, term), same, equation)
    one = use("a constant's limit", c=ONE)
    lemma = law(
        "a limit of equal terms", limit, one, f=known, g=term, h=ONE, a=ONE, c=limit_in(limit)
    )
    return supply(lemma, everywhere(lemma, T, same))
